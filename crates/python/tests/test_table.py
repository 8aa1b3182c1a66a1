import itertools
import re

import numpy as np
import pandas as pd
import pytest

import tilebase

# OEIS A089473: the boards at each distance from a goal with the blank in a corner.
PUBLISHED = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512]
PUBLISHED += [4485, 5638, 9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578]
PUBLISHED += [14560, 6274, 3910, 760, 221, 2]
INTEGERS = [np.dtype(f"{kind}{size}") for kind in "ui" for size in (1, 2, 4, 8)]


@pytest.fixture(scope="module")
def table():
    return tilebase.Table(goal="last")


@pytest.fixture(scope="module")
def boards():
    """More than two blocks of them."""
    return np.random.default_rng(1).permuted(np.tile(np.arange(9), (9001, 1)), axis=1)


@pytest.fixture(scope="module")
def one_by_one(table, boards):
    return np.array([table.distance(board) for board in boards.tolist()])


def unaligned(boards):
    return np.frombuffer(b"\0" + boards.tobytes(), boards.dtype, offset=1).reshape(
        -1, 9
    )


LAYOUTS = {
    "flat": lambda boards: boards,
    "grids": lambda boards: boards.reshape(-1, 3, 3),
    "fortran": np.asfortranarray,
    "fortran grids": lambda boards: np.asfortranarray(boards.reshape(-1, 3, 3)),
    "every other row": lambda boards: np.repeat(boards, 2, axis=0)[::2],
    "every other column": lambda boards: np.repeat(boards, 2, axis=1)[:, ::2],
    "backward": lambda boards: boards[::-1, ::-1].copy()[::-1, ::-1],
    "swapped bytes": lambda boards: boards.astype(boards.dtype.newbyteorder()),
    "unaligned": unaligned,
}


def test_all_boards_give_the_published_histogram(table):
    distances = table.distances(np.array(list(itertools.permutations(range(9)))))
    assert distances.dtype == np.int16
    assert np.bincount(distances + 1).tolist() == [181_440, *PUBLISHED]
    assert table.histogram().tolist() == PUBLISHED


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", [*INTEGERS, np.longlong, np.ulonglong], ids=str)
def test_any_type_and_layout_gives_the_same_answers(
    table, boards, one_by_one, dtype, layout
):
    array = LAYOUTS[layout](boards.astype(dtype))
    assert np.array_equal(table.distances(array), one_by_one)
    assert np.array_equal(table.best_moves(array), table.best_moves(boards))


def test_lists_and_broadcast_arrays_are_batches(table):
    mixed = ["123/405/786", [[1, 2, 3], [4, 5, 6], [7, None, 8]], range(9)]
    assert table.distances(mixed).tolist() == [2, 1, 22]
    assert table.distances(np.array(["123405786", "123456708"])).tolist() == [2, 1]
    assert table.distances(np.broadcast_to(table.goal, (3, 3, 3))).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    "empty", [[], np.empty((0, 9), int), np.empty((0, 3, 3), "u1")]
)
def test_an_empty_batch_has_empty_answers(table, empty):
    assert table.distances(empty).shape == (0,)
    assert table.best_moves(empty).shape == (0, 4)


