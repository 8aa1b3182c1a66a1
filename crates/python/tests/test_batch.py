"""Arrays of boards of any shape."""

import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import tilebase

# Korf's boards 12, 55 and 79, 1985, with their distances and Manhattan distances.
KORF = [
    [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15],
    [13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11],
    [0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15],
]
DISTANCES, MANHATTAN = [45, 41, 42], [35, 29, 28]
UNSOLVABLE = [0, 2, 1, *range(3, 16)]
WAYS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
# Enough for several threads.
MANY = 100_000


def shuffled(count, cells):
    ordered = np.tile(np.arange(cells, dtype=np.uint8), (count, 1))
    return np.random.default_rng(cells).permuted(ordered, axis=1)


def plainly_moved(board, letter, rows, cols):
    board, blank = list(board), list(board).index(0)
    row, col = blank // cols + WAYS[letter][0], blank % cols + WAYS[letter][1]
    if 0 <= row < rows and 0 <= col < cols:
        board[blank], board[row * cols + col] = board[row * cols + col], 0
    return board


def plain_levels(goal, rows, cols, depth):
    """Each board within ``depth`` moves and its distance, by breadth-first search."""
    found, level = {tuple(goal): 0}, [goal]
    for distance in range(1, depth + 1):
        near = {tuple(plainly_moved(b, way, rows, cols)) for b in level for way in WAYS}
        level = sorted(near - found.keys())
        found.update(dict.fromkeys(level, distance))
    return found


def test_published_boards_get_their_distances_in_order():
    boards = np.array([*KORF, UNSOLVABLE, range(16)])
    for form in boards, boards.reshape(-1, 4, 4), boards.tolist(), pd.DataFrame(boards):
        found = tilebase.distances(form)
        assert (found.tolist(), found.dtype) == ([*DISTANCES, -1, 0], np.int16)
    assert not tilebase.best_moves(boards[3:]).any()


@pytest.mark.parametrize(("rows", "cols"), [(2, 3), (3, 3), (3, 5), (4, 4), (6, 6)])
def test_any_shape_agrees_with_a_plain_search(rows, cols):
    known = plain_levels([*range(1, rows * cols), 0], rows, cols, 6)
    boards = np.array(list(known)).reshape(-1, rows, cols)
    assert tilebase.distances(boards, "last").tolist() == list(known.values())
    nearer = [
        [known.get(tuple(plainly_moved(b, way, rows, cols))) == d - 1 for way in WAYS]
        for b, d in known.items()
    ]
    assert tilebase.best_moves(boards, "last").tolist() == nearer


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_threads_give_the_answers_of_a_table(metric):
    boards, table = shuffled(MANY, 9), tilebase.Table("snail", metric=metric)
    for query in "distances", "best_moves":
        found = getattr(tilebase, query)(boards.astype(int), "snail", metric=metric)
        assert np.array_equal(found, getattr(table, query)(boards))


def test_a_partial_goal_is_taken():
    boards, top_row = ["120/453/876", "123/876/540"], "1 2 3/? ? ?/? ? ?"
    assert tilebase.distances(boards, top_row).tolist() == [1, 0]
    assert tilebase.best_moves(boards, top_row).tolist()[0] == [True] + [False] * 3


def test_the_shape_comes_from_the_boards_the_goal_or_the_keyword():
    board = [2, 1, 0, *range(3, 8)]
    assert tilebase.distances([board], shape="4x2").tolist() == [1]
    assert tilebase.distances([board], np.arange(8).reshape(4, 2)).tolist() == [1]
    assert tilebase.distances(["2 1/0 3/4 5/6 7"], range(8)).tolist() == [1]
    with pytest.raises(ValueError, match="8 tiles fit 2x4 and 4x2.*shape="):
        tilebase.distances([board])


@pytest.mark.parametrize(
    "empty", [[], np.empty((0, 16), int), np.empty((0, 3, 4), "u1")]
)
def test_an_empty_batch_has_empty_answers(empty):
    assert tilebase.distances(empty).shape == tilebase.heuristic(empty).shape == (0,)
    assert tilebase.best_moves(empty).shape == (0, 4)
    assert len(tilebase.step(empty, [])) == 0


