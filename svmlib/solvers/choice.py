"""Which solver takes which problem. The choice depends on the problem alone."""

from dataclasses import replace

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.libsvm import is_indefinite, solve_indefinite
from svmlib.solvers.interior import solve_dual, solve_primal
from svmlib.solvers.solution import NotSeparableError, Solution, better, certify

_LIGHT_ROWS = 500
_LARGEST = 1e100
# A bound on the cache of kernel rows, and on a working set's Gram matrix: 480 MB each.
MAX_ENTRIES = 60_000_000


def solve(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    """Fit points `X` with labels `y` of ±1, where `upper` holds each point's C."""
    check_range(kernel, X)
    if kernel.kind == "linear":
        solution = _solve_linear(kernel, X, y, upper)
    elif is_indefinite(kernel, X):
        return solve_indefinite(kernel, X, y, upper)
    elif _is_light(kernel, X):
        solution = solve_dual(kernel(X, X), y, upper)
    else:
        solution = _decompose(kernel, X, y, upper)
    if np.isinf(upper[0]) and not solution.slack.max() < 1e-3:
        distinct = kernel.kind == "rbf" and len(np.unique(X, axis=0)) == len(X)
        raise NotSeparableError(
            f"The classes are not separable with this kernel{' at this precision' * distinct}, "
            "so there is no hard margin. Use a finite C."
        )
    return solution


def check_range(kernel: Kernel, X: Array) -> None:
    """Refuse points on which the solvers' arithmetic would overflow."""
    squares = float(np.einsum("ij,ij->i", X, X).max())
    base = kernel.gamma * squares + abs(kernel.coef0)
    power = kernel.degree if kernel.kind == "poly" else 1
    if not (squares < _LARGEST and base < _LARGEST ** (1 / max(power, 1))):
        raise ValueError(
            "The kernel's values are too large to compute with. Scale the features, for example "
            "with StandardScaler, or lower gamma or the degree."
        )


def _is_light(kernel: Kernel, X: Array) -> bool:
    """Whether to do without compiled code. What a live figure can draw never waits for it."""
    rows, features = X.shape
    return rows < 100 or (rows <= _LIGHT_ROWS and (features <= 3 or callable(kernel.kind)))


def _solve_linear(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    centre = X.sum(axis=0) / len(X)
    X = X - centre
    if not _is_light(kernel, X):
        solution = _decompose(kernel, X, y, upper)
    elif X.shape[1] > len(X):
        solution = solve_dual(kernel(X, X), y, upper)
        weights = (solution.alpha * y) @ X
        solution = certify(solution.alpha, X @ weights, y, upper, X, weights)
    else:
        solution = None
    if solution is None or not solution.converged:
        # The primal copes with a large C on unscaled features, which defeats the dual.
        primal = solve_primal(X, y, upper)
        solution = primal if solution is None else better(primal, solution)
    return replace(solution, intercept=solution.intercept - float(centre @ solution.weights))


def _decompose(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    from svmlib.solvers.decomposition import WHOLE_ROWS, Dual
    from svmlib.solvers.rows import LazyGram, WholeGram

    gram = WholeGram(kernel(X, X)) if len(X) <= WHOLE_ROWS else LazyGram(kernel, X, MAX_ENTRIES)
    dual = Dual(gram, y, MAX_ENTRIES)
    dual.set_prices(upper)
    for tolerance in (1e-6, 1e-8, 1e-10, 1e-12):
        reached = dual.solve(tolerance)
        weights = dual.beta @ X if kernel.kind == "linear" else None
        if weights is not None:
            dual.residual = y - X @ weights
        elif isinstance(gram, WholeGram):
            dual.residual = y - gram.matrix @ dual.beta  # afresh, without the steps' rounding
        solution = certify(np.abs(dual.beta), y - dual.residual, y, upper, X, weights)
        if solution.converged or not reached:
            break
    return solution
