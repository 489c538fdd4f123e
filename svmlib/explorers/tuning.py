"""Lesson 09: the model behind each cell of a search, and what overfitting looks like."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from svmlib import datasets
from svmlib.arrays import Array
from svmlib.estimator import SVM
from svmlib.explorers.fitting import boundary_marks, decision_field, fit
from svmlib.explorers.search_map import ScoreMap, distinct, outlines
from svmlib.figures.lettering import number
from svmlib.figures.plane import Window, class_marks, field_marks, marker_size
from svmlib.figures.scene import Axis, Bars, Line, Mark, Panel, Points, Scene, Verdict
from svmlib.language import t
from svmlib.live import Choice, Click, Event, Explorer, Slider, Still, Values, c_slider
from svmlib.search.result import SearchResult

_LEAST_TRAINING, _MOST_NEW = 0.98, 0.82


def _scaled_boundary(window: Window, pipeline: Pipeline) -> list[Mark]:
    """The boundary in the data's own units, for a pipeline that scales each feature linearly."""
    corners = window.corners()
    for _, step in pipeline.steps[:-1]:
        corners = step.transform(corners)
    (left, bottom), _, (right, top), _ = corners
    scaled = Window(Axis("", left, right), Axis("", bottom, top))
    return field_marks(window, decision_field(scaled, pipeline[-1]), margins=False)


def _errors(X: Array, wrong: Array) -> Points:
    return Points(X[wrong], "square", "gold", marker_size(len(X)) + 6, 0.55, t("error"))


def figure(X: Array, y: Array, search: SearchResult) -> Explorer:
    """The map of a `search` over C and γ on `X` and `y`, beside the chosen cell's model."""
    grid, window = ScoreMap.of(search), Window.around(X, aspect=1.2, pad=0.05)
    if (grid.across, grid.up, grid.folded) != (["C"], ["gamma"], []):
        raise ValueError("This figure needs a search over C and gamma, and over nothing else.")
    settings = list(search.table["params"])
    Cs, gammas = (distinct([setting[name] for setting in settings]) for name in ("C", "gamma"))
    fold_scores = search.table.filter(like="split").to_numpy()

    def draw(C: float, gamma: Any, fold: int) -> Scene:
        setting = search.best_params | {"C": C, "gamma": gamma}
        scores = fold_scores[settings.index(setting)]
        train, shown = search.folds[fold - 1] if fold else (np.arange(len(X)),) * 2
        pipeline = clone(search.model).set_params(svm__C=C, svm__gamma=gamma)
        right = pipeline.fit(X[train], y[train]).predict(X) == y
        marks = [*_scaled_boundary(window, pipeline), _errors(X[shown], ~right[shown])]
        if fold:
            marks += class_marks(X[train], y[train], alpha=0.18)
        marks += class_marks(X[shown], y[shown])
        frame = outlines([(Cs.index(C), gammas.index(gamma))], 0)
        chosen = Line(frame, "white", 7), Line(frame, "black", 3)
        heat = grid.panel(310, 268, *chosen, title=t("Click a cell"), pointer="click", weight=1.15)
        title = t("Fold {k} held out", k=fold) if fold else t("Fitted to all training points")
        readout = {
            t("training"): f"{right[train].mean():.3f}",
            t("validation"): f"{scores.mean():.3f}",
            t("each fold"): "  ".join(
                f"[{score:.3f}]" if place == fold else f"{score:.3f}"
                for place, score in enumerate(scores, 1)
            ),
        }
        return Scene([heat, window.panel(marks, title=title)], readout)

    def react(values: Values, event: Event) -> Values | None:
        if not (isinstance(event, Click) and event.panel == 0):
            return None
        column, row = np.clip(np.rint(event.xy), 0, (len(Cs) - 1, len(gammas) - 1)).astype(int)
        return {"C": Cs[column], "gamma": gammas[row]}

    folds = {k: t("fold {k}", k=k) for k in range(1, len(search.folds) + 1)}
    controls = {
        "C": Choice("C", search.best_params["C"], dict(zip(Cs, grid.columns, strict=True))),
        "gamma": Choice(
            "γ", search.best_params["gamma"], dict(zip(gammas, grid.rows, strict=True))
        ),
        "fold": Choice(t("hold out"), 0, {0: t("nothing")} | folds),
    }
    description = t(
        "A heat map of validation accuracy over C and γ, beside the chosen cell's boundary "
        "and its score on each fold."
    )
    return Explorer(draw, controls, description, react)


def _verdict(training: float, new: float) -> Verdict:
    if training >= _LEAST_TRAINING and new <= _MOST_NEW:
        return Verdict(True, t("Overfitted: it has learnt its own points, and little else."))
    if training >= _LEAST_TRAINING:
        return Verdict(
            False, t("Not yet: it is near perfect in training, but does too well on new points.")
        )
    return Verdict(False, t("Not yet: it makes too many errors on its own training points."))


def challenge() -> Explorer:
    """Find a C and γ that are nearly perfect in training and poor on new points."""
    samples = datasets.moons(100, seed=2), datasets.moons(300, seed=3)
    window = Window.around(np.vstack([X for X, _ in samples]), aspect=1.35, pad=0.03)

    def draw(C: float, gamma: float) -> Scene:
        fitted = fit(*samples[0], C=C, gamma=gamma)
        assert fitted.model  # a soft margin on two classes always has a solution
        boundary = boundary_marks(window, fitted.model, margins=False)
        panels, readout, scores = [], {}, []
        for (X, y), name in zip(samples, (t("training points"), t("new points")), strict=True):
            right = fitted.model.predict(X) == y
            panels.append(window.panel([*boundary, *class_marks(X, y)], title=name))
            scores.append(right.mean())
            readout[name] = f"{right.mean():.3f}"
        return Scene(panels, readout, notice=fitted.notice, verdict=_verdict(*scores))

    controls = {"C": c_slider(1), "gamma": Slider("γ", 1, 0.01, 1000, log=True)}
    description = t("One boundary over its training points and over new points, with a verdict.")
    return Explorer(draw, controls, description)


def side_by_side(X: Array, y: Array, models: Sequence[SVM]) -> Still:
    """Up to three models that were fitted to the same points and differ in γ."""
    window, panels = Window.around(X, aspect=1.0, pad=0.03), []
    points = [replace(mark, size=3.5) for mark in class_marks(X, y) if isinstance(mark, Points)]
    for model in models:
        marks = [*boundary_marks(window, model, margins=False), *points]
        panels.append(window.panel(marks, title=f"γ = {number(model.gamma_)}", bare=True))
    return Still(
        Scene(panels), t("The boundaries that different values of γ give on one data set.")
    )


def rounds(k: int) -> Still:
    """Which fold is held out in each round of k-fold validation."""
    fold, row = (index.ravel() + 1 for index in np.indices((k, k)))
    fitted = Bars(fold, row - 0.4, row + 0.4, 0.94, "muted", 0.3, t("fit on these"))
    own = np.arange(1, k + 1)
    marks = [fitted, Bars(own, own - 0.4, own + 0.4, 0.94, "accent", label=t("score on this"))]
    ticks = {float(place): str(place) for place in range(1, k + 1)}
    across = Axis(t("fold of the training set"), 0.4, k + 0.6, ticks=ticks)
    down = Axis(t("round"), k + 0.6, 0.4, ticks=ticks)
    description = t("In each round, one fold is held out for scoring and the rest are fitted.")
    return Still(Scene([Panel(across, down, marks)]), description)
