import numpy as np
import pytest

import tilebase

LAST = (1, 2, 3, 4, 5, 6, 7, 8, 0)
FOUR_AWAY = "312/475/680"


@pytest.mark.parametrize("algorithm", ["bfs", "astar", "idastar"])
def test_every_search_is_optimal(algorithm):
    report = tilebase.search("867254301", "last", algorithm=algorithm)
    assert report.distance == len(report.moves) == 31
    assert report.moves in tilebase.solutions("867254301", "last")
    assert report.generated > report.expanded >= 31


def test_an_unsolvable_board_is_not_searched():
    report = tilebase.search("021345678")
    assert (report.distance, report.moves, report.expanded) == (-1, None, 0)


def test_a_search_at_its_limit_raises_a_bound():
    with pytest.raises(tilebase.LimitError) as caught:
        tilebase.search("867254301", "last", max_nodes=100)
    # Its Manhattan distance is 21.
    assert 21 <= caught.value.lower_bound < 31


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("lulu", {"verdict": "optimal", "length": 4}),
        (["Left", "Up", "Left", "Up"], {"verdict": "optimal"}),
        (np.array([8, 7, 4, 3]), {"verdict": "optimal"}),
        ("LRLULU", {"verdict": "longer", "extra": 2, "first_wasted": 2}),
        ("LU", {"verdict": "unfinished"}),
        ([], {"verdict": "unfinished", "length": 0}),
        (None, {"verdict": "unfinished"}),
        ("RDRD", {"verdict": "illegal", "illegal_move": 1, "other_convention": True}),
        ("no idea", {"verdict": "unreadable", "length": None}),
    ],
)
def test_an_answer_gets_its_verdict(answer, expected):
    grade = tilebase.grade(FOUR_AWAY, answer)
    assert {name: getattr(grade, name) for name in expected} == expected
    assert grade.distance == 4


@pytest.mark.parametrize("answer", [None, -1, "unsolvable"])
def test_unsolvable_is_the_optimal_answer_to_an_unsolvable_board(answer):
    grade = tilebase.grade("021345678", answer)
    assert (grade.verdict, grade.distance) == ("optimal", -1)


def test_a_grade_that_timed_out_has_no_distance():
    grade = tilebase.grade([0, *range(24, 0, -1)], "R", timeout=0.01)
    assert (grade.verdict, grade.distance) == ("unfinished", None)
    assert grade.lower_bound > 0


def test_an_audit_finds_the_blank_counted_as_misplaced():
    report = tilebase.audit(lambda board: sum(map(int.__ne__, board, LAST)), "last")
    assert (report.admissible, report.overestimated, report.boards) == (
        False,
        78,
        181_440,
    )
    simplest = report.overestimates[0]
    assert (
        simplest.h,
        simplest.distance,
        tilebase.distance(simplest.board, "last"),
    ) == (2, 1, 1)
    assert sum(depth.overestimated for depth in report.depths) == 78


def test_a_heuristic_may_use_tilebase():
    table = tilebase.Table(shape="2x3")
    report = tilebase.audit(
        lambda board: np.float32(table.distance(board)), shape="2x3"
    )
    assert report.admissible and report.consistent and report.seed is None


def test_a_large_shape_is_sampled():
    report = tilebase.audit("manhattan", shape="3x5", sample=20, seed=3)
    assert (report.admissible, report.boards, report.seed) == (True, 20, 3)


@pytest.mark.parametrize(
    ("heuristic", "error", "cause"),
    [
        (lambda board: 1 / 0, ZeroDivisionError, "division"),
        (lambda board: None, ValueError, "gave None for 0 1/2 3"),
        (lambda board: np.nan, ValueError, "gave NaN for 0 1/2 3"),
        ("euclid", ValueError, "choose misplaced"),
        (5, ValueError, "5 is not a heuristic"),
    ],
)
def test_a_broken_heuristic_ends_the_audit(heuristic, error, cause):
    with pytest.raises(error, match=cause):
        tilebase.audit(heuristic, shape="2x2")


def test_estimates_of_a_published_board_rise_toward_its_distance() -> None:
    # Korf's board 12, 1985: its Manhattan distance is 35, and its distance 45.
    board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
    assert tilebase.estimate(board) == 35
    assert 35 < tilebase.estimate(board, heuristic="patterns") <= 45
    assert tilebase.estimate("021/345/678", heuristic="patterns") == -1
