"""The lessons' figures, one module each: `explorers.slack.figure(X, y)`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if find_spec(f"{__name__}.{name}") is None:
        raise AttributeError(f"There is no explorer called {name!r}.")
    return import_module(f"{__name__}.{name}")
