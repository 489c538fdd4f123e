"""LIBSVM, through `SVC`. It takes the kernels that are not valid, whose dual is not concave."""

import warnings

import numpy as np
from scipy.linalg.lapack import dpotrf
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.solution import NotSeparableError, Solution

_STEPS_PER_ROW = 100
_WHOLE_ROWS = 3000
_MAX_FUNCTION_ROWS = 4000  # LIBSVM needs the whole Gram matrix of a kernel given as a function


def is_indefinite(kernel: Kernel, X: Array) -> bool:
    """Whether the Gram matrix has a negative eigenvalue beyond rounding error.

    A large table is judged on evenly spaced rows. A few of them usually settle the matter.
    """
    if kernel.always_valid:
        return False
    for rows in (64, _WHOLE_ROWS):
        sample = X[:: -(-len(X) // rows)]
        gram = kernel(sample, sample)
        gram.ravel()[:: len(gram) + 1] += 1e-13 * len(gram) * np.abs(gram).max() + 1e-300
        if dpotrf(gram.T, overwrite_a=True)[1]:
            return True
    return False


def solve_indefinite(kernel: Kernel, X: Array, y: Array, upper: Array) -> Solution:
    """Find a local optimum."""
    if np.isinf(upper[0]):
        raise NotSeparableError(
            "This kernel is indefinite on these points, so it has no hard margin. Use a finite C."
        )
    if callable(kernel.kind) and len(X) > _MAX_FUNCTION_ROWS:
        raise ValueError(
            f"The kernel function is indefinite, and such a function is limited to "
            f"{_MAX_FUNCTION_ROWS:,} rows. Use fewer rows, or a valid kernel."
        )
    gram = kernel(X, X) if callable(kernel.kind) or len(X) <= _WHOLE_ROWS else None
    beta, intercept, converged = run_libsvm(kernel, X, y, upper, gram)
    alpha, used = np.abs(beta), beta != 0
    scores = kernel.weighted_sum(X, X[used], beta[used]) if gram is None else gram @ beta
    slack = np.maximum(1 - y * (scores + intercept), 0)
    dual = float(alpha.sum() - beta @ scores / 2)
    return Solution(alpha, intercept, slack, np.nan, dual, np.nan, converged)


def run_libsvm(
    kernel: Kernel, X: Array, y: Array, upper: Array, gram: Array | None
) -> tuple[Array, float, bool]:
    """αy, b, and whether it converged in a bounded number of steps. `gram` saves time."""
    svc = SVC(
        kernel=kernel.kind if gram is None else "precomputed",
        gamma=kernel.gamma,
        degree=kernel.degree,
        coef0=kernel.coef0,
        class_weight={sign: upper[y == sign][0] for sign in (-1, 1)},
        cache_size=100,
        max_iter=_STEPS_PER_ROW * max(len(y), 200),
    )
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        config_context(assume_finite=True, skip_parameter_validation=True),
    ):
        svc.fit(X if gram is None else gram, y.astype(int))
    beta = np.zeros(len(y))
    beta[svc.support_] = svc.dual_coef_[0]
    return beta, float(svc.intercept_[0]), svc.fit_status_ == 0
