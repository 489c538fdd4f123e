"""Close a cell's widgets when the cell runs again. Open widgets are never garbage collected."""

import gc
from collections.abc import Callable, Iterable

import ipywidgets
from IPython import get_ipython

_closers: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when a later run of the present cell shows a figure."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, closers = _closers.get(cell, (run, []))
    while earlier_run != run and closers:
        if (earlier := closers.pop()) != close:
            earlier()
    if earlier_run != run:
        gc.collect()  # The earlier picture's megabytes hang in matplotlib's reference cycles.
    _closers[cell] = (run, [*closers, close])


def close_widgets(widgets: Iterable[ipywidgets.Widget]) -> None:
    """Close widgets with their layouts and styles, which are widgets too."""
    for widget in widgets:
        for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
            if part is not None:
                part.close()
