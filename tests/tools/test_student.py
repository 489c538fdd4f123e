import re

import pytest

from tools import japanese, student
from tools.lessons import ROOT, all_lessons, read, tags


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    student.main([str(folder)])
    return folder


@pytest.mark.parametrize("path", all_lessons(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_copy_keeps_all_code_and_hints_and_no_other_fold(copy, path):
    lesson, copied = read(path), read(copy / path.relative_to(ROOT))
    # With the same code, it runs wherever the lesson does.
    assert japanese.code(copied) == japanese.code(lesson)
    kept = {cell.id for cell in copied.cells}
    dropped = [cell for cell in lesson.cells if cell.id not in kept]
    assert dropped
    assert dropped == [cell for cell in lesson.cells if tags(cell) & {"solution", "answer"}]
    untagged = re.compile(r"<summary>\W*(<b>)?(solution|answer|解答|答え)", re.IGNORECASE)
    assert [cell.id for cell in copied.cells if untagged.search(cell.source)] == []


def test_a_second_run_overwrites_nothing(tmp_path, capsys):
    edited = tmp_path / "notebooks" / "02_slack.ipynb"
    edited.parent.mkdir()
    edited.write_bytes(b"my notes")
    student.main([str(tmp_path)])
    assert edited.read_bytes() == b"my notes"
    assert edited.name in capsys.readouterr().out
