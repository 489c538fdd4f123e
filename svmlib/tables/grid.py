"""A file's cells under their column names, before any column is interpreted."""

from dataclasses import dataclass, field
from difflib import get_close_matches

import pandas as pd

from svmlib.language import t
from svmlib.tables.cells import fold, is_total, is_word, tidy
from svmlib.tables.layout import Layout, name_columns
from svmlib.tables.options import Options
from svmlib.tables.problems import TableError, listed, named, quoted


@dataclass
class Grid:
    cells: pd.DataFrame
    """Indexed by the row's number in the file. A column holds floats, or text and NaN."""
    notes: list[str]
    decimal: str | None = None
    separator: str | None = None
    sheets: list[str] = field(default_factory=list)
    is_libsvm: bool = False

    def __post_init__(self) -> None:
        self._folded: dict[str, list[str]] = {}
        for name in self.cells:
            self._folded.setdefault(fold(name), []).append(name)

    def lookup(self, name: str) -> str | None:
        """The column of this name, forgiving spaces and letter case where that leaves just one."""
        matches = self._folded.get(fold(name), [])
        if tidy(name) in matches:
            return tidy(name)
        return matches[0] if len(matches) == 1 else None

    def find(self, name: str) -> str:
        if (found := self.lookup(name)) is not None:
            return found
        columns = named(self.cells)
        if near := get_close_matches(fold(name), self._folded, n=1, cutoff=0.5):
            raise TableError(
                t(
                    "There is no column {name}. Did you mean {near}? The columns are {columns}.",
                    name=quoted(name),
                    near=quoted(self._folded[near[0]][0]),
                    columns=columns,
                )
            )
        raise TableError(
            t(
                "There is no column {name}. The columns are {columns}.",
                name=quoted(name),
                columns=columns,
            )
        )


def frame_cells(
    body: pd.DataFrame, layout: Layout, options: Options, notes: list[str]
) -> pd.DataFrame:
    """Name the rows and columns below the header, and drop those that hold no data."""
    body.index = pd.RangeIndex(layout.start + 1, layout.start + 1 + len(body))
    body = body.loc[: options.last_row]
    header = layout.header + [""] * (body.shape[1] - len(layout.header))
    keep = [j for j, name in enumerate(header) if name or body[j].notna().any()]
    if len(keep) < body.shape[1]:
        body = body.iloc[:, keep]
    header = [header[j] for j in keep]
    body.columns = pd.Index(name_columns(header, len(keep), notes))
    if keep and body.iloc[:, -1].hasnans:
        body = body.dropna(how="all")
    if body.empty:
        raise TableError(t("The file has no rows of data. Save the table again, with its rows."))
    if repeats := _repeated_headers(body, header):
        notes.append(t("Rows left out as repeats of the header: {rows}.", rows=listed(repeats)))
        body = body.drop(index=repeats)
    if options.last_row is None and (footer := _footer(body)):
        notes.append(
            t("Rows left out as totals or footnotes: {rows} (last_row=).", rows=listed(footer))
        )
        body = body.drop(index=footer)
    return body


def _repeated_headers(body: pd.DataFrame, header: list[str]) -> list[int]:
    """Joining files end to end leaves their headers among the rows."""
    if not any(header) or any(body.dtypes[list(map(bool, header))] == "float64"):
        return []
    for j, name in enumerate(header):
        if name:
            body = body[body.iloc[:, j].map(tidy, na_action="ignore") == name]
    return list(body.index)


def _footer(body: pd.DataFrame) -> list[int]:
    rows: list[int] = []
    for number, row in body.iloc[:0:-1].head(20).iterrows():
        cells = row.dropna()
        first = cells.iloc[0]
        if not isinstance(first, str) or not is_word(fold(first)):
            break
        is_footnote = len(cells) == 1 and len(row) > 2 and cells.index[0] == row.index[0]
        if not is_footnote and not is_total(fold(first)):
            break
        if (body[cells.index[0]] == first).sum() > 1:
            break
        rows.insert(0, number)
    return rows
