"""`grid_search`: check the request, score the grid, and refit the winner."""

import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, FitFailedWarning
from sklearn.model_selection import ParameterGrid, StratifiedGroupKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils import _safe_indexing, check_array, indexable

from svmlib import validation
from svmlib.arrays import Array
from svmlib.estimator import SVM
from svmlib.multiclass import OneVsOneSVM
from svmlib.search.result import SearchResult, edges, score_table
from svmlib.solvers import IndefiniteKernelWarning, NotSeparableError

SCORINGS = ("accuracy", "balanced_accuracy")


def grid_search(
    X: Any,
    y: ArrayLike,
    param_grid: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    cv: Any = 5,
    scale: Any = True,
    *,
    groups: ArrayLike | None = None,
    scoring: str = "accuracy",
    n_jobs: int | None = None,
    progress: bool = True,
) -> SearchResult:
    """Score every setting of a grid by cross-validation, and refit the best on all rows.

    It gives the scores of `GridSearchCV` on a pipeline of a scaler and `SVC`, in less time.
    More than two classes go one-vs-one.

    Parameters
    ----------
    X, y
        The points, one a row, and their labels.
    param_grid : dict or list of dict
        The values to try for any of `SVM`'s parameters, such as `{"C": [1, 10], "gamma": [0.1]}`.
    cv : int, splitter or pairs of row numbers, default 5
        A number means that many stratified folds, without shuffling.
    scale : bool or transformer, default True
        True standardises each feature. A scikit-learn transformer takes its place, and then `X`
        may be anything that it accepts. Either is fitted on each fold's training rows alone.
    groups : one label for each row, optional
        Rows that belong together, such as one patient's, for a splitter such as `GroupKFold`.
        When `cv` is a number, the folds are `StratifiedGroupKFold`'s.
    scoring : "accuracy" or "balanced_accuracy", default "accuracy"
        The second is the mean over the classes of the share that is predicted right.
    n_jobs : int, optional
        The number of cores, with −1 for all. By default, all when the work is large enough to
        gain. On large tables fewer may run, since they share one bound on memory.
    progress : bool, default True
        Whether to show a progress bar once the search has taken a second.

    Returns
    -------
    SearchResult

    Examples
    --------
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
    >>> grid_search(X, y, {"C": [1, 10]}, cv=3).ties
    [{'C': 1}, {'C': 10}]
    """
    settings = _settings(param_grid)
    if scoring not in SCORINGS:
        raise ValueError(f"Unknown scoring {scoring!r}. Choose one of {SCORINGS}.")
    if not (n_jobs is None or (isinstance(n_jobs, Integral) and n_jobs != 0)):
        raise ValueError(f"n_jobs cannot be {n_jobs!r}. Give a number of cores, or -1 for all.")
    steps = _scaling_steps(scale)
    own_scaler = not isinstance(scale, bool | np.bool_)
    table = indexable(X)[0] if own_scaler else _as_points(X)
    rows = len(table) if isinstance(table, list) else np.shape(table)[0]
    labels = validation.as_labels(y)
    for setting in settings:
        validation.check_row_limit(rows, setting.get("kernel", "rbf"))
    classes, codes = validation.encode_labels(labels, rows)
    folds = _folds(cv, classes, codes, groups)

    def points_of(fold: tuple[Array, Array]) -> tuple[Array, Array]:
        train, test = (_safe_indexing(table, part) for part in fold)
        if not steps:
            return train, test
        scaler = clone(steps[0][1])
        train = scaler.fit_transform(train, labels[fold[0]])
        return _as_points(train, fold[0]), _as_points(scaler.transform(test), fold[1])

    from svmlib.search.scoring import Scorer  # loads numba, so only once the input is accepted

    defaults = SVM().get_params()
    scorer = Scorer([defaults | setting for setting in settings], classes, codes, folds)
    scorer.run(points_of, scoring, n_jobs, progress)
    scores = score_table(settings, scorer.scores, scorer.converged)
    means = scores["mean_test_score"].to_numpy()
    _report_trouble(settings, np.isnan(means), ~scorer.converged, scorer.indefinite)
    best = int(np.nanargmax(means))
    if own_scaler or sparse.issparse(X):
        # Encoders return sparse matrices, and StandardScaler cannot centre one.
        steps.insert(int(own_scaler), ("dense", FunctionTransformer(validation.dense)))
    machine = SVM if len(classes) == 2 else OneVsOneSVM
    model = Pipeline([*steps, ("svm", machine(**settings[best]))])
    with warnings.catch_warnings(action="ignore", category=IndefiniteKernelWarning):
        model.fit(X, labels)
    return SearchResult(
        table=scores,
        best_params=dict(settings[best]),
        best_score=float(means[best]),
        ties=[settings[place] for place in (means >= means[best] - 1e-12).nonzero()[0]],
        on_edge=edges(settings[best], settings),
        model=model,
        scoring=scoring,
        folds=folds,
    )


