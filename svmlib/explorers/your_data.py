"""Lesson 15: the test report, the boundary over two features, and the bench for one's own file."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter

from svmlib.arrays import Array
from svmlib.figures.palette import Colour
from svmlib.figures.plane import Window, class_marks, field_marks, level_lines, marker_size
from svmlib.figures.scene import Area, Axis, Heat, Line, Mark, Panel, Points, Scene, Text
from svmlib.language import t
from svmlib.live import Choice, Explorer, Still
from svmlib.workflow import Study
from svmlib.workflow.plan import preparation, stratified_sample
from svmlib.workflow.study import machine

if TYPE_CHECKING:
    from svmlib.explorers.your_data_bench import Bench

_SHOWN_FEATURES = 10
_SHOWN_ROWS = 400
_MESH = (110, 200)  # rows and columns
_COLOURS: tuple[Colour, ...] = ("negative", "positive", "green", "accent", "gold", "muted")
_SHAPES: tuple[Any, ...] = ("cross", "dot", "square", "diamond", "ring")
_MOST_TICKS = 12


def _names_axis(label: str, names: list[str], downwards: bool = False) -> Axis:
    places = range(len(names))[:: -1 if downwards else 1]
    ticks = dict(zip(map(float, places), names, strict=True))
    return Axis(label, -0.5, len(names) - 0.5, ticks=ticks if len(names) <= _MOST_TICKS else {})


def _confusion_panel(confusion: pd.DataFrame) -> Panel:
    counts, names = confusion.to_numpy()[::-1], list(map(str, confusion.index))
    shares = counts / counts.sum(axis=1, keepdims=True)
    scale = Axis(t("share of the true class"), 0, 1, ticks={0: "0", 0.5: "50%", 1: "100%"})
    marks: list[Mark] = [Heat(shares, scale)]
    if len(names) <= 6:
        for (row, column), count in np.ndenumerate(counts):
            ink: Colour = "black" if shares[row, column] > 0.55 else "white"
            marks.append(Text((column, row), str(count), ink, bold=True, halo=False))
    # Names along the bottom have only a cell's width each.
    room = max(2, 27 // len(names))
    short = [name if len(name) <= room else name[: room - 1] + "…" for name in names]
    across, up = _names_axis(t("predicted"), short), _names_axis(t("true"), names, downwards=True)
    return Panel(across, up, marks, title=t("Test rows"))


def _importance_panel(importance: pd.Series) -> Panel:
    falls = 100 * importance.head(_SHOWN_FEATURES)
    marks: list[Mark] = [Line([(0, -0.5), (0, len(falls))], "muted", 1)]
    for place, fall in enumerate(falls[::-1]):
        low, high = place - 0.35, place + 0.35
        marks.append(Area([(0, low), (fall, low), (fall, high), (0, high)], "accent", 0.8))
    across = Axis(t("points of score lost"), min(0, 1.1 * falls.min()), max(1, 1.1 * falls.max()))
    up = _names_axis("", list(falls.index), downwards=True)
    return Panel(across, up, marks, title=t("Shuffling one feature"), weight=0.9)


def report(study: Study) -> Still:
    """The confusion matrix and the permutation importance, both on the test rows."""
    test = study.test
    panels = [_confusion_panel(test.confusion)]
    if not test.importance.empty:
        panels.append(_importance_panel(test.importance))
    readout = {
        t("test score"): f"{test.score:.1%}",
        t("95% interval"): "{:.1%} – {:.1%}".format(*test.interval),
        t("baseline"): f"{test.baseline:.1%}",
    }
    description = t("The confusion matrix of the test rows, and the importance of each feature.")
    return Still(Scene(panels, readout), description)


def _places(column: pd.Series) -> tuple[Axis, Array]:
    """An axis for a feature, and each row's place on it. Categories are spread a little."""
    if column.dtype == "category":
        codes = column.cat.codes.to_numpy()
        spread = np.random.default_rng(list(column.name.encode())).uniform(-0.3, 0.3, len(codes))
        axis = _names_axis(column.name, list(column.cat.categories))
        return axis, np.where(codes < 0, np.nan, codes + spread)
    low, high = np.nan_to_num([column.min(), column.max()])
    pad = 0.06 * (high - low) or 1
    axis = Axis(column.name, low - pad, high + pad)
    if high - low < 7 and not (column.dropna() % 1).any():  # a few years, or a small count
        axis = replace(axis, ticks={v: f"{v:.0f}" for v in np.arange(low, high + 1).tolist()})
    return axis, column.to_numpy()


