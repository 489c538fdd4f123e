"""Parsing the rows of a text file: quickly, by pandas, and never with cells out of place."""

import csv
import io
import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
import pandas as pd
from joblib import cpu_count
from pandas.api.types import union_categoricals

from svmlib.language import t
from svmlib.tables.cells import fold, is_number
from svmlib.tables.layout import Layout
from svmlib.tables.problems import TableError, check_shape, listed, quoted
from svmlib.tables.raw_text import RawText

PIECE_BYTES = 4_000_000
# Any other marker is found too, by the slower route for columns of text.
_COMMON_MISSING = ["", "?", "-", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]


def records(stream: io.BytesIO, separator: str) -> Iterator[list[str]]:
    lines = (line.decode() for line in stream)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise open_quote(reader.line_num) from None


def open_quote(row: int) -> TableError:
    return TableError(
        t(
            "A cell in or above row {row} never ends. Look for a quotation mark without its "
            "partner.",
            row=row,
        )
    )


def _fits(dtype: str, values: Any) -> bool:
    if dtype.startswith("S"):  # pandas cuts a longer cell short in silence
        cells = np.asarray(values, dtype)
        return not cells.view(np.uint8)[cells.itemsize - 1 :: cells.itemsize].any()
    return dtype != "float" or values.dtype.kind in "iuf"


def _join(dtypes: list[str], columns: list[tuple[Any, ...]]) -> pd.DataFrame:
    # One allocation for all the numbers is several times quicker than one for each column.
    numbers = iter(np.empty((dtypes.count("float"), sum(map(len, columns[0])))))
    joined: list[Any] = []
    for dtype, parts in zip(dtypes, columns, strict=True):
        if dtype == "float":
            joined.append(np.concatenate(parts, out=next(numbers)))
        elif dtype == "category":
            joined.append(union_categoricals(parts))
        elif dtype.startswith("S"):
            joined.append(RawText(np.asarray(np.concatenate(parts), dtype)))
        else:
            joined.append(pd.Series(np.concatenate(parts), dtype=object, copy=False))
    return pd.DataFrame(dict(enumerate(joined)), copy=False)


