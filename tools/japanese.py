"""A Japanese lesson is its English one with other prose: the same cell IDs, tags and code."""

import hashlib
import re
from copy import deepcopy

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_notebook

LANGUAGE_CELL_ID = "language"
LANGUAGE_CELL = 'import svmlib\n\nsvmlib.set_language("ja")'


def fingerprint(english: str) -> str:
    """A hash of a cell's text that rewrapping its lines does not change."""
    return hashlib.sha256(" ".join(english.split()).encode()).hexdigest()[:12]


def translated_from(cell: NotebookNode) -> str | None:
    return cell.metadata.get("translation", {}).get("source")


def set_translation(cell: NotebookNode, text: str, source: str | None) -> None:
    cell.source = text
    cell.metadata.translation = from_dict({"source": source})


def prose(notebook: NotebookNode) -> dict[str, NotebookNode]:
    return {cell.id: cell for cell in notebook.cells if cell.cell_type == "markdown"}


def code(notebook: NotebookNode) -> list[tuple[str, str]]:
    return [(cell.id, cell.source) for cell in notebook.cells if cell.cell_type == "code"]


def follow(english: NotebookNode, japanese: NotebookNode) -> NotebookNode:
    """The Japanese lesson rebuilt on today's English cells. Untranslated prose stays English."""
    by_id = {cell.id: cell for cell in japanese.cells}
    # An edit through jupytext can hand a cell's ID to its neighbour, so the text is matched first.
    by_source = {translated_from(cell): cell for cell in prose(japanese).values()}
    cells = [new_code_cell(LANGUAGE_CELL, id=LANGUAGE_CELL_ID), *deepcopy(english.cells)]
    for cell in cells:
        old = by_id.get(cell.id)
        if cell.cell_type == "code":
            same = old if old and old.cell_type == "code" and old.source == cell.source else {}
            cell.outputs = same.get("outputs", [])
            cell.execution_count = same.get("execution_count")
            continue
        source = fingerprint(cell.source)
        if not old or translated_from(old) != source:
            old = by_source.get(source, old)
        if old and translated_from(old):
            set_translation(cell, old.source, translated_from(old))
    return new_notebook(cells=cells, metadata=english.metadata)


def outdated(english: NotebookNode, japanese: NotebookNode) -> dict[str, str]:
    """The IDs of the cells that need a translator, each with "missing" or "stale"."""
    sources = {key: translated_from(cell) for key, cell in prose(japanese).items()}
    return {
        key: "stale" if sources.get(key) else "missing"
        for key, cell in prose(english).items()
        if sources.get(key) != fingerprint(cell.source)
    }


def _invariants(text: str) -> dict[str, list[str]]:
    formulas = re.findall(r"\$\$(.+?)\$\$", text, flags=re.DOTALL)
    return {
        "links": sorted(re.findall(r"\]\(([^)#\s]+)", text)),
        "folds": re.findall(r"</?(?:details|summary)>", text),
        "displayed formulas": [re.sub(r"\\text\w*\{[^}]*\}|[\s.,;]", "", f) for f in formulas],
    }


def faults(english: str, japanese: str) -> list[str]:
    """What a translation changed that it should have kept, or kept that it should have changed."""
    kept = _invariants(japanese)
    found = [
        f"its {name} differ from the English"
        for name, value in _invariants(english).items()
        if kept[name] != value
    ]
    words = re.sub(r"(\$+|`+).+?\1|<.+?>", "", english, flags=re.DOTALL)
    if not japanese or (japanese == english and re.search("[a-z]{3}", words)):
        found.append("it is not translated")
    return found
