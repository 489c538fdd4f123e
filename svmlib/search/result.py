"""What a search found."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmlib.arrays import Array
from svmlib.kernels import Kernel


@dataclass(frozen=True, eq=False, repr=False)
class SearchResult:
    """The outcome of `grid_search`. As a cell's last value, it shows as a heat map.

    Attributes
    ----------
    table : DataFrame
        One row for each setting, in `ParameterGrid` order, with the columns `params`,
        `mean_test_score`, `std_test_score`, `split0_test_score` and so on, and `converged`.
    best_params : dict
        The setting with the highest mean score. Among equals it is the first, as in `GridSearchCV`,
        unless rounding puts a later one a hair ahead.
    best_score : float
        Its mean score. Having been picked as the highest, it is optimistic about new data.
    ties : list of dict
        Every setting with that score, `best_params` included.
    on_edge : list of str
        The numeric parameters whose best value is the least or the greatest that was tried.
    model : Pipeline
        The scaling and the best setting, refitted on all rows. It predicts from unscaled rows.
        Its last step is an `SVM`, or a `OneVsOneSVM` if there are more than two classes.
    scoring : str
        The name of the score.
    folds : list
        The training and test row numbers of each fold.
    """

    table: pd.DataFrame
    best_params: dict[str, Any]
    best_score: float
    ties: list[dict[str, Any]]
    on_edge: list[str]
    model: Pipeline
    scoring: str
    folds: list[tuple[Array, Array]]

    def __repr__(self) -> str:
        best = ", ".join(
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in self.best_params.items()
        )
        return (
            f"<SearchResult: best of {len(self.table)} settings is {best or 'the default'}, "
            f"{self.scoring} {self.best_score:.3f}, tied with {len(self.ties) - 1} more>"
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from svmlib.explorers.search_map import search_picture

        return search_picture(self)._repr_mimebundle_(**kwargs)


def score_table(settings: list[dict[str, Any]], scores: Array, converged: Array) -> pd.DataFrame:
    """The table for `scores`, which has a row for each setting and a column for each fold."""
    return pd.DataFrame(
        {
            "params": settings,
            "mean_test_score": scores.mean(axis=1),
            "std_test_score": scores.std(axis=1),
            **{f"split{fold}_test_score": column for fold, column in enumerate(scores.T)},
            "converged": converged,
        }
    )


def edges(best: dict[str, Any], settings: list[dict[str, Any]]) -> list[str]:
    """The numeric parameters for which a better value may lie outside the grid."""
    rivals = [setting for setting in settings if setting.get("kernel") == best.get("kernel")]
    unused = Kernel(best.get("kernel", "rbf")).unused_parameters
    names = []
    for name, value in best.items():
        tried = {rival[name] for rival in rivals if isinstance(rival.get(name), Real)}
        if name in unused or not isinstance(value, Real):
            continue
        if len(tried) > 1 and value in (min(tried), max(tried)) and value != np.inf:
            names.append(name)
    return names
