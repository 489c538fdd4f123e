"""Turning one column of cells into numbers or categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from svmlib.arrays import Array
from svmlib.language import t
from svmlib.tables import cells
from svmlib.tables.cells import DASHES, MISSING, NO_NUMBER, fold, tidy, write_number
from svmlib.tables.grid import Grid
from svmlib.tables.options import Options
from svmlib.tables.problems import TableError, listed, named, quoted

_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")


class Converter:
    """Converts the columns of one file, and remembers what it had to assume."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        self.missing = {fold(cell) for cell in options.missing}
        self.not_missing = {fold(cell) for cell in options.not_missing}
        self.no_number = NO_NUMBER | self.missing
        self._missing_values = cells.to_numbers(list(self.missing), ".")
        self._markers: set[str] = set()
        self._grouped: list[str] = []
        self.units: dict[str, str] = {}
        self._words: set[str] = set()
        self._commas = False
        self._merged: list[str] = []

    def numbers(self, column: pd.Series) -> Array:
        values = column.to_numpy() if column.dtype == float else self._parse(column)
        if self.missing:
            values = np.where(np.isin(values, self._missing_values), np.nan, values)
        if (infinite := np.isinf(values)).any():
            raise _odd_cells(column[infinite])
        return values

    def categories(self, column: pd.Series, known: Sequence[str] = ()) -> pd.Categorical:
        """Each value takes its spelling from `known`, or else its commonest one."""
        codes, distinct = _factorize(column)
        texts = [write_number(cell) if column.dtype == float else tidy(cell) for cell in distinct]
        chosen = {self._key(text): text for text in known}
        # Excel strips the zeros from a code such as 01067, perhaps in one file and not the other.
        unpadded = {key.lstrip("0"): key for key in chosen if key.isdigit()}
        keys = [
            unpadded.get(key.lstrip("0"), key) if key.isdigit() and key not in chosen else key
            for key in map(self._key, texts)
        ]
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for key, text, count in zip(keys, texts, np.bincount(codes + 1)[1:], strict=True):
            spellings[key][text] += count
        absent = MISSING | self.missing
        others = {fold(text) for text in [*texts, *known]} - absent - DASHES
        if known or (len(others) > 1 and "+" not in others):
            absent |= DASHES
        absent -= self.not_missing
        for key, counts in spellings.items():
            if key not in chosen and fold(key) in absent:
                self._markers.update(counts)
                continue
            best = chosen.setdefault(key, counts.most_common(1)[0][0])
            self._merged += [f"{quoted(text)} → {quoted(best)}" for text in counts if text != best]
        names = sorted(chosen.values())
        place = {name: i for i, name in enumerate(names)}
        new_codes = np.array([place[chosen[key]] if key in chosen else -1 for key in keys] + [-1])
        return pd.Categorical.from_codes(new_codes[codes], names)

    def notes(self) -> list[str]:
        notes = []
        if (self._commas or self.grid.decimal == ",") and not self.options.decimal:
            notes.append(t("A comma in a number is its decimal mark (decimal=)."))
        if self._grouped:
            notes.append(
                t("Thousands separators removed in {names} (decimal=).", names=named(self._grouped))
            )
        if units := [f"{quoted(name)} ({unit})" for name, unit in self.units.items()]:
            notes.append(t("Units removed: {units} (categories=).", units=listed(units)))
        if words := sorted(self._words):
            notes.append(
                t("Read as missing among numbers: {cells} (categories=).", cells=named(words))
            )
        if markers := sorted(self._markers - {""}):
            notes.append(t("Read as missing: {cells} (not_missing=).", cells=named(markers)))
        if merged := dict.fromkeys(self._merged):
            notes.append(t("Spellings merged: {pairs} (match_case=).", pairs=listed(merged)))
        return notes

    def _key(self, text: str) -> str:
        key = fold(text, self.options.match_case)
        return whole[1] if (whole := _WHOLE.fullmatch(key)) else key

    def _parse(self, column: pd.Series) -> Array:
        codes, distinct = _factorize(column)
        texts = [fold(str(cell)) for cell in distinct]
        if self.options.parentheses:
            texts = [self._unwrap(text) for text in texts]
        self._words |= (NO_NUMBER - MISSING - DASHES - self.missing).intersection(texts)
        places = [i for i, text in enumerate(texts) if text not in self.no_number]
        texts = self._without_unit([texts[i] for i in places], column.name)
        decimal = self._decimal(texts, column, codes, places)
        values = np.full(len(distinct) + 1, np.nan)  # the last is for the code -1, an empty cell
        values[places] = cells.to_numbers(texts, decimal)
        if len(odd := np.array(places, dtype=int)[np.isnan(values[places])]):
            raise _odd_cells(column[np.isin(codes, odd)])
        joined = "".join(texts)
        self._commas |= decimal == "," and "," in joined
        if ("," if decimal == "." else ".") in joined:
            self._grouped.append(column.name)
        return values[codes]

    def _unwrap(self, text: str) -> str:
        if not (text.startswith("(") and text.endswith(")")) or text in self.no_number:
            return text
        inner = text[1:-1].strip()
        is_negative = self.options.parentheses == "negative" and inner not in self.no_number
        return "-" + inner if is_negative else inner

    def _without_unit(self, texts: list[str], name: str) -> list[str]:
        """Drop a unit that every cell shares. Mixed units are left, to be refused as odd cells."""
        if not texts or not cells.split_unit(texts[0].removeprefix("-"))[1]:
            return texts
        pairs = [cells.split_unit(text.removeprefix("-")) for text in texts]
        unit = Counter(unit for _, unit in pairs).most_common(1)[0][0]
        if not unit or any(not own for number, own in pairs if cells.is_number(number)):
            return texts
        self.units[name] = unit
        return [
            "-" * text.startswith("-") + number if own == unit else text
            for text, (number, own) in zip(texts, pairs, strict=True)
        ]

    def _decimal(self, texts: list[str], column: pd.Series, codes: Array, places: list[int]) -> str:
        is_settled = self.options.decimal or self.grid.decimal == "," or column.name in self.units
        if not is_settled and cells.may_be_choices(texts):
            place, text = next(pair for pair in zip(places, texts, strict=True) if "," in pair[1])
            raise TableError(
                t(
                    "Row {row}, column {name}: {cell} could be a number with a decimal comma, or "
                    'two answers. Say which: decimal="," or categories=.',
                    row=column.index[np.argmax(codes == place)],
                    name=quoted(column.name),
                    cell=quoted(text),
                )
            )
        mark = self.options.decimal or cells.shown_decimal(texts[:500]) or self.grid.decimal
        if mark := mark or cells.shown_decimal(texts):
            return mark
        # Only cells such as 1,234 remain. Commas between columns imply a decimal point.
        doubtful = {",": "", ";": ".,"}.get(self.grid.separator or "", ",")
        for place, text in zip(places, texts, strict=True):
            if any(sign in text for sign in doubtful) and cells.is_number(text):
                raise TableError(
                    t(
                        "Row {row}, column {name}: {cell} could have a decimal mark or a thousands "
                        "separator, and no other cell settles it. Say which mark is the decimal "
                        'one: decimal="." or decimal=",".',
                        row=column.index[np.argmax(codes == place)],
                        name=quoted(column.name),
                        cell=quoted(text),
                    )
                )
        return "."


def _factorize(column: pd.Series) -> tuple[Array, Any]:
    return pd.factorize(column if column.dtype == "category" else np.asarray(column))


def _odd_cells(odd: pd.Series) -> TableError:
    where = {"row": odd.index[0], "name": quoted(odd.name), "cell": quoted(odd.iloc[0])}
    if re.fullmatch(r"\([\d.,]+\)", fold(str(odd.iloc[0]))):
        return TableError(
            t(
                "Row {row}, column {name}: {cell} could be an estimate or a negative number. Say "
                'which: parentheses="positive" or parentheses="negative".',
                **where,
            )
        )
    return TableError(
        t(
            "Row {row}, column {name}: {cell} does not fit the numbers in that column. Such "
            "cells: {count:,} ({cells}). Correct them, or list them as missing (missing=), or "
            "read the column as categories (categories=), or leave it out (ignore=).",
            count=len(odd),
            cells=named(odd.unique(), 5),
            **where,
        )
    )
