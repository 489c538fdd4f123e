"""`SVM.fit` and `decision_function` against `SVC`, both on one core and on standardised data."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.problems import PROBLEMS, Problem, moons, noisy
from benchmarks.report import Row, mean_row, timed
from svmlib import SVM

KERNELS = ("linear", "poly", "rbf")
PRICES = (0.01, 1, 100, 1e4)
PEER_STEPS = 3_000_000


def rows() -> Iterator[Row]:
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        SVM(C=1e4).fit(*moons(2000))  # loads the compiled code
        yield from _fits()
        yield from _predictions()


def _fits() -> Iterator[Row]:
    cases: dict[bool, list[Row]] = {False: [], True: []}
    for problem in PROBLEMS:
        for size in problem.fit_rows:
            here = list(_cases(problem, size))
            cases[problem.held_back] += here
            ratios = [row.ratio or 0 for row in here]
            note = f"from {min(ratios):.1f}x to {max(ratios):.0f}x"
            yield mean_row(f"  fit, {problem.label}, {size:,} rows", here, note=note)
    every = cases[False] + cases[True]
    for kernel in KERNELS:
        yield mean_row(f"  fit, {kernel} kernel", [row for row in every if kernel in row.what])
    for held_back, name in ((False, "data used in tuning"), (True, "held-back data")):
        note = f"{len(cases[held_back])} cases"
        yield mean_row(
            f"SVM.fit, geometric mean, {name}", cases[held_back], must=2, goal=5, note=note
        )
    slowest = min(every, key=lambda row: row.ratio or 0)
    yield mean_row(f"  fit, lowest ratio: {slowest.what}", [slowest])
    stalls = [row.what for row in every if row.ours > (row.peer or 0) + max(row.peer or 0, 0.02)]
    what = "SVM.fit, cases both twice as slow and 20 ms slower"
    yield Row(what, len(stalls), limit=0, unit="cases", note="; ".join(stalls))
    yield from (row for row in every if not row.agreed)


def _cases(problem: Problem, size: int) -> Iterator[Row]:
    X, y = problem.load(size)
    X, y = scale(X), y % 2 if len(np.unique(y)) > 2 else y
    for kernel, C in product(KERNELS, PRICES):
        ours, model = timed(partial(SVM(C=C, kernel=kernel).fit, X, y), 5)
        peer, svc = timed(partial(SVC(C=C, kernel=kernel, max_iter=PEER_STEPS).fit, X, y), 5)
        what = f"{problem.name} {size}, {kernel}, C = {C:g}"
        yield Row(what, ours, peer, agreed=_same_optimum(model, svc))


def _same_optimum(model: SVM, svc: SVC) -> bool:
    """Our gap is closed, the peer's dual is no higher, and where it converged it is within 0.1%."""
    signed = svc.dual_coef_[0]
    scores = svc.decision_function(svc.support_vectors_) - svc.intercept_[0]
    shortfall = 1 - (np.abs(signed).sum() - signed @ scores / 2) / model.dual_
    return bool(model.converged_ and shortfall > -1e-6 and (svc.fit_status_ or shortfall < 1e-3))


def _predictions() -> Iterator[Row]:
    for name, load, size, kernel in (
        ("moons", moons, 200, "rbf"),
        ("moons", moons, 200, "poly"),
        ("moons", moons, 200, "linear"),
        ("noisy", noisy, 300, "rbf"),
    ):
        X, y = load(size)
        points = np.random.default_rng(0).uniform(X.min(0), X.max(0), (250_000, X.shape[1]))
        model, svc = SVM(kernel=kernel).fit(X, y), SVC(kernel=kernel, tol=1e-8).fit(X, y)
        ours, found = timed(partial(model.decision_function, points), 5)
        peer, expected = timed(partial(svc.decision_function, points), 5)
        agreed = np.allclose(found, expected, rtol=1e-3, atol=1e-3)
        what = f"decision_function, 250,000 points, {name}, {kernel}"
        yield Row(what, ours, peer, 3, 6, agreed, f"{len(model.support_)} support vectors")
