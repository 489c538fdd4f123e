"""Write a copy of the course for students, without the folded solutions and answers."""

import argparse
from pathlib import Path

import nbformat

from svmlib.copying import add_missing, course_files, describe
from svmlib.language import LANGUAGES
from tools import notebooks
from tools.lessons import tags

WITHHELD = {"solution", "answer"}


def without_solutions(lesson: bytes) -> bytes:
    notebook = nbformat.reads(lesson.decode(), as_version=4)
    notebook.cells = [cell for cell in notebook.cells if not tags(cell) & WITHHELD]
    notebooks.stabilise(notebook)  # A withheld cell may have opened a slide.
    return nbformat.writes(notebook).encode()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.student", description=__doc__)
    parser.add_argument("folder", type=Path, help="no file in it is overwritten")
    folder = parser.parse_args(arguments).folder
    files = {
        name: without_solutions(content) if name.suffix == ".ipynb" else content
        for language in LANGUAGES
        for name, content in course_files(language).items()
    }
    print(f"The student copy is in {folder}. {describe(add_missing(files, folder))}")


if __name__ == "__main__":
    main()
