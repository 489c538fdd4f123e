"""The label's column: numbers if every cell is one, otherwise text."""

import numpy as np
import pandas as pd

from svmlib.language import t
from svmlib.tables import cells
from svmlib.tables.convert import Converter
from svmlib.tables.problems import TableError, quoted


def read_label(column: pd.Series, converter: Converter, as_text: bool) -> pd.Series:
    if column.dtype != float or as_text:
        column = pd.Series(converter.categories(column), column.index, name=column.name).dropna()
        texts = [cells.fold(text) for text in column.cat.categories]
        as_text |= not all(cells.is_number(text) and not cells.is_code(text) for text in texts)
    if as_text:
        column = column.astype(str)
    else:
        values = pd.Series(converter.numbers(column), column.index, name=column.name).dropna()
        if (np.floor(values) == values).all() and not (values.abs() > 2**53).any():
            values = values.astype("int64")
        elif column.dtype != float and values.nunique() <= np.clip(len(values) / 5, 10, 100):
            _check_spellings(column, values)
        column = values
    if column.empty:
        raise TableError(
            t("The label {name} is missing in every row (target=).", name=quoted(column.name))
        )
    return column


def _check_spellings(texts: pd.Series, values: pd.Series) -> None:
    """1.1 and 1.10 are one number, but they may be the first and the tenth class of a group."""
    firsts = texts.loc[values.index].drop_duplicates()
    for value, same in firsts.groupby(values.loc[firsts.index]):
        if value % 1 and len({cells.fold(text).endswith("0") for text in same}) > 1:
            raise TableError(
                t(
                    "Row {row}, column {name}: {cell} is the same number as {other} in row "
                    "{other_row}. If they are one class, write them alike. If they are two, name "
                    "the column in categories=.",
                    row=same.index[1],
                    name=quoted(texts.name),
                    cell=quoted(same.iloc[1]),
                    other=quoted(same.iloc[0]),
                    other_row=same.index[0],
                )
            )
