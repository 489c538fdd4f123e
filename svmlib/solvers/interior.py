"""The SVM as a quadratic program, solved by PIQP's interior-point method."""

from typing import Any

import numpy as np
import piqp
from scipy import sparse

from svmlib.arrays import Array
from svmlib.solvers.solution import Solution, certify


def _configured(solver: Any) -> Any:
    settings = solver.settings
    settings.eps_abs = settings.eps_duality_gap_abs = 1e-11
    settings.eps_rel = settings.eps_duality_gap_rel = 1e-12
    settings.max_iter = 60
    return solver


def _snap(alpha: Array, excess: Array, slack: Array, upper: Array) -> Array:
    """Put each α exactly on the bound whose multiplier outweighs its distance from that bound."""
    scale = min(alpha.max(), 1.0)
    alpha = np.where(upper - alpha < slack * scale, upper, alpha)
    return np.where(alpha < excess * scale, 0.0, alpha).clip(0, upper)


def solve_dual(gram: Array, y: Array, upper: Array) -> Solution:
    """Solve the dual problem with a whole Gram matrix."""
    n = len(y)
    solver = _configured(piqp.DenseSolver())
    hessian = np.asfortranarray(gram * np.outer(y, y))
    solver.setup(hessian, -np.ones(n), y[None, :], np.zeros(1), x_l=np.zeros(n), x_u=upper)
    solver.solve()
    result = solver.result
    alpha = _snap(np.nan_to_num(result.x), result.z_bl, result.z_bu, upper)
    return certify(alpha, gram @ (alpha * y), y, upper)


def solve_primal(X: Array, y: Array, upper: Array) -> Solution:
    """Solve the linear kernel's primal problem. Its constraints' multipliers are the α."""
    n, d = X.shape
    slacks = 0 if np.isinf(upper[0]) else n
    size = d + 1 + slacks
    margins = sparse.csc_matrix(y[:, None] * np.c_[X, np.ones(n)])
    solver = _configured(piqp.SparseSolver())
    solver.setup(
        sparse.csc_matrix((np.ones(d), (np.arange(d), np.arange(d))), shape=(size, size)),
        np.r_[np.zeros(d + 1), upper[:slacks]],
        G=sparse.hstack([margins, sparse.eye(n, slacks, format="csc")], format="csc"),
        h_l=np.ones(n),
        h_u=np.full(n, np.inf),
        x_l=np.r_[np.full(d + 1, -np.inf), np.zeros(slacks)],
    )
    solver.solve()
    x = np.nan_to_num(solver.result.x)
    weights = x[:d]
    excess = y * (X @ weights + x[d]) - 1
    alpha = _snap(np.nan_to_num(solver.result.z_l), excess, -excess, upper)
    return certify(alpha, X @ weights, y, upper, weights)
