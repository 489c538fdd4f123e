import numpy as np
import pytest

from svmlib import SVM, datasets, explorers
from svmlib.figures.scene import Segments
from svmlib.live import Drag

X, y = datasets.one_outlier()


@pytest.mark.parametrize("C", [0.001, 0.1, 3])
def test_each_segment_ends_on_its_points_own_edge(C):
    figure = explorers.slack.figure(X, y)
    figure.set(C=C)
    (segments,) = [m for m in figure.scene().panels[0].marks if isinstance(m, Segments)]
    model = SVM(kernel="linear", C=C).fit(X, y)
    short = model.slack_ > 1e-6
    assert model.decision_function(segments.ends) == pytest.approx(y[short])
    lengths = np.hypot(*(segments.ends - segments.starts).T)
    assert lengths == pytest.approx(model.slack_[short] / np.linalg.norm(model.coef_))


def test_the_hard_margin_ends_among_the_crosses_and_the_soft_one_does_not():
    figure = explorers.slack.figure(X, y)
    figure.handle(Drag(0, "X", len(X) - 1, (-2.5, 9), (-1, 6.5), figure.values), hard=True)
    assert "No hard margin" in figure.scene().notice
    figure.set(hard=False)
    assert figure.scene().readout["wrong side"] == "1"
