"""From a key press or drag to the painted frame, in real JupyterLab, against ipympl."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Locator, Page
from sklearn.svm import SVC

from benchmarks.report import Row
from svmlib import SVM, datasets
from tools.figure_driver import Figure
from tools.lab_driver import Lab, Notebook, chromium, running_lab
from tools.lessons import ROOT, lessons

_STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
_SETUP = f"""\
import sys; sys.path.append({str(ROOT)!r})
import svmlib
X, y = svmlib.datasets.moons(200)
"""
_PEER = "from benchmarks.peer_figure import *\n"
_PAUSES = np.random.default_rng(0)


def _lap(page: Page, act: Callable[[], object]) -> float:
    # An uneven pause lets the kernel go idle, and keeps presses out of step with the screen.
    time.sleep(_PAUSES.uniform(0.02, 0.04))
    page.evaluate("arm()")
    act()
    late = "new Promise((_, fail) => setTimeout(fail, 20000, 'The figure did not answer.'))"
    return float(page.evaluate(f"Promise.race([lap, {late}])"))


def _sweep(handle: Locator, most: int = 100) -> list[float]:
    """Step a slider from its left end to its right, in at most `most` presses."""
    page = handle.page
    handle.press("Home")
    page.wait_for_timeout(400)
    laps: list[float] = []
    while handle.get_attribute("aria-valuenow") != handle.get_attribute("aria-valuemax"):
        key = "ArrowRight" if len(laps) < most - 1 else "End"
        laps.append(_lap(page, partial(page.keyboard.press, key)))
    return laps


def _drag(figure: Figure) -> list[float]:
    """Carry the last handle around an ellipse in the first panel."""
    if not figure.handles():
        return []
    page = figure.root.page
    left, top, width, height = figure.panels()[0]["box"]
    page.mouse.move(*figure.on_screen(*figure.handles()[-1]))
    page.mouse.down()
    turns = np.linspace(0, 2 * np.pi, 30, endpoint=False)
    xs, ys = left + width * (0.5 + 0.4 * np.cos(turns)), top + height * (0.5 + 0.4 * np.sin(turns))
    path = [figure.on_screen(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
    laps = [_lap(page, partial(page.mouse.move, *place)) for place in path]
    with figure.answering():
        page.mouse.up()
    return laps


def _every_control(figure: Figure) -> list[float]:
    """Sweep each slider, under the option that reveals it, and time each other control's moves."""
    page, laps, swept = figure.root.page, _drag(figure), set()
    figure.reset()

    def perform(move: Callable[[], object]) -> None:
        laps.append(_lap(page, move))
        figure.settle()

    for name, _ in figure.tour(perform):
        handle = figure.root.locator(".noUi-handle:focus")
        if name not in swept and handle.count():
            swept.add(name)
            laps += _sweep(handle)
    return laps


def _start(notebook: Notebook) -> Notebook:
    notebook.run_all().page.evaluate(_STOPWATCH)
    return notebook


def _plain_slider(lab: Lab, source: str) -> tuple[float, float]:
    """The median time until the screen shows the answer, and until the canvas holds it."""
    page = _start(lab.open_cells([_SETUP, source])).page
    page.wait_for_timeout(2000)
    handle = page.locator(".jp-OutputArea .noUi-handle").first
    laps = _sweep(handle) + _sweep(handle)
    drawn = page.evaluate("drawn")
    lab.close_notebooks()
    return median(laps), median(drawn)


def _same_boundary() -> bool:
    X, y = datasets.moons(200)
    pairs = [(SVM(C=C, gamma=1).fit(X, y), SVC(C=C, gamma=1).fit(X, y)) for C in (0.1, 1, 1e2, 1e4)]
    return all((ours.predict(X) != peer.predict(X)).sum() <= 1 for ours, peer in pairs)


def rows() -> Iterator[Row]:
    with chromium() as browser, running_lab(browser) as lab:
        ipympl = f"%matplotlib widget\n{_PEER}ipympl_figure(X, y, gamma=1)"
        peer, peer_drawn = _plain_slider(lab, ipympl)
        explore = "svmlib.explore(X, y, kernel='rbf', gamma=1)"
        headline = partial(Row, peer=peer, must=3, goal=4, agreed=_same_boundary())
        shown, drawn = _plain_slider(lab, explore)
        yield headline("explore, 200 points, RBF: key press", shown)
        yield Row("  until the canvas is drawn", drawn, peer_drawn)
        drags = _drag(next(_start(lab.open_cells([_SETUP, explore])).figures()))
        lab.close_notebooks()
        yield headline("explore, 200 points, RBF: drag", median(drags))
        shown, drawn = _plain_slider(lab, f"{_PEER}empty_round_trip()")
        yield Row("empty round trip", shown, peer)
        yield Row("  until the page is changed", drawn, peer_drawn)

        for lesson in lessons():
            for number, figure in enumerate(_start(lab.open(lesson)).figures(), 1):
                laps, name = _every_control(figure), f"{lesson.stem}, figure {number}"
                yield Row(f"{name}: median of {len(laps)}", median(laps), peer, must=1.5, goal=3)
                yield Row(f"{name}: slowest", max(laps), peer, must=0.5)
            lab.close_notebooks()
