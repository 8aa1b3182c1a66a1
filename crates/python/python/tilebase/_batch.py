"""Many boards of any shape at once, on all cores."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._cells import (
    Cells,
    as_array,
    flat,
    goal_for,
    is_integers,
    read_batch,
    refuse_masked,
)
from ._errors import LimitError
from ._native import TIMEOUT
from ._types import (
    ACTIONS,
    BoardLike,
    BoardsLike,
    Folder,
    Heuristic,
    Metric,
    ShapeLike,
)


def distances(
    boards: BoardsLike,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> NDArray[np.int16]:
    """Return the distance of each board, -1 for an unsolvable one.

    ``boards`` is an (n, cells) or (n, rows, cols) array of integers, or a list of boards
    of one shape. A bad board is a ``ValueError`` that names its row, from 0.

    ``timeout`` is for each board. If some reach it, the rest are still answered, and then
    a ``LimitError`` has the ``rows`` that did and all the ``answers``.
    ``help(tilebase)`` describes the other arguments.

    >>> distances([[1, 0, *range(2, 16)], [0, 2, 1, *range(3, 16)]], "first")
    array([ 1, -1], dtype=int16)
    """
    end, cells = read_batch(boards, goal, shape)
    found, late = _native.distances(_native.Solver(end, metric, tables, timeout), cells)
    _require_all(found, late)
    return found


def best_moves(
    boards: BoardsLike,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> NDArray[np.bool_]:
    """Return an (n, 4) mask of the moves that start an optimal solution.

    The columns are ``ACTIONS``: the blank goes down, left, right or up. In the multi
    metric a column is true if a slide of any length that way is optimal. The goal and
    unsolvable boards have no best move. The arguments are as for ``distances``.

    >>> best_moves([[1, 0, *range(2, 16)]], "first")
    array([[False,  True, False, False]])
    """
    end, cells = read_batch(boards, goal, shape)
    mask, late = _native.best_moves(_native.Solver(end, metric, tables, timeout), cells)
    mask = mask.reshape(-1, len(ACTIONS))
    _require_all(mask, late)
    return mask


def step(
    boards: BoardsLike,
    actions: ArrayLike | Sequence[str],
    *,
    shape: ShapeLike | None = None,
) -> Cells:
    """Return the boards after one move each. An illegal action leaves its board as it is.

    An action is a letter of ``ACTIONS`` or its index, and says where the blank goes. There
    is one for each board, or one for all. ``boards`` is as for ``distances``. The result
    is a new array, of the same shape and type if they were integers, and otherwise
    (n, cells) of uint8.

    >>> step([[0, 1, 2, 3], [0, 1, 2, 3]], [2, 3])  # right, up
    array([[1, 0, 2, 3],
           [0, 1, 2, 3]])
    """
    array = as_array(boards)
    # A move needs no goal, so the environment's is not consulted.
    end = goal_for(boards, array, "first", shape)
    cells, width = flat(boards, array, end, end.shape()), math.prod(end.shape())
    moved = _native.step(end, cells, action_indices(actions, len(cells) // width))
    if array is not None and is_integers(array):
        return moved.reshape(array.shape).astype(array.dtype, copy=False)
    return moved.reshape(-1, width)


def heuristic(
    boards: BoardsLike,
    name: Heuristic = "manhattan",
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    tables: Folder | None = None,
) -> NDArray[Any]:
    """Return a built-in heuristic's value for each board: int16, or float64 if "euclidean".

    "exact" and "patterns" give -1 for an unsolvable board. The others count its tiles as
    they do any board's. The arguments are as for ``distances``.

    >>> heuristic(["867/254/301", "123/405/786"], "manhattan", goal="last")
    array([21,  2], dtype=int16)
    """
    values, are_whole = _native.heuristic(
        *read_batch(boards, goal, shape), name, tables
    )
    return values.astype(np.int16) if are_whole else values


def _require_all(
    answers: NDArray[Any], late: tuple[list[int], LimitError] | None
) -> None:
    if late is not None:
        rows, error = late
        mask = np.zeros(answers.shape, bool)
        mask[rows] = True
        error.rows, error.answers = rows, np.ma.MaskedArray(answers, mask)
        raise error


def action_indices(actions: Any, count: int) -> NDArray[np.uint8]:
    """Return the index in ``ACTIONS`` of each of ``count`` boards' actions."""
    refuse_masked(actions)
    is_word = isinstance(actions, str) and len(actions) != 1
    given = np.asarray(list(actions) if is_word else actions)
    if given.shape not in [(), (count,), (count, 1)]:
        raise ValueError(
            f"actions must be one for each of {count} boards, or one for all, "
            f"not of shape {given.shape}"
        )
    given = given.ravel()
    indices = given
    if not is_integers(given):
        indices = np.full(given.shape, -1)
        if given.dtype.kind in "OUT":
            for index, letter in enumerate(ACTIONS):
                indices[given == letter] = index
    is_bad = (indices < 0) | (indices >= len(ACTIONS))
    if is_bad.any():
        row = int(is_bad.argmax())
        raise ValueError(
            f"row {row}: {given.item(row)!r} is not an action: "
            f"give a letter of {ACTIONS}, or its index from 0 to 3"
        )
    return np.broadcast_to(indices.astype(np.uint8), count)
