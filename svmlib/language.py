"""The language of controls, figures and checkers' messages."""

import json
from importlib.resources import files

LANGUAGES = ("en", "ja")

_catalogue: dict[str, str] = {}


def set_language(language: str) -> None:
    """Make figures and messages from now on in English (`"en"`) or Japanese (`"ja"`)."""
    global _catalogue
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose one of {LANGUAGES}.")
    catalogue = files("svmlib") / "locale" / f"{language}.json"
    _catalogue = {} if language == "en" else json.loads(catalogue.read_bytes())


def t(message: str, /, **values: object) -> str:
    """Translate `message`, then fill its `{fields}`.

    The message must be a string literal, so that the catalogue's test can find it, and the call
    must not run on import, before the language is set.
    """
    return _catalogue.get(message, message).format(**values)
