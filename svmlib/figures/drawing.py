"""The four things that a painter can draw, in pixels from the figure's top left corner."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from svmlib.arrays import Array
from svmlib.figures.lettering import text_width
from svmlib.figures.palette import Colour
from svmlib.figures.scene import Align


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass
class Path:
    """Lines through the rows of `xy`, broken at NaN. With no `width` they are filled instead."""

    xy: Array
    colour: Colour
    width: float = 0
    alpha: float = 1
    dash: tuple[float, ...] = ()


@dataclass
class Circles:
    """One circle for each row (x, y, radius). With no `width` they are filled."""

    xyr: Array
    colour: Colour
    width: float = 0
    alpha: float = 1


@dataclass
class Image:
    """RGBA bytes, top row first, stretched over `box`."""

    rgba: Array
    box: Box
    smooth: bool


@dataclass
class Label:
    """One line of text, centred on `y`. A turned label reads upwards."""

    text: str
    x: float
    y: float
    size: float
    colour: Colour = "ink"
    align: Align = "left"
    bold: bool = False
    turned: bool = False
    halo: bool = False

    def __post_init__(self) -> None:
        self.width = text_width(self.text, self.size, self.bold)


Shape: TypeAlias = Path | Circles | Image | Label


@dataclass
class Layer:
    """Shapes in painting order, cut off outside `clip`."""

    shapes: list[Shape]
    clip: Box | None = None
