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

import numpy as np
import pandas as pd
from joblib import cpu_count

from svmlib.language import t
from svmlib.tables.cells import is_number
from svmlib.tables.layout import Layout
from svmlib.tables.problems import TableError, check_shape, listed, quoted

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


class Body:
    """The rows below the header. They are not copied out of `data`, which can be large."""

    def __init__(self, data: bytes, separator: str, layout: Layout, last_row: int | None) -> None:
        self.data, self.separator, self.layout = data, separator, layout
        self.start = self._end_of_row(layout.start)
        self.end = len(data) if last_row is None else self._end_of_row(last_row)

    def read(self, width: int, plain: set[int], notes: list[str]) -> pd.DataFrame:
        """The columns in `plain` come as floats if all their cells allow it, the rest as text."""
        cells = self._read(width, plain, notes)
        if b'"' in self.data and self._count("\n") > len(cells) - (self.data[-1:] != b"\n"):
            self._check_quotes(cells)
        return cells

    def _read(self, width: int, plain: set[int], notes: list[str]) -> pd.DataFrame:
        if self.start >= self.end:
            return pd.DataFrame(columns=range(width))
        with suppress(pd.errors.ParserError):
            cells = self._parse(width, plain, PIECE_BYTES)
            # pandas pads short rows in silence, and those leave the last column with gaps.
            if cells[width - 1].hasnans and (
                self.separator == " " or self._count(self.separator) != len(cells) * (width - 1)
            ):
                self._check_lengths(width, notes)
            return cells
        # Either a row is too long, or a piece ended inside a quoted cell.
        longest = self._check_lengths(width, notes)
        try:
            return self._parse(longest, plain, len(self.data)).iloc[:, :width]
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

    def _parse(self, width: int, plain: set[int], piece_bytes: int) -> pd.DataFrame:
        """Parse whole lines in pieces, side by side: pandas lets go of Python's lock."""
        check_shape(self._count("\n"), width)
        workers, size = min(cpu_count(), 4), self.end - self.start
        # Equal pieces, as many for each thread, so that none waits for another's last one.
        count = workers * math.ceil(size / piece_bytes / workers) if size > piece_bytes else 1
        marks = [self.start + size * place // count for place in range(1, count)]
        cuts = {self.data.find(b"\n", mark, self.end) + 1 or self.end for mark in marks}
        spans = pairwise(sorted({self.start, *cuts, self.end}))
        with ThreadPoolExecutor(workers) as pool:
            pieces = list(pool.map(partial(self._parse_piece, width, plain), spans))
        kinds = [[kind.kind for kind in piece.dtypes] for piece in pieces]
        if mixed := {j for j in plain if any(own[j] not in "iuf" for own in kinds)}:
            return self._parse(width, plain - mixed, piece_bytes)
        cells = pd.concat(pieces, ignore_index=True)
        return cells.astype({j: float for j in plain if cells[j].dtype != float})

    def _parse_piece(self, width: int, plain: set[int], span: tuple[int, int]) -> pd.DataFrame:
        # pandas would take the spare cells of a long first row for an index, so a row of 0s leads.
        lead = self.separator.join("0" * width).encode() + b"\n"
        piece = lead + memoryview(self.data)[slice(*span)]
        texts = {j: object for j in range(width) if j not in plain}
        parse = partial(
            pd.read_csv,
            sep=r"\s+" if self.separator == " " else self.separator,
            header=None,
            names=range(width),
            na_values={j: _COMMON_MISSING if j in plain else [""] for j in range(width)},
            keep_default_na=False,
            decimal=(self.layout.decimal or ".") if plain else ".",
            skipinitialspace=b" " in piece,
            skip_blank_lines=False,
            low_memory=False,
        )
        try:
            return parse(io.BytesIO(piece), dtype=texts | dict.fromkeys(plain, float)).iloc[1:]
        except ValueError:  # Left to choose, pandas shows which columns hold something else.
            return parse(io.BytesIO(piece), dtype=texts).iloc[1:]

    def _check_quotes(self, cells: pd.DataFrame) -> None:
        """Two stray quotation marks in a column make one valid cell of all the rows between."""
        width = cells.shape[1]
        for j, column in cells.select_dtypes(object).items():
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
