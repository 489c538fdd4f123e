"""The canvas painter's Python half: it packs a drawing for canvas.js."""

import json
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from svmlib.figures.layout import WIDTH, Drawing
from svmlib.figures.palette import PALETTE

_HERE = Path(__file__).parent
# Canvases keep coordinates in single precision and drop strokes that reach much further than this.
_FAR = 1e6


def pack(drawing: Drawing) -> dict[str, Any]:
    """The drawing as JSON, with its arrays set aside in one block of bytes."""
    block = bytearray()

    def encode(item: Any) -> Any:
        if not isinstance(item, np.ndarray):
            return {"kind": type(item).__name__, **vars(item)}
        start = len(block)
        block.extend((item if item.ndim == 3 else item.clip(-_FAR, _FAR).astype("<f4")).tobytes())
        return {"start": start, "shape": item.shape}

    handles = [axes.to_pixels(group.xy) for axes in drawing.axes for group in axes.panel.handles]
    content = {
        "width": WIDTH,
        "height": drawing.height,
        "layers": drawing.layers,
        "handles": np.vstack([np.empty((0, 2)), *handles]),
        "panels": [{"box": axes.box, "pointer": axes.panel.pointer} for axes in drawing.axes],
        "summary": drawing.summary,
    }
    return {"json": json.dumps(content, default=encode), "block": bytes(block)}


class Canvas(anywidget.AnyWidget):
    """Paints `frame`, and reports the pointer through `drag` and custom messages."""

    _esm = (_HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (_HERE / "canvas.css").read_text(encoding="utf-8")

    frame = traitlets.Dict().tag(sync=True)
    palette = traitlets.Dict(PALETTE).tag(sync=True)
    texts = traitlets.Dict().tag(sync=True)
    # A trait, so that moves coalesce while the kernel is busy. Only the browser writes it.
    drag = traitlets.Dict().tag(sync=True, echo_update=False)
