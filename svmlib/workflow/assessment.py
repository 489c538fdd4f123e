"""How a finished model does on the test rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.inspection import permutation_importance
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import Pipeline

from svmlib.arrays import Array
from svmlib.workflow.plan import stratified_sample

IMPORTANCE_ROWS = 1000
IMPORTANCE_FEATURES = 200


@dataclass(frozen=True, eq=False)
class Assessment:
    score: float
    interval: tuple[float, float]
    """A 95% confidence interval for the score of this model on rows like these."""
    baseline: float
    """The score of always answering with the commonest class of the training rows."""
    confusion: pd.DataFrame
    """Counts of test rows, with a row for each true class and a column for each prediction."""
    importance: pd.Series
    """The fall in the score when a feature is shuffled, greatest first. Empty if too many."""


def mean_share(right: Array, total: Array) -> tuple[float, tuple[float, float]]:
    """The mean of the shares right / total, and its 95% interval.

    Each share has Wilson's interval, which stays open at 100% where a bootstrap would close. The
    shares are independent, so their distances to the ends add in squares.
    """
    shares = right / total
    ends = [
        binomtest(int(k), int(n)).proportion_ci(method="wilson")
        for k, n in zip(right, total, strict=True)
    ]
    below, above = np.linalg.norm(np.array(ends) - shares[:, None], axis=0) / len(shares)
    mean = float(shares.mean())
    return mean, (max(mean - float(below), 0.0), min(mean + float(above), 1.0))


def assess(
    model: Pipeline, X: pd.DataFrame, y: pd.Series, commonest: object, scoring: str
) -> Assessment:
    classes = model.classes_
    counts = confusion_matrix(y, model.predict(X), labels=classes)
    right, total = counts.diagonal(), counts.sum(axis=1)
    if scoring == "accuracy":
        score, interval = mean_share(right.sum(keepdims=True), total.sum(keepdims=True))
        baseline = float((y == commonest).mean())
    else:
        score, interval = mean_share(right, total)
        baseline = 1 / len(classes)
    importance = pd.Series(dtype=float)
    if X.shape[1] <= IMPORTANCE_FEATURES:
        rows = stratified_sample(y, IMPORTANCE_ROWS)
        repeats = int(np.clip(100_000 // (len(rows) * X.shape[1]), 1, 10))
        falls = permutation_importance(
            model, X.loc[rows], y[rows], scoring=scoring, n_repeats=repeats, random_state=0
        )
        importance = pd.Series(falls.importances_mean, X.columns).sort_values(ascending=False)
    return Assessment(score, interval, baseline, pd.DataFrame(counts, classes, classes), importance)
