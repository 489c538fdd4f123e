"""One line of the benchmark's table, and how it is printed."""

from dataclasses import dataclass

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
        verdict = "ok" if self.must or self.limit else ""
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
