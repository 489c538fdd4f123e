"""Time and peak memory of a fit and a search, up to the row limit, each in a fresh process."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from functools import partial
from multiprocessing import get_context

import psutil
from sklearn.preprocessing import scale

from benchmarks.problems import noisy
from benchmarks.report import Row, timed
from svmlib import SVM, grid_search
from svmlib.validation import MAX_KERNEL_ROWS

LIMIT_MB = 2000


def rows() -> Iterator[Row]:
    for size in (1000, 10_000, MAX_KERNEL_ROWS):
        for job in ("fit", "search"):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                worker = psutil.Process(pool.submit(_warm_up).result())
                work, peak = pool.submit(_run, job, size), 0
                while not wait([work], timeout=0.005).done:
                    peak = max(peak, worker.memory_info().rss)
            seconds, converged = work.result()
            note = f"{seconds:.2f} s" + ("" if converged else ", NOT CONVERGED")
            what = f"Peak memory of the process, RBF {job}, {size:,} x 20"
            yield Row(what, peak / 1e6, limit=LIMIT_MB, unit="MB", note=note)


def _warm_up() -> int:
    grid_search(*noisy(700), {"C": [1, 1e4]}, progress=False)
    return psutil.Process().pid


def _run(job: str, size: int) -> tuple[float, bool]:
    """At C = 100 about a third of these rows end up free, which fills the solver's memory."""
    X, y = noisy(size)
    if job == "fit":
        seconds, model = timed(partial(SVM(C=100).fit, scale(X), y))
        return seconds, model.converged_
    grid = {"C": [0.1, 1, 10], "gamma": [0.01, 0.05]}
    seconds, result = timed(partial(grid_search, X, y, grid, cv=3, progress=False))
    return seconds, bool(result.table["converged"].all())
