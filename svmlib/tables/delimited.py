"""CSV, TSV and whitespace-separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import pandas as pd

from svmlib.language import t
from svmlib.tables.cells import NO_NUMBER, fold, is_code, is_number
from svmlib.tables.grid import Grid, frame_cells
from svmlib.tables.layout import HEAD_ROWS, Layout, find_layout
from svmlib.tables.options import Options
from svmlib.tables.problems import TableError, check_shape, listed, quoted

_SEPARATORS = "\t;|, "
_COMMON_MISSING = sorted(NO_NUMBER | {word.upper() for word in NO_NUMBER} | {"NaN", "None"})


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
    check_shape(data.count(b"\n"), width)

    stream = io.BytesIO(data)
    for _ in islice(_records(stream, separator), layout.start):
        pass
    body = stream.read()
    cells = _parse(body, separator, width, layout, options, notes, as_text)
    return Grid(frame_cells(cells, layout, options, notes), notes, layout.decimal, separator)


def _has_row_names(layout: Layout) -> bool:
    """R writes a name at the start of each row, and no header above those names."""
    names = [cell for cell in layout.columns[0] if cell]
    return len(set(names)) == len(names) and any(layout.columns[len(layout.header)])


def _records(stream: io.BytesIO, separator: str) -> Iterator[list[str]]:
    lines = (line.decode() for line in stream)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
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
        if (cells := [cell for cell in column if cell not in NO_NUMBER])
        and all(plain.fullmatch(cell) and not is_code(cell) for cell in cells)
    }


def _parse(
    body: bytes,
    separator: str,
    width: int,
    layout: Layout,
    options: Options,
    notes: list[str],
    as_text: bool,
) -> pd.DataFrame:
    plain = set() if as_text else _plain_numbers(layout, separator)
    limit = None if options.last_row is None else max(options.last_row - layout.start, 0)

    def parse(columns: int) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(body),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            names=range(columns),
            nrows=limit,
            dtype={j: object for j in range(columns) if j not in plain},
            na_values={j: _COMMON_MISSING if j in plain else [""] for j in range(columns)},
            keep_default_na=False,
            decimal=(layout.decimal or ".") if plain else ".",
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )

    def longest_row() -> int:
        records = islice(_records(io.BytesIO(body), separator), limit)
        return _check_lengths(records, separator, width, layout.start, notes)

    if not body.strip():
        return pd.DataFrame(columns=range(width))
    try:
        cells = parse(width)
    except pd.errors.ParserError:
        cells = None
    # pandas takes the spare cells of a long first row for an index, and pads short rows.
    if cells is None or len(next(_records(io.BytesIO(body), separator))) > width:
        longest = longest_row()
        check_shape(body.count(b"\n"), longest)
        try:
            cells = parse(longest).iloc[:, :width]
        except pd.errors.ParserError:
            rows = sum(1 for _ in _records(io.BytesIO(body), separator))
            raise _open_quote(layout.start + rows) from None
    elif cells[width - 1].hasnans and (
        separator == " " or body.count(separator.encode()) != len(cells) * (width - 1)
    ):
        longest_row()
    types = {j: float if kind.kind in "iuf" else object for j, kind in cells.dtypes.items()}
    return cells.astype({j: kind for j, kind in types.items() if cells.dtypes[j] != kind})


def _check_lengths(
    records: Iterator[list[str]], separator: str, width: int, start: int, notes: list[str]
) -> int:
    """Refuse rows whose cells may have slipped into other columns. Return the greatest length."""
    longest, short = width, []
    for number, row in enumerate(records, start + 1):
        longest = max(longest, len(row))
        is_short = len(row) < width and any(row)
        if any(cell.strip() for cell in row[width:]) or (is_short and separator == " "):
            raise TableError(
                t(
                    "Row {row} has {count} cells, but the table has {width} columns: {text}. Put "
                    "quotation marks around a cell that holds the separator, write NA for a "
                    "missing value, or say where the table is (header=, last_row=).",
                    row=number,
                    count=len(row),
                    width=width,
                    text=quoted(separator.join(row), 100),
                )
            )
        if is_short:
            short.append(number)
    if short:
        notes.append(
            t("Rows that end early, whose last cells count as missing: {rows}.", rows=listed(short))
        )
    return longest
