"""Lay a scene out in pixels, once, for both painters.

A lone panel has its words in a column at its right. Several panels have them underneath. The
words never move the panels: a figure with more to say grows downwards.
"""

from dataclasses import dataclass, field

import numpy as np

from svmlib.figures.axes import Axes
from svmlib.figures.drawing import Box, Label, Layer, Path, Shape
from svmlib.figures.lettering import shorten, text_width, wrap
from svmlib.figures.palette import Colour
from svmlib.figures.scene import Heat, Scene, Shade, Text
from svmlib.figures.shapes import shapes_of, swatch

WIDTH = 900
_LONE_PANEL = Box(0, 0, 620, 440)
_ROW_HEIGHT = 350
_SIZE = 17
_LINE = 25


@dataclass
class Drawing:
    """A scene, ready to paint."""

    scene: Scene
    axes: list[Axes]
    layers: list[Layer]
    height: float

    @property
    def summary(self) -> str:
        """The figure's numbers and sentences, for screen readers."""
        scene = self.scene
        parts = [f"{name}: {value}" for name, value in scene.readout.items()]
        parts += [scene.notice, scene.verdict.text if scene.verdict else "", scene.caption]
        return "; ".join(filter(None, parts))


@dataclass
class _Words:
    """Sets items like words on a page or, when `stacked`, one to a line."""

    left: float
    y: float
    stacked: bool
    shapes: list[Shape] = field(default_factory=list)
    used: float = 0

    @property
    def width(self) -> float:
        return WIDTH - 6 - self.left

    def place(self, width: float) -> float:
        if self.stacked or self.used + width > self.width:
            self.end_line()
        self.used += width + 20
        return self.left + self.used - width - 20

    def end_line(self) -> None:
        self.y += _LINE if self.used else 0
        self.used = 0

    def end_group(self) -> None:
        if self.used:
            self.end_line()
            self.y += 10 if self.stacked else 2

    def legend(self, scene: Scene) -> None:
        entries = {
            mark.label: mark
            for panel in scene.panels
            for mark in panel.marks
            if not isinstance(mark, Shade | Heat | Text) and mark.label
        }
        for text, mark in entries.items():
            text = shorten(text, self.width - 30, _SIZE)
            x = self.place(30 + text_width(text, _SIZE))
            self.shapes += [*swatch(mark, x + 12, self.y), Label(text, x + 30, self.y, _SIZE)]
        self.end_group()

    def readout(self, scene: Scene) -> None:
        for name, value in scene.readout.items():
            value = shorten(value, self.width, _SIZE, bold=True)
            name_width, value_width = text_width(name, _SIZE), text_width(value, _SIZE, True)
            if self.stacked:
                self.shapes.append(Label(name, self.place(self.width), self.y, _SIZE))
                if name_width + 8 + value_width > self.width:
                    self.place(self.width)
                self.shapes.append(Label(value, WIDTH - 6, self.y, _SIZE, "ink", "right", True))
            else:
                # Room for four digits keeps the row still while its numbers change.
                x = self.place(name_width + 7 + max(value_width, 54)) + name_width
                self.shapes.append(Label(name, x, self.y, _SIZE, align="right"))
                self.shapes.append(Label(value, x + 7, self.y, _SIZE, bold=True))
        self.end_group()

    def sentence(self, text: str, colour: Colour = "ink", band: Colour | None = None) -> None:
        if not text:
            return
        lines = wrap(text, self.width - 8, _SIZE)
        if band:
            top, bottom = self.y - _LINE / 2, self.y + _LINE * (len(lines) - 0.5)
            corners = [(self.left, top), (WIDTH, top), (WIDTH, bottom), (self.left, bottom)]
            self.shapes.append(Path(np.array(corners), band, alpha=0.25))
        for line in lines:
            self.shapes.append(Label(line, self.place(self.width) + 4, self.y, _SIZE, colour))
        self.end_group()


def _slots(scene: Scene) -> list[Box]:
    if len(scene.panels) == 1:
        return [_LONE_PANEL]
    weights = np.array([panel.weight for panel in scene.panels])
    widths = WIDTH * weights / weights.sum()
    lefts = np.cumsum(widths) - widths
    return [Box(float(x), 0, float(w), _ROW_HEIGHT) for x, w in zip(lefts, widths, strict=True)]


def lay_out(scene: Scene, footnote: str = "") -> Drawing:
    slots = _slots(scene)
    titled = any(panel.title for panel in scene.panels)
    placed = [Axes.within(*pair, titled) for pair in zip(scene.panels, slots, strict=True)]
    layers = []
    for axes in placed:
        shapes = [shape for mark in axes.panel.marks for shape in shapes_of(mark, axes)]
        layers += [Layer(shapes, clip=axes.box), Layer(axes.frame())]

    bottom = max(axes.box.bottom + (4 if axes.panel.bare else 52) for axes in placed)
    lone = len(slots) == 1
    words = _Words(slots[0].right, 22, stacked=True) if lone else _Words(6, bottom + 16, False)
    words.legend(scene)
    words.readout(scene)
    words.sentence(scene.notice, band="gold")
    if scene.verdict:
        words.sentence(scene.verdict.text, band="green" if scene.verdict.solved else "muted")
    words.sentence(scene.caption)
    height = max(bottom, words.y - _LINE / 2)
    for line in wrap(footnote, WIDTH - 12, 14):
        words.shapes.append(Label(line, 6, height + 12, 14, "muted"))
        height += 21
    return Drawing(scene, placed, [*layers, Layer(words.shapes)], float(np.ceil(height + 2)))
