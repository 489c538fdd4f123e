"""What a reader can do to an explorer. Positions are in the data coordinates of a panel."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Values: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Change:
    """The control called `name` has been changed or pressed."""

    name: str


@dataclass(frozen=True)
class Drag:
    """Row `index` of the handles called `name` is dragged to `xy`.

    On a panel's background `name` is empty. The drag began at `start`, with the values `before`.
    """

    panel: int
    name: str
    index: int
    xy: tuple[float, float]
    start: tuple[float, float]
    before: Values


@dataclass(frozen=True)
class Click:
    """A click at `xy`, on a handle if `name` is not empty. Shift and Delete set `remove`."""

    panel: int
    name: str
    index: int
    xy: tuple[float, float]
    remove: bool = False


Event: TypeAlias = Change | Drag | Click
