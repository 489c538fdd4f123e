"""A still picture of two-feature data, for any lesson."""

from collections.abc import Sequence

from svmlib.arrays import Array
from svmlib.estimator import SVM
from svmlib.explorers.fitting import Fit, margin_width
from svmlib.figures.lettering import number
from svmlib.figures.plane import AXES, Window
from svmlib.figures.scene import Scene
from svmlib.language import t
from svmlib.live import Still


def picture(X: Array, y: Array, model: SVM | None = None, names: Sequence[str] = AXES) -> Still:
    """Points with labels of −1 and +1, and the boundary of a `model` that was fitted to them."""
    window = Window.around(X, names=names)
    panels = [window.panel(Fit(X, y, model).marks(window))]
    if model is None:
        return Still(Scene(panels), t("Two classes of points in the plane."))
    readout = {t("width"): number(margin_width(model))} if model.kernel == "linear" else {}
    readout[t("support vectors")] = str(len(model.support_))
    description = t("Two classes of points, with an SVM's boundary, margin and support vectors.")
    return Still(Scene(panels, readout), description)
