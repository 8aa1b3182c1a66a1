"""What a learned heuristic needs: batched search, measures of accuracy, and data."""

import numpy as np
import pytest
from test_gym import breadth_first, moved

import tilebase

HARDEST = "867/254/301"  # 31 moves from the goal "last" (Reinefeld, 1993)


def manhattan(boards):
    return tilebase.heuristic(boards, "manhattan", "last")


def batched(heuristic=manhattan, **keywords):
    return tilebase.search(
        HARDEST, "last", heuristic=heuristic, vectorized=True, **keywords
    )


def test_a_batch_of_one_is_the_textbook_search():
    plain, one = tilebase.search(HARDEST, "last"), batched(batch=1)
    for name in ["moves", "expanded", "generated", "max_frontier"]:
        assert getattr(one, name) == getattr(plain, name)


@pytest.mark.parametrize("batch", [7, 500])
def test_an_admissible_heuristic_stays_optimal_and_is_called_once_a_batch(batch):
    sizes = []

    def counted(boards):
        sizes.append(len(boards))
        return manhattan(boards)

    report = batched(counted, batch=batch, tree=True)
    assert len(report.moves) == 31
    assert tilebase.apply(report.moves, HARDEST) == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    assert min(sizes) > 0 and batch < max(sizes) <= 3 * batch
    assert len(sizes) < report.expanded / batch + 40


def test_a_weighted_search_claims_only_what_is_proved():
    report = batched(batch=2, weight=5)
    assert 31 < len(report.moves) <= 5 * 31
    assert (report.distance, report.optimal) == (31, False)


def test_other_algorithms_take_a_vectorized_heuristic():
    plain = tilebase.search(HARDEST, "last", algorithm="greedy")
    assert batched(algorithm="greedy").moves == plain.moves


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"batch": 0}, "at least 1 node"),
        ({"batch": 2, "algorithm": "idastar"}, "only astar"),
        ({"batch": 2, "heuristic": "manhattan"}, "batch is for a function"),
        ({"heuristic": lambda boards: [1.0]}, "a number for each of 3 boards"),
        ({"heuristic": lambda boards: boards[:, 0] * np.nan}, "not a finite number"),
    ],
)
def test_a_bad_batched_search_is_refused(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        batched(**keywords)


def test_the_heuristics_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        batched(lambda boards: 1 / 0, batch=10)


@pytest.mark.parametrize(("rows", "cols", "furthest"), [(2, 3, 99), (4, 4, 6)])
def test_accuracy_agrees_with_a_plain_count(rows, cols, furthest):
    def h(board):
        return sum(tile != cell for cell, tile in enumerate(board)) + board[1] % 3

    truth = breadth_first(tuple(range(rows * cols)), cols, furthest)
    checked = list(truth) if furthest == 99 else list(truth)[:100:3]
    shares = {}
    for board in checked[1:]:
        around = {moved(board, action, cols) for action in range(4)} - {board}
        lowest = [it for it in around if h(it) == min(map(h, around))]
        shares[board] = np.mean([truth[it] < truth[board] for it in lowest])

    given = None if furthest == 99 else checked
    report = tilebase.audit(h, shape=(rows, cols), boards=given)
    assert report.depths[0].move_accuracy is None
    groups = [(report, checked)] + [
        (depth, [it for it in checked if truth[it] == depth.distance])
        for depth in report.depths[1:]
    ]
    for found, boards in groups:
        error = np.mean([abs(h(it) - truth[it]) for it in boards])
        share = np.mean([shares[it] for it in boards if truth[it]])
        assert found.mean_absolute_error == pytest.approx(error)
        assert found.move_accuracy == pytest.approx(share)


def test_an_export_has_every_board_and_its_labels():
    truth, table = breadth_first(tuple(range(6)), 3), tilebase.Table(shape="2x3")
    boards, distances, best_moves = table.export()
    boards = list(map(tuple, boards.tolist()))
    assert sorted(boards) == sorted(truth)
    assert distances.tolist() == [truth[it] for it in boards] == sorted(truth.values())
    for board, best in zip(boards, best_moves.tolist(), strict=True):
        assert best == [truth[moved(board, at, 3)] < truth[board] for at in range(4)]
    assert table.export([2, 1, 2, 99]).distances.tolist() == [1, 1, 2, 2, 2]
