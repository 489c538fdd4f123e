from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import rcParams
from PIL import Image

from svmlib.figures.layout import WIDTH, lay_out
from svmlib.figures.lettering import number, text_width, wrap
from svmlib.figures.plane import Window, level_lines, straight_line
from svmlib.figures.scene import Axis, Panel, Points, Scene
from svmlib.live import Still

seeds = st.integers(0, 2**32 - 1)


@given(seeds, st.floats(0.5, 3), st.integers(1, 3))
def test_equal_panels_keep_distances_and_pixels_lead_back(seed, aspect, count):
    random = np.random.default_rng(seed)
    X = random.normal(size=(6, 2)) * 10 ** random.uniform(-3, 3, 2) + random.normal(0, 100, 2)
    axes = lay_out(Scene([Window.around(X, aspect).panel([])] * count)).axes[-1]
    pixels = axes.to_pixels(X)
    stretch = np.hypot(*(pixels[1:] - pixels[0]).T) / np.hypot(*(X[1:] - X[0]).T)
    assert stretch == pytest.approx(stretch[0])
    assert all(axes.box.contains(*pixel) for pixel in pixels)
    assert axes.box.right <= WIDTH
    assert axes.to_data(*pixels[0]) == pytest.approx(X[0])


@given(seeds)
def test_traced_and_straight_lines_lie_on_their_level(seed):
    random = np.random.default_rng(seed)
    window, w = Window.around([(-1, -1), (1, 1)]), random.normal(size=2)
    b = -w @ random.uniform(-0.5, 0.5, 2)
    xs, ys = window.grid(40)
    traced = level_lines(window, w[0] * xs + w[1] * ys[:, None] + b, 0)
    ends = straight_line(window, w, b)
    assert len(ends) == 2
    assert len(traced) > 5
    assert np.nanmax(abs(np.vstack([traced, ends]) @ w + b)) < 1e-9


def test_words_do_not_move_the_panels():
    panels = [Panel(Axis("C", 1e-3, 1e4, log=True), Axis("y", 0, 1), [])] * 2
    quiet, wordy = (lay_out(Scene(panels, notice="word " * n)) for n in (0, 100))
    assert [axes.box for axes in quiet.axes] == [axes.box for axes in wordy.axes]
    assert wordy.height > quiet.height


@pytest.mark.parametrize(
    "text", ["a wide margin, and little slack. " * 4, "マージンは、広い。" * 9]
)
def test_wrapping_keeps_every_letter_within_the_width(text):
    lines = wrap(text, 200, 17)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 17) for line in lines) <= 200
    assert not any(line[0] in "、。" for line in lines)


def test_numbers_read_as_people_write_them():
    values = [-0.0, -0.012345, 12345, 999.9, 1.234e-7, 2e9, np.inf]
    texts = ["0", "−0.0123", "12,300", "1,000", "1.23×10⁻⁷", "2×10⁹", "∞"]
    assert [number(value) for value in values] == texts


@pytest.mark.filterwarnings("error")
def test_the_picture_paints_marks_in_place_and_takes_any_text_as_text():
    before = dict(rcParams)
    dot = Points([(0.25, 0.5)], colour="positive", size=12, label=r"$\nonsense_ 売上$")
    scene = Scene([Panel(Axis("$a_b_c$", 0, 1), Axis("体重", 0, 1), [dot])], {"幅": "太字"})
    picture = Image.open(BytesIO(Still(scene, "A dot.").png())).convert("RGB")
    (place,) = lay_out(scene).axes[0].to_pixels(dot.xy) * picture.width / WIDTH
    assert picture.getpixel(tuple(place)) == pytest.approx((0x00, 0x68, 0xB0), abs=8)
    assert dict(rcParams) == before
