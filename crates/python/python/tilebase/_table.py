"""A complete table, which answers arrays of boards."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._results import Solution, drawable
from ._types import BoardLike, Folder, Metric, MoveStyle, Rows, ShapeLike

ACTIONS: Final = "DLRU"
"""The columns of ``Table.best_moves``: where the blank goes."""


class Table:
    """The exact distance of every board of up to 12 cells from one goal.

    The shape is 3x3 unless ``shape`` or ``goal`` says otherwise; ``help(tilebase)``
    describes the arguments. Threads may share a table. It pickles as its description,
    so each worker process maps the same file.

    >>> table = Table(goal="last")
    >>> table.distances([[1, 2, 3, 4, 0, 5, 7, 8, 6], [2, 1, 3, 4, 5, 6, 7, 8, 0]])
    array([ 2, -1], dtype=int8)
    """

    def __init__(
        self,
        goal: BoardLike | None = None,
        *,
        shape: ShapeLike | None = None,
        metric: Metric = "single",
        tables: Folder | None = None,
    ) -> None:
        self._goal = _native.read_goal(goal, shape)
        rows = self._goal.rows()
        self._shape = (len(rows), len(rows[0]))
        self._metric = metric
        # A worker may have another working folder.
        self._tables = None if tables is None else os.path.realpath(tables)
        self._solver = _native.Solver(self._goal, metric, self._tables, None)
        self._table = _native.Table(self._solver)

    @property
    def goal(self) -> Rows:
        """The goal, as a list of rows."""
        return self._goal.rows()

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of a board."""
        return self._shape

    @property
    def metric(self) -> Metric:
        """How moves are counted."""
        return self._metric

    def distance(self, board: BoardLike) -> int:
        """Return the fewest moves from one board, or -1 if it is unsolvable."""
        return self._solver.distance(self._solver.read(board))

    def solve(self, board: BoardLike, *, moves: MoveStyle = "blank") -> Solution | None:
        """Return the first optimal solution of one board, or None if it has none."""
        start = self._solver.read(board)
        found = self._solver.solve(start, moves)
        return None if found is None else drawable(found, start, moves)

    def distances(self, boards: ArrayLike | Sequence[BoardLike]) -> NDArray[np.int8]:
        """Return the distance of each board, -1 for an unsolvable one.

        ``boards`` is an (n, cells) or (n, rows, cols) array of any integer type and
        layout, or a list of boards. C-contiguous uint8 is the fastest. A bad board is
        a ``ValueError`` that names its row, from 0.
        """
        return self._table.distances(self._cells(boards))

    def best_moves(self, boards: ArrayLike | Sequence[BoardLike]) -> NDArray[np.bool_]:
        """Return an (n, 4) mask of the moves that start an optimal solution.

        The columns are ``ACTIONS``: the blank goes down, left, right or up. In the
        multi metric a column is true if a slide of any length that way is optimal. The
        goal and unsolvable boards have no best move. ``boards`` is as for ``distances``.
        """
        return self._table.best_moves(self._cells(boards)).reshape(-1, len(ACTIONS))

    def histogram(self) -> NDArray[np.int64]:
        """Return the number of boards at each distance, from 0 to the greatest."""
        return np.array(self._table.histogram(), dtype=np.int64)

    def boards_at(self, distance: int) -> NDArray[np.uint8]:
        """Return every board at a distance as an (n, cells) array, in a fixed order."""
        rows, cols = self._shape
        return self._table.boards_at(distance).reshape(-1, rows * cols)

    def _cells(self, boards: Any) -> NDArray[np.integer[Any]]:
        """Return the boards back to back: flat, aligned, in native byte order."""
        rows, cols = self._shape
        forms = ((rows * cols,), (rows, cols))
        try:
            array = np.asarray(boards)
        except ValueError:
            # Boards of unequal lengths: reading each one names the odd row.
            return self._table.read_rows(boards)
        if array.dtype.kind in "iu" and array.shape[1:] in forms:
            return np.require(array, array.dtype.newbyteorder("="), ("C", "A")).ravel()
        is_list = isinstance(boards, list | tuple) and array.dtype.kind not in "iu"
        if is_list:
            return self._table.read_rows(boards)
        if array.ndim > 0 and array.dtype.kind in "OUT":
            # The array, since iterating a data frame would give its columns' names.
            return self._table.read_rows(array)
        raise ValueError(
            f"boards must be integers of shape (n, {rows * cols}) or (n, {rows}, {cols}), "
            f"not {array.dtype} of shape {array.shape}"
        )

    def __reduce__(self) -> tuple[Callable[[str], "Table"], tuple[str]]:
        reopen = partial(type(self), metric=self._metric, tables=self._tables)
        return reopen, (str(self._goal),)

    def __repr__(self) -> str:
        return f"Table(goal='{self._goal}', metric={self._metric!r})"
