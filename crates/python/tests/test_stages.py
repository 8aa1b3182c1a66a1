import pytest

import tilebase
from tilebase import ReviewedMove, ReviewedStage, Stage

BOARD = "120453786"


def test_a_solution_comes_in_stages():
    found = tilebase.solve(BOARD, "last", stages="rows")
    assert found == "DD"
    assert found.stages == [Stage([1, 2, 3], "D"), Stage([4, 5, 6, 7, 8], "D")]
    assert tilebase.hint("123450786", "last", stages="rows").stages == found.stages[1:]
    assert tilebase.solve("213456780", "last", stages="fringe") is None
    with pytest.raises(ValueError, match="rows or fringe"):
        tilebase.solve(BOARD, "last", stages="columns")


def test_an_answer_is_reviewed():
    grade = tilebase.grade(BOARD, "LRD", "last", stages="rows")
    assert grade.steps[:2] == [ReviewedMove("L", 3, True), ReviewedMove("R", 2, False)]
    assert grade.stages == [
        ReviewedStage([1, 2, 3], "LRD", 3, 1),
        ReviewedStage([4, 5, 6, 7, 8], None, None, 1),
    ]
    assert tilebase.grade(BOARD, "LRD", "last").steps is None
