import dataclasses
import json
import math
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import tilebase

FOUR_AWAY = "312/475/680"


def manhattan(board):
    cells = [(cell, tile) for cell, tile in enumerate(board) if tile]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in cells)


@pytest.mark.parametrize(
    "algorithm", ["bfs", "ucs", "bidirectional", "astar", "idastar"]
)
def test_an_optimal_search_solves_a_hardest_board(algorithm):
    report = tilebase.search("867254301", "last", algorithm=algorithm)
    assert report.distance == len(report.moves) == 31
    assert report.moves in tilebase.solutions("867254301", "last")
    assert report.generated > report.expanded >= 31


def test_an_unsolvable_board_is_not_searched():
    report = tilebase.search("021345678")
    assert (report.distance, report.moves, report.expanded) == (-1, None, 0)


def test_a_search_at_its_limit_raises_a_bound():
    with pytest.raises(tilebase.LimitError) as caught:
        tilebase.search("867254301", "last", max_nodes=100, tree=True)
    # Its Manhattan distance is 21.
    assert 21 <= caught.value.lower_bound < 31
    report = pickle.loads(pickle.dumps(caught.value)).report
    assert (report.generated, report.distance, report.moves) == (100, None, None)
    assert "stopped at its limit" in report.tree.svg


def test_the_order_of_successors_reproduces_a_courses_count():
    assert tilebase.search("142358607", algorithm="bfs", order="UDLR").expanded == 55


def test_a_longer_solution_has_its_length_beside_the_distance():
    # The other way round the twelve boards of 2x2.
    report = tilebase.search("13/20", algorithm="dfs")
    assert (report.length, report.distance, report.optimal) == (10, 2, False)


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "idastar"])
def test_a_function_does_the_work_of_its_built_in_twin(algorithm):
    built_in, own = (
        tilebase.search("724506831", algorithm=algorithm, heuristic=h, trace=True)
        for h in ["manhattan", lambda board: np.float32(manhattan(board))]
    )
    assert dataclasses.replace(own, seconds=built_in.seconds) == built_in


def test_a_weight_is_a_heuristic_that_overestimates():
    weighted = tilebase.search("724506831", weight=5)
    own = tilebase.search("724506831", heuristic=lambda board: 5 * manhattan(board))
    assert (own.moves, own.expanded) == (weighted.moves, weighted.expanded)
    assert own.length > own.distance == 26 and own.optimal is False


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"heuristic": lambda board: 1 / 0}, ZeroDivisionError, "division"),
        ({"heuristic": lambda board: "2"}, ValueError, "gave '2' for 3 1 2/"),
        ({"heuristic": lambda board: math.nan}, ValueError, "gave NaN"),
        ({"heuristic": manhattan, "algorithm": "bfs"}, ValueError, "no heuristic"),
        ({"algorithm": "greedy", "weight": 2}, ValueError, "only astar"),
        ({"order": "UD"}, ValueError, "not an order"),
        ({"tree": 1}, ValueError, "2 to 2000"),
        ({"trace": -1}, ValueError, "trace must be"),
    ],
)
def test_a_search_that_cannot_be_run_says_why(options, error, cause):
    with pytest.raises(error, match=cause):
        tilebase.search(FOUR_AWAY, **options)


def test_a_trace_has_each_expansion_with_its_parent_and_move():
    trace = tilebase.search(FOUR_AWAY, trace=True, moves="number").trace
    assert [
        (n.expansion, n.g, n.h, n.f, n.parent_expansion, n.move) for n in trace
    ] == [
        (1, 0, 4, 4, None, None),
        (2, 1, 3, 4, 1, "8"),
        (3, 2, 2, 4, 2, "7"),
        (4, 3, 1, 4, 3, "4"),
    ]
    assert trace[1].parent == trace[0].board == [[3, 1, 2], [4, 7, 5], [6, 8, 0]]
    assert tilebase.search(FOUR_AWAY, trace=2, moves="number").trace == trace[:2]


def test_a_whole_trace_is_refused_before_it_fills_the_memory():
    with pytest.raises(ValueError, match="pass trace=N"):
        tilebase.search("724506831", algorithm="iddfs", trace=True)


def test_a_tree_is_a_picture_in_a_notebook():
    # By hand: the four boards on the path have 2, 2, 3 and 2 successors.
    tree = tilebase.search(FOUR_AWAY, tree=True).tree
    assert (len(tree.nodes), tree.total, tree.dot.count(" -> ")) == (10, 10, 9)
    groups = ElementTree.fromstring(tree._repr_svg_()).findall(".//*[@class]")
    assert [group.get("class") for group in groups].count("node solution") == 5
    assert len(tilebase.search(FOUR_AWAY, tree=4).tree.nodes) == 4


def test_the_range_is_given_for_plain_astar_alone():
    report = pickle.loads(pickle.dumps(tilebase.search(FOUR_AWAY)))
    # Each board on the only path has f = 4, and every other has more.
    assert (report.expanded_min, report.expanded_max) == (4, 4)
    assert json.loads(json.dumps(dataclasses.asdict(report)))["moves"] == "LULU"
    for options in [{"weight": 2}, {"algorithm": "bfs"}, {"heuristic": manhattan}]:
        assert tilebase.search(FOUR_AWAY, **options).expanded_min is None
