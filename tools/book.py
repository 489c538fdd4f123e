"""Build the lessons of both editions and the docs into a site that opens from disk, offline."""

import argparse
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.cmd.build import build_main

from tools.japanese import LANGUAGE_CELL_ID
from tools.lessons import ROOT, all_lessons, read, write

PAGES = Path(__file__).with_name("book_pages")
# Pages link to one another by relative paths, so the book's source keeps the repository's layout.
PROSE = ("README*.md", "data/README.md", "docs/**/*.*")

_LINKED_CODE = re.compile(r"\[([^\]]+)\]\((?!\w+:|#)(?![^)]*\.(?:md|ipynb|png|svg|gif)\b)[^)]+\)")


def _gather(source: Path) -> None:
    shutil.copytree(PAGES, source, dirs_exist_ok=True)
    explorers = sorted((ROOT / "svmlib" / "explorers").glob("[a-z]*.py"))
    entry = ".. automodule:: svmlib.explorers.{}\n   :members:\n   :no-index:\n\n"
    listing = "".join(entry.format(path.stem) for path in explorers)
    (source / "explorers.txt").write_text(listing, encoding="utf-8")
    for path in (path for pattern in PROSE for path in ROOT.glob(pattern)):
        target = source / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
        if path.suffix == ".md":
            # The book holds no source files or folders, so a link to one becomes its text.
            text = _LINKED_CODE.sub(r"\1", path.read_text(encoding="utf-8"))
            target.write_text(text, encoding="utf-8")
    for path in all_lessons():
        notebook = read(path)
        notebook.cells = [cell for cell in notebook.cells if cell.id != LANGUAGE_CELL_ID]
        write(notebook, source / path.relative_to(ROOT))


def build(folder: Path) -> int:
    """Build the book in `folder`. Returns Sphinx's exit status, for which a warning is an error."""
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        _gather(source)
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", str(Path(scratch, "doctrees"))]
        return build_main([*options, str(source), str(folder)])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.book", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "book")
    folder = parser.parse_args().folder
    status = build(folder)
    if status == 0:
        print(f"Open {(folder / 'index.html').resolve().as_uri()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
