import numpy as np
import pytest

from svmlib.explorers.space import Space
from svmlib.figures.scene import Axis, Text

AXES = [Axis("a", -2, 2), Axis("b", -1, 3), Axis("c", 0, 10)]
MIDDLE = np.array([0, 1, 5])


def test_the_front_view_has_the_first_axis_across_and_the_third_up():
    right, up = Space(AXES, 0, 0).project(MIDDLE + np.array([(2, 0, 0), (0, 0, 5)]))
    assert right == pytest.approx([1, 0])
    assert up == pytest.approx([0, 0.8])


def test_the_top_view_is_the_plane_and_not_its_mirror_image():
    flat = Space(AXES, 0, 90).project(MIDDLE + np.array([(2, 0, 0), (0, 2, 0)]))
    assert flat == pytest.approx(np.eye(2))


def test_points_in_line_with_the_eye_coincide_and_the_nearer_is_larger():
    space, far = Space(AXES, 40, 25), np.array([1, 2, 3])
    near = far + 0.1 * (space.eye - far)
    assert space.project(near) == pytest.approx(space.project(far))
    assert space.enlargement(near) > space.enlargement(far)


def test_a_cut_lies_in_the_plane_and_goes_round_one_way():
    random, space = np.random.default_rng(0), Space(AXES, 0, 0)
    for w in random.normal(size=(30, 3)):
        corners = space.cut(w, -w @ MIDDLE)
        sides = np.roll(corners, 1, axis=0) - corners
        turns = np.cross(sides, np.roll(sides, 1, axis=0)) @ w
        assert len(corners) in (4, 6)
        assert (corners - MIDDLE) @ w == pytest.approx(0, abs=1e-9)
        assert len(set(np.sign(turns))) == 1
    assert len(space.cut(np.array([0, 0, 1]), 1)) == 0


def test_a_slanting_view_names_all_three_axes():
    marks = Space(AXES, 30, 20).panel([], 1).marks
    assert {"a", "b", "c"} <= {mark.text for mark in marks if isinstance(mark, Text)}
