"""The whole recipe: hold out, search, refit, and only then look at the test rows."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline

from svmlib.estimator import SVM
from svmlib.language import t
from svmlib.multiclass import OneVsOneSVM
from svmlib.search import grid_search
from svmlib.search.result import edges
from svmlib.tables import Table
from svmlib.tables.problems import listed
from svmlib.workflow import plan
from svmlib.workflow.assessment import IMPORTANCE_FEATURES, Assessment, assess

TEST_SHARE = 0.25
SEARCH_ROWS = 2000
FIT_ROWS = 10_000

Progress = Callable[[float, str], None]


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    table: Table
    y: pd.Series
    """The labels of the rows that `model` was fitted on, indexed as in `table`."""
    test_rows: pd.Index
    scoring: str
    scores: pd.DataFrame
    """Every setting's cross-validated score, as in `SearchResult.table`."""
    best_params: dict[str, Any]
    model: Pipeline
    test: Assessment
    notes: list[str]

    @property
    def X(self) -> pd.DataFrame:
        """The rows that `model` was fitted on."""
        return self.table.X.loc[self.y.index]

    def summary(self) -> list[str]:
        """The result in sentences."""
        test = self.test
        settings = (f"{k} = {v}" for k, v in self.best_params.items() if k != "class_weight")
        return [
            t(
                "Chosen from {count} settings: {best}.",
                count=len(self.scores),
                best=listed(settings),
            ),
            t(
                "On {rows:,} test rows the {metric} is {score:.1%} (95% interval {low:.1%} to "
                "{high:.1%}).",
                rows=len(self.test_rows),
                metric=t("accuracy") if self.scoring == "accuracy" else t("balanced accuracy"),
                score=test.score,
                low=test.interval[0],
                high=test.interval[1],
            ),
            t("Always answering with the commonest class scores {base:.1%}.", base=test.baseline),
        ]

    def __repr__(self) -> str:
        return "\n- ".join(["\n".join(self.summary()), *self.notes])


def machine(y: pd.Series, setting: dict[str, Any]) -> SVM | OneVsOneSVM:
    return (SVM if y.nunique() == 2 else OneVsOneSVM)(**setting)


def tune(
    table: Table,
    folds: int = 5,
    *,
    drop_rare: bool = False,
    wide: bool = False,
    progress: Progress = lambda done, doing: None,
) -> Study:
    """Choose a kernel and its parameters on three quarters of `table`, and score on the rest.

    `drop_rare` leaves out classes too small for the folds, `wide` tries a larger grid, and
    `progress` is told the share that is done and what comes next.
    """
    notes: list[str] = []
    X, y = table.X, plan.usable_labels(table.y, folds, drop_rare, notes)
    train, test = train_test_split(y, test_size=TEST_SHARE, stratify=y, random_state=0)
    grids, scoring = plan.parameter_grid(X.shape[1], wide), "accuracy"
    if plan.is_imbalanced(train):
        grids = [grid | {"class_weight": ["balanced"]} for grid in grids]
        scoring = "balanced_accuracy"
        notes.append(
            t(
                "The classes differ in size, so each class counts equally, in the fit and in the "
                "score. Balanced accuracy is the mean of the classes' shares predicted right."
            )
        )
    if (smallest := int(train.value_counts().min())) < folds:
        notes.append(
            t("The smallest class has {rows} training rows, hence {rows} folds.", rows=smallest)
        )
    searched = train[plan.stratified_sample(train, SEARCH_ROWS)]
    splitter = StratifiedKFold(min(folds, smallest), shuffle=True, random_state=0)
    fitted = train[plan.stratified_sample(train, FIT_ROWS)]

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # noted below
        parts = []
        for done, grid in enumerate(grids):
            doing = t("Trying the {kernel} kernel", kernel=grid["kernel"][0])
            progress(done / (len(grids) + 2), doing)
            search = grid_search(
                X.loc[searched.index],
                searched,
                grid,
                cv=splitter,
                scale=plan.preparation(X),
                scoring=scoring,
                progress=False,
            )
            parts.append(search.table)
        scores = pd.concat(parts, ignore_index=True)
        progress(len(grids) / (len(grids) + 2), t("Fitting the winner"))
        winner, model = _fit_winner(scores, X.loc[fitted.index], fitted, notes)
    progress((len(grids) + 1) / (len(grids) + 2), t("Scoring the test rows"))
    result = assess(model, X.loc[test.index], test, train.mode()[0], scoring)

    if len(searched) < len(train):
        notes.append(
            t(
                "To save time, the search used a stratified sample of {searched:,} of the "
                "{rows:,} training rows, and the winner was fitted on {fitted:,} of them.",
                searched=len(searched),
                rows=len(train),
                fitted=len(fitted),
            )
        )
    best = scores["params"][winner]
    notes += _search_notes(scores, winner, model) + _test_notes(result, X, train, test)
    return Study(table, fitted, test.index, scoring, scores, best, model, result, notes)


