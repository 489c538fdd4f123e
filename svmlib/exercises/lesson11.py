"""Optimism, nested validation and leakage."""

from collections.abc import Iterator

import numpy as np

from svmlib.arrays import Array
from svmlib.exercises.function import Case, Function
from svmlib.exercises.kinds import Exercise, Numbers, Options
from svmlib.language import t


def _nested(inner: Array, outer: Array) -> float:
    return float(outer[np.arange(len(outer)), inner.argmax(axis=1)].mean())


def _tables(random: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.9], [0.7]]), np.array([[0.6], [0.8]])
    yield np.array([[0.9, 0.6], [0.7, 0.8]]), np.array([[0.5, 0.9], [0.8, 0.6]])
    tied = np.array([[0.8, 0.8, 0.6], [0.5, 0.7, 0.7]])
    yield tied, np.array([[0.6, 0.9, 0.7], [0.4, 0.5, 0.8]])
    for shape in [(3, 4), (5, 3), (5, 20)]:
        yield tuple(random.uniform(0.4, 1, (2, *shape)).round(2))


def exercises() -> dict[str, Exercise]:
    outer_chooses = t("The outer scores chose the winner. Only the inner scores may choose.")
    return {
        "11.1": Numbers(
            (0.575, 0.5),
            [
                ((0.575, 0.575), t("Luck in validation does not carry over to new points.")),
                ((0.5, 0.5), t("Each setting averages 0.5, but the highest of three does not.")),
                ((0.6, 0.5), t("Sometimes all three settings score 0.4.")),
                ((0.55, 0.5), t("That is for two settings. With three there are eight outcomes.")),
            ],
        ),
        "11.2": Function(
            _nested,
            _tables,
            [
                (lambda inner, outer: _nested(outer, outer), outer_chooses),
                (lambda inner, outer: outer.mean(axis=0).max(), outer_chooses),
                (
                    lambda inner, outer: _nested(inner, inner),
                    t("Those are the winners' inner scores. Score each winner on its outer fold."),
                ),
                (
                    lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean(),
                    t("Choose a winner in each row. The other rows' searches have seen this fold."),
                ),
                (
                    lambda inner, outer: _nested(inner[:, ::-1], outer[:, ::-1]),
                    t("When settings tie, take the first, not the last."),
                ),
                (
                    lambda inner, outer: outer[np.arange(len(outer)), inner.argmax(axis=1)],
                    t("Those are the right scores. Return their mean."),
                ),
            ],
        ),
        "11.3": Options(
            "a",
            {
                "a": t("The copies were made before the split, so held-out rows were not new."),
                "b": t("However many settings it tries, the inner search sees no outer fold."),
                "c": t("The scaler is in the right place. Look at what came before the split."),
            },
        ),
    }
