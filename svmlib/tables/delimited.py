"""CSV, TSV and whitespace-separated text."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from svmlib.language import t
from svmlib.tables.body import Body, records
from svmlib.tables.cells import NO_NUMBER, fold, is_code, is_number, shown_decimal
from svmlib.tables.grid import Grid, frame_cells
from svmlib.tables.layout import HEAD_ROWS, Layout, find_layout, name_columns
from svmlib.tables.options import Options
from svmlib.tables.problems import TableError

_SEPARATORS = "\t;|, "


def read_delimited(
    data: bytes, target: str | None, options: Options, notes: list[str], as_text: bool
) -> Grid:
    """Read UTF-8 text whose lines end in a line feed."""
    separator = options.separator or max(_SEPARATORS, key=lambda mark: _fitness(data, mark))
    if not options.separator and separator != ",":
        notes.append(t("Columns are separated by {mark!r} (separator=).", mark=separator))
    head = list(islice(records(io.BytesIO(data), separator), HEAD_ROWS))
    layout = find_layout(head, target, options, notes)
    widths = Counter(len(row) for row in head[layout.start :] if any(row))
    width = max(widths, key=widths.__getitem__, default=0)
    if layout.header and width == len(layout.header) + 1 and _has_row_names(layout):
        layout = replace(layout, header=["", *layout.header])
    width = len(layout.header) or width
    if layout.decimal is None and separator != "," and _has_decimal_commas(data, separator):
        layout = replace(layout, decimal=",")
    dtypes = ["object"] * width if as_text else _dtypes(layout, separator, width, target, options)
    cells = Body(data, separator, layout, options.last_row).read(dtypes, notes)
    return Grid(frame_cells(cells, layout, options, notes), notes, layout.decimal, separator)


def _has_decimal_commas(data: bytes, separator: str) -> bool:
    """The first 1,5 may come far down the file, and it settles what 1.200 means in every column."""
    if not re.search(rb",\d", data):
        return False
    inside = b"[^" + re.escape(separator.encode()) + b"\n]"
    found = re.finditer(rb"(?<!%s)-?[\d.]+,\d+(?!%s)" % (inside, inside), data)
    return shown_decimal([match[0].decode() for match in islice(found, 500)]) == ","


def _has_row_names(layout: Layout) -> bool:
    """R writes a name at the start of each row, and no header above those names."""
    names = [cell for cell in layout.columns[0] if cell]
    return len(set(names)) == len(names) and any(layout.columns[len(layout.header)])


def _fitness(data: bytes, separator: str) -> float:
    """The right separator gives rows of one length, and leaves no other separator in the cells."""
    try:
        rows = [row for row in islice(records(io.BytesIO(data), separator), 50) if any(row)]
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


def _dtypes(
    layout: Layout, separator: str, width: int, target: str | None, options: Options
) -> list[str]:
    columns = list(zip_longest(layout.header, layout.columns, fillvalue=""))[:width]
    filled = {j: name for j, (name, column) in enumerate(columns) if name or any(column)}
    names = dict(zip(filled, name_columns(list(filled.values()), len(filled), []), strict=True))
    label = list(names.values())[-1:] if target is None else [target]
    stated, labels = set(map(fold, options.categories)), set(map(fold, label))
    # As floats, the classes 1.1 and 1.10 would be one. A label with many values is no class.
    plain = _plain_numbers(layout, separator) - {
        j
        for j, name in names.items()
        if fold(name) in stated or (fold(name) in labels and len(set(columns[j][1])) <= 50)
    }
    return ["float" if j in plain else _text_dtype(cells) for j, (_, cells) in enumerate(columns)]


def _text_dtype(first_cells: Sequence[str]) -> str:
    """Text that repeats is stored once. Other short text stays as bytes, with room to spare."""
    if 2 * len(set(first_cells)) < len(first_cells):
        return "category"
    longest = max((len(cell.encode()) for cell in first_cells), default=0)
    return f"S{2 * longest + 16}" if longest < 32 else "object"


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
