"""What a column is, judged by its values: numbers, categories, or nothing to learn from."""

import re
from enum import Enum, auto

import numpy as np
import pandas as pd

from svmlib.arrays import Array
from svmlib.language import t
from svmlib.tables import cells

_SAMPLE = 1000
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|no|nr|index|row|key|code|serial)\.?$|^(column \d+|unnamed: \d+|#)$)"
    r"|[a-z](Id|ID)$|(?i:nr\.?|nummer)$|番号$|コード$|ID$"
)
_OWNER_NAME = re.compile(r"(?i:(^|[\W_])id)$|[a-z]Id$|(?<![A-Z])ID$")
_DATE_NAME = re.compile(
    r"(?i:^date($|[\W_])|(?<!to)[\W_]date$|datum$)|[a-z](?<!To)Date$|日付|日時|(?<![/／平休祝毎一1１])日$"
)
# Excel counts days from 1900, and a cell that has lost its format shows the count.
_EXCEL_DAYS = (7_306, 73_051)  # the years 1920 to 2099
_NO_ANSWER = (-9999, -999, -99, -9, 99, 999, 9999, 99999)


class Role(Enum):
    NUMBERS = auto()
    CATEGORIES = auto()
    ROW_NUMBERS = auto()
    IDENTIFIERS = auto()
    FREE_TEXT = auto()
    DATES = auto()
    CONSTANT = auto()
    EMPTY = auto()

    def describe(self) -> str:
        return {
            Role.NUMBERS: t("numbers"),
            Role.CATEGORIES: t("categories"),
            Role.ROW_NUMBERS: t("row numbers"),
            Role.IDENTIFIERS: t("identifiers"),
            Role.FREE_TEXT: t("free text"),
            Role.DATES: t("dates or times"),
            Role.CONSTANT: t("constant"),
            Role.EMPTY: t("empty"),
        }[self]


def sample_cells(column: pd.Series, absent: frozenset[str]) -> list[str]:
    """Folded cells from all over a column of text, without the missing ones."""
    if len(column) > _SAMPLE:
        # A fixed stride would see one value only, in a column that repeats with that period.
        some = column.iloc[np.random.default_rng(0).choice(len(column), _SAMPLE, replace=False)]
        column = some if some.notna().mean() > 0.1 else column
    present = column.dropna().tolist()
    folded = {cell: cells.fold(str(cell)) for cell in set(present)}
    return [folded[cell] for cell in present if folded[cell] not in absent]


def role_of_text(column: pd.Series, no_number: frozenset[str]) -> Role:
    texts = sample_cells(column, no_number)
    if not texts:
        return Role.CATEGORIES
    distinct = set(texts)
    if sum(map(cells.is_date, some := texts[:200])) > 0.7 * len(some):
        return Role.DATES
    digits = set(filter(cells.is_number, distinct))
    is_coded = any(map(cells.is_code, digits)) and len(set(map(len, digits))) == 1
    if not is_coded and _holds_numbers(texts, distinct, digits):
        return Role.NUMBERS
    is_wordy = np.mean([len(text) > 30 or text.count(" ") > 2 for text in distinct]) > 0.5
    if is_wordy and len(distinct) > max(5, min(50, len(texts) / 5)):
        return Role.FREE_TEXT
    # Among many rows, a column of a thousand towns is also nearly all different in a sample.
    share = 0.5 if len(column) <= _SAMPLE else 1 - 0.5 * _SAMPLE / len(column) - 0.005
    if len(distinct) > max(10, share * len(texts)) or len(distinct) == len(column) > 4:
        return Role.IDENTIFIERS
    return Role.CATEGORIES


def _holds_numbers(texts: list[str], distinct: set[str], plain: set[str]) -> bool:
    """True also if some cells are odd: those must be named, not turned into categories."""
    words = set(filter(cells.is_word, distinct - plain))
    if not plain:
        # Amounts share a unit (12 kg, 15 kg). Categories do not (1st, 2nd), or are few (2WD, 4WD).
        units = {cells.split_unit(text.removeprefix("-"))[1] for text in distinct - words}
        if len(distinct - words) < 5 or len(units) > max(1, len(distinct) / 5):
            return False
    if len(words) > max(20, len(distinct) / 10):
        return False  # ticket numbers, some of them with letters
    odd = sum(text in words for text in texts)
    return 2 * odd <= len(texts) or len(distinct - words) >= max(5, 2 * len(words))


def role_of_numbers(name: str, values: Array, may_count_rows: bool = True) -> Role:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if np.isnan(low):
        return Role.EMPTY
    if low == high:
        return Role.CONSTANT
    if _EXCEL_DAYS[0] <= low and high < _EXCEL_DAYS[1] and _DATE_NAME.search(name):
        return Role.DATES
    if not may_count_rows or low < 0 or low % 1 or (np.floor(values) < values).any():
        return Role.NUMBERS
    values = values[~np.isnan(values)]
    count = len(values)
    if low > 1900_00_00 and high < 2100_00_00:
        month, day = values // 100 % 100, values % 100
        if ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
            return Role.DATES
    if _OWNER_NAME.search(name) and 10 < len(pd.unique(values)) < 0.9 * count:
        # A patient_id that repeats is no amount, and would let the model recognise the patient.
        return Role.IDENTIFIERS
    if high - low + 1 < 0.9 * count:
        return Role.NUMBERS
    different = len(pd.unique(values))
    is_named_so = bool(_ID_NAME.search(name))
    if different < (0.9 * count if is_named_so else count):
        return Role.NUMBERS
    # Measurements that crowd a range repeat. Only counting fills it without a single tie.
    if (high - low + 1 == count and (count >= 8 or is_named_so)) or (
        high - low < 2 * count and count >= 30
    ):
        return Role.ROW_NUMBERS
    is_long = count >= 20 and low >= 1e7 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return Role.IDENTIFIERS if is_named_so or is_long else Role.NUMBERS


def stray_code(values: Array) -> float | None:
    """A number such as -99 that stands far from all the others, as a code for "no answer" does."""
    for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
        if end not in _NO_ANSWER:
            continue
        rest = values[(values != end) & ~np.isnan(values)]
        if len(rest) and 0 < np.ptp(rest) < np.abs(rest - end).min():
            return float(end)
    return None


def role_of_categories(values: pd.Categorical) -> Role:
    if not len(values.categories):
        return Role.EMPTY
    # One value and many blanks is a tick box.
    is_constant = len(values.categories) == 1 and values.isna().mean() < 0.05
    return Role.CONSTANT if is_constant else Role.CATEGORIES


def is_continuous(y: pd.Series) -> bool:
    """Whether a label is an amount to estimate, and no set of classes."""
    if y.dtype.kind not in "if":
        return False
    different = y.nunique()
    if y.dtype.kind == "f":
        return different > min(10, len(y) / 2)
    return different > 100 or (different > 10 and len(y) < 10 * different)


def continuous_label(y: pd.Series) -> str:
    return t(
        "The label “{name}” is a number with {count:,} different values: an amount, not a class. "
        "Predicting an amount is regression, which lesson 13 teaches.",
        name=y.name,
        count=y.nunique(),
    )
