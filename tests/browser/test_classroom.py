"""Reloads, restarts, interrupts and reruns."""

import json

import pytest

from tests.browser.monkey import MOVES

SETUP = "import ipywidgets, psutil, svmlib\nX, y = svmlib.datasets.moons(60)"
EXPLORE = "svmlib.explore(X, y, gamma=1)"
OPEN_WIDGETS = "len(ipywidgets.widgets.widget._instances)"


@pytest.fixture
def notebook(lab):
    return lab.open_cells([SETUP, EXPLORE, EXPLORE]).run_all()


def moves(figure):
    before = figure.show().readout()
    figure.press("C", "End")
    return figure.readout() != before


def test_two_explorers_keep_apart_and_survive_cells_run_again(notebook):
    first, second = notebook.figures()
    untouched = second.readout()
    assert moves(first)
    assert second.readout() == untouched
    for cell in (1, 0, 1):
        notebook.run_cell(cell)
    assert moves(first)
    assert moves(second)


def test_a_figure_without_its_kernel_says_so_and_runs_again(notebook):
    figure = next(notebook.figures())
    gone = figure.root.get_by_text("Run its cell again")
    assert not gone.is_visible()
    notebook.panel("{ await panel.sessionContext.restartKernel() }")
    gone.wait_for()
    notebook.wait_for_kernel()
    notebook.run_all()
    assert moves(figure)
    assert not gone.is_visible()
    notebook.panel("{ await panel.sessionContext.shutdown() }")
    gone.wait_for()


def test_a_reloaded_page_shows_pictures_and_runs_again(notebook):
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    notebook.page.locator(".jp-OutputArea img").first.wait_for()
    assert "model not found" not in notebook.page.inner_text(".jp-Notebook")
    notebook.run_cell(1)
    notebook.scroll_to(1)
    assert moves(next(notebook.figures()))


def test_reruns_leave_no_widgets_behind_and_the_file_does_not_grow(notebook):
    def measure():
        notebook.command("docmanager:save")
        cells = json.loads(notebook.path.read_bytes())["cells"]
        outputs = [output["data"] for cell in cells for output in cell["outputs"]]
        return notebook.evaluate(OPEN_WIDGETS), outputs

    before = measure()
    memory = []
    for _ in range(max(8, MOVES // 5)):
        notebook.run_cell(1)
        memory.append(int(notebook.evaluate("psutil.Process().memory_info().rss")))
    assert memory[-1] - memory[3] < 12e6
    assert moves(next(notebook.figures()))
    assert measure() == before


def test_an_interrupted_search_stops_and_the_figures_live_on(lab):
    search = """big = svmlib.datasets.moons(12_000, noise=0.5)
print("searching", flush=True)
svmlib.grid_search(*big, {"C": [1, 1e2, 1e4], "gamma": [0.1 * i for i in range(1, 200)]})"""
    notebook = lab.open_cells([SETUP, EXPLORE, search])
    notebook.panel("{ void jupyterapp.commands.execute('notebook:run-all-cells') }")
    notebook.scroll_to(2)
    notebook.page.locator(".jp-OutputArea").get_by_text("searching").wait_for(state="attached")
    notebook.page.wait_for_timeout(3000)
    notebook.command("notebook:interrupt-kernel")
    small = "svmlib.grid_search(X, y, {'C': [1, 10]}).table.shape[0]"
    notebook.page.locator(".jp-OutputArea").get_by_text("KeyboardInterrupt").first.wait_for()
    assert notebook.evaluate(small) == "2"
    assert moves(next(notebook.figures()))
