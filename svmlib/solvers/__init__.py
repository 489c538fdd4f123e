"""Solvers for the two-class SVM. `solve` picks the one that suits the problem."""

from dataclasses import replace

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.indefinite import is_semidefinite, solve_indefinite
from svmlib.solvers.interior import solve_dual, solve_primal
from svmlib.solvers.solution import IndefiniteKernelWarning, NotSeparableError, Solution

__all__ = ["IndefiniteKernelWarning", "NotSeparableError", "Solution", "solve"]


def solve(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    """Fit points `X` with labels `y` of ±1, where `upper` holds each point's C."""
    if kernel.kind == "linear":
        centre = X.mean(axis=0)
        solution = solve_primal(X - centre, y, upper)
        solution = replace(solution, intercept=solution.intercept - centre @ solution.weights)
    else:
        gram = kernel(X, X)
        if not (kernel.always_valid or is_semidefinite(gram)):
            return solve_indefinite(gram, y, upper)
        solution = solve_dual(gram, y, upper)
    if np.isinf(upper[0]) and not solution.slack.max() < 1e-3:
        distinct = kernel.kind == "rbf" and len(np.unique(X, axis=0)) == len(X)
        raise NotSeparableError(
            f"The classes are not separable with this kernel{' at this precision' * distinct}, "
            "so there is no hard margin. Use a finite C."
        )
    return solution
