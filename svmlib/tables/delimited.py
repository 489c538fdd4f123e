"""CSV, TSV and whitespace-separated text."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd

from svmlib.language import t
from svmlib.tables.cells import NO_NUMBER, fold, is_code, is_number
from svmlib.tables.grid import Grid, frame_cells
from svmlib.tables.layout import HEAD_ROWS, Layout, find_layout
from svmlib.tables.options import Options
from svmlib.tables.problems import MAX_CELLS, TableError, check_shape, listed, quoted

_SEPARATORS = "\t;|, "
# Any other marker is found too, by the slower route for columns of text.
_COMMON_MISSING = ["", "?", "-", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]


def read_delimited(
    data: bytes, target: str | None, options: Options, notes: list[str], as_text: bool
) -> Grid:
    """Read UTF-8 text whose lines end in a line feed."""
    separator = options.separator or max(_SEPARATORS, key=lambda mark: _fitness(data, mark))
    if not options.separator and separator != ",":
        notes.append(t("Columns are separated by {mark!r} (separator=).", mark=separator))
    head = list(islice(_records(io.BytesIO(data), separator), HEAD_ROWS))
    layout = find_layout(head, target, options, notes)
    widths = Counter(len(row) for row in head[layout.start :] if any(row))
    width = max(widths, key=widths.__getitem__, default=0)
    if layout.header and width == len(layout.header) + 1 and _has_row_names(layout):
        layout = replace(layout, header=["", *layout.header])
    width = len(layout.header) or width
    limit = None if options.last_row is None else max(options.last_row - layout.start, 0)
    plain = set() if as_text else _plain_numbers(layout, separator)
    cells = _read_cells(_Body(data, separator, layout, limit, plain), width, notes)
    return Grid(frame_cells(cells, layout, options, notes), notes, layout.decimal, separator)


def _has_row_names(layout: Layout) -> bool:
    """R writes a name at the start of each row, and no header above those names."""
    names = [cell for cell in layout.columns[0] if cell]
    return len(set(names)) == len(names) and any(layout.columns[len(layout.header)])


def _records(stream: io.BytesIO, separator: str) -> Iterator[list[str]]:
    lines = (line.decode() for line in stream)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise _open_quote(reader.line_num) from None


def _open_quote(row: int) -> TableError:
    return TableError(
        t(
            "A cell in or above row {row} never ends. Look for a quotation mark without its "
            "partner.",
            row=row,
        )
    )


def _fitness(data: bytes, separator: str) -> float:
    """The right separator gives rows of one length, and leaves no other separator in the cells."""
    try:
        rows = [row for row in islice(_records(io.BytesIO(data), separator), 50) if any(row)]
    except TableError:
        return 0.0
    if separator == " " and _is_tabbed(data):
        return 0.0
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0.1 if separator == "," else 0.0
    others = re.compile("[" + _SEPARATORS.strip(" ").replace(separator, "") + "]")
    cells = [cell for row in split for cell in row[:50]]
    clean = sum(not others.search(cell) or is_number(fold(cell)) for cell in cells) / len(cells)
    regular = max(Counter(map(len, split)).values()) / len(rows)
    return regular + clean * len(split) / len(rows)


def _is_tabbed(data: bytes) -> bool:
    """Tabs are whitespace too, but in a TSV file two in a row enclose an empty cell."""
    tabs = [line.count(b"\t") for line in islice(io.BytesIO(data), 50) if line.strip()]
    return 2 * max(Counter(filter(None, tabs)).values(), default=0) >= len(tabs)


def _plain_numbers(layout: Layout, separator: str) -> set[int]:
    """The columns that pandas can convert itself, many times faster than we can."""
    if layout.decimal is None and separator == ";":
        return set()  # 1.234 may be a thousand or so
    if layout.decimal == separator:
        return set()
    plain = re.compile(rf"[+-]?(?=.?\d)\d*[{layout.decimal or '.'}]?\d*(e[+-]?\d+)?", re.ASCII)
    return {
        j
        for j, column in enumerate(layout.columns)
        if (cells := set(column) - NO_NUMBER)
        and all(plain.fullmatch(cell) and not is_code(cell) for cell in cells)
    }


@dataclass(frozen=True)
class _Body:
    """The rows below the header. They are never copied out of `data`, which can be large."""

    data: bytes
    separator: str
    layout: Layout
    limit: int | None
    plain: set[int]

    def stream(self) -> io.BytesIO:
        stream = io.BytesIO(self.data)
        deque(islice(_records(stream, self.separator), self.layout.start), maxlen=0)
        return stream

    def records(self) -> Iterator[list[str]]:
        return islice(_records(self.stream(), self.separator), self.limit)

    def count(self, character: str) -> int:
        codes = np.frombuffer(self.data, np.uint8, offset=self.stream().tell())
        return int(np.count_nonzero(codes == ord(character)))

    def parse(self, width: int) -> pd.DataFrame:
        check_shape(min(self.count("\n"), self.limit or MAX_CELLS), width)
        columns = range(width)
        read = partial(
            pd.read_csv,
            sep=r"\s+" if self.separator == " " else self.separator,
            header=None,
            names=columns,
            nrows=self.limit,
            na_values={j: _COMMON_MISSING if j in self.plain else [""] for j in columns},
            keep_default_na=False,
            decimal=(self.layout.decimal or ".") if self.plain else ".",
            skipinitialspace=True,
            skip_blank_lines=False,
        )
        text = {j: object for j in columns if j not in self.plain}
        try:
            return read(self.stream(), dtype=dict.fromkeys(self.plain, float) | text)
        except pd.errors.ParserError:
            raise
        except ValueError:  # a column that began with plain numbers holds something else too
            cells = read(self.stream(), dtype=text, low_memory=False)
            kinds = cells.dtypes.items()
            return cells.astype({j: float if kind.kind in "iuf" else object for j, kind in kinds})


def _read_cells(body: _Body, width: int, notes: list[str]) -> pd.DataFrame:
    first = next(body.records(), None)
    if first is None:
        return pd.DataFrame(columns=range(width))
    # pandas would take the spare cells of a long first row for an index.
    if len(first) <= width:
        with suppress(pd.errors.ParserError):
            cells = body.parse(width)
            # It also pads short rows in silence, and those leave the last column with gaps.
            if cells[width - 1].hasnans and (
                body.separator == " " or body.count(body.separator) != len(cells) * (width - 1)
            ):
                _check_lengths(body, width, notes)
            return cells
    try:
        return body.parse(_check_lengths(body, width, notes)).iloc[:, :width]
    except pd.errors.ParserError:
        raise _open_quote(body.layout.start + sum(1 for _ in body.records())) from None


def _check_lengths(body: _Body, width: int, notes: list[str]) -> int:
    """Refuse rows whose cells may have slipped into other columns. Return the greatest length."""
    longest, short = width, []
    for number, row in enumerate(body.records(), body.layout.start + 1):
        longest = max(longest, len(row))
        is_short = len(row) < width and any(row)
        if any(cell.strip() for cell in row[width:]) or (is_short and body.separator == " "):
            raise TableError(
                t(
                    "Row {row} has {count} cells, but the table has {width} columns: {text}. Put "
                    "quotation marks around a cell that holds the separator, write NA for a "
                    "missing value, or say where the table is (header=, last_row=).",
                    row=number,
                    count=len(row),
                    width=width,
                    text=quoted(body.separator.join(row), 100),
                )
            )
        if is_short:
            short.append(number)
    if short:
        notes.append(
            t("Rows that end early, whose last cells count as missing: {rows}.", rows=listed(short))
        )
    return longest
