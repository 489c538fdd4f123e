"""`SVM`: a two-class scikit-learn classifier that reports how close it came to the optimum."""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from svmlib import validation
from svmlib.arrays import Array
from svmlib.kernels import Kernel
from svmlib.solvers import IndefiniteKernelWarning, Solution, solve


class KernelClassifier(ClassifierMixin, BaseEstimator):
    """The parameters and input checks that `SVM` and `OneVsOneSVM` share."""

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Callable[[Array, Array], Array] = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight

    def _prepare(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
        """Check everything, and return the points, their class numbers and each class's C."""
        # A fit that fails must not leave half of the last one.
        self.__dict__.pop("converged_", None)
        validation.check_parameters(self.C, self.kernel, self.gamma, self.degree, self.coef0)
        points = self._points(X, fitting=True)
        validation.check_row_limit(len(points), self.kernel)
        self.classes_, codes = validation.encode_labels(validation.as_labels(y), len(points))
        self.gamma_ = validation.gamma_value(self.gamma, points)
        self._kernel = Kernel(self.kernel, self.gamma_, int(self.degree), float(self.coef0))
        prices = validation.class_prices(self.class_weight, self.classes_, codes)
        return points, codes, float(self.C) * prices

    def _points(self, X: Any, *, fitting: bool) -> Array:
        if not fitting and not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        # scikit-learn's checks take longer than a small fit, and a plain array needs none of them.
        plain = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
        if not plain or hasattr(self, "feature_names_in_"):
            try:
                X = validate_data(
                    self, validation.dense(X), reset=fitting, dtype=float, ensure_all_finite=False
                )
            except (TypeError, ValueError):
                validation.check_numeric_columns(X)  # scikit-learn's message names no column
                raise
        if fitting:
            self.n_features_in_ = X.shape[1]
        elif X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Pass the columns that it was fitted "
                "on, in the same order."
            )
        validation.check_finite(X)
        return np.ascontiguousarray(X)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "converged_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class SVM(KernelClassifier):
    """A support vector machine for two classes, solved to the true optimum.

    It minimises ½‖w‖² + C Σξᵢ. The parameters, their defaults and the kernels' names are those
    of scikit-learn's `SVC`. A positive decision value always means `classes_[1]`.

    Parameters
    ----------
    C : float, default 1
        The price of a unit of slack. `float("inf")` asks for a hard margin, and `fit` raises
        `NotSeparableError` if there is none.
    kernel : "linear", "poly", "rbf", "sigmoid" or a function, default "rbf"
        A function takes two arrays of points and returns their Gram matrix. Every kernel but
        "linear" is limited to 20,000 rows.
    gamma : float, "scale" or "auto", default "scale"
        "scale" is 1 / (features × variance of X), and "auto" is 1 / features.
    degree : int, default 3
        The polynomial kernel's degree.
    coef0 : float, default 0
        The constant in the polynomial and sigmoid kernels.
    class_weight : dict, "balanced" or None, default None
        A factor on C for each class. "balanced" gives both classes the same total weight.

    Attributes
    ----------
    alpha_, slack_ : arrays with one value per training row
        The multipliers αᵢ and the slacks ξᵢ. An α at a bound is exactly 0 or exactly C.
    primal_, dual_, gap_ : float
        The two objectives, and their difference relative to the primal. With an indefinite
        kernel, `primal_` and `gap_` are NaN, and `fit` gives an `IndefiniteKernelWarning`.
    converged_ : bool
        Whether the gap is at most 1e-6. If not, `fit` gives a `ConvergenceWarning`.
    support_, support_vectors_, dual_coef_ : arrays shaped as in `SVC`
        The rows with α > 0 (those of `classes_[0]` first), their points, and their αᵢyᵢ.
    intercept_ : array of shape (1,)
        The offset b. Where a whole interval is optimal, its middle.
    coef_ : array of shape (1, features)
        The weights w, for the linear kernel only.
    classes_ : array of shape (2,)
        The labels that stand for −1 and +1.
    gamma_ : float
        The γ that was used.

    Examples
    --------
    >>> model = SVM(kernel="linear", C=float("inf")).fit([[0], [2]], ["no", "yes"])
    >>> model.predict([[0.9], [1.1]]).tolist()
    ['no', 'yes']
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the points `X`, one a row, to the labels `y`."""
        points, codes, prices = self._prepare(X, y)
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported, and y has {len(self.classes_)} classes. "
                "Keep two of them, or use svmlib.grid_search or sklearn.svm.SVC, which take many."
            )
        signs = 2.0 * codes - 1
        solution = solve(self._kernel, points, signs, prices[codes])
        self.alpha_, self.slack_ = solution.alpha, solution.slack
        self.primal_, self.dual_, self.gap_ = solution.primal, solution.dual, solution.gap
        signed = solution.alpha * signs
        self.support_ = np.concatenate([(signed < 0).nonzero()[0], (signed > 0).nonzero()[0]])
        self.support_vectors_ = points[self.support_]
        self.dual_coef_ = signed[None, self.support_]
        self.intercept_ = np.array([solution.intercept])
        self._solution = solution
        self.converged_ = solution.converged
        warn_about([solution])
        return self

    @property
    def coef_(self) -> Array:
        """The weights w, of shape (1, features). Only the linear kernel has them."""
        if self._solution.weights is None:
            raise AttributeError("coef_ exists only for kernel='linear'. Use decision_function.")
        return self._solution.weights[None, :]

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for each row of `X`: 0 on the boundary, ±1 on the edges of the margin."""
        points = self._points(X, fitting=False)
        vectors, signed = self.support_vectors_, self.dual_coef_[0]
        return self._solution.decide(self._kernel, points, vectors, signed)

    def predict(self, X: ArrayLike) -> Array:
        """The class of each row of `X`: `classes_[1]` where f(x) > 0."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def warn_about(solutions: list[Solution]) -> None:
    """Tell the caller of `fit` if a solution is not known to be the optimum."""
    if any(solution.indefinite for solution in solutions):
        warnings.warn(
            "The kernel is indefinite on these points: its Gram matrix has a negative eigenvalue. "
            "The fit is a local optimum, with no duality gap to vouch for it. "
            "The RBF kernel is always valid.",
            IndefiniteKernelWarning,
            stacklevel=3,
        )
    if stalled := [solution for solution in solutions if not solution.converged]:
        gap = "" if stalled[0].indefinite else f" (relative gap {stalled[0].gap:.1e})"
        warnings.warn(
            f"The fit did not converge{gap}. Scale the features, for example with "
            "StandardScaler, or lower C, gamma or the degree.",
            ConvergenceWarning,
            stacklevel=3,
        )
