"""What a checker says, and how a notebook shows it."""

from dataclasses import dataclass
from html import escape
from typing import Literal, Self

from svmlib.language import t

_BORDERS = {"right": "#00a070", "wrong": "#e06c00", "unanswered": "#999999"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """`message` is prose, and `detail` is shown as code."""

    status: Literal["right", "wrong", "unanswered"]
    message: str
    detail: str = ""
    says_so: bool = False  # The message opens with its own verdict.

    @classmethod
    def right(cls, remark: str = "") -> Self:
        return cls("right", remark)

    @classmethod
    def wrong(cls, reason: str, detail: str = "") -> Self:
        return cls("wrong", reason, detail)

    @classmethod
    def unanswered(cls, advice: str) -> Self:
        return cls("unanswered", advice)

    @property
    def headline(self) -> str:
        return {
            "right": "✓ " + t("Right."),
            "wrong": "✗" if self.says_so else "✗ " + t("Not quite."),
            "unanswered": t("Not answered yet."),
        }[self.status]

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{self.headline} {self.message}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        detail = f"<pre>{escape(self.detail)}</pre>" if self.detail else ""
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="padding: 4px 10px; '
            f'border-left: 5px solid {_BORDERS[self.status]}">'
            f"<b>{self.headline}</b> {escape(self.message)}{detail}</div>"
        )
