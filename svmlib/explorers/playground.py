"""The playground: any kernel on any two-feature data, with points to drag, add and remove."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.preprocessing import scale
from sklearn.utils.validation import column_or_1d

from svmlib import datasets, validation
from svmlib.arrays import Array
from svmlib.explorers.fitting import fit, margin_width
from svmlib.explorers.kernel_controls import (
    kernel_controls,
    kernel_parameters,
    sigma_readout,
    soften,
)
from svmlib.figures.lettering import number
from svmlib.figures.plane import AXES, Window
from svmlib.figures.scene import Handles, Scene
from svmlib.language import t
from svmlib.live import (
    Change,
    Choice,
    Click,
    Control,
    Event,
    Explorer,
    Held,
    Toggle,
    Values,
    c_slider,
)

ROW_LIMIT = 5_000


@dataclass(frozen=True)
class _Data:
    title: str
    X: Array
    y: Array
    window: Window
    classes: Sequence[str] = ()


def _draw(data: _Data, C: float, X: Array, y: Array, settings: Values) -> Scene:
    parameters = kernel_parameters(settings)
    fitted = fit(X, y, C=np.inf if settings.get("hard") else C, **parameters)
    readout = sigma_readout(parameters)
    if model := fitted.model:
        if model.kernel == "linear":
            readout[t("width")] = number(margin_width(model))
        readout[t("support vectors")] = str(len(model.support_))
        readout[t("total slack")] = number(round(model.slack_.sum(), 6))
        errors = np.count_nonzero(model.slack_ >= 1)
        readout[t("wrong side")] = t("{part} of {whole}", part=errors, whole=len(y))
    marks = fitted.marks(data.window, data.classes)
    panel = data.window.panel(marks, handles=[Handles("X", X)], pointer="click")
    return Scene([panel], readout, notice=fitted.notice)


def _edit(values: Values, click: Click) -> Values:
    X, y = values["X"], values["y"]
    if click.remove or values["click"] == 0:
        kept = np.arange(len(y)) != click.index
        return {"X": X[kept], "y": y[kept]} if click.name else {}
    return {} if click.name else {"X": np.vstack([X, click.xy]), "y": np.append(y, values["click"])}


def _playground(sets: Mapping[str, _Data], C: float, others: Mapping[str, Control]) -> Explorer:
    opening = next(iter(sets))
    titles = {name: data.title for name, data in sets.items()}
    clicks = {1: t("adds ●"), -1: t("adds ✕"), 0: t("removes")}
    controls = {
        "C": c_slider(C),
        **others,
        "data": Choice(t("data"), opening, titles) if len(sets) > 1 else Held(opening),
        "click": Choice(t("a click"), 1, clicks),
        "X": Held(sets[opening].X),
        "y": Held(sets[opening].y),
    }

    def draw(data: str, C: float, X: Array, y: Array, **settings: Any) -> Scene:
        return _draw(sets[data], C, X, y, settings)

    def react(values: Values, event: Event) -> Values | None:
        if event == Change("data"):
            return {"X": sets[values["data"]].X, "y": sets[values["data"]].y}
        return _edit(values, event) if isinstance(event, Click) else soften(values, event)

    description = t(
        "Two classes of points with an SVM's boundary, margin and support vectors. "
        "The kernel, C and the points can be changed."
    )
    return Explorer(draw, controls, description, react)


def figure() -> Explorer:
    """The playground, with the course's data sets."""
    birds, species = datasets.penguins(("Adelie", "Chinstrap"), ("bill_length_mm", "bill_depth_mm"))
    birds = scale(birds)
    bill = (t("bill length (standardised)"), t("bill depth (standardised)"))
    names = (t("Adélie (−1)"), t("Chinstrap (+1)"))
    sets = {
        "penguins": _Data(t("penguins"), birds, species, Window.around(birds, names=bill), names)
    }
    for name, title, (X, y) in [
        ("outliers", t("outliers"), datasets.outliers()),
        ("moons", t("moons"), datasets.moons()),
        ("rings", t("rings"), datasets.rings()),
        ("xor", "XOR", datasets.xor()),
        ("spirals", t("spirals"), datasets.spirals()),
    ]:
        sets[name] = _Data(title, scale(X), y, Window.around(scale(X)))
    # A wide kernel and dear slack: a simple curve that answers to a single dragged penguin.
    return _playground(sets, 100, kernel_controls(birds, gamma=0.1))


def explore(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str = "rbf",
    C: float = 1,
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float | None = None,
) -> Explorer:
    """A live figure of an SVM on your own points, with sliders for C and the kernel's parameters.

    `X` has two columns and at most 5,000 rows, and `y` has two classes. A DataFrame's column names
    label the axes. The other arguments are where the controls start, and mean what they do for
    `SVM`, except that `"scale"` is worked out once and the polynomial's `coef0` starts at 1.
    Points can be dragged, added and removed; `X` and `y` themselves are not changed.
    """
    if callable(kernel):
        raise ValueError("explore takes a kernel's name: 'linear', 'poly', 'rbf' or 'sigmoid'.")
    validation.check_parameters(C, kernel, gamma, degree, coef0 or 0)
    points = np.array(X, dtype=float, order="C")
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(
            f"explore draws a plane, so X needs exactly 2 features, and its shape is "
            f"{points.shape}. Choose two columns, as in X[:, :2]."
        )
    if len(points) > ROW_LIMIT:
        raise ValueError(
            f"explore takes at most {ROW_LIMIT:,} rows, and X has {len(points):,}. "
            "Pass a random sample of them."
        )
    validation.check_finite(points)
    classes, codes = validation.encode_labels(column_or_1d(y), len(points))
    if len(classes) > 2:
        raise ValueError(f"explore shows two classes, and y has {len(classes)}. Keep two of them.")

    gamma = validation.gamma_value(gamma, points)
    if gamma == 0:
        raise ValueError("gamma has a logarithmic slider, so it must be above 0. Try gamma=1.")
    controls = kernel_controls(points, kernel, gamma=gamma, degree=degree, coef0=coef0)
    if np.isinf(C):
        C, controls["hard"] = 1, Toggle(t("hard margin"), True)
    window = Window.around(points, names=[str(name) for name in getattr(X, "columns", "")] or AXES)
    names = () if classes.tolist() == [-1, 1] else [f"{classes[0]} (−1)", f"{classes[1]} (+1)"]
    return _playground({"own": _Data("", points, 2 * codes - 1, window, names)}, C, controls)
