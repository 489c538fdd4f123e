import numpy as np
import pytest

from svmlib import check


def test_a_right_answer_may_be_written_with_loops_and_lists():
    def distances(X, y, w, b):
        norm = sum(v * v for v in w) ** 0.5
        return [max(0, 1 - y[i] * (sum(X[i] * w) + b)) / norm for i in range(len(X))]

    assert check("2.2", distances)


def test_an_exception_is_shown_at_the_learners_own_line():
    def distances(X, y, w, b):
        return np.linalg.norm(w, axis=7)

    assert "return np.linalg.norm(w, axis=7)\nAxisError" in check("2.2", distances).detail


def test_the_smallest_failing_input_is_shown_with_both_results():
    result = check("2.2", lambda X, y, w, b: np.zeros(len(X)))
    assert result.detail.startswith("X = [[0., 0.]]")
    assert result.detail.endswith("expected = [1.]\nyours = [0.]")


@pytest.mark.parametrize(
    ("number", "answer", "message"),
    [
        ("2.2", lambda X, y, w, b: None, "return missing"),
        ("2.2", 3, "function itself"),
        ("2.2", lambda X, y, w, b: np.zeros((len(X), 2)), "shape"),
        ("2.1", [0, 0.5], "3 numbers"),
        ("2.1", [0, 0.7, 3], "number 2"),
        ("2.1", "many", "numbers"),
        ("2.3", 4, "own figure"),
        ("2.4", "z", "one of"),
    ],
)
def test_answers_of_the_wrong_form_are_explained(number, answer, message):
    result = check(number, answer)
    assert not result
    assert message in result.message


def test_a_learners_text_stays_text():
    assert "&lt;b&gt;x" in check("2.1", "<b>x")._repr_html_()


def test_an_unknown_exercise_is_refused():
    with pytest.raises(ValueError, match="no exercise '99"):
        check("99.1", 1)
