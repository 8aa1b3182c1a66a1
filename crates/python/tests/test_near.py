"""Near-optimal solutions. The 5x5 board and its distance are Korf and Felner's, 2002."""

import pickle

import pytest

import tilebase

BOARD = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"
DISTANCE = 95
GOAL = [list(range(row * 5, row * 5 + 5)) for row in range(5)]


def played(rows, letters):
    rows = [list(row) for row in rows]
    [(r, c)] = [(r, row.index(0)) for r, row in enumerate(rows) if 0 in row]
    for letter in letters:
        down, right = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}[letter]
        assert r + down >= 0 and c + right >= 0
        rows[r][c], rows[r + down][c + right] = rows[r + down][c + right], 0
        r, c = r + down, c + right
    return rows


def rows_of(text):
    return [[int(tile) for tile in row.split()] for row in text.split("/")]


def test_a_near_solution_reaches_the_goal_and_brackets_the_distance():
    found = tilebase.solve(BOARD, near=True, effort=2)
    assert played(rows_of(BOARD), found) == GOAL
    assert found.lower_bound < DISTANCE <= found.length == len(found)
    assert found.distance is None
    assert found._repr_svg_().startswith("<svg")
    assert pickle.loads(pickle.dumps(found)).lower_bound == found.lower_bound


def test_a_small_board_is_proved_and_an_unsolvable_one_has_no_plan():
    found = tilebase.solve("867/254/301", "last", near=True, moves="number")
    assert (found.distance, found.length, len(found.split())) == (31, 31, 31)
    assert tilebase.solve("021/345/678", near=True) is None
    assert tilebase.hint("021/345/678", near=True).distance == -1


def test_a_game_that_passes_the_plan_back_ends():
    board = tilebase.scramble(shape="4x6", seed=1)
    hint = tilebase.hint(board, near=True, effort=1, moves="number")
    while hint.next_move:
        board = tilebase.apply([hint.next_move.tile], board)
        rest = hint.moves.split()[1:]
        hint = tilebase.hint(board, near=True, effort=1, from_=rest, moves="number")
        assert hint.length <= len(rest)
    assert tilebase.distance(board) == 0


def test_a_timeout_keeps_the_best_solution_and_that_an_answer_solves():
    with pytest.raises(tilebase.LimitError) as caught:
        tilebase.solve(BOARD, timeout=0.01)
    error = pickle.loads(pickle.dumps(caught.value))
    assert played(rows_of(BOARD), error.moves) == GOAL
    assert (error.upper_bound, error.answer_solves) == (len(error.moves), False)

    good = tilebase.solve(BOARD, near=True)
    with pytest.raises(tilebase.LimitError, match="answer solves the board") as caught:
        tilebase.grade(BOARD, good, timeout=0.01)
    assert (caught.value.answer_solves, caught.value.upper_bound) == (True, len(good))

    grade = tilebase.grade(BOARD, good + "DU", timeout=0.01)
    assert (grade.verdict, grade.distance, grade.extra) == ("longer", None, None)
    assert grade.upper_bound == len(good)


def test_moves_are_applied_and_an_unfinished_answer_ends_somewhere():
    assert tilebase.apply("DDR", shape=(5, 5)) == played(GOAL, "DDR")
    assert tilebase.apply("LUU", shape=(5, 5), reverse=True) == played(GOAL, "DDR")
    assert tilebase.apply("R", "102/345/678", moves="tile")[0] == [0, 1, 2]
    assert tilebase.grade("012/345/678", "R").ends_at[0] == [1, 0, 2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"near": True, "effort": 10}, "effort must be an integer from 1 to 9, not 10"),
        ({"effort": 3}, "near=True"),
        ({"near": True, "from_": "U"}, "from_: move 1 is illegal"),
        ({"near": True, "from_": "R"}, "from_: the moves end at 1 2 0/"),
        ({"near": True, "from_": "sideways"}, "from_: .*sideways"),
        ({"near": True, "metric": "multi"}, "single metric"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        tilebase.solve("102/345/678", **arguments)
