"""Solvers for the two-class SVM. `solve` picks the one that suits the problem."""

from svmlib.solvers.choice import solve
from svmlib.solvers.solution import IndefiniteKernelWarning, NotSeparableError, Solution

__all__ = ["IndefiniteKernelWarning", "NotSeparableError", "Solution", "solve"]
