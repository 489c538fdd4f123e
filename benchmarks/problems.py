"""The data sets on which fits and searches are timed. All are seeded and need no network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn import datasets

from svmlib.arrays import Array

Data = tuple[Array, Array]


@dataclass(frozen=True)
class Problem:
    """A data set and the sizes at which it is used. One that is `held_back` guided no tuning."""

    name: str
    load: Callable[[int], Data]
    fit_rows: tuple[int, ...]
    search_rows: int
    held_back: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} (held back)" if self.held_back else self.name


def _sample(loader: Callable[..., Data]) -> Callable[[int], Data]:
    def load(rows: int) -> Data:
        X, y = loader(return_X_y=True)
        chosen = np.random.default_rng(0).permutation(len(y))[:rows]
        return X[chosen], y[chosen]

    return load


def moons(rows: int) -> Data:
    """Two features, overlapping classes."""
    return datasets.make_moons(rows, noise=0.3, random_state=0)


def blobs(rows: int) -> Data:
    """Ten features, classes far apart: the case that is easiest for `SVC`."""
    return datasets.make_blobs(rows, n_features=10, centers=2, cluster_std=2.0, random_state=0)


def noisy(rows: int) -> Data:
    """Twenty features, half of them informative, and a tenth of the labels drawn at random."""
    return datasets.make_classification(rows, 20, n_informative=10, flip_y=0.1, random_state=0)


def hastie(rows: int) -> Data:
    """Ten normal features, labelled by the distance from the origin."""
    return datasets.make_hastie_10_2(rows, random_state=0)


def diabetes(*, return_X_y: bool) -> Data:
    """Ten measurements of patients, labelled by whether the disease progressed more than usual."""
    X, progression = datasets.load_diabetes(return_X_y=return_X_y)
    return X, progression > np.median(progression)


PROBLEMS = (
    Problem("moons", moons, (100, 1000, 10_000), 200),
    Problem("blobs", blobs, (100, 1000, 10_000), 2000),
    Problem("noisy", noisy, (100, 1000, 2000), 1000),
    Problem("breast cancer", _sample(datasets.load_breast_cancer), (100, 569), 569),
    Problem("digits", _sample(datasets.load_digits), (300, 1797), 1797),
    Problem("wine", _sample(datasets.load_wine), (178,), 178),
    Problem("diabetes", _sample(diabetes), (100, 442), 442, held_back=True),
    Problem("hastie", hastie, (300, 1000), 1000, held_back=True),
)
