"""Each lesson from top to bottom in a fresh kernel: with no compiled code, then with it cached."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.report import Row
from tools.lessons import lessons, read
from tools.notebooks import execute


def _seconds(lesson: Path) -> float:
    notebook, start = read(lesson), time.perf_counter()
    execute(notebook, lesson.parent)
    return time.perf_counter() - start


def rows() -> Iterator[Row]:
    for lesson in lessons():
        with TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
            cold, warm = _seconds(lesson), _seconds(lesson)
        limit = 10 if lesson.name < "10" else 60
        yield Row(f"run {lesson.stem}", warm, limit=limit, note=f"cold {cold:.1f} s")
