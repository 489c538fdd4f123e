import numpy as np
import pytest
from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from svmlib.explorers import approximation

random = np.random.RandomState(0)
X = random.uniform(-2, 2, size=(600, 2))
y = np.where(np.floor(X).sum(axis=1) % 2 == 0, 1, -1)
y = np.where(random.uniform(size=600) < 0.05, -y, y)
FRESH = random.uniform(-2, 2, size=(2000, 2))


@pytest.fixture(scope="module")
def fitted():
    models = {
        (name, m): make_pipeline(
            method(gamma=2, n_components=m, random_state=0), SVC(kernel="linear")
        ).fit(X, y)
        for name, method in [("nystroem", Nystroem), ("fourier", RBFSampler)]
        for m in (2, 8, 128, 512)
    }
    exact = SVC(gamma=2).fit(X, y)
    return approximation.figure(X, y, exact, models), exact, models


def agreement(figure, method, power):
    figure.set(method=method, power=power)
    return float(figure.scene().readout["agreement with exact"].rstrip("%")) / 100


@pytest.mark.parametrize("method", ["nystroem", "fourier"])
@pytest.mark.parametrize("power", [3, 7])
def test_agreement_holds_on_fresh_points(fitted, method, power):
    figure, exact, models = fitted
    share = np.mean(models[method, 2**power].predict(FRESH) == exact.predict(FRESH))
    assert agreement(figure, method, power) == pytest.approx(share, abs=0.03)


def test_nystroem_meets_the_exact_boundary_before_random_features_do(fitted):
    figure, *_ = fitted
    assert agreement(figure, "nystroem", 3) < 0.7
    assert agreement(figure, "nystroem", 7) > 0.99
    assert 0.9 < agreement(figure, "fourier", 9) < 0.99


def test_growth_lines_start_at_the_first_timing():
    square, linear, _ = approximation.growth([10, 20, 40], [1, 3, 9]).scene.panels[0].marks
    assert square.xy[:, 1].tolist() == [1, 4, 16]
    assert linear.xy[:, 1].tolist() == [1, 2, 4]
