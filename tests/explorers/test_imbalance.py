import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_curve
from sklearn.svm import SVC

from svmlib.explorers import imbalance
from svmlib.figures.scene import Text


def parts(n, seed):
    y = np.where(np.arange(n) % 20 == 0, 1, -1)
    return np.random.RandomState(seed).normal(size=(n, 2)) + np.outer(y > 0, (1.8, 1.2)), y


TRAINING, (X, y) = parts(400, 0), parts(1000, 1)


def scene(**settings):
    figure = imbalance.figure(*TRAINING, X, y)
    figure.set(**settings)
    return figure.scene()


def counts(scene):
    texts = [mark.text for mark in scene.panels[1].marks if isinstance(mark, Text)]
    return {name: int(count) for name, count in zip(texts[::2], texts[1::2], strict=True)}


def curve(scene):
    return scene.panels[2].marks[0].xy


@pytest.mark.parametrize(("weight", "threshold"), [(1, 0), (1, -1), (19, 0), (100, 2)])
def test_the_matrix_and_the_curve_are_scikit_learns(weight, threshold):
    model = SVC(kernel="linear", class_weight={1: weight}, tol=1e-6).fit(*TRAINING)
    f, drawn = model.decision_function(X), scene(weight=weight, threshold=threshold)
    expected = confusion_matrix(y > 0, f > threshold).ravel()
    assert counts(drawn) == dict(zip(["TN", "FP", "FN", "TP"], expected, strict=True))
    precision, recall, _ = precision_recall_curve(y, f)
    assert np.allclose(curve(drawn), np.column_stack([recall, precision])[-2::-1], atol=0.021)


def test_a_lower_threshold_slides_along_a_curve_that_stays_still():
    high, low = scene(), scene(threshold=-1.5)
    assert counts(low)["TP"] > counts(high)["TP"]
    assert counts(low)["FP"] > 10 * counts(high)["FP"]
    assert np.array_equal(curve(low), curve(high))
    assert np.isclose(curve(low), low.panels[2].marks[1].xy).all(axis=1).any()


def test_weight_raises_recall_and_lowers_accuracy_but_hardly_moves_the_curve():
    plain, weighted = scene(), scene(weight=20)
    assert float(weighted.readout["recall"]) > 2 * float(plain.readout["recall"])
    assert float(weighted.readout["accuracy"]) < float(plain.readout["accuracy"]) - 0.05
    for weight in (2, 5, 20, 100):
        assert abs(curve(scene(weight=weight)) - curve(plain)).mean() < 0.02


def test_without_alarms_precision_is_undefined():
    drawn = scene(threshold=4)
    assert counts(drawn)["TP"] == counts(drawn)["FP"] == 0
    assert "undefined" in drawn.caption
    assert not drawn.notice
