"""Every exercise, with its stub and its solution taken from the notebook itself."""

import re
import runpy
from pathlib import Path

import pytest

from tools.lessons import lessons, read, tags

WRONG = Path(__file__).parent / "wrong"


def exercises_of(lesson):
    """Each exercise's number, with the lesson's imports and its own cells by their tags."""
    cells = read(lesson).cells
    imports = next(cell.source for cell in cells if cell.cell_type == "code")
    found = []
    for cell in cells:
        if "exercise" in tags(cell):
            found.append({"imports": imports, "lesson": lesson.name[:2]})
        for tag in tags(cell) & {"exercise", "check", "hint", "solution"}:
            found[-1][tag] = cell.source
    return {re.search(r'check\("([\d.]+)"', parts["check"])[1]: parts for parts in found}


EXERCISES = {number: parts for path in lessons() for number, parts in exercises_of(path).items()}


def feedback(number, answer=""):
    parts, names = EXERCISES[number], {}
    exec("\n".join([parts["imports"], parts["exercise"], answer]), names)
    return eval(parts["check"], names)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_lessons_number_at_least_three_exercises_in_order(lesson):
    number, found = int(lesson.name[:2]), list(exercises_of(lesson))
    assert found == [f"{number}.{i + 1}" for i in range(len(found))]
    assert len(found) >= 3 or number in (0, 15)


@pytest.mark.parametrize("number", EXERCISES)
def test_the_stub_is_not_answered_yet(number):
    assert feedback(number).status == "unanswered"
    assert "<details>" in EXERCISES[number]["hint"]


@pytest.mark.parametrize("number", EXERCISES)
def test_the_solution_is_accepted(number):
    (solution,) = re.findall(r"```python\n(.*?)```", EXERCISES[number]["solution"], re.DOTALL)
    result = feedback(number, solution)
    assert result.status == "right", result


@pytest.mark.parametrize("number", EXERCISES)
def test_plausible_wrong_answers_get_their_own_message(number):
    answers = runpy.run_path(WRONG / f"lesson{EXERCISES[number]['lesson']}.py")["WRONG"][number]
    assert answers
    for answer, message in answers.items():
        result = feedback(number, answer)
        assert result.status == "wrong", answer
        assert message in result.message, (answer, result)
