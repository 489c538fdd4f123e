"""One line of the benchmark's table, and how it is printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

_LAYOUT = "{:<62} {:>10} {:>10} {:>8} {:>6} {:>6}  {:<7} {:<7} {}"
HEADER = _LAYOUT.format("What", "Ours", "Peer", "Ratio", "Must", "Goal", "Answers", "Verdict", "")


@dataclass(frozen=True)
class Row:
    """A measurement. `ours` and `peer` are in `unit`, and less is better.

    `must` and `goal` are the least ratios peer / ours that are required and hoped for. `limit` is
    the most that `ours` may be. `agreed` says whether both sides gave the same answer.
    """

    what: str
    ours: float
    peer: float | None = None
    must: float | None = None
    goal: float | None = None
    agreed: bool | None = None
    note: str = ""
    limit: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        return None if self.peer is None else self.peer / self.ours

    @property
    def passed(self) -> bool:
        fast = self.must is None or (self.ratio or 0) >= self.must
        within = self.limit is None or self.ours <= self.limit
        return fast and within and (self.agreed is None or bool(self.agreed))

    def __str__(self) -> str:
        verdict = "ok" if self.must or self.limit is not None else ""
        if self.goal is not None and (self.ratio or 0) >= self.goal:
            verdict = "goal"
        limit = "" if self.limit is None else f"limit {self._amount(self.limit)}"
        return _LAYOUT.format(
            self.what,
            self._amount(self.ours),
            self._amount(self.peer),
            "" if self.ratio is None else f"{self.ratio:.1f}x",
            "" if self.must is None else f"{self.must:g}x",
            "" if self.goal is None else f"{self.goal:g}x",
            {None: "", True: "agree", False: "DIFFER"}[self.agreed],
            verdict if self.passed else "FAILED",
            "; ".join(filter(None, (limit, self.note))),
        ).rstrip()

    def _amount(self, value: float | None) -> str:
        if value is None:
            return ""
        if self.unit != "s":
            return f"{value:.0f} {self.unit}"
        return f"{value * 1000:.1f} ms" if value < 1 else f"{value:.2f} s"


def timed(run: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest of up to `repeats` runs, and the result. Repeats stop after 0.3 seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 0.3:
        start = perf_counter()
        result = run()
        times.append(perf_counter() - start)
    return min(times), result


def mean_row(what: str, rows: Sequence[Row], **fields: Any) -> Row:
    """The geometric means of both sides' times, whose ratio is the geometric mean of the ratios."""
    ours = geometric_mean(row.ours for row in rows)
    peer = geometric_mean(row.peer or 0 for row in rows)
    return Row(what, ours, peer, agreed=all(row.agreed for row in rows), **fields)
