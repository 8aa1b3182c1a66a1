"""Checking a heuristic against the true distances."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._cells import read_batch
from ._native import SAMPLE, TIMEOUT
from ._results import build
from ._types import BoardLike, Folder, Heuristic, Partitions, Rows, ShapeLike
from ._vectorized import OfArray, of_bytes


@dataclass(frozen=True)
class Overestimate:
    """A board where the heuristic's value ``h`` is above the true distance."""

    board: Rows
    h: float
    distance: int


@dataclass(frozen=True)
class Inconsistency:
    """Two boards one move apart, whose values differ by more than 1."""

    board: Rows
    h: float
    distance: int
    neighbour: Rows
    neighbour_h: float


@dataclass(frozen=True)
class Depth:
    """The boards that were checked at one distance, and the means over them."""

    distance: int
    boards: int
    overestimated: int
    mean_h: float
    mean_manhattan: float
    mean_absolute_error: float
    move_accuracy: float | None


@dataclass(frozen=True)
class AuditReport:
    """The findings of an audit."""

    admissible: bool
    """Whether h is never above the distance."""
    consistent: bool
    """Whether h is 0 at the goal, and no move changes it by more than 1."""
    boards: int
    """The number of boards that were checked."""
    overestimated: int
    """The number of boards where h is above the distance."""
    inconsistent: int
    """The number of pairs of neighbours whose values differ by more than 1."""
    goal_h: float
    """The value at the goal."""
    seed: int | None
    """The seed, if the boards were a sample. The verdicts then speak only for it."""
    overestimates: list[Overestimate] = field(repr=False)
    """Up to ten overestimated boards, the nearest to the goal first."""
    inconsistencies: list[Inconsistency] = field(repr=False)
    """Up to ten inconsistent pairs, the nearest to the goal first."""
    depths: list[Depth] = field(repr=False)
    """The means at each distance, from 0."""
    sampled: bool = False
    """Whether the boards were a sample or were given, and so were not all there are."""
    mean_absolute_error: float = field(kw_only=True)
    """The mean difference between h and the distance, whichever is greater."""
    move_accuracy: float | None = field(kw_only=True)
    """How often the neighbour with the lowest h is an optimal move, from 0 to 1.

    Ties count as if broken at random. It is None if only the goal was checked, or if
    a search timed out.
    """


def audit(
    heuristic: Callable[[tuple[int, ...]], SupportsFloat] | OfArray | Heuristic,
    goal: BoardLike | None = None,
    *,
    vectorized: bool = False,
    boards: Iterable[BoardLike] | NDArray[Any] | None = None,
    shape: ShapeLike | None = None,
    sample: int = SAMPLE,
    seed: int = 0,
    partition: Partitions | None = None,
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> AuditReport:
    """Check whether a heuristic is admissible and consistent, in the single metric.

    ``heuristic`` takes a board as a flat tuple of tiles and returns a number, or it
    names a built-in one. If ``vectorized``, it takes an int64 array of up to 16,384
    boards, one flat board a row, and returns a number for each.

    Up to 10 cells every solvable board is checked; above that, ``sample`` boards drawn
    from ``seed``, which above 12 cells are all nearer than a random board. With
    ``boards``, those are checked and no others. ``help(tilebase)`` describes the other
    arguments.

    >>> audit(lambda board: sum(tile != cell for cell, tile in enumerate(board))).admissible
    False
    >>> audit(lambda boards: (boards != range(9)).sum(1) - 1, vectorized=True).admissible
    True
    """
    if isinstance(boards, str | bytes | dict):
        raise ValueError("boards must be a list or an array of boards")  # noqa: TRY004
    given = None
    if boards is None:
        end = _native.read_goal(goal, shape)
    else:
        sized = boards if hasattr(boards, "__len__") else list(boards)
        target, given = read_batch(sized, goal, shape)
        end = target.board()
    function: object = heuristic
    if vectorized and callable(heuristic):
        function = of_bytes(heuristic, np.size(end.rows()))
    sampling, source = (sample, seed), (tables, partition)
    fields = _native.audit(function, vectorized, end, given, sampling, timeout, source)
    for name, record in [
        ("overestimates", Overestimate),
        ("inconsistencies", Inconsistency),
        ("depths", Depth),
    ]:
        fields[name] = [build(record, item) for item in fields[name]]
    return build(AuditReport, fields)
