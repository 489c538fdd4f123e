"""`grid_search` against `GridSearchCV` on a scaler and `SVC`, both allowed every core."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from joblib.externals.loky import get_reusable_executor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.problems import PROBLEMS, Problem, moons
from benchmarks.report import Row, mean_row, timed
from svmlib import grid_search

GRID = {"C": 2.0 ** np.arange(-5, 16, 2), "gamma": 2.0 ** np.arange(-15, 4, 2)}


def rows() -> Iterator[Row]:
    # Neither side pays for starting up: ours loads compiled code, and the peer starts processes.
    grid_search(*moons(700), GRID, progress=False)
    _peer().fit(*moons(30))
    for held_back, name in ((False, "data used in tuning"), (True, "held-back data")):
        done = []
        for problem in PROBLEMS:
            if problem.held_back == held_back:
                done.append(_compare(problem))
                yield done[-1]
        yield mean_row(f"grid_search, geometric mean, {name}", done, must=5, goal=10)
    get_reusable_executor().shutdown()


def _peer() -> GridSearchCV:
    grid = {f"svc__{name}": values for name, values in GRID.items()}
    return GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, n_jobs=-1)


def _compare(problem: Problem) -> Row:
    X, y = problem.load(problem.search_rows)
    ours, result = timed(partial(grid_search, X, y, GRID, progress=False))
    peer, search = timed(partial(_peer().fit, X, y))
    apart = np.abs(result.table["mean_test_score"] - search.cv_results_["mean_test_score"]).max()
    heaviest = 1 / (
        len(result.folds) * min(len(test) for _, test in result.folds)
    )  # one prediction
    agreed = bool(apart <= max(0.005, 2 * heaviest) + 1e-12)
    what = f"  search, {problem.label}, {len(X):,} x {X.shape[1]}, {len(np.unique(y))} classes"
    return Row(what, ours, peer, must=2, agreed=agreed, note=f"scores at most {apart:.4f} apart")
