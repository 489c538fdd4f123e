import numpy as np
import pytest

from svmlib import SVM, datasets

NAMES = ["blobs", "one_outlier", "outliers", "moons", "rings", "xor", "spirals", "penguins"]


@pytest.mark.parametrize("name", NAMES)
def test_each_set_is_seeded_with_two_features_and_signed_labels(name):
    (X, y), (again, _) = (getattr(datasets, name)() for _ in range(2))
    assert X.shape == (len(y), 2)
    assert set(y) == {-1, 1}
    assert np.array_equal(X, again)


def test_the_outlier_example():
    X, y = datasets.outliers()
    assert X[-1] == pytest.approx([6.96378034, 4.33739875])
    for C, objective in [(0.01, 0.12341617), (1, 6.43763481)]:
        assert SVM(kernel="linear", C=C).fit(X, y).primal_ == pytest.approx(objective)


def test_an_unknown_penguin_is_named():
    with pytest.raises(ValueError, match="no 'Emperor'"):
        datasets.penguins(("Adelie", "Emperor"))