CALLS = [
    tilebase.distances,
    tilebase.best_moves,
    tilebase.heuristic,
    lambda boards: tilebase.step(boards, 0),
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("cells", [9, 25])
def test_the_first_bad_row_is_named_before_any_search(call, cells):
    boards = shuffled(MANY, cells).astype(np.int16)
    boards[50_000, 0], boards[50_001:] = 256, 1
    with pytest.raises(ValueError, match="^row 50000: tile 256 is out of range"):
        call(boards)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ([[1] * 16], "row 0: tile 1 appears"),
        ([range(16), range(9)], "row 1: a 4x4 board has 16 cells, not 9"),
        (np.arange(16), "(n, cells) or (n, rows, cols), not int64 of shape (16,)"),
        (np.arange(16.0).reshape(1, 16), "not float64"),
        ("012345678", "shape ()"),
    ],
)
def test_a_bad_batch_is_a_value_error_with_its_cause(call, batch, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call(batch)


@pytest.mark.parametrize(
    ("call", "answer"),
    [(tilebase.distances, 1), (tilebase.best_moves, [False, True, False, False])],
)
def test_a_timeout_keeps_the_other_rows(call, answer):
    hopeless, near = tilebase.scramble(shape="6x6", seed=1), [1, 0, *range(2, 36)]
    with pytest.raises(tilebase.LimitError, match=r"^row 1 \(first of 2\): ") as raised:
        call([near, hopeless, hopeless, near], timeout=0.3)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.rows == [1, 2] and error.lower_bound < error.upper_bound
    assert error.answers[[0, 3]].tolist() == [answer] * 2
    assert error.answers.mask[[1, 2]].all()


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (3, 4), (4, 3), (16, 16)])
def test_a_step_moves_the_blank_or_leaves_the_board(rows, cols):
    boards = shuffled(5000, rows * cols)
    actions, before = np.random.default_rng(0).integers(4, size=5000), boards.copy()
    letters = [tilebase.ACTIONS[action] for action in actions]
    pairs = zip(boards.tolist(), letters, strict=True)
    expected = [plainly_moved(board, letter, rows, cols) for board, letter in pairs]
    for form in actions, actions[:, None], letters, "".join(letters):
        assert tilebase.step(boards, form, shape=(rows, cols)).tolist() == expected
    assert np.array_equal(boards, before)


def test_a_step_keeps_the_type_and_the_shape_of_an_array():
    moved = tilebase.step(np.array([[[0, 1], [2, 3]]] * 2, np.int32), "D")
    assert (moved.tolist(), moved.dtype) == ([[[2, 1], [0, 3]]] * 2, np.int32)
    assert tilebase.step(["01/23"], 2).tolist() == [[1, 0, 2, 3]]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 4], "row 1: 4 is not an action"),
        ([-1, 0], "row 0: -1 is not an action"),
        ([0, 256], "row 1: 256 is not an action"),
        ("DX", "row 1: 'X' is not an action"),
        ([1.0, 2.0], "row 0: 1.0 is not an action"),
        ([True, False], "row 0: True is not an action"),
        ([0, 1, 2], "one for each of 2 boards, or one for all, not of shape (3,)"),
    ],
)
def test_a_bad_action_is_named(actions, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        tilebase.step([range(4)] * 2, actions)


def test_heuristics_agree_with_their_definitions():
    boards = shuffled(MANY, 15).astype(int)
    down, across = boards // 5 - np.arange(15) // 5, boards % 5 - np.arange(15) % 5
    for name, costs in {
        "zero": 0 * boards,
        "misplaced": boards != np.arange(15),
        "manhattan": abs(down) + abs(across),
        "euclidean": np.hypot(down, across),
    }.items():
        values = tilebase.heuristic(boards, name, shape="3x5")
        assert values.dtype == (np.float64 if name == "euclidean" else np.int16)
        assert np.allclose(values, (costs * (boards != 0)).sum(axis=1))


def test_stronger_heuristics_lie_between_the_published_figures():
    assert tilebase.heuristic(KORF).tolist() == MANHATTAN
    for name in "linear-conflict", "patterns":
        values = tilebase.heuristic(KORF, name)
        assert (MANHATTAN <= values).all() and (values <= DISTANCES).all()
        assert values.sum() > sum(MANHATTAN)
    assert tilebase.heuristic([UNSOLVABLE], "patterns").tolist() == [-1]
    deepest = ["867/254/301", "213/456/780"]
    assert tilebase.heuristic(deepest, "exact", "last").tolist() == [31, -1]


def test_the_dask_example_labels_boards_on_two_worker_processes(repository, tmp_path):
    known = plain_levels([*range(1, 16), 0], 4, 4, 7)
    # Turning a board half way round and renaming its tiles turns one goal into the other.
    korf = (16 - np.array(KORF)[:, ::-1]) % 16
    source, target = tmp_path / "boards.npy", tmp_path / "labels.npy"
    np.save(source, np.concatenate([korf, list(known)]))
    example = repository / "crates/python/examples/label_with_dask.py"
    child = subprocess.run(
        [sys.executable, example, source, target],
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    count = len(korf) + len(known)
    assert child.stdout == f"{count} boards labelled by 2 workers\n", child.stderr
    assert np.load(target).tolist() == [*DISTANCES, *known.values()]