class Body:
    """The rows below the header. They are not copied out of `data`, which can be large."""

    def __init__(self, data: bytes, separator: str, layout: Layout, last_row: int | None) -> None:
        self.data, self.separator, self.layout = data, separator, layout
        self.start = self._end_of_row(layout.start)
        self.end = len(data) if last_row is None else self._end_of_row(last_row)
        seen = {"", *chain(*layout.columns)}
        self.markers = [marker for marker in _COMMON_MISSING if fold(marker) in seen]

    def read(self, dtypes: list[str], notes: list[str]) -> pd.DataFrame:
        """A column with a cell that does not fit its dtype comes as text, in dtype "object"."""
        cells = self._read(dtypes, notes)
        if b'"' in self.data and self._count("\n") > len(cells) - (self.data[-1:] != b"\n"):
            self._check_quotes(cells)
        return cells

    def _read(self, dtypes: list[str], notes: list[str]) -> pd.DataFrame:
        width = len(dtypes)
        if self.start >= self.end:
            return pd.DataFrame(columns=range(width))
        with suppress(pd.errors.ParserError):
            cells = self._parse(dtypes, PIECE_BYTES)
            # pandas pads short rows in silence, and those leave the last column with gaps.
            if cells[width - 1].hasnans and (
                self.separator == " " or self._count(self.separator) != len(cells) * (width - 1)
            ):
                self._check_lengths(width, notes)
            return cells
        # Either a row is too long, or a piece ended inside a quoted cell.
        spare = self._check_lengths(width, notes) - width
        try:
            return self._parse(dtypes + ["object"] * spare, len(self.data)).iloc[:, :width]
        except pd.errors.ParserError:
            raise open_quote(self.layout.start + sum(1 for _ in self._records())) from None

    def _end_of_row(self, number: int) -> int:
        stream = io.BytesIO(self.data)
        deque(islice(records(stream, self.separator), number), maxlen=0)
        return stream.tell()

    def _records(self) -> Iterator[list[str]]:
        return records(io.BytesIO(self.data[self.start : self.end]), self.separator)

    def _count(self, character: str) -> int:
        codes = np.frombuffer(self.data, np.uint8)[self.start : self.end]
        # In blocks, since finding memory for one comparison of the whole file takes far longer.
        blocks = np.array_split(codes, len(codes) // 250_000 + 1)
        return sum(int(np.count_nonzero(block == ord(character))) for block in blocks)

    def _parse(self, dtypes: list[str], piece_bytes: int) -> pd.DataFrame:
        """Parse whole lines in pieces, side by side: pandas lets go of Python's lock."""
        check_shape(self._count("\n"), len(dtypes))
        workers, size = min(cpu_count(), 4), self.end - self.start
        # Equal pieces, as many for each thread, so that none waits for another's last one.
        count = workers * math.ceil(size / piece_bytes / workers) if size > piece_bytes else 1
        marks = [self.start + size * place // count for place in range(1, count)]
        cuts = {self.data.find(b"\n", mark, self.end) + 1 or self.end for mark in marks}
        spans = pairwise(sorted({self.start, *cuts, self.end}))
        with ThreadPoolExecutor(workers) as pool:
            columns = list(zip(*pool.map(partial(self._parse_piece, dtypes), spans), strict=True))
        found = [
            own if all(_fits(own, part) for part in parts) else "object"
            for own, parts in zip(dtypes, columns, strict=True)
        ]
        if found != dtypes:
            return self._parse(found, piece_bytes)
        return _join(dtypes, columns)

    def _parse_piece(self, dtypes: list[str], span: tuple[int, int]) -> list[Any]:
        """An array for each column."""
        # A made-up first row fixes the width, or pandas would take a long row's spare cells for an
        # index. Its letters stop pandas from turning the categories 01 and 02 into numbers.
        lead = self.separator.join("0" if own == "float" else "x" for own in dtypes)
        piece = f"{lead}\n".encode() + memoryview(self.data)[slice(*span)]
        texts = {j: own for j, own in enumerate(dtypes) if own != "float"}
        # Each marker slows the parser, so begin with those that the first rows use.
        for markers in (self.markers, _COMMON_MISSING):
            frame = pd.read_csv(
                io.BytesIO(piece),
                sep=r"\s+" if self.separator == " " else self.separator,
                header=None,
                dtype=texts,
                na_values={j: [""] if j in texts else markers for j in range(len(dtypes))},
                keep_default_na=False,
                decimal=(self.layout.decimal or ".") if "float" in dtypes else ".",
                skipinitialspace=b" " in piece,
                skip_blank_lines=False,
                low_memory=False,
            )
            columns = [column.values[1:] for _, column in frame.items()]
            if all(map(_fits, dtypes, columns)):
                break
        return columns

    def _check_quotes(self, cells: pd.DataFrame) -> None:
        """Two stray quotation marks in a column make one valid cell of all the rows between."""
        width = cells.shape[1]
        for j, column in cells.select_dtypes(exclude=float).items():
            seen = self.start
            for place, cell in enumerate(column):
                if not isinstance(cell, str) or "\n" not in cell:
                    continue
                lines = [line.split(self.separator) for line in cell.split("\n")]
                lengths = [width - j, *[width] * (len(lines) - 2), j + 1]
                if list(map(len, lines)) != lengths or not any(map(is_number, chain(*lines))):
                    continue
                # Two lines of real text can look like rows, but then the marks enclose them neatly.
                seen = self.data.find(b'"%s"' % cell.replace('"', '""').encode(), seen)
                if len(lines) > 2 or not lines[0][0] or seen < 0:
                    raise open_quote(self.layout.start + 1 + place)

    def _check_lengths(self, width: int, notes: list[str]) -> int:
        """Refuse rows whose cells may be in the wrong columns. Return the greatest length."""
        longest, short = width, []
        for number, row in enumerate(self._records(), self.layout.start + 1):
            longest = max(longest, len(row))
            is_short = len(row) < width and any(row)
            if any(cell.strip() for cell in row[width:]) or (is_short and self.separator == " "):
                raise TableError(
                    t(
                        "Row {row} has {count} cells, but the table has {width} columns: {text}. "
                        "Put quotation marks around a cell that holds the separator, write NA for "
                        "a missing value, or say where the table is (header=, last_row=).",
                        row=number,
                        count=len(row),
                        width=width,
                        text=quoted(self.separator.join(row), 100),
                    )
                )
            if is_short:
                short.append(number)
        if short:
            notes.append(
                t(
                    "Rows that end early, whose last cells count as missing: {rows}.",
                    rows=listed(short),
                )
            )
        return longest
