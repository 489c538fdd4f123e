"""Many fits on the same points: distances are shared across γ, and solutions along C."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event

import numpy as np

from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers.choice import MOST_WORK, check_range, solve
from svmlib.solvers.decomposition import Dual
from svmlib.solvers.libsvm import is_indefinite, run_libsvm
from svmlib.solvers.rows import LazyGram, WholeGram
from svmlib.solvers.solution import NotSeparableError

TOLERANCE = 1e-3  # LIBSVM's: a score needs only the sign of f
_WHOLE_ENTRIES = 12_000_000


@dataclass(frozen=True)
class Path:
    """Decision values on the test points, one row for each C; NaN where no hard margin exists."""

    decisions: Array
    converged: Array
    indefinite: bool


class Split:
    """Training points of two classes, and test points, on which to try `kernels`.

    `entries` bounds each large array, and setting `stop` ends the work of another thread.
    """

    def __init__(
        self, X: Array, y: Array, test: Array, kernels: Sequence[Kernel], entries: int, stop: Event
    ) -> None:
        self.X, self.y, self.test, self._entries, self._stop = X, y, test, entries, stop
        self._distances = None
        self._whole = len(X) * (len(X) + len(test)) <= min(entries / 2, _WHOLE_ENTRIES)
        if self._whole and any(kernel.kind == "rbf" for kernel in kernels):
            pairs = Kernel("rbf").between(np.vstack([X, test]), X)
            self._distances = pairs.left @ pairs.right  # −‖x − z‖²
            np.fill_diagonal(self._distances, 0.0)

    def path(self, kernel: Kernel, prices: Array, Cs: Sequence[float]) -> Path:
        """Fit at each of the rising `Cs`, where point i's C is multiplied by `prices[i]`."""
        check_range(kernel, self.X)
        indefinite = is_indefinite(kernel, self.X)
        finite = 0 if indefinite else int(np.searchsorted(Cs, np.inf))
        decisions = np.full((len(Cs), len(self.test)), np.nan)
        converged = np.zeros(len(Cs), dtype=bool)
        if finite:
            decisions[:finite], converged[:finite] = self._follow(kernel, prices, Cs[:finite])
        for index, C in enumerate(Cs):
            # The primal problem copes with unscaled features that defeat the dual.
            retry = kernel.kind == "linear" and not converged[index]
            if (index >= finite or retry) and not self._stop.is_set():
                try:
                    found = solve(kernel, self.X, self.y, C * prices)
                except NotSeparableError:
                    converged[index] = True
                    continue
                support = found.alpha > 0
                signed = (found.alpha * self.y)[support]
                decisions[index] = found.decide(kernel, self.test, self.X[support], signed)
                converged[index] = found.converged
        return Path(decisions, converged, indefinite)

    def _follow(self, kernel: Kernel, prices: Array, Cs: Sequence[float]) -> tuple[Array, Array]:
        X, y, test, rows = self.X, self.y, self.test, len(self.X)
        if kernel.kind == "linear":
            X, test = X - X.mean(axis=0), test - X.mean(axis=0)
        values = None
        if self._distances is not None and kernel.kind == "rbf":
            values = kernel.finish(kernel.gamma * self._distances)
        elif self._whole:
            values = kernel(np.vstack([X, test]), X)
        gram = LazyGram(kernel, X, self._entries) if values is None else WholeGram(values[:rows])
        dual = Dual(gram, y, self._entries, self._stop)
        betas, intercepts = np.empty((len(Cs), rows)), np.empty((len(Cs), 1))
        converged = np.empty(len(Cs), dtype=bool)
        for index, C in enumerate(Cs):
            if index and converged[index - 1] and not dual.at_ceiling().any():
                # No α has reached C, so a higher C changes nothing.
                betas[index:], intercepts[index:] = dual.beta, intercepts[index - 1]
                converged[index:] = True
                break
            dual.set_prices(C * prices, MOST_WORK)
            converged[index] = dual.solve(TOLERANCE)
            betas[index] = dual.beta
            intercepts[index] = dual.intercept()
        if values is None:
            used = betas.any(axis=0)
            decisions = kernel.weighted_sum(test, X[used], betas.T[used]).T + intercepts
        else:
            decisions = betas @ values[rows:].T + intercepts
        if kernel.kind == "rbf":
            self._settle_ties(
                kernel, None if values is None else values[:rows], prices, Cs, decisions
            )
        return decisions, converged

    def _settle_ties(
        self,
        kernel: Kernel,
        gram: Array | None,
        prices: Array,
        Cs: Sequence[float],
        decisions: Array,
    ) -> None:
        """Where f is 0 up to rounding, take LIBSVM's sign, so that the score is `SVC`'s.

        That happens with classes of equal size and a γ so large that no bump reaches the points.
        """
        settled = None
        for index in np.flatnonzero(np.abs(decisions).min(axis=1) < 1e-14).tolist():
            if settled is None and not self._stop.is_set():
                upper = Cs[index] * prices
                beta, b, converged = run_libsvm(kernel, self.X, self.y, upper, gram)
                if converged:
                    f = kernel.weighted_sum(self.test, self.X, beta, floor=-np.inf) + b
                    decisions[index] = np.sign(f)
                    settled = index if (2 * np.abs(beta) < upper).all() else None
            elif settled is not None:  # its α were far from C, so a higher C changes nothing
                decisions[index] = decisions[settled]
