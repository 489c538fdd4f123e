"""A scene as a notebook output that does not move."""

import sys
from base64 import b64encode
from dataclasses import dataclass
from typing import Any, TypeAlias

from svmlib.figures.layout import WIDTH, lay_out
from svmlib.figures.picture import to_png
from svmlib.figures.scene import Scene

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True)
class Still:
    """A picture of `scene`. `description` is its text, for readers who cannot see it."""

    scene: Scene
    description: str
    footnote: str = ""

    def png(self) -> bytes:
        return to_png(lay_out(self.scene, self.footnote))

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        # IPython keeps every output. Interned, the pictures of a rerun cell are one string.
        picture = sys.intern(b64encode(self.png()).decode())
        data = {"image/png": picture, "text/plain": self.description}
        return data, {"image/png": {"width": WIDTH, "alt": self.description}}

    def __repr__(self) -> str:
        return self.description
