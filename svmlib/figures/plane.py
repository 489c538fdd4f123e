"""The course's way of drawing two features: the window, the two classes and the boundary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from numpy.typing import ArrayLike

from svmlib.arrays import Array
from svmlib.figures.scene import Area, Axis, Line, Mark, Panel, Points, Shade
from svmlib.language import t

AXES = ("x₁", "x₂")
_SHADE_COLUMNS = 120


@dataclass(frozen=True)
class Window:
    """The part of the plane that a figure shows, with one scale on both axes."""

    x: Axis
    y: Axis

    @classmethod
    def around(
        cls, X: ArrayLike, aspect: float = 1.42, pad: float = 0.1, names: Sequence[str] = AXES
    ) -> "Window":
        """The window, `aspect` times as wide as high, that holds the points with room to spare.

        The default aspect fills a lone panel.
        """
        low, high = np.min(X, axis=0), np.max(X, axis=0)
        (x, y), (width, height) = (low + high) / 2, (high - low) * (1 + 2 * pad)
        half = float(max(height, width / aspect) or 2) / 2
        across = Axis(names[0], float(x - aspect * half), float(x + aspect * half))
        return cls(across, Axis(names[1], float(y - half), float(y + half)))

    def panel(self, marks: Sequence[Mark], **options: Any) -> Panel:
        return Panel(self.x, self.y, marks, equal=True, **options)

    def grid(self, columns: int) -> tuple[Array, Array]:
        """Evenly spaced values along x and along y."""
        rows = round(columns * (self.y.high - self.y.low) / (self.x.high - self.x.low))
        xs = np.linspace(self.x.low, self.x.high, columns)
        return xs, np.linspace(self.y.low, self.y.high, rows)

    def corners(self) -> Array:
        x, y = self.x, self.y
        return np.array([(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)])


def marker_size(count: int) -> float:
    """A radius at which `count` points stay apart."""
    return float(np.clip(22 / max(count, 1) ** 0.28, 1.5, 8))


def class_marks(X: Array, y: Array, names: Sequence[str] = (), alpha: float = 1) -> list[Mark]:
    """Class +1 as circles and class −1 as crosses. `names` are those of −1 and +1, in order."""
    negative, positive = names or (t("class −1"), t("class +1"))
    size = marker_size(len(X))
    return [
        Points(X[y > 0], "dot", "positive", size, alpha, positive),
        Points(X[y < 0], "cross", "negative", size, alpha, negative),
    ]


def support_rings(X: Array, support: ArrayLike) -> Points:
    size = 1.3 * marker_size(len(X)) + 3
    return Points(X[np.asarray(support)], "ring", "ink", size, 0.8, t("support vector"))


def level_lines(window: Window, values: Array, *levels: float) -> Array:
    """Where a field that spans the window equals any of `levels`, as the rows of a `Line`."""
    xs = np.linspace(window.x.low, window.x.high, values.shape[1])
    ys = np.linspace(window.y.low, window.y.high, values.shape[0])
    tracer = contour_generator(xs, ys, values, line_type=LineType.ChunkCombinedNan)
    traces: list[Any] = [tracer.lines(level)[0] for level in levels]
    pieces = [row for (xy,) in traces if xy is not None for row in (xy, [(np.nan, np.nan)])]
    return np.vstack([np.empty((0, 2)), *pieces])


def _edge_and_boundary(edges: Array, boundary: Array) -> list[Mark]:
    return [
        Line(boundary, width=3.2, label=t("boundary")),
        Line(edges, width=1.8, dashed=True, label="f = ±1"),
    ]


def field_marks(window: Window, f: Array, margins: bool = True) -> list[Mark]:
    """The tint, the boundary and the dashed f = ±1, from f's values on `window.grid`."""
    rows, columns = (
        np.linspace(0, length - 1, min(length, _SHADE_COLUMNS * length // f.shape[1]))
        .round()
        .astype(int)
        for length in f.shape
    )
    # The step at zero shows each side even where f is tiny.
    coarse = f[rows[:, None], columns]
    shade = Shade(0.2 * np.sign(coarse) + 0.8 * np.tanh(coarse / 1.5))
    edges = level_lines(window, f, *((-1, 1) if margins else ()))
    return [shade, *_edge_and_boundary(edges, level_lines(window, f, 0))[: 1 + margins]]


def _side(window: Window, w: Array, b: float) -> tuple[Array, Array]:
    """The polygon of the window in which w·x + b > 0, and the line along which it is cut."""
    corners = window.corners()
    f = corners @ w + b
    polygon, cut = [], []
    for i, j in ((0, 1), (1, 2), (2, 3), (3, 0)):
        if f[i] > 0:
            polygon.append(corners[i])
        if (f[i] > 0) != (f[j] > 0):
            cut.append(corners[i] + (corners[j] - corners[i]) * f[i] / (f[i] - f[j]))
            polygon.append(cut[-1])
    return np.reshape(polygon, (-1, 2)), np.reshape(cut, (-1, 2))


def straight_line(window: Window, w: Array, b: float) -> Array:
    """The ends of the line w·x + b = 0 in the window. No rows if it misses the window."""
    return _side(window, w, b)[1]


def line_marks(window: Window, w: Array, b: float, margins: bool = True) -> list[Mark]:
    """`field_marks` for f(x) = w·x + b, with a paler tint inside the margin."""
    tints: list[Mark] = []
    for level in (0, 1) if margins else (0,):
        tints.append(Area(_side(window, w, b - level)[0], "positive", 0.09))
        tints.append(Area(_side(window, -w, -b - level)[0], "negative", 0.09))
    above, below = straight_line(window, w, b - 1), straight_line(window, w, b + 1)
    edges = np.vstack([above, [(np.nan, np.nan)], below])
    return [*tints, *_edge_and_boundary(edges, straight_line(window, w, b))[: 1 + margins]]