def _values_at(column: pd.Series, places: Array) -> object:
    if column.dtype != "category":
        return places
    codes = places.round().clip(0, len(column.cat.categories) - 1).astype(int)
    return pd.Categorical.from_codes(codes, dtype=column.dtype)


class _Feature:
    """A column as the model sees it: in each row, and at each step of the mesh, across and up.

    Preparation treats each column by itself, and takes longer than a fit, so it is done once.
    """

    def __init__(self, column: pd.Series) -> None:
        self.axis, self.places = _places(column)
        steps = np.concatenate([np.linspace(self.axis.low, self.axis.high, n) for n in _MESH])
        prepare = preparation(frame := column.to_frame())
        self.rows = prepare.fit_transform(frame)
        mesh = prepare.transform(pd.DataFrame({column.name: _values_at(column, steps)}))
        self.up, self.across = np.split(mesh, _MESH[:1])


def _widened(axis: Axis, points: int) -> Axis:
    step = (axis.high - axis.low) / (points - 1)
    return replace(axis, low=axis.low - step, high=axis.high + step)


def _region_marks(window: Window, predicted: Array, xy: Array, y: Array) -> list[Mark]:
    """Any number of classes: a tint and an outline for each region, then the points."""
    # A border of "no class" just outside the window closes every outline.
    outer = Window(_widened(window.x, predicted.shape[1]), _widened(window.y, len(predicted)))
    regions: list[Mark] = []
    points: list[Mark] = []
    for number, name in enumerate(classes := np.unique(y)):
        colour, shape = _COLOURS[number % len(_COLOURS)], _SHAPES[number % len(_SHAPES)]
        inside = gaussian_filter((predicted == name).astype(float), 1.2)  # no staircase
        outline = level_lines(outer, np.pad(inside, 1), 0.5)
        regions += [Area(outline, colour, 0.14), Line(outline, width=1.5)]
        label = str(name) if len(classes) <= 20 else ""
        points.append(Points(xy[y == name], shape, colour, marker_size(len(y)), label=label))
    return regions + points


def boundary(study: Study) -> Explorer:
    """An SVM with the chosen settings, fitted on any two features so that it can be drawn."""
    y = study.y[stratified_sample(study.y, _SHOWN_ROWS)]
    X = study.table.X.loc[y.index]
    labels = y.to_numpy()
    feature = cache(lambda name: _Feature(X[name]))

    def draw(across: str, up: str) -> Scene:
        first, second, setting = feature(across), feature(up), dict(study.best_params)
        window, xy = Window(first.axis, second.axis), np.column_stack([first.places, second.places])
        rows, grid = first.rows, np.tile(first.across, (_MESH[0], 1))
        if up != across:
            rows = np.hstack([rows, second.rows])
            grid = np.hstack([grid, second.up.repeat(_MESH[1], axis=0)])
        if "gamma" in setting:
            setting["gamma"] *= X.shape[1] / len({across, up})
        model = machine(y, setting).fit(rows, labels)
        drawn = ~np.isnan(xy).any(axis=1)
        if len(classes := model.classes_) == 2:
            marks = field_marks(window, model.decision_function(grid).reshape(_MESH))
            signs = np.where(labels[drawn] == classes[1], 1, -1)
            marks += class_marks(xy[drawn], signs, list(map(str, classes)))
        else:
            predicted = model.predict(grid).reshape(_MESH)
            marks = _region_marks(window, predicted, xy[drawn], labels[drawn])
        readout = {
            t("training rows"): str(len(y)),
            t("training accuracy"): f"{(model.predict(rows) == labels).mean():.0%}",
        }
        caption = t("A second SVM, with the chosen kernel and C, that sees these features alone.")
        return Scene([Panel(window.x, window.y, marks)], readout, caption)

    ranked = list(study.test.importance.index) or list(X)
    opening = sorted(ranked, key=lambda name: X[name].dtype == "category")[:2]
    names = {name: name for name in X}
    controls = {
        "across": Choice(t("across"), opening[0], names),
        "up": Choice(t("up"), opening[-1], names),
    }
    return Explorer(draw, controls, t("The training rows and a boundary over two of the features."))


def bench() -> "Bench":
    """The whole recipe behind controls: choose a file, search, inspect, predict and save."""
    from svmlib.explorers.your_data_bench import Bench  # It shows this module's figures.

    return Bench()