def _settings(param_grid: Any) -> list[dict[str, Any]]:
    settings, defaults = list(ParameterGrid(param_grid)), SVM().get_params()
    if not settings:
        raise ValueError("param_grid is empty. Give values to try, such as {'C': [0.1, 1, 10]}.")
    for setting in settings:
        if unknown := setting.keys() - defaults.keys():
            raise ValueError(
                f"Unknown parameter {min(unknown)!r} in param_grid. "
                f"Use these plain names, with no prefix: {', '.join(defaults)}."
            )
        full = defaults | setting
        validation.check_parameters(*map(full.get, ("C", "kernel", "gamma", "degree", "coef0")))
    return settings


def _scaling_steps(scale: Any) -> list[tuple[str, Any]]:
    if isinstance(scale, bool | np.bool_):
        return [("scale", StandardScaler())] if scale else []
    if isinstance(scale, type) or not hasattr(scale, "fit_transform"):
        raise ValueError(
            f"scale cannot be {scale!r}. Use True, False or a transformer such as MinMaxScaler()."
        )
    return [("scale", clone(scale))]


def _as_points(X: Any, rows: Array | None = None) -> Array:
    validation.check_numeric_columns(X)
    points = check_array(validation.dense(X), dtype=float, order="C", ensure_all_finite=False)
    validation.check_finite(points, rows)
    return points


def _folds(cv: Any, classes: Array, codes: Array, groups: Any) -> list[tuple[Array, Array]]:
    counts, names, every = np.bincount(codes), classes.tolist(), np.arange(len(codes))
    if isinstance(cv, type):
        raise ValueError(f"cv is the class {cv.__name__}. Call it, as in {cv.__name__}(5).")
    if groups is not None and len(groups) != len(codes):
        raise ValueError(
            f"X has {len(codes)} rows but groups has {len(groups)}. Give one group for each row."
        )
    splitter, counted = check_cv(cv, codes, classifier=True), cv is None or isinstance(cv, Integral)
    if counted and counts.min() < splitter.n_splits:
        remedy = f"use cv={counts.min()}, " if counts.min() > 1 else ""
        raise ValueError(
            f"Class {names[counts.argmin()]!r} has only {counts.min()} of the rows, too few for "
            f"{splitter.n_splits} folds. Collect more of it, {remedy}or leave that class out."
        )
    if counted and groups is not None:
        splitter = StratifiedGroupKFold(splitter.n_splits)  # plain folds would split the groups
    splits = splitter.split(every[:, None], codes, groups)
    folds = [(every[train], every[test]) for train, test in splits]
    if not folds or not all(len(train) and len(test) for train, test in folds):
        raise ValueError("cv gave no folds, or an empty one. Give a number of folds, such as 5.")
    for number, (train, _) in enumerate(folds):
        seen = np.bincount(codes[train], minlength=len(classes))
        if np.count_nonzero(seen) < 2:
            raise ValueError(
                f"Fold {number} has no training row of class {names[seen.argmin()]!r}, which "
                "leaves one class. Use stratified folds, or collect more of that class."
            )
    return folds


def _report_trouble(
    settings: list[dict[str, Any]], failed: Array, stalled: Array, indefinite: Array
) -> None:
    if failed.all():
        raise NotSeparableError(
            "The classes are not separable with any of these kernels. Put a finite C in the grid."
        )
    for affected, category, message in (
        (failed, FitFailedWarning, "have no hard margin and no score. Use a finite C"),
        (stalled, ConvergenceWarning, "did not converge. Scale the features, or lower C or gamma"),
        (indefinite, IndefiniteKernelWarning, "have an indefinite kernel, and so local optima"),
    ):
        if affected.any():
            warnings.warn(
                f"{affected.sum()} of {len(settings)} settings, such as "
                f"{settings[affected.argmax()]}, {message}.",
                category,
                stacklevel=3,
            )
