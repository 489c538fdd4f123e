import numpy as np
import pandas as pd
import pytest

from svmlib import SVM, datasets, explore, explorers
from svmlib.explorers.fitting import decision_field, on_grid
from svmlib.figures.plane import Window, level_lines
from svmlib.live import Change, Click

X, y = datasets.moons(40)
GAPPY = np.where(np.eye(40, 2), np.nan, X)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": GAPPY}, "NaN.*Drop such rows"),
        ({"y": np.ones(40)}, "one class.*Add points"),
        ({"y": np.arange(40) % 3}, "has 3. Keep two"),
        ({"y": y[1:]}, "40 rows but y has 39"),
        ({"C": 0}, "C must be a number above 0"),
        ({"kernel": "gauss"}, "Unknown kernel 'gauss'. Choose"),
        ({"X": np.hstack([X, X])}, "exactly 2 features.*Choose two columns"),
        ({"X": np.zeros((5001, 2))}, "at most 5,000 rows.*sample"),
        ({"gamma": 0}, "gamma.*above 0"),
    ],
)
def test_bad_input_names_cause_and_remedy(arguments, message):
    with pytest.raises(ValueError, match=message):
        explore(**{"X": X, "y": y, **arguments})


def test_it_opens_where_it_is_told_with_the_readers_names():
    table = pd.DataFrame(X * 1000, columns=["mass", "length"])
    figure = explore(table, np.where(y > 0, "yes", "no"), C=1e6)
    assert next(iter(figure.controls)) == "C"
    (panel,) = figure.scene().panels
    assert (panel.x.label, panel.y.label) == ("mass", "length")
    assert "yes (+1)" in [getattr(mark, "label", "") for mark in panel.marks]
    expected = SVM(C=1e6).fit(X * 1000, y)
    assert figure.scene().readout["support vectors"] == str(len(expected.support_))


def test_no_hard_margin_is_a_sentence_and_moving_c_recovers():
    figure = explore(X, y, kernel="linear", C=np.inf)
    assert "No hard margin" in figure.scene().notice
    figure.handle(Change("C"), C=10)
    assert not figure.scene().notice


def test_removing_every_point_and_adding_two():
    figure = explore(X[:4], [0, 1, 0, 1])
    for _ in range(4):
        figure.handle(Click(0, "X", 0, (0, 0), remove=True))
    assert "both classes" in figure.scene().notice
    for label in (-1, 1):
        figure.set(click=label)
        figure.handle(Click(0, "", 0, (label, 0)))
    assert figure.scene().readout["support vectors"] == "2"


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("seed", range(4))
def test_the_fast_fields_equal_the_decision_function(kernel, seed):
    points, labels = datasets.moons(40, seed=seed)
    model = SVM(kernel=kernel, gamma=0.5 + seed, degree=3 + seed, coef0=1).fit(points, labels)
    window = Window.around(points)
    field = decision_field(window, model)
    direct = on_grid(model, *window.grid(field.shape[1]))
    assert abs(field - direct).max() < 1e-7 * abs(direct).max()


def test_the_margin_is_drawn_true_at_the_largest_gamma():
    values = explorers.playground.figure()
    gamma = values.controls["rbf_gamma"].high
    points, labels = values.values["X"], values.values["y"]
    model, window = SVM(C=10, gamma=gamma).fit(points, labels), Window.around(points)
    line = level_lines(window, decision_field(window, model), 0)
    middles = (line[1:] + line[:-1]) / 2
    assert abs(model.decision_function(middles[~np.isnan(middles[:, 0])])).max() < 0.06
