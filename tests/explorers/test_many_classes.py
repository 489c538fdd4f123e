import numpy as np
from sklearn.datasets import load_digits

from svmlib.explorers import many_classes
from svmlib.figures.scene import Area


def test_every_pixel_of_a_digit_is_drawn_in_its_place():
    X, y = load_digits(return_X_y=True)
    page = np.zeros((8, 45))
    for mark in many_classes.digits(X / 16, y).scene.panels[0].marks:
        if isinstance(mark, Area):
            across, up = mark.xy[::5].astype(int).T
            page[7 - up, across] = 16 * mark.alpha
    assert np.array_equal(page[:, 18:26], X[2].reshape(8, 8))


def test_one_vs_one_borders_lie_on_the_pairs_lines():
    *lines, borders = many_classes.strategies().scene.panels[1].marks[3:]
    points = borders.xy[np.isfinite(borders.xy).all(axis=1)]
    distances = []
    for start, end in (line.xy for line in lines):
        normal = (end - start)[::-1] * (1, -1)
        distances.append(abs((points - start) @ normal) / np.linalg.norm(normal))
    assert np.min(distances, axis=0).max() < 0.03
