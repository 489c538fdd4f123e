"""A search's heat map holds the right scores, for every shape of grid."""

import numpy as np
import pytest

from svmlib import datasets, grid_search, kernels
from svmlib.explorers.search_map import ScoreMap, search_picture
from svmlib.figures.layout import lay_out

X, y = datasets.moons(40)
DECADES = [0.01, 0.1, 1, 10, 100, 1000]
KERNELS = [
    {"kernel": ["linear"], "C": [1]},
    {"kernel": ["poly"], "C": [1, 10], "degree": [2, 3], "coef0": [1]},
    {"kernel": ["rbf"], "C": [1, 10], "gamma": [0.1, "scale"]},
]
GRIDS = {
    "defaults": {},
    "one cell": {"C": [2]},
    "one parameter": {"gamma": DECADES},
    "kernels": KERNELS,
    "weights": {"C": [1, 10], "class_weight": [None, "balanced", {-1: 1, 1: 5}]},
    "functions": {"kernel": [kernels.linear, lambda A, B: (A @ B.T + 1) ** 2, "rbf"]},
    "four": {"C": [1], "kernel": ["poly"], "gamma": [0.1, 1], "degree": [2, 3], "coef0": [0, 1]},
    "large": {"C": np.logspace(-2, 2, 25), "gamma": np.logspace(-5, 2, 30)},
}


@pytest.mark.parametrize("name", GRIDS)
def test_the_framed_cell_holds_the_best_score_and_the_picture_fits(name):
    result = grid_search(X, y, GRIDS[name])
    grid = ScoreMap.of(result)
    assert grid.scores[grid.best[::-1]] == np.nanmax(grid.scores) == result.best_score
    assert lay_out(search_picture(result).scene).height <= 570


def test_a_result_shows_itself_as_a_picture():
    data, _ = grid_search(X, y, {"C": [1]})._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR")


def test_cells_are_in_rising_order_whatever_the_order_of_the_grid():
    result = grid_search(X, y, {"gamma": [100, 1], "C": [10, 0.1, 1]})
    grid = ScoreMap.of(result)
    assert (grid.columns, grid.rows) == (["0.1", "1", "10"], ["1", "100"])
    for setting, score in zip(result.table["params"], result.table["mean_test_score"], strict=True):
        row, column = grid.rows.index(str(setting["gamma"])), grid.columns.index(str(setting["C"]))
        assert grid.scores[row, column] == score


def test_each_kernel_has_its_own_rows_and_untried_cells_are_blank():
    grid = ScoreMap.of(grid_search(X, y, KERNELS))
    assert grid.rows == ["linear", "poly d=2", "poly d=3", "rbf γ=0.1", "rbf γ=scale"]
    assert np.argwhere(np.isnan(grid.scores)).tolist() == [[0, 1]]


def test_a_parameter_with_no_room_is_maximised_over_and_named():
    weights = [None, "balanced", {-1: 1, 1: 5}, {-1: 5, 1: 1}]
    result = grid_search(X, y, {"C": [1, 10], "gamma": DECADES, "class_weight": weights})
    means = result.table["mean_test_score"].to_numpy().reshape(2, 4, 6)
    assert np.array_equal(ScoreMap.of(result).scores, means.max(axis=1).T)
    assert "class_weight" in search_picture(result).scene.caption


def test_ties_are_framed_and_a_flat_edge_asks_for_no_wider_grid():
    result = grid_search(*datasets.outliers(), {"kernel": ["linear"], "C": DECADES}, scale=False)
    scene = search_picture(result).scene
    (ties,) = [m for m in scene.panels[0].marks if getattr(m, "label", "") == "tied with the best"]
    assert np.isnan(ties.xy[:, 0]).sum() == 5
    assert scene.readout["settings that tie"] == "6"
    assert "wider" not in scene.notice


def test_only_a_winner_on_the_edge_is_pointed_out():
    def notice(gammas):
        return search_picture(grid_search(*datasets.moons(), {"gamma": gammas})).scene.notice

    assert "edge in gamma. A wider grid" in notice([10, 100, 1000])
    assert not notice([0.001, 1, 1000])
