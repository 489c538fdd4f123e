"""The dual of a large problem, solved a working set at a time.

Each working set holds the free β and the worst violators. SMO starts on it, and if SMO crawls,
the active-set method finishes. See `svmlib.solvers.compiled` for the notation.
"""

from concurrent.futures import CancelledError
from threading import Event

import numpy as np
from scipy.linalg.lapack import dpotrf

from svmlib.arrays import Array
from svmlib.solvers import compiled
from svmlib.solvers.rows import LazyGram, WholeGram

import os
P=lambda k,v: float(os.environ.get(k,v))
WHOLE_ROWS = int(P("WR",500))  # up to here, the working set is the whole problem
_NEWCOMERS = int(P("NC",256))  # the least number of bounded β in a working set
_RIDGE = 1e-13
KAPPA=P("KA",0.5); INNER=P("IN",0.1); GROW=P("GR",0.5); WARM=P("WA",0)

# Work is counted in rough nanoseconds, from sizes and never from a clock, so that results repeat.
_SLICE = 3e7  # compiled code returns this often, to let an interrupt through
_BUDGET_PER_ENTRY = 1500


def _smo_cost(rows: int) -> float:
    return 40 + 0.4 * rows


def _pivot_cost(rows: int, free: int) -> float:
    return 100 + 0.3 * rows + free * (30 + 0.08 * rows + 0.2 * free)


class Dual:
    """The state of one dual problem, which can be solved again at another C from where it is.

    No working set's Gram matrix has more than `entries` entries. Setting `stop` ends a solve
    that runs on another thread.
    """

    def __init__(
        self, gram: LazyGram | WholeGram, y: Array, entries: int, stop: Event | None = None
    ) -> None:
        self.gram, self.y, self._stop = gram, y, stop
        self.beta, self.residual = np.zeros(len(y)), y.copy()
        self._low = self._high = np.zeros(len(y))
        self._most_rows = int(entries**0.5)
        self._rounding = 2e-16 * np.sqrt(np.abs(gram.diagonal) * np.abs(gram.diagonal).mean())
        self._budget = 0.0
        self._crawls = False

    def set_prices(self, upper: Array, growth: float = 1.0) -> None:
        """Set each point's C. It is `growth` ≥ 1 times what it was."""
        if 1 < growth < np.inf and (bound := self.at_ceiling()).any():
            # Points at the old C mostly belong at the new one, and scaling keeps Σβ = 0.
            if bound.sum() > WARM * np.count_nonzero(self.beta):
                self.beta = np.where(bound, upper * self.y, self.beta * growth)
                self.residual = self.y + growth * (self.residual - self.y)
        self._low, self._high = np.minimum(upper * self.y, 0), np.maximum(upper * self.y, 0)
        self._budget = 1e8 + _BUDGET_PER_ENTRY * min(len(upper), 20_000) ** 2

    def at_ceiling(self) -> Array:
        """Which points have α = C."""
        return self.beta == self._low + self._high

    def solve(self, tolerance: float) -> bool:
        """Bring the violation down to `tolerance`. False if rounding or the budget forbids it."""
        beta, residual, low, high = self.beta, self.residual, self._low, self._high
        if len(beta) <= WHOLE_ROWS:
            gram = self.gram.block(np.arange(len(beta)))
            self._solve_block(gram, beta, residual, low, high, tolerance)
        while True:
            rises, falls = beta < high, beta > low
            violation = np.where(rises, residual, -np.inf).max()
            violation -= np.where(falls, residual, np.inf).min()
            noise = self._rounding @ np.abs(beta)
            if not (violation > max(tolerance, noise) and self._budget > 0):
                return bool(max(violation, noise) <= tolerance)
            rows = self._working_set(rises, falls)
            part, before = beta[rows], beta[rows]
            aim = max(tolerance / 2, noise / 2, INNER * violation * (len(rows) < len(beta)))
            block = self.gram.block(rows)
            self._solve_block(block, part, residual[rows], low[rows], high[rows], aim)
            del block
            moved = part != before
            rows, part, change = rows[moved], part[moved], (part - before)[moved]
            beta[rows] = part
            self.gram.subtract(residual, rows, change, (low[rows] < part) & (part < high[rows]))
            self._spend(1e5 + len(beta) * (20 + len(rows)))
            if not len(rows):
                return False

    def _working_set(self, rises: Array, falls: Array) -> Array:
        chosen = rises & falls
        free = np.count_nonzero(chosen)
        each = max(_NEWCOMERS, int(GROW * free)) // 2
        if free + 2 * each > self._most_rows:
            chosen[:], each = False, self._most_rows // 4
        elif free + 2 * each > 0.8 * len(chosen) and len(chosen) <= self._most_rows:
            return np.arange(len(chosen))
        for movable, sign in ((rises, -1), (falls, 1)):
            rows = (movable & ~chosen).nonzero()[0]
            if len(rows) > each:
                rows = rows[(sign * self.residual[rows]).argpartition(each)[:each]]
            chosen[rows] = True
        return chosen.nonzero()[0]

    def _solve_block(
        self, gram: Array, beta: Array, residual: Array, low: Array, high: Array, tolerance: float
    ) -> None:
        """Run SMO until it has cost what pivoting would, then pivot."""
        problem, rows = (gram, beta, residual, low, high, tolerance), len(beta)
        steps, spent = rows, 0.0
        while self._budget > 0:
            violation, free = compiled.smo(*problem, steps)
            if not violation > tolerance:
                return
            spent += self._spend(steps * _smo_cost(rows))
            pivots = 5 + free * min(1.0, 3 * violation**0.7)
            price = KAPPA * (3e4 + free**2 * (2 + free / 120) + pivots * _pivot_cost(rows, free))
            if spent >= price and free < 0.6 * self._most_rows:
                return self._pivot(problem, free)
            steps = int(min(max(price - spent, spent / 4), spent, _SLICE) / _smo_cost(rows)) + 1

    def _pivot(self, problem: tuple[Array, Array, Array, Array, Array, float], free: int) -> None:
        gram, beta, _, low, high, tolerance = problem
        room = min(len(beta) + 1, free + free // 4 + 64)
        basis = np.empty(room, dtype=np.intp)
        basis[:free] = ((low < beta) & (beta < high)).nonzero()[0]
        shift = float(gram.diagonal().mean()) or 1.0
        factor = np.empty((room, room))
        corner = np.empty((free, free))
        compiled.gather(corner, gram, basis[:free], basis[:free])
        corner += shift
        corner.ravel()[:: free + 1] *= 1 + _RIDGE
        self._spend(free**3 / 120)
        if free and dpotrf(corner.T, lower=True, overwrite_a=True, clean=False)[1]:
            return
        factor[:free, :free] = corner
        left = 20 * len(beta)
        while left > 0 and self._budget > 0 and free < room:
            cost = _pivot_cost(len(beta), free)
            steps = min(int(_SLICE / cost) + 1, left)
            violation, free = compiled.pivot(*problem, steps, factor, basis, free, shift, _RIDGE)
            if not violation > tolerance:
                return
            left -= steps
            self._spend(steps * cost)

    def _spend(self, work: float) -> float:
        if self._stop is not None and self._stop.is_set():
            raise CancelledError
        self._budget -= work
        return work
