"""Many boards, from an array or a list in any form to their cells back to back."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import BoardLike, ShapeLike

Cells: TypeAlias = NDArray[np.integer[Any]]


def as_array(boards: Any) -> NDArray[Any] | None:
    """Return None for boards of unequal lengths: reading each one names the odd row."""
    refuse_masked(boards)
    try:
        return np.asarray(boards)
    except ValueError:
        return None


def refuse_masked(rows: Any) -> None:
    """Refuse an array with masked entries, since what lies under them means nothing."""
    # Looking for the attribute first spares importing numpy.ma.
    if isinstance(rows, np.ndarray) and hasattr(rows, "mask") and rows.mask.any():
        row = np.argwhere(np.atleast_1d(rows.mask))[0][0]
        raise ValueError(f"row {row} is masked: leave the masked rows out")


def is_integers(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "iu"


def listed(boards: Any, array: NDArray[Any] | None) -> Any:
    """Return the boards if they must be read one by one, and otherwise None."""
    if array is None or (isinstance(boards, list | tuple) and not is_integers(array)):
        return boards
    # The array, since iterating a data frame would give its columns' names.
    return array if array.ndim > 0 and array.dtype.kind in "OUT" else None


def goal_for(
    boards: Any,
    array: NDArray[Any] | None,
    goal: BoardLike | None,
    shape: ShapeLike | None,
) -> _native.Target:
    """Return the goal of all the boards, whose shape the first may tell."""
    if (items := listed(boards, array)) is not None:
        first = next(iter(items), None)
    elif array is None or not is_integers(array) or array.ndim not in (2, 3):
        raise refusal(array, "(n, cells) or (n, rows, cols)")
    elif len(array):
        first = array[0]
    else:
        first = np.arange(np.prod(array.shape[1:])).reshape(array.shape[1:])
    return _native.read_batch_target(first, goal, shape)


def flat(
    boards: Any,
    array: NDArray[Any] | None,
    goal: _native.Board | _native.Target,
    shape: tuple[int, int],
    is_asked: bool = True,
) -> Cells:
    """Return the boards back to back: flat, aligned, in native byte order."""
    rows, cols = shape
    forms = ((rows * cols,), shape)
    if array is not None and is_integers(array) and array.shape[1:] in forms:
        return np.require(array, array.dtype.newbyteorder("="), ("C", "A")).ravel()
    if (items := listed(boards, array)) is not None:
        return _native.read_rows(items, goal, is_asked)
    raise refusal(array, f"(n, {rows * cols}) or (n, {rows}, {cols})")


def read_batch(
    boards: Any, goal: BoardLike | None, shape: ShapeLike | None
) -> tuple[_native.Target, Cells]:
    """Return the one goal of the boards, and their cells."""
    array = as_array(boards)
    end = goal_for(boards, array, goal, shape)
    if end.needs_labels() and array is not None and is_integers(array):
        return end, _native.read_rows(array, end, goal is not None)
    return end, flat(boards, array, end, end.shape(), goal is not None)


def refusal(array: Any, forms: str) -> ValueError:
    return ValueError(
        f"boards must be integers of shape {forms}, "
        f"not {array.dtype} of shape {array.shape}"
    )
