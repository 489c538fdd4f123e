"""An explorer's state, and the one way in which it changes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import RLock
from typing import Any

import numpy as np

from svmlib.figures.scene import Scene
from svmlib.language import t
from svmlib.live.collecting import collected_warnings
from svmlib.live.controls import Button, Control
from svmlib.live.events import Drag, Event, Values
from svmlib.live.still import Bundle, Still
from svmlib.solvers.threads import one_blas_thread

# JupyterLab runs callbacks on other threads. One lock serves all explorers, because the warning
# filters, which an update borrows, belong to the whole process.
LOCK = RLock()


class Explorer:
    """A live figure: named controls, and a pure function `draw` from their values to a scene.

    Dragging a handle moves its row of the value with the handles' name. For anything else, `react`
    is given the values and an event, and returns the values that change, or None for that default.
    """

    def __init__(
        self,
        draw: Callable[..., Scene],
        controls: Mapping[str, Control],
        description: str,
        react: Callable[[Values, Event], Values | None] = lambda values, event: None,
    ) -> None:
        self.controls = controls
        self.description = description
        self._draw, self._react = draw, react
        self.initial = {
            name: control.value
            for name, control in controls.items()
            if not isinstance(control, Button)
        }
        self.values: Values = self.initial
        self.view: Any = None

    def set(self, **changes: Any) -> None:
        """Move controls from code, as in `figure.set(C=10)`."""
        if unknown := changes.keys() - self.initial.keys():
            raise ValueError(f"No control is called {min(unknown)!r}. Use {list(self.initial)}.")
        for name, value in changes.items():
            self.controls[name].check(name, value)
        with LOCK:
            self.values = {**self.values, **changes}
            if self.view:
                self.view.refresh()

    def reset(self) -> None:
        self.set(**self.initial)

    def handle(self, event: Event, **changes: Any) -> None:
        """Apply a reader's action: `changes` from a widget, then what follows from the event."""
        with LOCK:
            following = self._react({**self.values, **changes}, event)
            if following is None and isinstance(event, Drag) and event.name:
                rows = np.array(self.values[event.name], dtype=float)
                rows.reshape(-1, 2)[event.index] = event.xy
                following = {event.name: rows}
            if changes or following:
                self.set(**{**changes, **(following or {})})

    @property
    def untouched(self) -> bool:
        return all(np.array_equal(self.values[name], self.initial[name]) for name in self.initial)

    def scene(self) -> Scene:
        """The scene for the present values. A warning on the way becomes its notice."""
        with LOCK, one_blas_thread(), collected_warnings() as caught:
            scene = self._draw(**self.values)
        if caught and not scene.notice:
            return replace(scene, notice=t("Warning: {text}", text=caught[0]))
        return scene

    def still(self) -> Still:
        """The figure as it stands, with the controls' settings written under it."""
        settings = [
            control.describe(self.values.get(name))
            for name, control in self.controls.items()
            if control.when(self.values)
        ]
        hint = t("Run this cell in JupyterLab to make the figure live.")
        return Still(self.scene(), self.description, " · ".join(filter(None, [*settings, hint])))

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        from svmlib.live.view import View  # The view imports this module.

        with LOCK:
            data, metadata = self.still()._repr_mimebundle_()
            self.view = self.view or View(self)
            return {**data, **self.view.show()}, {**metadata, "svmlib": True}

    def __repr__(self) -> str:
        return self.description
