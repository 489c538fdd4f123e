"""The kinds of control, each with the ordinary ipywidget that shows it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import ipywidgets

from svmlib.figures.lettering import number
from svmlib.live.events import Values


@dataclass(frozen=True)
class Control:
    """A named value. `when` says for which values of the others its widget is shown."""

    label: str
    value: Any
    when: Callable[[Values], bool] = field(default=lambda values: True, kw_only=True)

    def widgets(self) -> list[ipywidgets.Widget]:
        """New widgets for this control. The first one holds its value."""
        return []

    def describe(self, value: Any) -> str:
        """The setting in words, for under a saved picture."""
        return ""

    def check(self, name: str, value: Any) -> None:
        """Refuse a value that the widget could not show."""


@dataclass(frozen=True)
class Held(Control):
    """A value with no widget, such as points that are dragged."""

    label: str = field(default="", init=False)


@dataclass(frozen=True)
class Slider(Control):
    """A number from `low` to `high`: whole if `step` is an int, and in decades if `log`."""

    low: float
    high: float
    step: float = 0.1
    log: bool = False

    def widgets(self) -> list[ipywidgets.Widget]:
        kind, low, high = ipywidgets.FloatSlider, self.low, self.high
        if self.log:
            kind, low, high = ipywidgets.FloatLogSlider, math.log10(low), math.log10(high)
        elif isinstance(self.step, int):
            kind = ipywidgets.IntSlider
        slider = kind(value=self.value, min=low, max=high, step=self.step, description=self.label)
        decimals = len(f"{self.step:.6f}".rstrip("0").partition(".")[2])
        slider.readout_format = ",.3r" if self.log else f",.{decimals}f"
        return [slider]

    def describe(self, value: float) -> str:
        return f"{self.label} = {number(value)}"

    def check(self, name: str, value: float) -> None:
        # A logarithmic slider's ends come back from the browser rounded.
        if not self.low - 1e-6 * abs(self.low) <= value <= self.high + 1e-6 * abs(self.high):
            raise ValueError(f"{name} must be from {self.low:g} to {self.high:g}, not {value:g}.")


@dataclass(frozen=True)
class Player(Slider):
    """A whole-number slider with play, pause and rewind buttons."""

    step: int = 1
    milliseconds: int = 400

    def widgets(self) -> list[ipywidgets.Widget]:
        (slider,) = super().widgets()
        play = ipywidgets.Play(value=self.value, min=self.low, max=self.high, step=self.step)
        play.interval, play.show_repeat = self.milliseconds, False
        return [slider, play, ipywidgets.jslink((slider, "value"), (play, "value"))]


@dataclass(frozen=True)
class Choice(Control):
    """One of the keys of `options`, which maps each to the text that the reader sees."""

    options: Mapping[Any, str]

    def widgets(self) -> list[ipywidgets.Widget]:
        options = [(text, key) for key, text in self.options.items()]
        return [ipywidgets.Dropdown(options=options, value=self.value, description=self.label)]

    def describe(self, value: Any) -> str:
        return f"{self.label}: {self.options[value]}"

    def check(self, name: str, value: Any) -> None:
        if value not in self.options:
            raise ValueError(f"{name} must be one of {list(self.options)}, not {value!r}.")


@dataclass(frozen=True)
class Toggle(Control):
    def widgets(self) -> list[ipywidgets.Widget]:
        return [ipywidgets.Checkbox(value=self.value, description=self.label, indent=False)]

    def describe(self, value: bool) -> str:
        return self.label if value else ""


@dataclass(frozen=True)
class Button(Control):
    """Sends a `Change` when pressed. It has no value, so `draw` is not told of it."""

    value: None = field(default=None, init=False)

    def widgets(self) -> list[ipywidgets.Widget]:
        return [ipywidgets.Button(description=self.label)]


def c_slider(value: float = 1) -> Slider:
    """C over the course's usual range, widened if `value` lies outside it."""
    return Slider("C", value, min(1e-3, value), max(1e4, value), log=True)
