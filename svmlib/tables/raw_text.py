"""A column of text that stays as bytes until its cells are asked for.

Identifiers and dates are set aside on the strength of a sample. Making a Python string of every
one of them would take a fifth of the time that the whole table takes to parse.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from pandas.api.extensions import ExtensionArray, ExtensionDtype

from svmlib.arrays import Array


class _RawTextDtype(ExtensionDtype):
    name, type = "raw text", str

    @classmethod
    def construct_array_type(cls) -> Any:
        return RawText


class RawText(ExtensionArray):
    """pandas' interface over fixed-width UTF-8 `cells`, of which the empty ones are missing."""

    dtype = _RawTextDtype()

    def __init__(self, cells: Array) -> None:
        self.cells = cells

    @classmethod
    def _from_sequence(cls, scalars: Any, **_: Any) -> Self:
        return cls(np.array([s.encode() if isinstance(s, str) else b"" for s in scalars], "S"))

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[str | float]:
        return (cell.decode() or np.nan for cell in self.cells.tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.fromiter(self, object, len(self))

    def __getitem__(self, key: Any) -> Any:
        found = self.cells[key]
        return (found.decode() or np.nan) if isinstance(found, bytes) else RawText(found)

    def __eq__(self, text: Any) -> Any:
        return self.cells == text.encode()

    def isna(self) -> Array:
        return self.cells == b""

    def take(self, indices: Any, **_: Any) -> "RawText":
        """Rows are only ever chosen, never added, so there is nothing to fill."""
        return RawText(self.cells.take(indices))

    def copy(self) -> "RawText":
        return RawText(self.cells.copy())
