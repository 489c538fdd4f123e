"""Kernels. Each takes two sets of points, one a row, and returns their Gram matrix."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Array

NAMES = ("linear", "poly", "rbf", "sigmoid")

# exp(-200) is zero for every purpose. Going lower makes denormal numbers, which are slow.
LOWEST_EXPONENT = -200.0
_BLOCK_ENTRIES = 2**15  # a block of kernel values this size stays in the processor's cache


def linear(X: ArrayLike, Z: ArrayLike) -> Array:
    """The inner products xᵀz of every row x of `X` with every row z of `Z`."""
    return np.asarray(X, dtype=float) @ np.asarray(Z, dtype=float).T


def polynomial(X: ArrayLike, Z: ArrayLike, gamma: float, degree: int, coef0: float) -> Array:
    """(γ xᵀz + coef0) to the power `degree`. It is a valid kernel when `coef0` ≥ 0."""
    base = linear(X, gamma * np.asarray(Z, dtype=float))
    base += coef0
    if degree == 0:
        return np.ones_like(base)
    # Repeated squaring is many times as fast as the general power function.
    power = base
    for bit in f"{int(degree):b}"[1:]:
        power = np.square(power, out=None if power is base else power)
        if bit == "1":
            power *= base
    return power


def rbf(X: ArrayLike, Z: ArrayLike, gamma: float) -> Array:
    """exp(−γ ‖x − z‖²): a bump of width σ around z, where γ = 1 / (2σ²)."""
    return _bump(linear(*distance_factors(X, Z, -gamma)))


def sigmoid(X: ArrayLike, Z: ArrayLike, gamma: float, coef0: float) -> Array:
    """tanh(γ xᵀz + coef0). It is not a valid kernel in general."""
    return np.tanh(polynomial(X, Z, gamma, 1, coef0))


def distance_factors(X: ArrayLike, Z: ArrayLike, scale: float = 1.0) -> tuple[Array, Array]:
    """Two matrices whose rows have the inner products `scale` · ‖x − z‖²."""
    # ‖x‖² − 2xᵀz + ‖z‖² cancels badly far from the origin, so the origin moves to the data.
    centre = np.mean(Z, axis=0, dtype=float)
    left, right = (np.ones((np.shape(points)[0], len(centre) + 2)) for points in (X, Z))
    X, Z = np.subtract(X, centre, out=left[:, 2:]), np.subtract(Z, centre, out=right[:, 2:])
    left[:, 0] = np.einsum("ij,ij->i", X, X)
    right[:, 1] = np.einsum("ij,ij->i", Z, Z)
    Z *= -2
    right *= scale
    return left, right


def _bump(exponents: Array) -> Array:
    return np.exp(exponents.clip(LOWEST_EXPONENT, 0.0, out=exponents), out=exponents)


@dataclass(frozen=True)
class Kernel:
    """A kernel, by `SVC`'s name or as a function, together with its parameters."""

    kind: str | Callable[[Array, Array], Array]
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, X: Array, Z: Array) -> Array:
        """The Gram matrix of the rows of `X` with the rows of `Z`."""
        if callable(self.kind):
            gram = np.array(self.kind(X, Z), dtype=float)
            if gram.shape != (len(X), len(Z)):
                raise ValueError(
                    f"The kernel returned shape {gram.shape} for {len(X)} and {len(Z)} points. "
                    "Make it take two arrays of points and return a value for every pair."
                )
            return gram
        if self.kind == "linear":
            return linear(X, Z)
        if self.kind == "poly":
            return polynomial(X, Z, self.gamma, self.degree, self.coef0)
        if self.kind == "rbf":
            return rbf(X, Z, self.gamma)
        return sigmoid(X, Z, self.gamma, self.coef0)

    @property
    def always_valid(self) -> bool:
        """Whether every Gram matrix of this kernel is known to be positive semidefinite."""
        return self.kind in ("linear", "rbf") or (self.kind == "poly" and self.coef0 >= 0)

    def weighted_sum(self, X: Array, Z: Array, weights: Array) -> Array:
        """Σⱼ weightsⱼ K(x, zⱼ) for every row x of `X`, without holding the whole Gram matrix."""
        total = np.zeros((len(X), *weights.shape[1:]))
        if len(Z) == 0:
            return total
        if self.kind == "rbf":
            X, Z = distance_factors(X, Z, -self.gamma)
        Z = np.asfortranarray(Z)
        rows = max(_BLOCK_ENTRIES // len(Z), min(X.shape[1], 128), 4)
        for start in range(0, len(X), rows):
            block = X[start : start + rows]
            gram = _bump(block @ Z.T) if self.kind == "rbf" else self(block, Z)
            np.dot(gram, weights, out=total[start : start + rows])
        return total
