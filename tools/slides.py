"""Cut a lesson into slides for jupyterlab-slideshow, and give it the style that they need.

Each key press reveals one more cell. The style travels in the notebook's metadata, where
jupyterlab-fonts (which the slide show depends on) applies it, so a lecturer has nothing to set up.
"""

from itertools import pairwise
from typing import NamedTuple

from nbformat import NotebookNode, from_dict

from tools import heights
from tools.japanese import LANGUAGE_CELL_ID
from tools.lessons import tags

STYLE_KEY = "@deathbeds/jupyterlab-fonts"
ROOM = 675  # Of 720 pixels. The rest is the top margin, and the estimate's error.
SCALES = (1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)
COMFORTABLE = 0.8


def _scaled(pixels: float) -> str:
    return f"calc({pixels} * var(--pixel) * var(--scale, 1))"


_GAP = f"0 0 {heights.GAP}em"
_STYLE: dict[str, dict[str, str]] = {
    # One pixel of a 1280 x 720 screen, so that a slide looks the same on any projector.
    # JupyterLab keeps 130 pixels of any width for its side bars.
    "": {"--pixel": "min((100vw - 130px) / 1150, 100vh / 720)", "justify-content": "flex-start"},
    ".jp-WindowedPanel-outer": {"padding": "0"},
    ".jp-WindowedPanel-viewport": {"padding": "calc(16 * var(--pixel)) 0 0"},
    ".jp-Cell": {
        "width": f"calc({heights.WIDTH} * var(--pixel))",
        "margin": "0 auto",
        "--jp-content-font-size1": _scaled(heights.TEXT),
        "--jp-content-line-height": str(heights.LEADING),
        "--jp-code-font-size": _scaled(heights.CODE),
        "--jp-code-line-height": str(heights.CODE_LEADING),
    },
    ".jp-CodeCell.jp-deck-mod-onscreen": {"padding-bottom": _scaled(heights.GAP * heights.TEXT)},
    ":is(.jp-OutputArea-promptOverlay, .jp-Collapser, .jp-collapseHeadingButton)": {
        "display": "none"
    },
    ".cm-editor": {"font-size": "var(--jp-code-font-size)"},
    ".jp-RenderedHTMLCommon": {"padding": "0"},
    ".jp-RenderedHTMLCommon :is(p, ul, ol, pre, table, summary, blockquote)": {
        "margin": f"{_GAP} !important"
    },
    ".jp-RenderedHTMLCommon :is(ul, ol)": {"padding-left": f"{heights.INDENT}em"},
    ".jp-RenderedHTMLCommon :is(h1, h2, h3, h4)": {
        "margin": f"{_GAP} !important",
        "line-height": str(heights.LEADING),
    },
    **{
        f".jp-RenderedHTMLCommon {tag}": {"font-size": f"{ems}em"}
        for tag, ems in heights.HEADINGS.items()
    },
    ".jp-RenderedHTMLCommon :is(pre, code)": {"font-size": "var(--jp-code-font-size)"},
    ".jp-RenderedHTMLCommon table": {"font-size": f"{heights.TABLE}em"},
    ".jp-RenderedHTMLCommon :is(td, th)": {"padding": "0.2em 0.5em"},
    # MathJax would otherwise size itself by the text font, which differs between systems.
    "mjx-container": {"font-size": "113% !important"},
    "mjx-container[display]": {"margin": f"{heights.GAP}em 0 !important"},
    ".jp-RenderedImage img": {"zoom": "var(--scale, 1)"},
    ".jp-RenderedImage img[width]": {"zoom": "1", "width": _scaled(900)},
    ".svmlib-explorer": {"max-width": _scaled(900)},
}
_FLATTENED = {"height": "0", "padding": "0 !important", "overflow": "hidden"}


class Slide(NamedTuple):
    cells: list[NotebookNode]
    scale: float


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("#")


def _is_bare_heading(cell: NotebookNode) -> bool:
    return _is_heading(cell) and "\n" not in cell.source.strip()


def _cost_of_parting(before: NotebookNode, after: NotebookNode) -> float:
    """How bad it is to start a slide between two cells, in slides."""
    if _is_bare_heading(before):
        return 4
    if "check" in tags(after):
        return 3
    if before.cell_type == "markdown" and after.cell_type == "code":
        return 2.5
    if "answer" in tags(after):
        return 1
    return 0.3 if after.cell_type == "code" or "hint" in tags(after) else 0


def _cut(section: list[NotebookNode]) -> list[Slide]:
    """The cheapest way to cut: few slides, evenly filled, in large type, parted at good places."""
    tall = {scale: [heights.height(cell, scale) for cell in section] for scale in SCALES}
    best: list[tuple[float, list[Slide]]] = [(0, [])]
    for end in range(1, len(section) + 1):
        ways = []
        for start in range(end):
            fitting = [scale for scale in SCALES if sum(tall[scale][start:end]) <= ROOM]
            scale = max(fitting, default=SCALES[-1])
            if scale < COMFORTABLE and end - start > 1:
                continue
            empty = max(0, 1 - sum(tall[scale][start:end]) / ROOM)
            cost, slides = best[start]
            cost += 1 + empty**2 + 18 * (1 - scale)
            cost += _cost_of_parting(section[start - 1], section[start]) if start else 0
            ways.append((cost, [*slides, Slide(section[start:end], scale)]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def plan(notebook: NotebookNode) -> list[Slide]:
    """The lesson's slides. A heading or a predict question always starts one."""
    cells = [cell for cell in notebook.cells if cell.id != LANGUAGE_CELL_ID]
    sections = [cells[:1]]
    for before, cell in pairwise(cells):
        opens = _is_heading(cell) or ("predict" in tags(cell) and not _is_heading(before))
        if opens and not _is_bare_heading(before):
            sections.append([])
        sections[-1].append(cell)
    return [slide for section in sections for slide in _cut(section)]


def _selector(cell: NotebookNode) -> str:
    return f"[data-jpf-cell-id='{cell.id}']"


def lay_out(notebook: NotebookNode) -> None:
    """Write the slide types and the style into the notebook's metadata."""
    style = dict(_STYLE)
    types: dict[str, str | None] = {}
    for slide in plan(notebook):
        for cell in slide.cells:
            types[cell.id] = "slide" if cell is slide.cells[0] else "fragment"
            if slide.scale < 1:
                style[_selector(cell)] = {"--scale": str(slide.scale)}
    if notebook.cells[0].id == LANGUAGE_CELL_ID:
        # A show that starts on a skipped cell can stay blank, so this one is flattened instead.
        # The title, having no type, appears together with it.
        types |= {LANGUAGE_CELL_ID: "slide", notebook.cells[1].id: None}
        style[_selector(notebook.cells[0])] = _FLATTENED
    for cell in notebook.cells:
        cell.metadata.slideshow = from_dict(
            {"slide_type": types[cell.id]} if types[cell.id] else {}
        )
    rules = {f"&.jp-Deck {selector}".strip(): rule for selector, rule in style.items()}
    # JupyterLab's question about news would cover the slide show's arrows.
    rules["body:has(&.jp-Deck) .Toastify"] = {"display": "none"}
    notebook.metadata[STYLE_KEY] = from_dict({"styles": {":root": rules}})


def too_large(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells that fit a slide only in small type, or not at all."""
    return [slide.cells[0] for slide in plan(notebook) if slide.scale < COMFORTABLE]
