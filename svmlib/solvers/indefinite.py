"""Kernels that are not valid. The dual is then not concave, and LIBSVM finds a local optimum."""

import warnings

import numpy as np
from scipy.linalg.lapack import dpotrf
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from svmlib.arrays import Array
from svmlib.solvers.solution import Solution

_STEPS_PER_ROW = 100


def is_semidefinite(gram: Array) -> bool:
    """Whether `gram` has no negative eigenvalue beyond rounding error."""
    lifted = gram.copy(order="F")
    lifted[np.diag_indices_from(lifted)] += 1e-13 * len(gram) * np.abs(gram).max() + 1e-300
    return bool(dpotrf(lifted, overwrite_a=True)[1] == 0)


def solve_indefinite(gram: Array, y: Array, upper: Array) -> Solution:
    """Run LIBSVM for a bounded number of steps."""
    if np.isinf(upper[0]):
        raise ValueError(
            "This kernel is indefinite on these points, so it has no hard margin. Use a finite C."
        )
    prices = {sign: upper[y == sign][0] for sign in (-1, 1)}
    svc = SVC(kernel="precomputed", class_weight=prices, max_iter=_STEPS_PER_ROW * len(y))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svc.fit(gram, y.astype(int))
    alpha = np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    scores, intercept = gram @ (alpha * y), float(svc.intercept_[0])
    slack = np.maximum(1 - y * (scores + intercept), 0)
    dual = float(alpha.sum() - (alpha * y) @ scores / 2)
    return Solution(alpha, intercept, slack, np.nan, dual, np.nan, svc.fit_status_ == 0)
