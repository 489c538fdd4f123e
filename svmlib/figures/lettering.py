"""Text in figures: fonts, widths, line breaks and numbers."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from unicodedata import east_asian_width

import matplotlib
import numpy as np
from matplotlib.ft2font import FT2Font

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Japanese breaks between any two characters, except before closing punctuation.
_WIDE = "\u3000-\u9fff\uff00-\uffef"
_UNBREAKABLE = re.compile(rf"[「（]*(?:[{_WIDE}]|[^ {_WIDE}]+)[、。）」ーっゃゅょ？：]* *")


def japanese_font() -> Path:
    """The font file alone: importing its package would change matplotlib's settings."""
    package = distribution("matplotlib-fontja")
    return next(Path(str(package.locate_file("matplotlib_fontja"))).rglob("*.ttf"))


@cache
def _font(bold: bool) -> FT2Font:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))
    font.set_size(100, 72)
    return font


@cache
def _advance(character: str, bold: bool) -> float:
    font = _font(bold)
    if east_asian_width(character) in "WF" or not font.get_char_index(ord(character)):
        return 1
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


@lru_cache(maxsize=1024)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width in pixels in the saved picture's font, which is wider than browsers' own."""
    return size * sum(_advance(character, bold) for character in text)


@lru_cache(maxsize=256)
def wrap(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    """Break `text` into lines no wider than `width`, where it can be broken."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(text.replace("\n", " ")):
        if lines[-1] and text_width(lines[-1] + piece.rstrip(), size, bold) > width:
            lines.append("")
        lines[-1] += piece
    return tuple(line.rstrip() for line in lines if line)


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    """Cut `text` with an ellipsis if it is wider than `width`."""
    text = " ".join(text.splitlines())
    if text_width(text, size, bold) <= width:
        return text
    edges = size * np.cumsum([_advance(character, bold) for character in text])
    return text[: np.searchsorted(edges, width - size)] + "…"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def number(value: float, digits: int = 3) -> str:
    """`value` to `digits` significant figures as a person writes it: 0.0123, 12,300, 1.23×10⁻⁷."""
    if not np.isfinite(value):
        return "–" if np.isnan(value) else "∞" if value > 0 else "−∞"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -4 <= int(exponent) < 7:
        text = f"{float(f'{mantissa}e{exponent}') + 0.0:,.{max(digits, 7)}g}"
    else:
        text = f"{float(mantissa):g}×{power_of_ten(int(exponent))}"
    return text.replace("-", "−")
