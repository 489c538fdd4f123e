"""The parts of lesson 15's bench: messages in which a learner's text stays text, and files."""

import io
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from svmlib.language import t
from svmlib.live.explorer import LOCK
from svmlib.tables import TableError
from svmlib.tables.cells import write_number
from svmlib.tables.files import ENCODINGS, Source
from svmlib.tables.problems import check_bytes

_HERE = Path(__file__).parent
_SHOWN_COLUMNS = 30


def row(*children: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(children, _dom_classes=["svmlib-row"])


def heading(text: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(f"<h4>{escape(text)}</h4>")


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def bullets(texts: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(text)}</li>" for text in texts) + "</ul>"


def preview(frame: pd.DataFrame, rows: int = 5) -> str:
    first = frame.iloc[:rows, :_SHOWN_COLUMNS]
    table = first.to_html(index=False, na_rep="", float_format=write_number, escape=True)
    return f'<div class="svmlib-table">{table}</div>'


def guarded(message: ipywidgets.HTML, action: Callable[..., None]) -> Callable[..., None]:
    """Show what goes wrong in `message`. JupyterLab would hide it in a closed log."""

    def run(*arguments: Any) -> None:
        with LOCK:
            try:
                action(*arguments)
            except (Exception, KeyboardInterrupt) as error:
                is_plain = isinstance(error, TableError | OSError)
                text = str(error) if is_plain else t("This step failed: {error!r}", error=error)
                message.value = f'<p role="alert">{escape(text)}</p>'

    return run


class Upload(anywidget.AnyWidget):
    _esm = (_HERE / "your_data_upload.js").read_text(encoding="utf-8")
    _css = (_HERE / "your_data.css").read_text(encoding="utf-8")

    label = traitlets.Unicode().tag(sync=True)


class FileChooser:
    """An upload button, a path and the reading options. An upload stays in the kernel's memory.

    `forget` is called as soon as the file at hand is out of date, and `read` once there is another.
    """

    def __init__(
        self, message: ipywidgets.HTML, forget: Callable[[], None], read: Callable[[bool], None]
    ) -> None:
        self.message, self._forget, self._read = message, forget, read
        self.name = ""
        self._file: Path | bytes | None = None
        self._received = bytearray()
        self._resetting = False
        self.upload = Upload(label=t("Upload a file"))
        self.upload.on_msg(guarded(message, self._receive))
        self.path = ipywidgets.Text(
            description=t("or give its path"),
            placeholder=t("type it, then press Enter"),
            continuous_update=False,
            _dom_classes=["svmlib-wide"],
        )
        self.path.observe(guarded(message, self._follow_path), "value")
        self.controls = _reading_controls()
        self._defaults = {name: control.value for name, control in self.controls.items()}
        for control in self.controls.values():
            control.observe(guarded(message, self._reread), "value")
        again = ipywidgets.Button(description=t("Read again"))
        again.on_click(guarded(message, self._reread))
        self.more = row(*self.controls.values())
        folded = ipywidgets.Accordion([self.more], titles=[t("Correct how the file is read")])
        self.root = ipywidgets.VBox([row(self.upload, self.path, again), folded])

    def source(self) -> Source | None:
        return io.BytesIO(self._file) if isinstance(self._file, bytes) else self._file

    def options(self) -> dict[str, Any]:
        """The arguments for `read_table` that the learner has set."""
        given = {name: c.value for name, c in self.controls.items() if c.value not in ("", None)}
        for name in given.keys() & {"missing", "not_missing"}:
            given[name] = given[name].split(";")
        for name in given.keys() & {"header", "first_row", "last_row"}:
            if not given[name].strip().isdecimal():
                raise TableError(t("{name} must be the number of a row.", name=name))
            given[name] = int(given[name])
        return {name: value for name, value in given.items() if value is not False}

    def offer_sheets(self, sheets: list[str]) -> None:
        menu, options = self.controls["sheet"], ((t("guess"), None), *((s, s) for s in sheets))
        if menu.options != options:
            self._resetting = True
            menu.options, menu.value = options, None
            self._resetting = False

    def choose(self, name: str, file: Path | bytes) -> None:
        self.name, self._file, self._resetting = name, file, True
        for key, control in self.controls.items():
            control.value = self._defaults[key]
        if isinstance(file, bytes):
            self.path.value = ""
        self._resetting = False
        self._forget()
        self._read(True)

    def _follow_path(self, _: object) -> None:
        # Windows' "Copy as path" puts quotation marks around it.
        if text := self.path.value.strip().strip('"'):
            self.choose(Path(text).name, Path(text))

    def _reread(self, _: object) -> None:
        if not self._resetting and self._file is not None:
            self._forget()
            self._read(False)

    def _receive(self, _: Upload, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        """The browser announces a file, then sends each piece that is asked for."""
        if not buffers:
            self._file, self._received = None, bytearray()
            self._forget()
            check_bytes(piece["size"])
        else:
            self._received += buffers[0]
        if (done := len(self._received)) < piece["size"]:
            self.message.value = paragraph(t("Uploading: {part:.0%}", part=done / piece["size"]))
            self.upload.send({"ticket": piece["ticket"], "start": done})
        else:
            data, self._received = bytes(self._received), bytearray()
            self.choose(piece["name"], data)


def _reading_controls() -> dict[str, Any]:
    """Each bears the name of its argument, which is the name that notes and errors mention."""

    def menu(name: str, options: dict[str, str]) -> ipywidgets.Dropdown:
        return ipywidgets.Dropdown(
            description=f"{name}=", options=[(t("guess"), None), *options.items()]
        )

    def text(name: str, hint: str) -> ipywidgets.Text:
        return ipywidgets.Text(description=f"{name}=", placeholder=hint, continuous_update=False)

    marks = {t("comma"): ",", t("semicolon"): ";", t("tab"): "\t", t("spaces"): " ", "|": "|"}
    controls = [
        menu("sheet", {}),
        menu("encoding", {name: name for name in ENCODINGS}),
        menu("separator", marks),
        menu("decimal", {"1.5": ".", "1,5": ","}),
        menu("parentheses", {"(1.2) = 1.2": "positive", "(1.2) = −1.2": "negative"}),
        text("missing", "Tr; -999"),
        text("not_missing", "NA; -"),
        text("header", t("row number, or 0")),
        text("first_row", t("row number")),
        text("last_row", t("row number")),
        ipywidgets.Checkbox(description="match_case=", indent=False),
    ]
    return {control.description.removesuffix("="): control for control in controls}
