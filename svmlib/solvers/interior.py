"""The SVM as a quadratic program, solved by PIQP's interior-point method."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import piqp
from scipy import sparse
from scipy.linalg.lapack import dpstrf

from svmlib.arrays import Array
from svmlib.solvers.polish import polish, settle, violation
from svmlib.solvers.solution import Solution, better, certify

_EXACT = 1e-11  # a gap that is not worth polishing
_NEAR = 1e-3  # a gap from which a few active-set steps may reach the optimum
_KKT_TOLERANCE = 1e-8


def solve_dual(gram: Array, y: Array, upper: Array, *, low_rank: bool = False) -> Solution:
    """Solve the dual problem with a whole Gram matrix, which is likely of `low_rank` or not."""
    n = len(y)
    # Σαy = 0 lets the features be centred. That removes the large constant of a wide kernel.
    means = gram.sum(axis=0) / n
    centred = gram - means
    centred -= (means - means.sum() / n)[:, None]

    def gram_of(rows: Array) -> Array:
        return centred[rows][:, rows]

    def scores_of(alpha: Array) -> Array:
        return gram @ (alpha * y)

    def judge(alpha: Array) -> Solution:
        return certify(alpha, scores_of(alpha), y, upper)

    def finish(alpha: Array) -> Solution:
        best = judge(alpha)
        if not best.gap < _EXACT:
            best = better(judge(polish(alpha, scores_of(alpha), y, upper, gram_of)), best)
        if _unsettled(best, scores_of(best.alpha), y, upper):
            exact = settle(best.alpha, y, upper, gram_of, scores_of)
            if exact is not None and (settled := judge(exact)).converged:
                return settled
        return best

    def directly(unit: float) -> Solution:
        hessian, bounds = (
            (centred * y * (unit * y)[:, None]).T,
            {"x_l": np.zeros(n), "x_u": upper / unit},
        )
        result = _run(piqp.DenseSolver(), hessian, -np.ones(n), y[None], np.zeros(1), **bounds)
        return finish(_snap(result.x, result.z_bl, result.z_bu, upper, unit))

    def through_features(most: int) -> Iterator[Solution]:
        # A low rank and a large C are hard for the dual, and easy for the primal of a feature map.
        factor, order, rank, _ = dpstrf(centred, tol=2e-15 * gram.diagonal().max())
        if 0 < rank <= most:
            features = np.triu(factor[:rank]).T[order.argsort()]
            yield finish(solve_primal(features, y, upper).alpha)

    def attempts() -> Iterator[Solution]:
        if low_rank:
            yield from through_features(30)
        yield directly(_unit(centred.trace() / n, upper))
        if upper[0] < np.inf:
            yield directly(upper.max())
        if not low_rank:
            yield from through_features(70)

    tried = []
    for solution in attempts():
        tried.append(solution)
        best = better(*tried)
        if best.converged and (best.gap < 1e-7 or len(tried) > 1):
            break
    return best


def solve_primal(X: Array, y: Array, upper: Array, unit: float | None = None) -> Solution:
    """Solve the linear kernel's primal problem, whose multipliers are α of about `unit`."""
    n, d = X.shape
    slacks = 0 if np.isinf(upper[0]) else n
    # The variables are w, b and ξ, and row i of `margins` is yᵢ(wᵀxᵢ + b) + ξᵢ.
    size, unit = d + 1 + slacks, unit or _unit(np.vdot(X, X) / n, upper)
    values = np.concatenate([(X.T * (y * unit**0.5)).ravel(), y, np.ones(slacks)])
    starts = np.concatenate([n * np.arange(d + 1), n * (d + 1) + np.arange(slacks + 1)])
    margins = sparse.csc_matrix((values, np.arange(len(values)) % n, starts), shape=(n, size))
    norm = (np.ones(d), np.arange(d), np.minimum(np.arange(size + 1), d))
    result = _run(
        piqp.SparseSolver(),
        sparse.csc_matrix(norm, shape=(size, size)),
        np.concatenate([np.zeros(d + 1), upper[:slacks] / unit]),
        G=margins,
        h_l=np.ones(n),
        h_u=np.full(n, np.inf),
        x_l=np.concatenate([np.full(d + 1, -np.inf), np.zeros(slacks)]),
    )
    x = _finite(result.x)
    w = x[:d] * unit**0.5
    scores = X @ w
    excess = y * (scores + x[d]) - 1
    alpha = _snap(result.z_l, excess, -excess, upper, unit)
    best = certify(alpha, scores, y, upper, X, w)

    def gram_of(rows: Array) -> Array:
        return X[rows] @ X[rows].T

    def scores_of(alpha: Array) -> Array:
        return X @ ((alpha * y) @ X)

    def judge(alpha: Array, weights: Array) -> Solution:
        return certify(alpha, X @ weights, y, upper, X, weights)

    if not best.gap < _EXACT:
        # w is kept apart from α if need be, since Σαyx cancels badly when C is large.
        alpha = polish(alpha, scores_of(alpha), y, upper, gram_of)
        best = better(best, judge(alpha, w), judge(alpha, (alpha * y) @ X))
    if _unsettled(best, X @ best.weights, y, upper):
        exact = settle(best.alpha, y, upper, gram_of, scores_of)
        if exact is not None and (settled := judge(exact, (exact * y) @ X)).converged:
            return settled
    return best


def _unsettled(solution: Solution, scores: Array, y: Array, upper: Array) -> bool:
    """Whether it is near the optimum but not on it. A large C · slack hides that from the gap."""
    if not solution.converged:
        return solution.gap < _NEAR
    room = np.minimum(solution.alpha, upper - solution.alpha)
    doubtful = room[room > 0].min(initial=np.inf) < 1e-5 * min(solution.alpha.max(), 1.0)
    return doubtful or violation(solution.alpha, scores, y, upper) > _KKT_TOLERANCE


def _run(solver: Any, *matrices: Any, **constraints: Any) -> Any:
    settings = solver.settings
    settings.eps_abs = settings.eps_duality_gap_abs = 1e-11
    settings.eps_rel = settings.eps_duality_gap_rel = 1e-12
    settings.max_iter = 60
    solver.setup(*matrices, **constraints)
    solver.solve()  # its status can be wrong either way, so only the gap counts
    return solver.result


def _finite(values: Array) -> Array:
    return np.where(np.abs(values) < 1e50, values, 0.0)


def _unit(mean_square: float, upper: Array) -> float:
    """A likely size for α. PIQP's tolerances suit unknowns of about 1."""
    return float(min(upper.max(), 1 / mean_square if mean_square > 1e-20 else 1.0))


def _snap(x: Array, excess: Array, slack: Array, upper: Array, unit: float) -> Array:
    """Put each α exactly on the bound whose multiplier outweighs its distance from that bound."""
    alpha = _finite(x) * unit
    scale = min(alpha.max(), unit)
    alpha = np.where(upper - alpha < slack * scale, upper, alpha)
    return np.where(alpha < excess * scale, 0.0, alpha).clip(0, upper)
