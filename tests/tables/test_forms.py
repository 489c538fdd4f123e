"""A table reads the same however it was saved."""

import csv
import io
from dataclasses import dataclass

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmlib import read_table
from svmlib.paths import PENGUINS

FULL_WIDTH = str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")


@dataclass
class Form:
    encoding: str = "utf-8"
    separator: str = ","
    newline: str = "\n"
    decimal_comma: bool = False
    thousands: bool = False
    full_width: bool = False
    titles: int = 0
    empty_rows: bool = False
    empty_columns: bool = False
    untidy: bool = False
    missing: str = ""
    quote_all: bool = False
    workbook: bool = False

    def cell(self, value, row):
        if pd.isna(value):
            return self.missing
        if isinstance(value, str):
            return f" {value.upper()}  " if self.untidy and row % 7 == 6 else value
        if self.workbook and not (self.full_width or self.thousands or self.decimal_comma):
            return value
        text = (f"{value:,}" if self.thousands else f"{value}").removesuffix(".0")
        if self.decimal_comma:
            text = text.translate(str.maketrans(".,", ",."))
        return text.translate(FULL_WIDTH) if self.full_width else text

    def write(self, frame):
        rows = [[f" {name} " if self.untidy else name for name in frame]]
        for i, row in enumerate(frame.itertuples(index=False)):
            rows.append([self.cell(value, i) for value in row])
        if self.empty_columns:
            rows = [["", row[0], "", *row[1:], ""] for row in rows]
        if self.empty_rows:
            rows = [*rows[:1], [], *rows[1:4], [""] * len(rows[0]), *rows[4:], [], []]
        rows = [["Survey of the year, final"], ["Exported 2024-05-01"], []][: self.titles] + rows
        if self.workbook:
            book, file = openpyxl.Workbook(), io.BytesIO()
            for row in rows:
                book.active.append(row)
            book.save(file)
            return io.BytesIO(file.getvalue())
        text = io.StringIO()
        quoting = csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL
        csv.writer(
            text, delimiter=self.separator, lineterminator=self.newline, quoting=quoting
        ).writerows(rows)
        return io.BytesIO(text.getvalue().encode(self.encoding))


def assert_reads_back(frame, label, form):
    table = read_table(form.write(frame), target=f" {label.upper()}" if form.untidy else label)
    expected = frame.drop(columns=label)
    assert table.feature_names == list(expected)
    assert list(table.y) == list(frame[label])
    for name, column in expected.items():
        if column.dtype.kind in "if":
            np.testing.assert_allclose(table.X[name], column, rtol=1e-14)
        else:
            assert table.X[name].dtype == "category"
            assert list(table.X[name].astype(object).fillna("")) == list(column.fillna(""))


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"encoding": "utf-8-sig", "newline": "\r\n"},
        {"encoding": "utf-16", "separator": "\t", "newline": "\r\n"},
        {"newline": "\r"},
        {"separator": "|"},
        {"separator": " ", "missing": "NA"},
        {"separator": " ", "missing": "?", "titles": 3},
        {"separator": ";", "decimal_comma": True},
        {"separator": ";", "decimal_comma": True, "thousands": True},
        {"decimal_comma": True},
        {"thousands": True},
        {"full_width": True, "encoding": "cp932"},
        {"titles": 1},
        {"titles": 3},
        {"empty_rows": True},
        {"empty_columns": True},
        {"untidy": True},
        {"quote_all": True},
        *({"missing": marker} for marker in ["?", "NA", "n/a", "NaN", "NULL", "#N/A", "-", " "]),
        {"workbook": True},
        {"workbook": True, "titles": 3, "empty_rows": True, "empty_columns": True},
        {"workbook": True, "full_width": True, "untidy": True, "missing": "?"},
    ],
    ids=str,
)
def test_penguins_read_the_same(form):
    assert_reads_back(pd.read_csv(PENGUINS), "species", Form(**form))


@pytest.mark.parametrize(
    ("names", "labels", "encoding"),
    [
        (["種類", "長さ", "重さ"], ["良品", "不良品"], "cp932"),
        (["種類", "長さ", "重さ"], ["良品", "不良品"], "utf-16"),
        (["Qualität", "Länge", "Größe"], ["grün", "weiß"], "cp1252"),
        (["kind", "length", "mass"], ["Reë Dîmä-Guçräné", "other"], "utf-8"),
    ],
)
def test_names_survive_their_encoding(names, labels, encoding):
    columns = [labels * 15, np.arange(30) / 4, np.arange(30) % 7 * 1.5]
    frame = pd.DataFrame(dict(zip(names, columns, strict=True)))
    assert_reads_back(frame, names[0], Form(encoding=encoding))


@st.composite
def frames(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    n = draw(st.sampled_from([14, 40, 260]))
    # One column proves the decimal mark. Without it, 1,234 is rightly refused.
    columns = {"width": rng.integers(0, 99, n) + 0.25, "kind": np.resize(["yes", "no"], n)}
    for j, kind in enumerate(draw(st.lists(st.sampled_from("fic"), max_size=4))):
        values = pd.Series(
            {
                "f": rng.normal(0, 10.0 ** rng.integers(0, 7), n).round(rng.integers(1, 5)),
                "i": np.resize(rng.integers(-500, 90_000, n // 2), n).astype(float),
                "c": np.resize(["red", "dark blue", 'a "b", c; d'], n),
            }[kind]
        )
        columns[f"value {j}"] = values.mask(rng.random(n) < 0.1)
    return pd.DataFrame({name: columns[name] for name in draw(st.permutations(list(columns)))})


forms = st.builds(
    Form,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    separator=st.sampled_from(",;\t"),
    newline=st.sampled_from(["\n", "\r\n"]),
    titles=st.integers(0, 3),
    missing=st.sampled_from(["", "?", "NA", "n/a", "null"]),
    workbook=st.sampled_from([False] * 5 + [True]),
    **dict.fromkeys(
        [
            "decimal_comma",
            "thousands",
            "full_width",
            "empty_rows",
            "empty_columns",
            "untidy",
            "quote_all",
        ],
        st.booleans(),
    ),
)


@settings(max_examples=120)
@given(frames(), forms)
def test_random_tables_read_back(frame, form):
    assert_reads_back(frame, "kind", form)
