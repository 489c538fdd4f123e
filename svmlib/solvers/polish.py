"""Newton steps that take an interior-point answer the rest of the way to the optimum."""

from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dposv

from svmlib.arrays import Array

# Given row numbers, the Gram matrix of those rows alone.
GramOf = Callable[[Array], Array]

_MOST_FREE = 1000
_MOST_PIVOTS, _MOST_PIVOTING_FREE = 40, 200
_SETTLED = 1e-9


def violation(alpha: Array, scores: Array, y: Array, upper: Array) -> float:
    """How far the KKT conditions are from holding, in units of f. At most 0 if they hold."""
    rising, falling = _pulls(alpha, y - scores, y, upper)
    return float(rising.max() + falling.max())


def polish(alpha: Array, scores: Array, y: Array, upper: Array, gram_of: GramOf) -> Array:
    """Take one Newton step on the free α, to put their points exactly on the margin."""
    free = ((alpha > 0) & (alpha < upper)).nonzero()[0]
    if not 0 < len(free) <= _MOST_FREE:
        return alpha
    alpha = alpha.copy()
    alpha[free] += _newton(alpha, y - scores, y, free, gram_of)
    return alpha.clip(0, upper)


def settle(
    alpha: Array, y: Array, upper: Array, gram_of: GramOf, scores_of: Callable[[Array], Array]
) -> Array | None:
    """The optimum, by a few active-set steps from an `alpha` near it, or None if they fall short.

    A point may lie on the margin with its α at a bound, as on a grid or in a symmetric set. An
    interior-point method gets only half the digits there, and cannot tell which α are free.
    """
    alpha, is_free = alpha.copy(), (alpha > 0) & (alpha < upper)
    residual = y - scores_of(alpha)
    for _ in range(_MOST_PIVOTS):
        free = is_free.nonzero()[0]
        if len(free) > _MOST_PIVOTING_FREE:
            break
        if len(free):
            step = _newton(alpha, residual, y, free, gram_of)
            bound = np.where(step > 0, upper[free], 0.0)
            reach = np.full(len(free), np.inf)
            np.divide(bound - alpha[free], step, out=reach, where=step != 0)
            length = min(reach.min(), 1.0)
            moved = alpha[free] + length * step
            alpha[free] = np.where(reach <= length, bound, moved.clip(0, upper[free]))
            is_free[free[reach <= length]] = False
            residual = y - scores_of(alpha)
            if length < 1:
                continue
        rising, falling = _pulls(alpha, residual, y, upper)
        if rising.max() + falling.max() <= _SETTLED:
            return _without_dust(alpha, upper, gram_of)
        joining = [rising.argmax(), falling.argmax()]
        if is_free[joining].all():
            break  # what is left is rounding error
        if is_free.any():
            level = residual[is_free].mean()
            joining = [joining[int(rising.max() - level < falling.max() + level)]]
        is_free[joining] = True
    return None


def _without_dust(alpha: Array, upper: Array, gram_of: GramOf) -> Array:
    """Put on its bound each α that is too near it to make a difference to f."""
    free = ((alpha > 0) & (alpha < upper)).nonzero()[0]
    dust = _SETTLED * alpha.max() / max(1.0, alpha.max() * gram_of(free).max(initial=0))
    return np.where(alpha < dust, 0.0, np.where(upper - alpha < dust, upper, alpha))


def _pulls(alpha: Array, residual: Array, y: Array, upper: Array) -> tuple[Array, Array]:
    """How much each αy wants to rise, and to fall; −∞ where a bound forbids it."""
    grows, shrinks = alpha < upper, alpha > 0
    return (
        np.where(np.where(y > 0, grows, shrinks), residual, -np.inf),
        np.where(np.where(y > 0, shrinks, grows), -residual, -np.inf),
    )


def _newton(alpha: Array, residual: Array, y: Array, free: Array, gram_of: GramOf) -> Array:
    """The change in the `free` α that levels their residuals and makes Σαy = 0."""
    system = gram_of(free)
    system = system + (system.trace() / len(free) or 1.0)
    system[np.diag_indices_from(system)] *= 1 + 1e-12
    residual = residual[free]
    _, steps, failed = dposv(system, np.array([residual - residual.mean(), np.ones(len(free))]).T)
    if failed:
        return np.zeros(len(free))
    downhill, level = steps.T
    return (downhill - level * (downhill.sum() + alpha @ y) / level.sum()) * y[free]
