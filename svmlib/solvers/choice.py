"""Which solver takes which problem. The choice depends on the problem alone."""

from dataclasses import replace

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.indefinite import is_indefinite, solve_indefinite
from svmlib.solvers.interior import solve_dual, solve_primal
from svmlib.solvers.solution import NotSeparableError, Solution, certify

SMALL_ROWS = 500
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
    largest = max(X.max(), -X.min())
    if kernel.kind == "poly" and largest < 1e50:
        base = kernel.gamma * np.einsum("ij,ij->i", X, X).max() + abs(kernel.coef0)
        largest = base if base > 10 ** (100 / max(kernel.degree, 1)) else 0
        largest = np.inf if largest else 0
    if largest >= 1e50:
        raise ValueError(
            "The kernel's values are too large to compute with. Scale the features, for example "
            "with StandardScaler, or lower gamma or the degree."
        )


def _is_light(kernel: Kernel, X: Array) -> bool:
    """Whether to do without compiled code. Whatever a live figure can draw never waits for it."""
    rows, features = X.shape
    few = features <= (30 if kernel.kind == "linear" else 3)
    return rows < 100 or (rows <= SMALL_ROWS and (few or callable(kernel.kind)))


def _solve_linear(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    centre = X.sum(axis=0) / len(X)
    X = X - centre
    methods = [lambda: solve_primal(X, y, upper), lambda: _decompose(kernel, X, y, upper)]
    if not _is_light(kernel, X):
        methods.reverse()
    else:
        methods.pop()
    solution = methods[0]()
    if not solution.converged and len(methods) > 1:
        solution = min(solution, methods[1](), key=lambda found: found.gap)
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
        scores = y - dual.residual if weights is None else X @ weights
        solution = certify(np.abs(dual.beta), scores, y, upper, weights)
        if solution.converged or not reached:
            break
    return solution
