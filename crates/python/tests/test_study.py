import enum

import numpy as np
import pytest

import tilebase

FOUR_AWAY = "312/475/680"
WAY = ["312/475/608", "312/405/678", "312/045/678", "012/345/678"]
GRIDS = np.array([[list(map(int, row)) for row in board.split("/")] for board in WAY])
Action = enum.IntEnum("Action", "DOWN LEFT RIGHT UP")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("lulu", {"verdict": "optimal", "length": 4}),
        (["Left", "Up", "Left", "Up"], {"verdict": "optimal"}),
        (np.array([8, 7, 4, 3]), {"verdict": "optimal"}),
        ("LRLULU", {"verdict": "longer", "extra": 2, "first_wasted": 2}),
        ("LU", {"verdict": "unfinished"}),
        ([], {"verdict": "unfinished", "length": 0}),
        (None, {"verdict": "unreadable"}),
        ("RDRD", {"verdict": "illegal", "illegal_move": 1, "other_convention": True}),
        ("no idea", {"verdict": "unreadable", "length": None, "read": None}),
        ("Not down.\nFinal answer: left, up, left, up", {"read": "LULU", "length": 4}),
        ("I might go left, up, left and up, or down.", {"verdict": "unreadable"}),
        ([Action.LEFT, Action.UP] * 2, {"verdict": "optimal"}),
        ({"moves": "LULU", "nodes": 4}, {"verdict": "optimal"}),
        ([(8, "right"), (7, "down"), (4, "right"), (3, "down")], {"length": 4}),
        ("8 left", {"verdict": "illegal", "illegal_move": 1}),
        (WAY, {"verdict": "optimal"}),
        ([FOUR_AWAY, *WAY], {"verdict": "optimal"}),
        (WAY[1:], {"verdict": "illegal", "illegal_move": 1}),
        (GRIDS, {"verdict": "optimal"}),
        (GRIDS.tolist(), {"verdict": "optimal"}),
        (GRIDS.reshape(-1, 9), {"verdict": "optimal"}),
        ([tuple(board.flat) for board in GRIDS], {"verdict": "optimal"}),
    ],
)
def test_an_answer_gets_its_verdict(answer, expected):
    grade = tilebase.grade(FOUR_AWAY, answer)
    assert {name: getattr(grade, name) for name in expected} == expected
    assert grade.distance == (None if grade.verdict == "unreadable" else 4)


@pytest.mark.parametrize("answer", [-1, "unsolvable"])
def test_unsolvable_is_the_optimal_answer_to_an_unsolvable_board(answer):
    grade = tilebase.grade("021345678", answer)
    assert (grade.verdict, grade.distance) == ("optimal", -1)


def test_a_grade_that_timed_out_has_no_distance():
    grade = tilebase.grade([0, *range(24, 0, -1)], "R", timeout=0.01)
    assert (grade.verdict, grade.distance) == ("unfinished", None)
    assert grade.lower_bound > 0


def test_estimates_of_a_published_board_rise_toward_its_distance() -> None:
    # Korf's board 12, 1985: its Manhattan distance is 35, and its distance 45.
    board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
    assert tilebase.estimate(board) == 35
    assert 35 < tilebase.estimate(board, heuristic="patterns") <= 45
    assert tilebase.estimate("021/345/678", heuristic="patterns") == -1


@pytest.mark.parametrize(
    ("answer", "score"),
    [("LULU", 1), ("LRLULU", 4 / 6), ("LU", 0), ("LD", 0), ("no idea", 0)],
)
def test_a_grade_has_a_score_and_is_true_only_if_optimal(answer, score):
    grade = tilebase.grade("312/475/680", answer)
    assert (grade.score, bool(grade)) == (score, score == 1)


@pytest.mark.parametrize(
    "answer",
    [[2, 0], np.array([2, 0]), "20", "[2, 0]", "array([2, 0])", "Final answer: 2, 0"],
)
def test_a_rollout_is_graded_as_actions(answer):
    grade = tilebase.grade("123/405/786", answer, "last", moves="action")
    assert (grade.verdict, grade.read) == ("optimal", "2 0")


@pytest.mark.parametrize("answer", ["5 6", "2 right, 0 down", "2.0, 0.0", "2, -1"])
def test_other_numbers_are_no_actions(answer):
    grade = tilebase.grade("123/405/786", answer, "last", moves="action")
    assert grade.verdict == "unreadable"


def test_every_solution_reads_back_as_actions():
    for board in tilebase.Table(shape="2x3").export().boards.reshape(-1, 2, 3):
        actions = [tilebase.ACTIONS.index(way) for way in tilebase.solve(board)]
        assert tilebase.solve(board, moves="action") == " ".join(map(str, actions))
        for answer in [actions, str(actions), " ".join(map(str, actions))]:
            assert tilebase.grade(board, answer, moves="action").score == 1
