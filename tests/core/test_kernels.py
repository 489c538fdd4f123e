import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import pairwise

from svmlib import kernels

rng = np.random.default_rng(0)
X, Z = rng.normal(size=(900, 3)), rng.normal(size=(70, 3))


def test_kernels_are_scikit_learns():
    assert kernels.linear(X, Z) == approx(X @ Z.T)
    assert kernels.rbf(X, Z, 0.7) == approx(pairwise.rbf_kernel(X, Z, 0.7))
    assert kernels.sigmoid(X, Z, 0.7, -1) == approx(pairwise.sigmoid_kernel(X, Z, 0.7, -1))


@pytest.mark.parametrize("degree", range(8))
def test_polynomial(degree):
    np.testing.assert_allclose(
        kernels.polynomial(X, Z, 0.5, degree, 1), (0.5 * X @ Z.T + 1) ** degree, atol=1e-12
    )


def test_rbf_is_exact_on_the_diagonal_and_far_from_the_origin():
    assert (kernels.rbf(Z, Z, 100).diagonal() == 1).all()
    np.testing.assert_allclose(kernels.rbf(X + 1e7, Z + 1e7, 1), kernels.rbf(X, Z, 1), atol=1e-8)


@pytest.mark.parametrize("kind", kernels.NAMES)
def test_weighted_sum_is_the_gram_matrix_times_the_weights(kind):
    kernel, weights = kernels.Kernel(kind, 0.3, 2, 1.0), Z[:, 0]
    assert kernel.weighted_sum(X, Z, weights) == approx(kernel(X, Z) @ weights)


def test_points_must_be_rows():
    with pytest.raises(ValueError, match="one point a row"):
        kernels.rbf([1, 2], [[1, 2]], 1)
