"""Lesson 15's bench: the whole recipe behind controls. Each step undoes the steps after it."""

from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets

from svmlib import workflow
from svmlib.explorers import your_data
from svmlib.explorers.your_data_parts import (
    FileChooser,
    bullets,
    guarded,
    heading,
    paragraph,
    preview,
    row,
)
from svmlib.explorers.your_data_table import TableStep
from svmlib.figures.scene import Axis, Panel, Scene, Text
from svmlib.language import t
from svmlib.live import Explorer, Still
from svmlib.live.lifetime import close_on_rerun, close_widgets
from svmlib.live.still import Bundle
from svmlib.live.view import View
from svmlib.saving import WIDGET_VIEW
from svmlib.tables import NewRows, read_new_rows
from svmlib.tables.problems import listed
from svmlib.workflow.export import with_predictions


class Bench:
    """After a search, `study` holds the result, for those who want to go on in code."""

    def __init__(self) -> None:
        self.study: workflow.Study | None = None
        self.new: NewRows | None = None
        self._views: list[View] = []
        self.folds = ipywidgets.Dropdown(description=t("folds"), options=[3, 4, 5, 10], value=5)
        self.drop_rare = ipywidgets.Checkbox(description=t("leave out rare classes"), indent=False)
        self.wide = ipywidgets.Checkbox(description=t("wide grid"), indent=False)
        self.search = ipywidgets.Button(description=t("Search"), button_style="primary")
        self.bar = ipywidgets.FloatProgress(max=1, layout={"width": "100%", "display": "none"})
        self.result, self.predictions, self.saved = (ipywidgets.HTML() for _ in range(3))
        self.figures = ipywidgets.VBox()
        self.second = FileChooser(self.predictions, self._forget_rows, self._predict)
        self.folder = ipywidgets.Text("svm_results", description=t("new folder"))
        self.save = ipywidgets.Button(description=t("Save"), button_style="primary")
        self.last_step = ipywidgets.VBox(
            [
                heading(t("4. Predict new rows, and save")),
                self.second.root,
                self.predictions,
                row(self.folder, self.save),
                self.saved,
            ]
        )
        self.first = TableStep(self._forget_study)
        self.root = ipywidgets.VBox(
            [
                self.first.root,
                heading(t("3. Search and test")),
                row(self.search, self.folds, self.drop_rare, self.wide),
                self.bar,
                self.result,
                self.figures,
                self.last_step,
            ],
            _dom_classes=["svmlib-bench"],
        )
        self.search.on_click(guarded(self.result, self._search))
        self.save.on_click(guarded(self.saved, self._save))
        self.first.open_penguins()

    def _forget_study(self) -> None:
        self.study, self.result.value, self.figures.children = None, "", []
        while self._views:
            self._views.pop().close()
        self.last_step.layout.display = "none"
        self.search.disabled = self.first.table is None
        self._forget_rows()

    def _forget_rows(self) -> None:
        self.new, self.predictions.value, self.saved.value = None, "", ""

    def _search(self, _: object) -> None:
        def advance(done: float, doing: str) -> None:
            self.bar.value, self.result.value = done, paragraph(doing + "…")

        self._forget_study()
        if self.first.table is None:
            return
        self.search.disabled, self.bar.layout.display = True, None
        try:
            self.study = study = workflow.tune(
                self.first.table,
                self.folds.value,
                drop_rare=self.drop_rare.value,
                wide=self.wide.value,
                progress=advance,
            )
        finally:
            self.search.disabled, self.bar.layout.display = False, "none"
        best = study.scores.groupby(study.scores["params"].str.get("kernel"))["mean_test_score"]
        by_kernel = t(
            "The best validation score of each kernel: {scores}.",
            scores=listed(f"{kernel} {score:.1%}" for kernel, score in best.max().items()),
        )
        self.result.value = paragraph(" ".join(study.summary())) + bullets(
            [by_kernel, *study.notes]
        )
        self.last_step.layout.display = None
        guarded(self.predictions, self._predict)(False)
        report = your_data.report(study)
        self._views.append(View(Explorer(lambda: report.scene, {}, report.description)))
        boundary = your_data.boundary(study)
        boundary.view = View(boundary)
        self._views.append(boundary.view)
        self.figures.children = [self._views[0].canvas, boundary.view.root]

    def _predict(self, _: bool) -> None:
        source = self.second.source()
        if source is None or self.study is None:
            return
        new = read_new_rows(source, self.study.table, **self.second.options())
        self.second.offer_sheets(new.sheets)
        predicted = with_predictions(self.study, new)
        counts = predicted.iloc[:, 0].value_counts().items()
        summary = t(
            "{file}: {rows:,} rows predicted. {counts}.",
            file=self.second.name,
            rows=len(predicted),
            counts=listed(f"{name}: {count:,}" for name, count in counts),
        )
        self.predictions.value = paragraph(summary) + preview(predicted) + bullets(new.notes)
        self.new = new

    def _save(self, _: object) -> None:
        if self.study is None:
            return
        folder = workflow.save(self.study, self.new, self.folder.value.strip() or "svm_results")
        files = listed(sorted(path.name for path in folder.iterdir()))
        self.saved.value = paragraph(t("Saved in {folder}: {files}.", folder=folder, files=files))
        if self.new is None:
            self.saved.value += paragraph(t("For predictions.csv, give a file of new rows above."))
        self.saved.value += f"<pre>{escape(workflow.script(self.study))}</pre>"

    def close(self) -> None:
        self._forget_study()
        close_widgets(list(_family(self.root)))

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        steps = [
            t("1. Choose a file"),
            t("2. Choose the label and the features"),
            t("3. Search and test"),
            t("4. Predict new rows, and save"),
        ]
        marks = [Text((0.3, 4 - i), step, size=24, align="left") for i, step in enumerate(steps)]
        panel = Panel(Axis("", 0, 1), Axis("", 0, 5), marks, bare=True)
        hint = t("Run this cell in JupyterLab to make the figure live.")
        data, metadata = Still(Scene([panel]), repr(self), hint)._repr_mimebundle_()
        close_on_rerun(self.close)
        data[WIDGET_VIEW] = self.root._repr_mimebundle_()[WIDGET_VIEW]
        return data, {**metadata, "svmlib": True}

    def __repr__(self) -> str:
        return t("Controls that take your own file to a tested model and saved predictions.")


def _family(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _family(child)
