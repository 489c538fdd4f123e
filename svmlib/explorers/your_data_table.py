"""The first two steps of lesson 15's bench: a file, then its label and features."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets
import pandas as pd

from svmlib.explorers.your_data_parts import (
    FileChooser,
    bullets,
    guarded,
    heading,
    paragraph,
    preview,
    row,
)
from svmlib.language import t
from svmlib.paths import PENGUINS
from svmlib.tables import Options, Table
from svmlib.tables.files import read_grid
from svmlib.tables.grid import Grid
from svmlib.tables.problems import listed
from svmlib.tables.table import build_table


class TableStep:
    """Keeps `table` true to the controls, or None, and calls `changed` whenever it changes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.table: Table | None = None
        self._changed = changed
        self._grid: Grid | None = None
        self._picked: dict[str, Any] = {}
        self._has_guessed = self._is_filling = False
        self.reading, self.message = ipywidgets.HTML(), ipywidgets.HTML()
        self.file = FileChooser(self.reading, self._forget, self._read)
        self.label = ipywidgets.Dropdown(description=t("label"))
        self.features = ipywidgets.SelectMultiple(description=t("features"), rows=8)
        self.categories = ipywidgets.SelectMultiple(description="categories=", rows=4)
        self.numbers = ipywidgets.SelectMultiple(description="numbers=", rows=4)
        self.file.more.children += (self.categories, self.numbers)
        for control in (self.label, self.features, self.categories, self.numbers):
            control.observe(guarded(self.message, self._pick), "value")
        hint = ipywidgets.HTML(paragraph(t("Ctrl-click (⌘ on a Mac) adds or removes a feature.")))
        self.choices = row(self.label, self.features, hint)
        self.root = ipywidgets.VBox(
            [
                heading(t("1. Choose a file")),
                self.file.root,
                self.reading,
                heading(t("2. Choose the label and the features")),
                self.choices,
                self.message,
            ]
        )

    def open_penguins(self) -> None:
        self.file.choose(PENGUINS.name, PENGUINS)
        self.label.value = "species"

    @contextmanager
    def _filling(self) -> Iterator[None]:
        """While Python sets the controls, their changes are not the learner's."""
        self._is_filling = True
        try:
            yield
        finally:
            self._is_filling = False

    def _forget(self) -> None:
        self._grid, self.table, self.message.value = None, None, ""
        self.choices.layout.display = "none"
        self._changed()

    def _read(self, is_new: bool) -> None:
        if (source := self.file.source()) is None:
            return
        self.reading.value = paragraph(t("Reading…"))
        self._grid = grid = read_grid(source, None, Options(**self.file.options()))
        self.file.offer_sheets(grid.sheets)
        begins = t("{file} begins like this:", file=self.file.name)
        self.reading.value = paragraph(begins) + preview(grid.cells, 3)
        columns = tuple(grid.cells)
        if is_new or columns != self.label.options:
            with self._filling():
                self.label.options, self.label.value = columns, columns[-1]
                for control in (self.categories, self.numbers):
                    control.options, control.value = columns, ()
                self._offer_features()
        self.choices.layout.display = None
        guarded(self.message, self._build)()

    def _offer_features(self) -> None:
        others = [name for name in self.label.options if name != self.label.value]
        self.features.options, self.features.value = others, others
        self._picked, self._has_guessed = {}, False

    def _pick(self, change: Any) -> None:
        if self._is_filling:
            return
        if change.owner is self.label:
            with self._filling():
                self._offer_features()
        elif change.owner is self.features and self._has_guessed:
            self._picked = {"features": self.features.value}
        elif change.owner is self.features:
            # The table has never been read, so identifiers are still among the selected columns.
            self._picked = {"ignore": set(self.features.options) - set(self.features.value)}
        self._build()

    def _build(self) -> None:
        self.table = None
        self._changed()
        if self._grid is None or (source := self.file.source()) is None:
            return
        stated = {"categories": self.categories.value, "numbers": self.numbers.value}
        options = replace(Options(**self.file.options()), **stated, **self._picked)
        spelled = (self.label.value, *self.categories.value)
        if self._grid.separator and any(self._grid.cells[name].dtype == float for name in spelled):
            # Classes and categories go by their spelling, which these columns lost as numbers.
            self._grid = read_grid(source, None, replace(options, categories=spelled))
        self.table = table = build_table(self._grid, self.label.value, options)
        with self._filling():
            self.features.value, self._has_guessed = table.feature_names, True
        classes = t(
            "Rows in each class: {counts}.",
            counts=listed(f"{name}: {count:,}" for name, count in table.y.value_counts().items()),
        )
        self.message.value = (
            paragraph(table.summary())
            + preview(pd.concat([table.y.head(), table.X.head()], axis=1), 3)
            + bullets([classes, *table.notes])
        )
        self._changed()
