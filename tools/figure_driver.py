"""Use one live figure in the browser, as a reader would."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from playwright.sync_api import Locator

PATIENCE = 120_000  # milliseconds

# Done when the kernel has been idle, with no new frame, for three looks in a row.
_SETTLE = """async (scene) => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  for (let quiet = 0, seen; quiet < 3; seen = scene.dataset.frame) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    quiet = seen === scene.dataset.frame && kernel.status === "idle" ? quiet + 1 : 0;
  }
}"""


@dataclass
class Figure:
    root: Locator

    @property
    def scene(self) -> Locator:
        return self.root.locator(".svmlib-scene")

    @property
    def canvas(self) -> Locator:
        return self.root.locator("canvas")

    def show(self) -> "Figure":
        self.root.evaluate("root => root.scrollIntoView({block: 'center'})")
        self.settle()
        return self

    def readout(self) -> str:
        return self.root.locator(".svmlib-summary").text_content() or ""

    def picture(self) -> int:
        """A checksum of the painted panels, without the words beside or under them."""
        return int(
            self.scene.evaluate("""scene => {
              const canvas = scene.querySelector("canvas"), { panels, width } = scene.frame;
              const pixels = (box) => canvas.getContext("2d")
                .getImageData(...box.map((length) => length * canvas.width / width)).data.buffer;
              const mix = (sum, pixel) => (Math.imul(sum, 31) + pixel) | 0;
              return panels.reduce((sum, { box }) => new Int32Array(pixels(box)).reduce(mix, sum), 0);
            }""")
        )

    def settle(self) -> None:
        self.scene.evaluate(_SETTLE)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Wait, after the block, until the figure has painted its answer."""
        before = self.scene.get_attribute("data-frame")
        yield
        self.scene.and_(self.root.locator(f":not([data-frame='{before}'])")).wait_for()
        self.settle()

    def control(self, label: str) -> Locator:
        """The visible control with exactly this label."""
        name = self.root.page.get_by_text(label, exact=True)
        return self.root.locator(".svmlib-controls > :visible").filter(has=name)

    def press(self, label: str, key: str) -> None:
        with self.answering():
            self.control(label).locator(".noUi-handle").press(key)

    def choose(self, label: str, option: str) -> None:
        with self.answering():
            self.control(label).locator("select").select_option(label=option)

    def reset(self) -> None:
        with self.answering():
            self.root.locator(".svmlib-reset").click()

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        """Where a pixel of the drawing is in the browser's window."""
        box: Any = self.canvas.bounding_box()
        scale = box["width"] / self.scene.evaluate("scene => scene.frame.width")
        return box["x"] + x * scale, box["y"] + y * scale

    def handles(self) -> list[list[float]]:
        """The places that can be dragged, in the drawing's pixels."""
        return list(self.scene.evaluate("scene => scene.handles"))

    def panels(self) -> list[dict[str, Any]]:
        return list(self.scene.evaluate("scene => scene.frame.panels"))

    def drag(self, start: list[float], end: list[float], steps: int = 4) -> None:
        mouse = self.root.page.mouse
        with self.answering():
            mouse.move(*self.on_screen(*start))
            mouse.down()
            mouse.move(*self.on_screen(*end), steps=steps)
            mouse.up()

    def click(self, x: float, y: float) -> None:
        with self.answering():
            self.root.page.mouse.click(*self.on_screen(x, y))

    def tour(self) -> Iterator[tuple[str, str]]:
        """Take each control to both ends, or through all its options, from the opening state.

        Yields the control's name and its position after each move. Controls that an option
        reveals are visited under that option.
        """
        visited: set[int] = set()
        yield from self._tour(visited, self.reset)

    def _tour(self, visited: set[int], restore: Callable[[], None]) -> Iterator[tuple[str, str]]:
        controls = self.root.locator(".svmlib-controls > :not(.svmlib-reset):not(.widget-play)")
        fresh = {i: c for i, c in enumerate(controls.all()) if c.is_visible() and i not in visited}
        visited.update(fresh)
        for index, control in fresh.items():
            name = f"{index} {control.locator('label').or_(control).last.inner_text().strip()}"
            for position, move in _moves(control).items():

                def arrive(move: Callable[[], object] = move) -> None:
                    restore()
                    with self.answering():
                        move()

                arrive()
                yield name, position
                yield from self._tour(visited, arrive)
            restore()


def _moves(control: Locator) -> dict[str, Callable[[], object]]:
    """The moves that change a control from where it stands."""
    if (handle := control.locator(".noUi-handle")).count():
        now, low, high = (
            float(handle.get_attribute(f"aria-value{part}") or 0) for part in ("now", "min", "max")
        )
        ends = {"Home": now != low, "End": now != high}
        return {key: partial(handle.press, key) for key in ends if ends[key]}
    if (menu := control.locator("select")).count():
        others = menu.evaluate("menu => [...menu].filter(o => !o.selected).map(o => o.label)")
        return {text: partial(menu.select_option, label=text) for text in others}
    return {"click": control.locator("input").or_(control).last.click}
