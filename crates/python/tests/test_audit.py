import numpy as np
import pytest

import tilebase

LAST = (1, 2, 3, 4, 5, 6, 7, 8, 0)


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


def test_whole_arrays_give_the_report_of_single_boards():
    sizes = []

    def misplaced(boards):
        sizes.append(len(boards))
        return (boards != LAST).sum(axis=1, keepdims=True).astype(np.float32)

    single = tilebase.audit(lambda board: sum(map(int.__ne__, board, LAST)), "last")
    assert tilebase.audit(misplaced, "last", vectorized=True) == single
    assert (sum(sizes), max(sizes)) == (181_440, 16_384)


@pytest.mark.parametrize(
    ("heuristic", "error", "cause"),
    [
        (lambda boards: boards, ValueError, r"each of 12 boards.*\(12, 4\)"),
        (lambda boards: 0, ValueError, r"shape \(\)"),
        (lambda boards: ["1"] * len(boards), ValueError, "a number for each"),
        (lambda boards: np.full(len(boards), np.inf), ValueError, "inf for 0 1/2 3"),
        (lambda boards: boards[99], IndexError, "99"),
    ],
)
def test_a_broken_array_ends_the_audit(heuristic, error, cause):
    with pytest.raises(error, match=cause):
        tilebase.audit(heuristic, shape="2x2", vectorized=True)


def test_given_boards_are_checked_and_no_others():
    # Korf's board 12, 1985: its distance is 45.
    far = np.array([[14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]], np.uint8)
    for boards in [far, far.reshape(1, 4, 4), far.tolist(), iter([far[0], far[0]])]:
        report = tilebase.audit(lambda board: 46, boards=boards)
        assert (report.boards, report.sampled, report.seed) == (1, True, None)
        assert report.overestimates[0].distance == 45


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([], "not 0"),
        ("012345678", "a list or an array"),
        (["012345678", "01/23"], r"row 1"),
        (["021345678"], "cannot reach the goal"),
    ],
)
def test_boards_that_cannot_be_checked_are_refused(boards, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.audit("manhattan", boards=boards)
