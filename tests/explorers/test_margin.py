import numpy as np
import pytest

from svmlib import SVM
from svmlib.explorers import margin
from svmlib.figures.layout import lay_out
from svmlib.live import Drag

BEST = np.array([(0, 9), (12, 0)])


def drawn(figure, label):
    (mark,) = [m for m in figure.scene().panels[0].marks if getattr(m, "label", "") == label]
    return np.asarray(mark.xy)


def test_the_points_have_the_optimum_that_the_lesson_states():
    model = SVM(kernel="linear", C=np.inf).fit(*margin.points())
    assert [*model.coef_[0], *model.intercept_] == pytest.approx([0.3, 0.4, -3.6])
    assert len(model.support_) == 3


def test_rescaling_moves_only_the_dashed_lines():
    figure = margin.figure()
    boundary, strip, edges = (drawn(figure, name) for name in ("boundary", "your margin", "f = ±1"))
    figure.set(scale=5)
    assert np.allclose(drawn(figure, "boundary"), boundary)
    assert np.allclose(drawn(figure, "your margin"), strip)
    assert not np.allclose(drawn(figure, "f = ±1"), edges, equal_nan=True)
    assert (figure.scene().readout["w"], figure.scene().readout["b"]) == ("(4, 3)", "−34")


def test_the_dashed_lines_are_the_edges_when_the_smallest_score_is_one():
    figure = margin.figure()
    figure.set(scale=1.25)
    readout = figure.scene().readout
    assert readout["smallest y·f(x)"] == "1"
    assert readout["2/‖w‖"] == readout["your width"] == "1.6"
    assert abs(drawn(figure, "your margin") @ (1, 0.75) - 8.5) == pytest.approx([1] * 4)


def test_no_line_beats_the_best_width():
    figure, random = margin.figure(), np.random.default_rng(0)
    for ends in (BEST, BEST[::-1]):
        figure.set(ends=ends, reveal=True)
        assert figure.scene().readout["your width"] == figure.scene().readout["best width"] == "4"
    assert drawn(figure, "best boundary") @ (3, 4) == pytest.approx([36, 36])
    for _ in range(50):
        figure.set(ends=BEST + random.normal(0, 0.4, (2, 2)))
        assert float(figure.scene().readout["your width"]) < 4


@pytest.mark.parametrize("make", [margin.figure, margin.challenge])
def test_a_line_without_a_margin_is_a_notice_and_the_next_move_recovers(make):
    figure = make()
    first, second = figure.values["ends"]
    for place, words in [(second, "two different points"), ((12, 9), "No margin")]:
        figure.handle(Drag(0, "ends", 0, tuple(place), tuple(first), figure.values))
        assert words in lay_out(figure.scene()).summary
    figure.handle(Drag(0, "ends", 0, tuple(first), tuple(first), figure.values))
    assert not figure.scene().notice


def test_the_challenges_solution_is_the_optimum():
    game = margin.challenge()
    assert not game.scene().verdict.solved
    game.set(ends=np.array([(-0.5, 6), (8.5, 4)]))
    assert game.scene().readout["your width"] == game.scene().readout["best width"]
