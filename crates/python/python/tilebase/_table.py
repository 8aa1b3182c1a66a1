"""A complete table, which answers arrays of boards."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._cells import Cells, as_array, flat
from ._results import Solution, drawable
from ._types import (
    ACTIONS,
    BoardLike,
    BoardsLike,
    Folder,
    Metric,
    MoveStyle,
    Rows,
    ShapeLike,
)


class Export(NamedTuple):
    """Boards and what is true of them, a row each."""

    boards: NDArray[np.uint8]
    distances: NDArray[np.int16]
    best_moves: NDArray[np.bool_]


class Table:
    """The exact distance of every board of up to 12 cells from one goal.

    The shape is 3x3 unless ``shape`` or ``goal`` says otherwise; ``help(tilebase)``
    describes the arguments. Threads may share a table. It pickles as its description,
    so each worker process maps the same file.

    >>> table = Table(goal="last")
    >>> table.distances([[1, 2, 3, 4, 0, 5, 7, 8, 6], [2, 1, 3, 4, 5, 6, 7, 8, 0]])
    array([ 2, -1], dtype=int16)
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

    def distances(self, boards: BoardsLike) -> NDArray[np.int16]:
        """Return the distance of each board, -1 for an unsolvable one.

        ``boards`` is an (n, cells) or (n, rows, cols) array of any integer type and
        layout, or a list of boards. C-contiguous uint8 is the fastest. A bad board is
        a ``ValueError`` that names its row, from 0.
        """
        return self._table.distances(self._cells(boards))

    def best_moves(self, boards: BoardsLike) -> NDArray[np.bool_]:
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
        return self._table.boards_at(distance).reshape(-1, math.prod(self._shape))

    def export(self, distances: Iterable[int] | None = None) -> Export:
        """Return every solvable board with its distance and best moves, nearest first.

        With ``distances``, only the boards at those. A row takes 6 bytes and one more
        for each cell, so all of 3x4 needs over 4 GB.

        >>> boards, distances, best_moves = Table().export()
        >>> boards.shape, int(distances.max()), best_moves.shape
        ((181440, 9), 31, (181440, 4))
        """
        sizes = self.histogram()
        wanted = range(len(sizes)) if distances is None else sorted(set(distances))
        count = sum(size for distance, size in enumerate(sizes) if distance in wanted)
        boards, filled = np.empty((count, math.prod(self._shape)), np.uint8), 0
        for level in map(self.boards_at, wanted):
            boards[filled : filled + len(level)] = level
            filled += len(level)
        return Export(boards, self.distances(boards), self.best_moves(boards))

    def sample(
        self,
        distances: int | Sequence[int] | NDArray[np.integer[Any]],
        count: int | None = None,
        *,
        replace: bool = False,
        seed: int | None = None,
    ) -> NDArray[np.uint8]:
        """Draw boards at given distances, as an (n, cells) array.

        Without ``count`` there is a board for each of ``distances``, in their order. With
        it there are that many, uniform among all the boards at any of ``distances``. No
        board comes twice unless ``replace``. A ``seed`` draws the same boards on every
        platform and in every release.

        The first draw at a distance scans the table. Later ones take microseconds.

        >>> table = Table()
        >>> table.distances(table.sample([5, 20, 5]))
        array([ 5, 20,  5], dtype=int16)
        >>> table.sample(range(30, 32), 1000, replace=True).shape
        (1000, 9)
        """
        if isinstance(distances, range) and distances.step > 0 and count is not None:
            # range(20, 10**9) may stand for "20 or more", and no distance is above 127.
            distances = distances[: np.iinfo(np.int8).max + 1]
        wanted = np.ravel(distances).tolist()
        cells = self._table.sample(wanted, count, replace, seed)
        return cells.reshape(-1, math.prod(self._shape))

    def _cells(self, boards: BoardsLike) -> Cells:
        return flat(boards, as_array(boards), self._goal, self._shape)

    def __reduce__(self) -> tuple[Callable[[str], "Table"], tuple[str]]:
        reopen = partial(type(self), metric=self._metric, tables=self._tables)
        return reopen, (str(self._goal),)

    def __repr__(self) -> str:
        return f"Table(goal='{self._goal}', metric={self._metric!r})"