def _fit_winner(
    scores: pd.DataFrame, X: pd.DataFrame, y: pd.Series, notes: list[str]
) -> tuple[int, Pipeline]:
    """The best setting that determines its model: its row in `scores`, and its fit."""
    ranked = (-scores["mean_test_score"].round(12)).sort_values(kind="stable").index
    for winner in ranked:
        setting = scores["params"][winner]
        model = make_pipeline(plan.preparation(X), machine(y, setting)).fit(X, y)
        if "class_weight" not in setting or not _leaves_offset_open(model, X, y, setting):
            break
    if passed := ranked.get_loc(winner):
        notes.append(
            t("Settings passed over, their C too small to fix the offset b: {count}.", count=passed)
        )
    return winner, model


def _leaves_offset_open(
    model: Pipeline, X: pd.DataFrame, y: pd.Series, setting: dict[str, Any]
) -> bool:
    """Whether every row of some pair of classes is a violator.

    With balanced weights a whole interval of b is then optimal. `SVM` takes its middle, but
    rounding sends `SVC` to one end, so the saved script would give quite different predictions.
    """
    counts = y.value_counts()
    if len(counts) == 2:
        return bool((model[-1].slack_ > 0).all())
    used = y.iloc[model[-1].support_].value_counts()
    for pair in combinations([name for name in used.index if used[name] == counts[name]], 2):
        weights = {name: len(y) / (len(counts) * counts[name]) for name in pair}
        binary, rows = SVM(**setting).set_params(class_weight=weights), y.isin(pair)
        if (binary.fit(model[0].transform(X[rows]), y[rows]).slack_ > 0).all():
            return True
    return False


def _search_notes(scores: pd.DataFrame, winner: int, model: Pipeline) -> list[str]:
    notes = []
    best, means = scores["params"][winner], scores["mean_test_score"].round(12)
    if ties := int((means == means[winner]).sum()) - 1:
        notes.append(t("Other settings that tied with the winner: {count}.", count=ties))
    # Below degree 2 lies the linear kernel, which was tried.
    on_edge = [k for k in edges(best, list(scores["params"])) if (k, best[k]) != ("degree", 2)]
    if on_edge:
        notes.append(
            t(
                "The winner is on the edge of the grid in {names}. A better value may lie beyond "
                "it (wide=).",
                names=listed(on_edge),
            )
        )
    if stalled := int((~scores["converged"]).sum()):
        notes.append(t("Settings whose scores are rough, unconverged: {count}.", count=stalled))
    if not model[-1].converged_:
        notes.append(t("The final fit did not converge, so the saved script may differ from it."))
    return notes


def _test_notes(
    result: Assessment, X: pd.DataFrame, train: pd.Series, test: pd.Series
) -> list[str]:
    notes = []
    if result.interval[0] <= result.baseline:
        notes.append(t("The test does not show this model to be better than the baseline."))
    prints = pd.util.hash_pandas_object(X, index=False)
    if (copies := int(prints[test.index].isin(prints[train.index]).sum())) > 0.05 * len(test):
        notes.append(
            t(
                "{count:,} test rows have the same features as a training row. If they are copies "
                "of one case, the score is too high: remove the copies.",
                count=copies,
            )
        )
    if result.importance.empty:
        notes.append(
            t("Importance is not measured past {most} features.", most=IMPORTANCE_FEATURES)
        )
    return notes
