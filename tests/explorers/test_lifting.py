from itertools import product

import numpy as np
import pytest

from svmlib.explorers import lifting
from svmlib.figures.layout import lay_out
from svmlib.live import Drag

BOWL = "x₁² + x₂²"


def scene(**values):
    figure = lifting.figure()
    figure.set(**values)
    return figure.scene()


def boundary(**values):
    marks = scene(**values).panels[1].marks
    xy = next(mark.xy for mark in marks if getattr(mark, "label", "") == "boundary")
    return xy[np.isfinite(xy[:, 0])]


def bend(xy):
    return np.linalg.svd(xy - xy.mean(axis=0), compute_uv=False)[1]


@pytest.mark.parametrize(("data", "height"), list(product(["xor", "rings"], lifting.HEIGHTS)))
def test_only_the_right_height_separates(data, height):
    errors = int(scene(data=data, height=height).readout["wrong side"].split()[0])
    assert errors == 0 if (data, height) in [("xor", "x₁x₂"), ("rings", BOWL)] else errors > 10


def test_a_flat_sheet_gives_a_straight_cut_and_lifting_bends_it():
    assert bend(boundary(lift=0)) < 1e-6
    assert bend(boundary(height="x₁ + x₂")) < 1e-6
    assert bend(boundary(lift=0.02)) > 1
    assert scene(lift=0.1).readout["wrong side"] == "0 of 60"


def test_the_bowl_gives_a_circle_between_the_rings():
    xy = boundary(data="rings", height=BOWL)
    radii = np.hypot(*(xy - (xy.min(axis=0) + xy.max(axis=0)) / 2).T)
    assert radii == pytest.approx(0.72, abs=0.01)


def test_at_tilt_zero_every_circle_is_above_every_cross():
    marks = scene(tilt=0).panels[0].marks
    circles, crosses = (
        np.concatenate([mark.xy[:, 1] for mark in marks if mark.colour == colour])
        for colour in ("positive", "negative")
    )
    assert len(circles) == len(crosses) == 30
    assert circles.min() > crosses.max()


def test_a_drag_turns_from_where_it_began_and_stays_on_the_sliders():
    figure = lifting.figure()
    before = figure.values
    for _ in range(2):
        figure.handle(Drag(0, "", 0, (0.4, -0.2), (0, 0), before))
    assert (figure.values["turn"], figure.values["tilt"]) == (-5, 25)
    figure.handle(Drag(0, "", 0, (-2, 2), (2, -2), before))
    assert (figure.values["turn"], figure.values["tilt"]) == (-145, 0)
    figure.handle(Drag(1, "", 0, (1, 1), (0, 0), before))
    assert figure.values["turn"] == -145


def test_extreme_views_draw_cleanly():
    for height, lift, turn, tilt in product(lifting.HEIGHTS, (0, 0.02, 1), (-180, 90), (0, 90)):
        drawn = scene(height=height, lift=lift, turn=turn, tilt=tilt)
        assert not drawn.notice
        assert lay_out(drawn).height < 480
