"""Split prose cells at headings, and long ones between paragraphs, so slides can part there."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools import heights
from tools.japanese import fingerprint
from tools.lessons import tags

TALLEST = 520  # Pixels. It leaves room on the slide for a longer translation.


def _whole(text: str) -> bool:
    """Whether `text` leaves no listing, formula or fold open."""
    paired = all(text.count(mark) % 2 == 0 for mark in ("```", "$$"))
    return paired and text.count("<details") == text.count("</details")


def _halves(text: str, gap: str) -> list[tuple[str, str]]:
    pairs = [(text[: found.start()], text[found.end() :]) for found in re.finditer(gap, text)]
    # A heading stays with what follows it.
    return [pair for pair in pairs if _whole(pair[0]) and not re.fullmatch(r"(#.*\s*)+", pair[0])]


def _pieces(text: str) -> list[str]:
    halves = _halves(text, r"\n\n+(?=#+ )")
    if not halves and heights.prose(text) > TALLEST:
        between_sentences = _halves(text, r"\n\n+(?=\**[A-Z])")
        halves = [pair for pair in between_sentences if not pair[0].endswith((":", ","))]
    if not halves:
        return [text]
    first, second = min(halves, key=lambda pair: max(map(heights.prose, pair)))
    return _pieces(first) + _pieces(second)


def split_prose(notebook: NotebookNode) -> None:
    """Split in place. A cell's first piece keeps its ID, and tagged cells stay whole."""
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown" and not tags(cell):
            cell.source, *rest = _pieces(cell.source)
            cells += [new_markdown_cell(text, id=fingerprint(cell.id + text)) for text in rest]
    notebook.cells = cells
