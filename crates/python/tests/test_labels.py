"""Boards in the user's labels."""

import numpy as np
import pytest

import tilebase

GOAL = [["sky", "sky", "sun"], ["sea", "sea", "_"]]
BOARD = [["sky", "sky", "sun"], [None, "sea", "sea"]]
NEXT = [["sky", "sky", "sun"], ["sea", "_", "sea"]]


def test_results_are_in_the_labels() -> None:
    solution = tilebase.solve(BOARD, GOAL, moves="number")
    assert solution == "sea left, sea left"
    assert ">sun<" in solution._repr_svg_()
    assert tilebase.hint(BOARD, GOAL).best_moves[0].tile == "sea"
    assert tilebase.apply(["sea"], BOARD, GOAL) == NEXT
    assert tilebase.apply("L", goal=GOAL) == NEXT
    assert tilebase.grade(BOARD, "sea left, sea left", GOAL).verdict == "optimal"
    assert tilebase.read_boards("sky sky sun/sea _ sea", GOAL) == [(NEXT, GOAL)]


def test_tiles_from_0_keep_their_numbers() -> None:
    board = [[None, 0], [1, 2]]
    assert tilebase.apply([0], board) == [[0, None], [1, 2]]
    assert tilebase.distance(board, [[0, "?"], ["?", "?"]]) == 1


def test_integers_may_repeat_as_in_the_goal() -> None:
    board, goal = [[1, 1, 1], [2, 2, 2], [3, 3, 0]], [[3, 3, 2], [2, 2, 1], [1, 1, 0]]
    assert tilebase.distance(board, goal) == 24
    assert tilebase.distances(np.array([board, goal]), goal).tolist() == [24, 0]
    with pytest.raises(ValueError, match="row 1: tile 4 appears once on the board"):
        tilebase.distances([board, [[1, 2, 3], [4, 5, 6], [7, 8, 0]]], goal)
    with pytest.raises(ValueError, match="tile 1 appears 3 times"):
        tilebase.distance(board, "last")


def test_scrambles_and_near_solutions_take_repeats() -> None:
    goal = "aaaaaa/bbbbbb/cccccc/dddddd/eeeeee/fffff_"
    board = tilebase.scramble(goal=goal, seed=1)
    found = tilebase.solve(board, goal, near=True, effort=1)
    assert found is not None
    assert tilebase.apply(found, board, goal) == [list(row) for row in goal.split("/")]
    assert tilebase.distance(tilebase.scramble(4, goal=GOAL), GOAL) == 4
