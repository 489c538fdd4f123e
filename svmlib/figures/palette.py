"""Named colours for the light and dark themes, in hues that colour-blind readers tell apart."""

from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from matplotlib import colormaps

from svmlib.arrays import Array

Colour: TypeAlias = Literal[
    "ink", "paper", "muted", "grid", "positive", "negative", "accent", "green", "gold", "black",
    "white",
]  # fmt: skip

# Each name's colour on light paper, then on dark.
PALETTE: dict[Colour, tuple[str, str]] = {
    "ink": ("#1a1a1a", "#f2f2f2"),
    "paper": ("#ffffff", "#111111"),
    "muted": ("#666666", "#ababab"),
    "grid": ("#e4e4e4", "#333333"),
    "positive": ("#0068b0", "#5ab8f5"),
    "negative": ("#d05500", "#ffa04d"),
    "accent": ("#a8228a", "#f58ce0"),
    "green": ("#007a55", "#45d9a8"),
    "gold": ("#e8b000", "#ffd84d"),
    "black": ("#000000", "#000000"),
    "white": ("#ffffff", "#ffffff"),
}

_LEVELS = 255
_STRONGEST_TINT = 0.3


@cache
def _tints() -> Array:
    level = np.linspace(-1, 1, _LEVELS)[:, None]
    hue = np.where(level > 0, (40, 145, 225), (240, 125, 25))
    # Transparency lets one image serve both themes.
    return np.hstack([hue, 255 * _STRONGEST_TINT * abs(level)]).astype(np.uint8)


def tint(values: Array) -> Array:
    """RGBA bytes for values in [−1, 1]."""
    index = (np.clip(values, -1, 1) + 1) * (_LEVELS // 2) + 0.5
    return _tints().take(index.astype(np.intp), axis=0, mode="clip")


def heat(fractions: Array, signed: bool) -> Array:
    """RGBA bytes for values in [0, 1]."""
    return np.asarray(colormaps["RdBu" if signed else "viridis"](fractions, bytes=True))
