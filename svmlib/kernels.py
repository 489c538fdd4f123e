"""Kernels. Each takes two sets of points, one a row, and returns their Gram matrix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.arrays import Array

NAMES = ("linear", "poly", "rbf", "sigmoid")

# The RBF's exponent is clamped, since denormal numbers are slow. A solver multiplies kernel values
# together and needs the headroom. A prediction far from all points may hang on the very smallest.
FIT_FLOOR, PREDICT_FLOOR = -200.0, -690.0
_BLOCK_ENTRIES = 2**15  # a block of kernel values this size stays in the processor's cache


def linear(X: ArrayLike, Z: ArrayLike) -> Array:
    """The inner products xᵀz of every row x of `X` with every row z of `Z`."""
    return Kernel("linear")(X, Z)


def polynomial(X: ArrayLike, Z: ArrayLike, gamma: float, degree: int, coef0: float) -> Array:
    """(γ xᵀz + coef0) to the power `degree`. It is a valid kernel when `coef0` ≥ 0."""
    if degree < 0 or degree != int(degree):
        raise ValueError(f"degree cannot be {degree!r}. Use a whole number, such as 2 or 3.")
    return Kernel("poly", gamma, int(degree), coef0)(X, Z)


def rbf(X: ArrayLike, Z: ArrayLike, gamma: float) -> Array:
    """exp(−γ ‖x − z‖²): a bump of width σ around z, where γ = 1 / (2σ²)."""
    return Kernel("rbf", gamma)(X, Z)


def sigmoid(X: ArrayLike, Z: ArrayLike, gamma: float, coef0: float) -> Array:
    """tanh(γ xᵀz + coef0). It is not a valid kernel in general."""
    return Kernel("sigmoid", gamma, coef0=coef0)(X, Z)


@dataclass(frozen=True)
class Kernel:
    """A kernel, by `SVC`'s name or as a function, together with its parameters.

    A named kernel is worked out in two stages: one matrix product, which gives γ xᵀz + coef0 or
    −γ ‖x − z‖² for all pairs, and then a function of each entry.
    """

    kind: str | Callable[[Array, Array], Array]
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        """The Gram matrix of the rows of `X` with the rows of `Z`."""
        X, Z = np.asarray(X, dtype=float), np.asarray(Z, dtype=float)
        if not (X.ndim == Z.ndim == 2 and X.shape[1] == Z.shape[1]):
            raise ValueError(
                f"The points have shapes {X.shape} and {Z.shape}. "
                "Pass two tables with one point a row and the same number of columns."
            )
        gram = self.between(X, Z).matrix()
        if self.kind == "rbf" and X is Z:
            np.fill_diagonal(gram, 1.0)  # exactly, which rounding in the distances would spoil
        return gram

    @property
    def always_valid(self) -> bool:
        """Whether every Gram matrix of this kernel is known to be positive semidefinite."""
        return self.kind in ("linear", "rbf") or (self.kind == "poly" and self.coef0 >= 0)

    @property
    def unused_parameters(self) -> tuple[str, ...]:
        """The parameters that make no difference to this kind of kernel."""
        unused = {"poly": (), "sigmoid": ("degree",), "rbf": ("degree", "coef0")}
        return unused.get(str(self.kind), ("gamma", "degree", "coef0"))

    def between(self, X: Array, Z: Array) -> "Pairs":
        """The Gram matrix of `X` with `Z`, ready to be computed in parts."""
        if callable(self.kind) or self.kind == "linear":
            return Pairs(self, X, Z.T)
        left, right = np.ones((len(X), X.shape[1] + 2)), np.zeros((X.shape[1] + 2, len(Z)))
        if self.kind == "rbf":
            # ‖x‖² − 2xᵀz + ‖z‖² cancels badly far from the origin, so move the origin to the data.
            centre = Z.sum(axis=0) / max(len(Z), 1)
            X, Z = X - centre, Z - centre
            left[:, 0], left[:, 2:] = np.einsum("ij,ij->i", X, X), X
            right[0], right[1], right[2:] = -1, -np.einsum("ij,ij->i", Z, Z), 2 * Z.T
            right *= self.gamma
        else:
            left[:, 2:], right[1], right[2:] = X, self.coef0, self.gamma * Z.T
        return Pairs(self, left, right)

    def finish(self, values: Array, floor: float = FIT_FLOOR) -> Array:
        """The second stage, in place."""
        if self.kind == "rbf":
            np.exp(values.clip(floor, 0.0, out=values), out=values)
        elif self.kind == "sigmoid":
            np.tanh(values, out=values)
        elif self.kind == "poly" and self.degree == 0:
            values.fill(1.0)
        elif self.kind == "poly":
            # Repeated squaring is many times as fast as the general power function.
            base = values.copy()
            for bit in f"{self.degree:b}"[1:]:
                np.square(values, out=values)
                if bit == "1":
                    values *= base
        return values

    def weighted_sum(
        self, X: Array, Z: Array, weights: Array, floor: float = PREDICT_FLOOR
    ) -> Array:
        """Σⱼ weightsⱼ K(x, zⱼ) for every row x of `X`, without holding the whole Gram matrix."""
        total = np.empty((len(X), *weights.shape[1:]))
        for part, block in self.between(X, Z).blocks(floor=floor):
            np.dot(block, weights, out=total[part])
        return total


@dataclass(frozen=True)
class Pairs:
    """A Gram matrix yet to be computed: `left` has a row per point, and `right` a column."""

    kernel: Kernel
    left: Array
    right: Array

    def subset(self, rows: Array, columns: Array | None = None) -> "Pairs":
        """Those rows of the matrix, and those columns or all."""
        right = self.right if columns is None else self.right.take(columns, axis=1)
        return Pairs(self.kernel, self.left.take(rows, axis=0), right)

    def blocks(
        self, out: Array | None = None, floor: float = FIT_FLOOR
    ) -> Iterator[tuple[slice, Array]]:
        """The matrix a few rows at a time. Without `out`, each block overwrites the last."""
        rows, (features, columns) = len(self.left), self.right.shape
        height = max(_BLOCK_ENTRIES // max(columns, 1), min(features, 128), 4)
        scratch = np.empty((min(height, rows), columns))
        for start in range(0, rows, height):
            part = slice(start, start + height)
            left = self.left[part]
            block = scratch[: len(left)] if out is None else out[part]
            if callable(self.kernel.kind):
                block[:] = _checked(self.kernel.kind(left, self.right.T), block.shape)
            else:
                self.kernel.finish(np.matmul(left, self.right, out=block), floor)
            yield part, block

    def matrix(self, out: Array | None = None) -> Array:
        """The whole matrix."""
        out = np.empty((len(self.left), self.right.shape[1])) if out is None else out
        for _ in self.blocks(out):
            pass
        return out

    def diagonal(self) -> Array:
        """The diagonal of a square matrix."""
        if callable(self.kernel.kind):
            parts = np.array_split(np.arange(len(self.left)), len(self.left) // 64 + 1)
            return np.concatenate([self.subset(rows, rows).matrix().diagonal() for rows in parts])
        return self.kernel.finish(np.einsum("ij,ji->i", self.left, self.right))


def _checked(gram: Array, shape: tuple[int, ...]) -> Array:
    if np.shape(gram) != shape or not np.isfinite(gram).all():
        raise ValueError(
            f"The kernel function returned shape {np.shape(gram)} for {shape[0]} and {shape[1]} "
            "points. Make it take two arrays of points and return a finite value for every pair."
        )
    return gram
