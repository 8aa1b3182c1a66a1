"""Partial goals, against a plain search."""

import pytest

import tilebase

TOP = "1 2 3/? ? ?/? ? ?"
BOARD = (8, 6, 7, 2, 5, 4, 3, 0, 1)


def plain_distance(board, is_solved):
    level, seen, distance = {board}, {board}, 0
    while not any(map(is_solved, level)):
        reached = set()
        for cells in level:
            blank = cells.index(0)
            for cell in range(9):
                if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                    moved = list(cells)
                    moved[blank], moved[cell] = moved[cell], 0
                    reached.add(tuple(moved))
        level, distance = reached - seen, distance + 1
        seen |= level
    return distance


def test_every_question_takes_a_partial_goal():
    distance = plain_distance(BOARD, lambda cells: cells[:3] == (1, 2, 3))
    as_list = [[1, 2, 3], ["?"] * 3, ["?"] * 3]
    assert tilebase.distance(BOARD, TOP) == distance
    assert tilebase.distance(BOARD, as_list) == distance
    assert tilebase.distance({"board": list(BOARD), "goal": as_list}) == distance
    moves = tilebase.solve(BOARD, TOP)
    assert len(moves) == distance
    assert tilebase.apply(moves, BOARD)[0] == [1, 2, 3]
    assert tilebase.solutions(BOARD, TOP)[0] == moves
    assert tilebase.hint(BOARD, TOP).best_moves[0].direction == moves[0]
    assert tilebase.grade(BOARD, moves, TOP).verdict == "optimal"
    assert tilebase.grade(BOARD, moves[:-1], TOP).verdict == "unfinished"


def test_alike_tiles_make_every_board_solvable():
    assert tilebase.distance("213/456/780", "rows", metric="multi") == 0
    assert tilebase.is_solvable("213/456/780", "fringe")
    assert not tilebase.is_solvable("213/456/780", "1 2 3/4 5 6/7 ? ?")


def test_generate_writes_the_table_of_a_partial_goal(tmp_path):
    assert tilebase.generate("rows", shape="2x4", tables=tmp_path).is_file()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tilebase.search(BOARD, "rows"),
        lambda: tilebase.solve(BOARD, "rows", stages="rows"),
        lambda: tilebase.Table("rows"),
    ],
)
def test_what_needs_one_board_refuses_a_partial_goal(call):
    with pytest.raises(ValueError, match="the goal rows is partial"):
        call()
