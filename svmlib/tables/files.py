"""From a file to its cells. What a file is, its content decides, never its name."""

import os
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import BinaryIO, TypeAlias

from charset_normalizer import from_bytes

from svmlib.language import t
from svmlib.tables.delimited import read_delimited
from svmlib.tables.grid import Grid
from svmlib.tables.libsvm import is_libsvm, read_libsvm
from svmlib.tables.options import Options
from svmlib.tables.problems import MAX_BYTES, TableError, check_bytes, quoted
from svmlib.tables.workbook import read_workbook

Source: TypeAlias = str | os.PathLike[str] | BinaryIO

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]

_OTHER_KINDS = re.compile(
    rb"""%PDF- | \xd0\xcf\x11\xe0 | \x89PNG | \xff\xd8\xff | GIF8[79]a | \x1f\x8b | PAR1 | \{\\rtf
    | \s*(\{\s*" | \[\s*[\[{] | (?i:<\?xml|<!doctype|<html|<table))""",
    re.VERBOSE,
)


def read_grid(source: Source, target: str | None, options: Options, as_text: bool = False) -> Grid:
    """The file's cells. With `as_text`, numbers stay as they were written."""
    data = _read_bytes(source).removeprefix(BOM_UTF8)
    notes: list[str] = []
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, target, options, notes)
    if _OTHER_KINDS.match(data):
        raise _other_kind()
    data = _as_utf8(data, options.encoding, notes)
    if b"\0" in data or _OTHER_KINDS.match(data):
        raise _other_kind()
    if b"\r" in data:
        data = data.replace(b"\r", b"" if b"\n" in data else b"\n")
    if options.separator is None and is_libsvm(data):
        return read_libsvm(data, notes)
    return read_delimited(data, target, options, notes, as_text)


def _read_bytes(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike):
        data = source.read(MAX_BYTES + 1)
        check_bytes(len(data))
        return data
    path = Path(source).expanduser()
    if not path.is_file():
        raise TableError(
            t(
                "There is no file {path}. A relative path starts from {folder}.",
                path=quoted(path, 300),
                folder=quoted(Path.cwd(), 300),
            )
        )
    check_bytes(path.stat().st_size)
    return path.read_bytes()


def _as_utf8(data: bytes, encoding: str | None, notes: list[str]) -> bytes:
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff").encode()
        except (UnicodeError, LookupError) as error:
            raise TableError(
                t("The file cannot be read as {name}: {error}.", name=encoding, error=error)
            ) from None
    # A table is not prose, so allow it more "mess". The matches come best first, but UTF-8 with
    # a few accents can rank below CP932, and other text is hardly ever valid UTF-8 by chance.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise _other_kind()
    if match.encoding == "utf_8":
        return data
    notes.append(t("The text was read as {name} (encoding=).", name=match.encoding))
    return str(match).encode()


def _other_kind() -> TableError:
    return TableError(
        t(
            "This is not a CSV, TSV, .xlsx or LIBSVM file. Open it in the program that made it, "
            "and save the table as “CSV UTF-8” or as .xlsx without a password."
        )
    )
