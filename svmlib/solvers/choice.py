"""Which solver takes which problem. The choice depends on the problem alone."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.interior import solve_dual, solve_primal
from svmlib.solvers.libsvm import is_indefinite, solve_indefinite
from svmlib.solvers.solution import NotSeparableError, Solution, better, certify
from svmlib.solvers.threads import one_blas_thread

MAX_ENTRIES = 60_000_000  # in the cache of kernel rows, and in a working set: 480 MB each
MOST_WORK = 2e11  # rough nanoseconds, after which a fit gives up
_LIGHT_ROWS = 500
_UNTHREADED_ROWS = 120  # BLAS leaves matrices this small to one thread anyway
_LARGEST = 1e100


def solve(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    """Fit points `X` with labels `y` of ±1, where `upper` holds each point's C."""
    check_range(kernel, X)
    with one_blas_thread() if len(X) > _UNTHREADED_ROWS else nullcontext():
        if kernel.kind == "linear":
            solution = _solve_linear(kernel, X, y, upper)
        elif is_indefinite(kernel, X):
            return solve_indefinite(kernel, X, y, upper)
        elif _is_light(kernel, X):
            solution = solve_dual(kernel(X, X), y, upper, low_rank=kernel.kind == "poly")
        else:
            solution = _decompose(kernel, X, y, upper, MOST_WORK)
    if np.isinf(upper[0]) and not _separates(solution):
        # In exact arithmetic, an RBF separates any points that do not contradict each other.
        distinct = kernel.kind == "rbf" and kernel.gamma > 0 and not _contradictory(X, y)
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


def _separates(solution: Solution) -> bool:
    return bool(solution.slack.max() < 1e-3)


def _contradictory(X: Array, y: Array) -> bool:
    return len(np.unique(X, axis=0)) < len(np.unique(np.column_stack([X, y]), axis=0))


def _is_light(kernel: Kernel, X: Array) -> bool:
    """Whether to do without compiled code. What a live figure can draw never waits for it."""
    rows, features = X.shape
    return rows < 100 or (rows <= _LIGHT_ROWS and (features <= 3 or callable(kernel.kind)))


def _solve_linear(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    rows, features = X.shape
    centre = X.sum(axis=0) / rows
    X = X - centre
    # The primal's cost, in rough nanoseconds, grows only in step with the rows. It also copes with
    # a large C on unscaled features. But the dual is usually far quicker, so it gets a try first.
    primal_cost = 1e8 + rows * (5000 + 25 * features * min(rows, features))
    affordable, light = primal_cost < MOST_WORK / 2, _is_light(kernel, X)
    primal_first = light and features <= rows
    if not light:
        solution = _decompose(kernel, X, y, upper, primal_cost if affordable else MOST_WORK)
    elif not primal_first:
        alpha = solve_dual(kernel(X, X), y, upper).alpha
        weights = (alpha * y) @ X
        solution = certify(alpha, X @ weights, y, upper, X, weights)
    else:
        solution = solve_primal(X, y, upper)
    if affordable and not primal_first and not solution.converged:
        solution = better(solve_primal(X, y, upper), solution)
    if affordable and np.isinf(upper[0]) and not solution.converged:
        solution = _retry_thin_margin(solution, X, y, upper)
    return replace(solution, intercept=solution.intercept - float(centre @ solution.weights))


def _retry_thin_margin(failed: Solution, X: Array, y: Array, upper: Array) -> Solution:
    """Features in very different units can leave a margin so thin that it looks like none.

    Whether there is one does not depend on the units, so ask again with the features scaled.
    """
    spreads = np.ptp(X, axis=0)
    spreads[spreads == 0] = spreads.max()
    if not spreads.max() > 30 * spreads.min():
        return failed
    scaled = solve_primal(X / spreads, y, upper)
    if not _separates(scaled):
        return failed
    # Σα = ‖w‖² at the optimum, and any w that separates bounds that.
    unit = float(np.square(scaled.weights / spreads).sum())
    found = [fit for fit in (failed, solve_primal(X, y, upper, unit)) if _separates(fit)]
    if not found:
        raise NotSeparableError(
            "The classes are not separable at this precision: the features' units differ so much "
            "that the margin is too thin to compute. Scale them, for example with StandardScaler."
        )
    return better(*found)


def _decompose(kernel: Kernel, X: Array, y: Array, upper: Array, most_work: float) -> Solution:
    from svmlib.solvers.decomposition import WHOLE_ROWS, Dual
    from svmlib.solvers.rows import LazyGram, WholeGram

    gram = WholeGram(kernel(X, X)) if len(X) <= WHOLE_ROWS else LazyGram(kernel, X, MAX_ENTRIES)
    dual = Dual(gram, y, MAX_ENTRIES)
    dual.set_prices(upper, most_work)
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
