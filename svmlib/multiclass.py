"""More than two classes: one machine for each pair of classes, and a vote."""

from collections.abc import Iterator
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Array
from svmlib.estimator import KernelClassifier, warn_about
from svmlib.solvers import solve


def class_pairs(codes: Array) -> Iterator[tuple[int, int, Array, Array]]:
    """For each pair of class numbers: the two, their rows, and labels with +1 for the second."""
    for first, second in combinations(np.unique(codes).tolist(), 2):
        rows = ((codes == first) | (codes == second)).nonzero()[0]
        yield first, second, rows, np.where(codes[rows] == second, 1.0, -1.0)


def cast_votes(votes: Array, first: int, second: int, decisions: Array) -> None:
    """Add one machine's votes. As in `SVC`, a decision of exactly 0 goes to the second class."""
    negative = decisions < -1e-295  # anything nearer to 0 comes from the RBF's clamp alone
    votes[first] += negative
    votes[second] += ~negative


class OneVsOneSVM(KernelClassifier):
    """An SVM for any number of classes, which `grid_search` returns when there are over two.

    It takes `SVM`'s parameters and predicts as `SVC` does: γ and the class weights come from the
    whole table, each pair of classes votes, and a tie goes to the class that sorts first.

    Attributes
    ----------
    classes_ : array
        The labels, sorted.
    support_, support_vectors_ : arrays
        The rows that are a support vector of any pair, and their points.
    converged_ : bool
        Whether every pair's fit converged.
    gamma_ : float
        The γ that was used.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the points `X`, one a row, to the labels `y`."""
        points, codes, prices = self._prepare(X, y)
        self._machines, solutions = [], []
        for first, second, rows, signs in class_pairs(codes):
            solution = solve(self._kernel, points[rows], signs, prices[codes[rows]])
            self._machines.append((first, second, rows[solution.alpha > 0], signs, solution))
            solutions.append(solution)
        self.support_ = np.unique(np.concatenate([machine[2] for machine in self._machines]))
        self.support_vectors_ = points[self.support_]
        self.converged_ = all(solution.converged for solution in solutions)
        warn_about(solutions)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The votes for each class, of shape (rows, classes); for two classes, their difference."""
        votes = self._votes(X)
        return votes.T if len(votes) > 2 else votes[1] - votes[0]

    def predict(self, X: ArrayLike) -> Array:
        """The class with the most votes, for each row of `X`."""
        winners = self._votes(X).argmax(axis=0)
        return self.classes_[winners]

    def _votes(self, X: ArrayLike) -> Array:
        points = self._points(X, fitting=False)
        votes = np.zeros((len(self.classes_), len(points)))
        for first, second, support, signs, solution in self._machines:
            vectors = self.support_vectors_[self.support_.searchsorted(support)]
            signed = (solution.alpha * signs)[solution.alpha > 0]
            decisions = solution.decide(self._kernel, points, vectors, signed)
            cast_votes(votes, first, second, decisions)
        return votes