def test_each_best_move_and_no_other_leads_nearer(table, boards):
    mask, distances = table.best_moves(boards), table.distances(boards)
    assert mask.dtype == np.bool_ and tilebase.ACTIONS == "DLRU"
    every, blank = np.arange(len(boards)), boards.argmin(axis=1)
    for action, (down, right) in enumerate([(1, 0), (0, -1), (0, 1), (-1, 0)]):
        to = (blank // 3 + down).clip(0, 2) * 3 + (blank % 3 + right).clip(0, 2)
        moved = boards.copy()
        moved[every, blank], moved[every, to] = boards[every, to], 0
        assert np.array_equal(mask[:, action], table.distances(moved) == distances - 1)


@pytest.mark.parametrize("query", ["distances", "best_moves"])
@pytest.mark.parametrize(
    ("dtype", "tile"),
    [
        ("u1", 9),
        ("i1", -1),
        ("i2", 264),
        ("i4", -248),
        ("i8", 2**32 + 8),
        ("u8", 2**63 + 8),
    ],
)
def test_no_tile_wraps_into_range(table, boards, query, dtype, tile):
    array = boards.astype(dtype)
    array[8200][array[8200] == 8] = tile
    with pytest.raises(ValueError, match=f"^row 8200: tile {tile} is out of range"):
        getattr(table, query)(array)


def test_the_first_bad_row_is_named(table, boards):
    array = boards.copy()
    array[5000], array[5001, 0] = [0, 1, 2, 3, 4, 5, 6, 7, 7], 264
    with pytest.raises(
        ValueError, match="^row 5000: tile 7 appears twice and 8 is missing"
    ):
        table.distances(array)


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ([range(9), range(8)], "row 1: a 3x3 board has 9 cells, not 8"),
        ([range(9), [*range(8), 2**70]], "row 1: 1180591620717411303424 is not a tile"),
        ([range(9), [*range(8), 8.5]], "row 1: 8.5 is not a tile"),
        (np.arange(9.0).reshape(1, 9), "not float64"),
        (np.ones((1, 9), bool), "not bool"),
        (np.arange(9), "(n, 9) or (n, 3, 3), not int64 of shape (9,)"),
        (np.zeros((9, 2), int), "shape (9, 2)"),
        (np.zeros((1, 9, 1), int), "shape (1, 9, 1)"),
        ("012345678", "shape ()"),
        (None, "shape ()"),
    ],
)
def test_a_bad_batch_is_a_value_error_with_its_cause(table, batch, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        table.distances(batch)


def test_transposed_grids_are_not_taken_for_the_shape():
    with pytest.raises(ValueError, match=re.escape("(n, 2, 3)")):
        tilebase.Table(shape=(2, 3)).distances(np.arange(6).reshape(1, 3, 2))


def test_boards_at_lists_a_whole_level(table):
    deepest = {"".join(map(str, board)) for board in table.boards_at(31)}
    assert deepest == {"867254301", "647850321"}
    level = table.boards_at(24)
    assert np.unique(level, axis=0).shape == level.shape == (PUBLISHED[24], 9)
    assert (table.distances(level) == 24).all()
    assert table.boards_at(32).shape == (0, 9)


def test_a_shape_without_a_table_says_what_to_use():
    with pytest.raises(ValueError, match="at most 12 cells; tilebase.distances"):
        tilebase.Table(shape="4x4")


def test_a_data_frame_is_read_by_rows_whatever_its_types(table):
    rows = [[1, 2, 3, 4, 0, 5, 7, 8, 6], [2, 1, 3, 4, 5, 6, 7, 8, 0]]
    frame = pd.DataFrame(rows, columns=list("abcdefghi"))
    for typed in frame, frame.convert_dtypes(), frame.astype(object), frame.astype(str):
        assert table.distances(typed).tolist() == [2, -1]
    # Names that are boards must not be answered in the place of the rows.
    named = pd.DataFrame({"123456780": ["123405786", "213456780"]})
    assert table.distances(named).tolist() == [2, -1]
    holed = frame.convert_dtypes()
    holed.loc[1, "c"] = pd.NA
    with pytest.raises(ValueError, match="row 1: <NA> is not a tile"):
        table.distances(holed)


def test_a_sample_has_a_board_for_each_distance_in_order(table):
    wanted = np.random.default_rng(2).integers(32, size=500)
    drawn = table.sample(wanted, replace=True)
    assert (drawn.shape, drawn.dtype) == ((500, 9), np.uint8)
    assert np.array_equal(table.distances(drawn), wanted)
    assert table.distances(table.sample(np.int8(7))).tolist() == [7]
    assert table.sample([]).shape == table.sample(7, 0).shape == (0, 9)


def test_a_sample_repeats_boards_only_if_asked(table):
    everything = table.sample(range(30, 10**12), PUBLISHED[30] + PUBLISHED[31])
    assert len(np.unique(everything, axis=0)) == len(everything)
    repeated = table.sample(31, 100, replace=True, seed=1)
    assert {"".join(map(str, board)) for board in repeated} == {
        "867254301",
        "647850321",
    }


def test_a_seed_draws_what_it_does_in_scramble(table):
    drawn = table.sample(range(6, 10), 2, seed=2602).reshape(-1, 3, 3).tolist()
    assert drawn == tilebase.scramble(range(6, 10), count=2, seed=2602, goal="last")
    assert not np.array_equal(table.sample(20, 9), table.sample(20, 9))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((31, 3), "asked for 3 boards, but there are only 2 at distance 31"),
        (([0, 5, 0],), "asked for 2 boards, but there is only 1 at distance 0"),
        ((32,), "there is no board at distance 32; the greatest distance is 31"),
        ((-1,), "distance must be an integer from 0"),
        ((2.5,), "distance must be an integer from 0"),
        ((5, -1), "count must be an integer from 0"),
    ],
)
def test_a_sample_that_cannot_be_drawn_says_why(table, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        table.sample(*arguments)
