"""Lesson 15's figures and controls, driven without a browser."""

import ipywidgets
import pytest

from svmlib.explorers import your_data
from svmlib.paths import PENGUINS
from svmlib.tables import read_table
from svmlib.workflow import tune


@pytest.fixture
def bench():
    bench = your_data.bench()
    yield bench
    bench.close()


def open_text(bench, text):
    bench.first.file.choose("mine.csv", text.encode())


def test_the_things_to_try_show_what_the_lesson_says():
    figure = your_data.boundary(tune(read_table(PENGUINS, "sex")))
    right = {}
    for name in figure.controls["across"].options:
        figure.set(across=name, up="body_mass_g")
        scene = figure.scene()
        assert not scene.notice
        right[name] = int(scene.readout["training accuracy"].removesuffix("%"))
    assert right["bill_depth_mm"] - right["year"] >= 15
    assert right["species"] - right["year"] >= 10


def test_from_the_penguins_to_saved_predictions(bench, tmp_path):
    bench.search.click()
    assert "balanced accuracy" in bench.result.value
    bench.second.path.value = f'"{PENGUINS}"'
    assert "344 rows predicted" in bench.predictions.value
    bench.folder.value = str(tmp_path / "out")
    bench.save.click()
    assert (tmp_path / "out" / "predictions.csv").is_file()

    bench.first.features.value = ["island", "sex"]
    assert bench.study is None and not bench.result.value
    bench.search.click()
    assert list(bench.study.X) == ["island", "sex"]
    assert "344 rows predicted" in bench.predictions.value


def test_an_odd_cell_can_be_dealt_with_by_controls_alone(bench):
    rows = [f"{i},{i % 7}.5,{'Tr' if i == 3 else i % 5},{'ab'[i % 2]}" for i in range(20)]
    text = "\n".join(["id,u,v,y", *rows])
    remedies = [
        (lambda step: step.file.controls["missing"], "Tr", ["u", "v"]),
        (lambda step: step.categories, ["v"], ["u", "v"]),
        (lambda step: step.features, ["id", "u"], ["u"]),
    ]
    for control, value, features in remedies:
        open_text(bench, text)
        assert "Row 5, column “v”" in bench.first.message.value and bench.search.disabled
        control(bench.first).value = value
        assert bench.first.table.feature_names == features and not bench.search.disabled


def test_refusals_are_shown_and_leave_no_old_table(bench):
    bench.first.label.value = "body_mass_g"
    bench.search.click()
    assert "lesson 13" in bench.result.value
    bench.first.file.path.value = "no such file.csv"
    assert "There is no file" in bench.first.reading.value and bench.first.table is None
    bench.first.file.upload._handle_custom_msg({"size": 300_000_000, "name": "large.csv"}, [])
    assert "limit is 200 MB" in bench.first.reading.value


def test_names_stay_text_in_messages_and_pictures(bench):
    rows = [f"{i % 9}.5,{i % 4}.25,{['<i>$a_', '良品$^$'][i % 9 > 4]}" for i in range(60)]
    open_text(bench, "\n".join([r"<b>u</b>,$\wrong_{$,<img src=x>", *rows]))
    bench.search.click()
    shown = bench.first.reading.value + bench.first.message.value + bench.result.value
    assert "&lt;b&gt;u" in shown
    assert not any(tag in shown for tag in ("<b>", "<i>", "<img"))
    assert your_data.report(bench.study).png() != your_data.boundary(bench.study).still().png()


def test_closing_leaves_no_widget_open():
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    bench = your_data.bench()
    bench.search.click()
    bench.close()
    assert set(registry) <= before


def test_classes_that_are_one_number_can_be_kept_apart(bench):
    rows = [f"{name},{i % 7}" for name in ("1.1", "1.10") for i in range(20)]
    open_text(bench, "\n".join(["kind,x", *rows]))
    step = bench.first
    step.label.value = "kind"
    assert step.table is None and "categories=" in step.message.value
    step.categories.value = ["kind"]
    assert set(step.table.y) == {"1.1", "1.10"}


def test_years_are_ticked_as_years():
    figure = your_data.boundary(tune(read_table(PENGUINS, "species")))
    figure.set(across="year")
    assert list(figure.scene().panels[0].x.ticks.values()) == ["2007", "2008", "2009"]
