"""What a solver returns, and the duality gap by which it is judged."""

from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.threads import one_blas_thread

GAP_TOLERANCE = 1e-6


class NotSeparableError(ValueError):
    """A hard margin (C = ∞) was asked for, and no boundary separates the two classes."""


class IndefiniteKernelWarning(UserWarning):
    """The Gram matrix has a negative eigenvalue, so the fit is only a local optimum."""


@dataclass(frozen=True)
class Solution:
    """A fitted machine. `gap` is NaN for an indefinite kernel, which has no primal problem."""

    alpha: Array
    intercept: float
    slack: Array
    primal: float
    dual: float
    gap: float
    converged: bool
    weights: Array | None = None

    @property
    def indefinite(self) -> bool:
        return bool(np.isnan(self.gap))

    def decide(self, kernel: Kernel, X: Array, vectors: Array, signed: Array) -> Array:
        """f(x) for each row of `X`, given the support `vectors` and their αy."""
        with one_blas_thread():
            if self.weights is not None:
                return X @ self.weights + self.intercept
            return kernel.weighted_sum(X, vectors, signed) + self.intercept


def best_intercept(scores: Array, y: Array, upper: Array) -> float:
    """The b that makes the total priced slack least; the middle, if a whole interval does.

    `scores` holds wᵀφ(xᵢ). Point i's hinge bends at b = yᵢ − scoreᵢ, and there the slope of the
    total rises by its price, so the best b is a weighted median of the bends.
    """
    bends = y - scores
    if np.isinf(upper[0]):
        return float(bends[y > 0].max() + bends[y < 0].min()) / 2
    order = bends.argsort()
    rise, level = upper[order].cumsum(), upper[y > 0].sum()
    ends = rise.searchsorted((level * (1 - 1e-11), level * (1 + 1e-11)))
    return float(bends[order.take(ends, mode="clip")].sum()) / 2


def certify(
    alpha: Array,
    scores: Array,
    y: Array,
    upper: Array,
    X: Array | None = None,
    w: Array | None = None,
) -> Solution:
    """Work out b, both objectives and their gap, trusting nothing that a solver claims.

    `scores` holds Σⱼ αⱼ yⱼ K(xᵢ, xⱼ), or for the linear kernel `X @ w`.
    """
    intercept = best_intercept(scores, y, upper)
    margins = y * (scores + intercept)
    least = margins.min()
    nearly = 0.1 if upper[0] == np.inf else 0.999
    if nearly < least < 1 + 1e-13 and (alpha * 1.002 < upper).all():
        # A hard margin in effect. Stretch it clear of the rounding error that C would multiply.
        stretch = (1 + 1e-13) / least
        alpha, scores, margins = alpha * stretch, scores * stretch, margins * stretch
        intercept *= stretch
        w = None if w is None else w * stretch
    slack = np.maximum(1 - margins, 0)
    signed, total, violators = alpha * y, float(alpha.sum()), slack > 0
    if X is None or w is None:
        primal_norm = dual_norm = signed @ scores
    else:
        primal_norm, dual_norm = w @ w, np.square(signed @ X).sum()
    primal = float(primal_norm / 2 + upper[violators] @ slack[violators])
    dual = float(total - dual_norm / 2)
    gap = abs(primal - dual) / primal if 0 < primal < np.inf else np.inf
    balanced = abs(signed.sum()) <= GAP_TOLERANCE * total
    converged = bool(gap <= GAP_TOLERANCE and balanced)
    return Solution(alpha, intercept, slack, primal, dual, gap, converged, w)


def better(*solutions: Solution) -> Solution:
    """The one that has converged, or else has the smallest gap."""
    return min(solutions, key=lambda solution: (not solution.converged, solution.gap))
