import copy
import pickle
import re
from collections import deque
from xml.etree import ElementTree

import numpy as np
import pytest

import tilebase

FOUR_AWAY = [3, 1, 2, 4, 7, 5, 6, 8, 0]
GRID = [[3, 1, 2], [4, 7, 5], [6, 8, 0]]
# Instance 12 of Korf (1985), which is 45 moves from the goal.
KORF_12 = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]
# Far beyond any search.
HOPELESS = [0, *range(24, 0, -1)]


@pytest.mark.parametrize(
    "board",
    [
        FOUR_AWAY,
        tuple(FOUR_AWAY),
        bytes(FOUR_AWAY),
        deque(FOUR_AWAY),
        tuple(map(tuple, GRID)),
        list(np.array(FOUR_AWAY)),
        list(np.array(GRID)),
        np.array(GRID, dtype=">u2", order="F"),
        np.array(FOUR_AWAY[::-1])[::-1],
        [[3, 1, 2], [4, 7, 5], [6, 8, None]],
        [[3, 1, 2], [4, 7, 5], [6, 8, ""]],
        list("31247568_"),
        ["312", "475", "680"],
        "3 1 2\n4 7 5\n6 8 x\n",
    ],
    ids=repr,
)
def test_a_board_may_take_any_form(board):
    assert tilebase.distance(board) == 4


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([3, 1, 2, 4, 7, 5, 6, 264, 0], "tile 264 is out of range"),
        ([3, 1, 2, 4, 7, 5, 6, -248, 0], "tile -248 is out of range"),
        ([3, 1, 2, 4, 7, 5, 6, 2**64 + 8, 0], "18446744073709551624 is not a tile"),
        ([3, 1, 2, 4, 7, 5, 6, 8.5, 0], "8.5 is not a tile"),
        ([[3, 1, 2], [4, 7], [5, 6, 8, 0]], "row 2 has 2"),
        ([GRID, GRID], "[3, 1, 2] is not a tile"),
        (range(12), "12 tiles fit 2x6, 3x4, 4x3 and 6x2; use shape="),
        (range(10**12), "too many"),
        ([], "no board"),
        ([[], []], "each side"),
        ([FOUR_AWAY], "1x9"),
        (set(FOUR_AWAY), "is not a board"),
        (312475680, "is not a board"),
        (None, "None is not a board"),
        ("1 3 1 2 4 7 5 6 8 0", "10 tiles fit"),
        ("312475680\n312475680", "several boards"),
    ],
)
def test_a_bad_board_is_a_value_error_with_its_cause(board, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        tilebase.distance(board)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "middle"}, "goal: .*choose first, last, snail"),
        ({"goal": [0, 1, 2, 3, 4, 5, 6, 7, 7]}, "tile 8 .* nowhere in the goal"),
        ({"goal": [[0, 1], [2, 3]]}, "the board is 3x3, but the goal 0 1/2 3 is 2x2"),
        ({"shape": (2, 3)}, "the board is 3x3, not 2x3"),
        ({"shape": (3, -3)}, "is not a shape"),
        ({"metric": "double"}, "choose single or multi"),
        ({"moves": "number", "metric": "multi"}, "needs the single metric"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"limit": -1}, "limit must be"),
    ],
)
def test_a_bad_option_is_a_value_error_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.solutions(GRID, **options)


def test_the_board_the_goal_or_the_shape_may_tell_the_shape():
    flat, flat_goal = [4, 1, 2, 5, 0, 3], [1, 2, 3, 4, 5, 0]
    assert tilebase.distance(flat, "last", shape="2x3") == 5
    assert tilebase.distance(flat, flat_goal, shape=(2, 3)) == 5
    assert tilebase.distance(flat, [[1, 2, 3], [4, 5, 0]]) == 5
    assert tilebase.distance([[4, 1, 2], [5, 0, 3]], flat_goal) == 5


def test_the_environment_changes_the_default_goal(monkeypatch):
    monkeypatch.setenv("TILEBASE_GOAL", "last")
    assert tilebase.solve("123405786") == "RD"
    assert tilebase.distance(GRID, "first") == 4
    monkeypatch.setenv("TILEBASE_GOAL", "middle")
    with pytest.raises(ValueError, match="TILEBASE_GOAL: "):
        tilebase.Table()


def test_larger_shapes_are_searched():
    assert tilebase.distance(KORF_12) == 45
    largest = np.arange(256).reshape(16, 16)
    largest[0, :4] = [1, 2, 3, 0]
    assert tilebase.solutions(largest) == ["LLL"]
    assert tilebase.hint(largest).best_moves == [
        tilebase.BestMove("L", 3, (0, 2), (0, 3))
    ]
    assert tilebase.solve(largest)._repr_svg_().startswith("<svg")


def test_a_timeout_raises_a_bound_that_survives_pickling():
    with pytest.raises(tilebase.LimitError) as caught:
        tilebase.distance(HOPELESS, timeout=0.01)
    error = pickle.loads(pickle.dumps(caught.value))
    places = [(divmod(cell, 5), divmod(tile, 5)) for cell, tile in enumerate(HOPELESS)]
    assert error.lower_bound >= sum(
        abs(a - c) + abs(b - d) for (a, b), (c, d) in places
    )
    assert f"at least {error.lower_bound} moves" in str(error)


def test_solutions_are_distinct_ordered_and_limited():
    every = tilebase.solutions("087632541", "last")
    assert len(every) == 64 and every == sorted(set(every))
    assert tilebase.solutions("087632541", "last", limit=3) == every[:3]
    assert tilebase.solutions("021345678") == []
    assert tilebase.solutions("012345678") == [""]


@pytest.mark.parametrize(
    ("moves", "text"), [("blank", "LULU"), ("tile", "RDRD"), ("number", "8 7 4 3")]
)
def test_a_solution_is_a_string_with_a_picture(moves, text):
    solution = tilebase.solve(GRID, moves=moves)
    for same in (solution, copy.copy(solution), pickle.loads(pickle.dumps(solution))):
        assert same == text
        assert "4 moves" in "".join(
            ElementTree.fromstring(same._repr_svg_()).itertext()
        )


def test_scrambles_are_seeded_distinct_and_at_their_distance():
    boards = tilebase.scramble(range(2, 4), count=12, seed=1)
    assert boards == tilebase.scramble(range(2, 4), count=12, seed=1)
    assert sorted(map(tilebase.distance, boards)) == [2] * 4 + [3] * 8
    assert len(set(map(str, boards))) == 12
    assert tilebase.distance(tilebase.scramble(np.int8(12), shape="3x5", seed=1)) == 12
    large = tilebase.scramble(shape=(9, 16), goal="snail", seed=1)
    assert np.shape(large) == (9, 16) and tilebase.is_solvable(large, "snail")


@pytest.mark.parametrize(
    ("distance", "count", "cause"),
    [
        (31, 3, "there are only 2"),
        (-1, 1, "distance must be"),
        ((3, 5), 1, "distance must be"),
        (range(2, 9, 2), 1, "has a step"),
        (range(5, 5), 1, "is empty"),
        (None, -1, "count must be"),
    ],
)
def test_an_impossible_scramble_is_refused(distance, count, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.scramble(distance, count=count)
