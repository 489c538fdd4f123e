"""Every lesson is a slide show that fits a 1280 × 720 projector."""

import shutil
from contextlib import contextmanager
from functools import partial

import pytest

from tools import slides
from tools.figure_driver import Figure
from tools.japanese import LANGUAGE_CELL_ID
from tools.lessons import NOTEBOOKS, all_lessons, read, tags

SMALLEST_TEXT = 16  # pixels

READY = r"""() => document.querySelector(".jp-Deck:has(.jp-deck-mod-onscreen)")?.clientWidth >= 1120
  && jupyterapp.shell.currentWidget.content.widgets.every((cell) => {
    const prose = cell.node.querySelector(".jp-MarkdownOutput")?.textContent.trim();
    return cell.model.type === "code" ? cell.editor : prose && !/\$.+\$/s.test(prose);
  })"""

# Shows the slide that ends at a cell, with its folds open, and measures it.
MEASURE = """async (last) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = last;
  const cells = notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-onscreen"));
  const all = (selector) => cells.flatMap((cell) => [...cell.node.querySelectorAll(selector)]);
  for (const fold of all(".jp-MarkdownOutput details")) fold.open = true;
  await Promise.all([document.fonts.ready, ...all("img").map((image) => image.decode())]);
  await new Promise(requestAnimationFrame);
  const boxes = cells.map((cell) => cell.node.getBoundingClientRect());
  const texts = all(".jp-RenderedHTMLCommon, .jp-RenderedText, .cm-scroller");
  return {
    ids: cells.map((cell) => cell.model.id),
    top: boxes[0].top,
    bottom: boxes.at(-1).bottom,
    sideways: Math.max(
      boxes[0].right - innerWidth, ...texts.map((text) => text.scrollWidth - text.clientWidth)),
    text: Math.min(24, ...all(".jp-MarkdownOutput").map(
      (text) => parseFloat(getComputedStyle(text).fontSize))),
    faults: all("[data-mjx-error], mjx-merror").map((formula) => formula.textContent),
  };
}"""


@contextmanager
def presenting(notebook):
    """Start the slide show from its button, and wait until every cell is typeset."""
    notebook.panel("{ panel.content.activeCellIndex = 0 }")
    # JupyterLab stores that a show is on, and would open the next test's notebook in it.
    stored = partial(
        notebook.page.expect_response,
        lambda response: response.request.method == "PUT" and "slideshow" in response.url,
    )
    with stored():
        notebook.page.locator("[data-command='deck:toggle']:visible").first.click()
    try:
        notebook.page.wait_for_function(READY, timeout=60_000)
        yield
    finally:
        with stored():
            notebook.command("deck:stop")


def measure(notebook, lesson):
    for slide in slides.plan(lesson):
        seen = notebook.page.evaluate(MEASURE, lesson.cells.index(slide.cells[-1]))
        shown = [key for key in seen["ids"] if key != LANGUAGE_CELL_ID]
        assert shown == [cell.id for cell in slide.cells]
        yield slide, seen


def faults(notebook, lesson):
    return [
        (slide.cells[0].source[:50], seen)
        for slide, seen in measure(notebook, lesson)
        if not 0 <= seen["top"] < seen["bottom"] <= 720
        or seen["sideways"] > 2
        or seen["text"] < SMALLEST_TEXT
        or seen["faults"]
    ]


@pytest.fixture(scope="class")
def tab(server):
    """One tab for all lessons: loading JupyterLab takes longer than walking a lesson."""
    yield server.open_cells([""])
    server.close_notebooks()


class TestSavedOutputs:
    @pytest.mark.parametrize("path", all_lessons(), ids=lambda p: f"{p.parent.name}/{p.stem}")
    def test_every_slide_fits(self, server, tab, path):
        copy = shutil.copy(path, tab.path.with_name(f"{path.parent.name}_{path.name}"))
        tab.command(
            "docmanager:open",
            path=copy.relative_to(server.folder).as_posix(),
            kernelPreference={"shouldStart": False, "canStart": False},
        )
        tab.page.wait_for_function(
            "name => jupyterapp.shell.currentWidget.context.path.endsWith(name)", arg=copy.name
        )
        tab.panel("panel.revealed")
        try:
            with presenting(tab):
                assert faults(tab, read(path)) == []
        finally:
            tab.panel("panel.dispose()")


@pytest.mark.parametrize("edition", ["", "ja"], ids=["en", "ja"])
def test_a_lecture_with_a_live_figure(lab, edition):
    path = NOTEBOOKS / edition / "02_slack.ipynb"
    lesson, notebook = read(path), lab.open(path).run_all()
    page = notebook.page
    explorer = next(i for i, cell in enumerate(lesson.cells) if "explorer" in tags(cell))

    def revealed():
        return notebook.panel(
            "panel.content.widgets.findLastIndex((cell) => cell.hasClass('jp-deck-mod-visible'))"
        )

    with presenting(notebook):
        # One cell for each key press, so a question is on the screen before its answer.
        for index in range(1, explorer + 1):
            page.keyboard.press("ArrowRight")
            assert revealed() == index

        figure = Figure(page.locator(".jp-deck-mod-onscreen .svmlib-explorer"), explorer).show()
        before = figure.picture()
        for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
            with figure.answering():
                figure.root.locator(".noUi-handle").first.press(key)
            assert revealed() == explorer
        assert figure.picture() != before

        page.locator(".jp-deck-mod-direction-forward").click()
        page.keyboard.press("ArrowRight")
        assert revealed() == explorer + 2
        assert faults(notebook, lesson) == []
