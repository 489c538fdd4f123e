"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from contextlib import closing
from itertools import islice
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.utils import range_boundaries

from svmlib.language import t
from svmlib.tables.cells import fold, is_number, is_total, write_number
from svmlib.tables.grid import Grid, frame_cells
from svmlib.tables.layout import HEAD_ROWS, Rows, find_layout
from svmlib.tables.options import Options
from svmlib.tables.problems import TableError, check_bytes, check_shape, named, quoted

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(data: bytes, target: str | None, options: Options, notes: list[str]) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings():
            # openpyxl warns of styles and validation rules that it skips. They hold no data.
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                sheets = [sheet.title for sheet in book.worksheets]
                sheet = _choose_sheet(book.worksheets, target, options.sheet)
                rows = _rows(sheet)
                # Only openpyxl's slow mode, which holds every cell's style, lists merged cells.
                with sheet._get_source() as source:
                    merged = list(map(bytes.decode, _MERGED.findall(source.read())))
    except TableError:
        raise
    except Exception as error:  # a damaged archive can fail in any layer of zip, XML and openpyxl
        raise TableError(
            t("This is an archive, but no readable workbook. Save the table as .xlsx or CSV.")
        ) from error
    if len(sheets) > 1 and options.sheet is None:
        notes.append(
            t(
                "Read the sheet {sheet}, out of {sheets} (sheet=).",
                sheet=quoted(sheet.title),
                sheets=named(sheets),
            )
        )
    # Merged names stay as they are, and the layout is best judged once the data has no such gaps.
    start = find_layout(rows[:HEAD_ROWS], target, options, []).start if merged else 0
    if _fill_merged(rows, merged, start):
        notes.append(t("A cell that is merged down a column gives its value to each row."))
    layout = find_layout(rows[:HEAD_ROWS], target, options, notes)
    width = max(map(len, rows))
    body = pd.DataFrame(
        [
            [cell if cell.strip() else None for cell in row] + [None] * (width - len(row))
            for row in rows[layout.start :]
        ],
        columns=range(width),
        dtype=object,
    )
    return Grid(frame_cells(body, layout, options, notes), notes, layout.decimal, sheets=sheets)


def _fill_merged(rows: Rows, merged: list[str], start: int) -> bool:
    """A cell merged down a column is stored in its top row only, but is meant for all of them."""
    shared: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for left, top, _, bottom in map(range_boundaries, merged):
        if start < top <= len(rows) and any(cell := rows[top - 1][left - 1 : left]):
            for i in range(top, min(bottom, len(rows))):
                shared[i][left - 1] = cell[0]
    cases = [i for i in shared if _is_case(list(filter(None, rows[i])), list(shared[i].values()))]
    for i in cases:
        cells = dict(enumerate(rows[i])) | shared[i]
        rows[i] = [cells.get(j, "") for j in range(max(cells) + 1)]
    return bool(cases)


def _is_case(own: list[str], shared: list[str]) -> bool:
    """Not a subtotal, nor the second line of a tall row, which shares most of its numbers."""
    mine, theirs = ((sum(map(is_number, cells)), len(cells)) for cells in (own, shared))
    return mine >= theirs and not any(is_total(fold(cell)) for cell in own)


def _choose_sheet(sheets: list[Any], target: str | None, wanted: str | None) -> Any:
    if wanted is not None:
        for sheet in sheets:
            if fold(sheet.title) == fold(str(wanted)):
                return sheet
        raise TableError(
            t(
                "There is no sheet {name}. The sheets are {sheets}.",
                name=quoted(wanted),
                sheets=named(sheet.title for sheet in sheets),
            )
        )

    def promise(sheet: Any) -> tuple[bool, ...]:
        """A cover page or a list of notes is passed over for the first sheet with a table."""
        rows = [row for row in _rows(sheet, 30) if sum(map(bool, row)) > 1]
        has_target = target is not None and any(fold(target) in map(fold, row) for row in rows)
        # A sheet that explains the columns mentions the target too, but not among its own names.
        names = find_layout(rows, None, Options(), []).header if has_target else []
        return (
            sheet.sheet_state == "visible",
            target is not None and fold(target) in map(fold, names),
            has_target,
            len(rows) > 10,
            2 * sum(any(map(is_number, row)) for row in rows) > len(rows) > 1,
            len(rows) > 1,
        )

    return max(sheets, key=promise)


def _rows(sheet: Any, most: int | None = None) -> Rows:
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    rows: Rows = []
    width = 0
    for values in islice(sheet.iter_rows(values_only=True), most):
        row = [_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        width = max(width, len(row))
        check_shape(len(rows), width if row else 1)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _text(value: object) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    text = write_number(value)
    # A fourth decimal keeps 1.234 from ever being taken for 1234.
    return text + "0" if text[-4:-3] == "." else text
