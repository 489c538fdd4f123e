"""Where the course's own files are: inside an installed wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent

NOTEBOOKS = _COURSE / "notebooks"
DATA = _COURSE / "data"
PENGUINS = DATA / "penguins.csv"
