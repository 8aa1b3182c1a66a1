"""Answers for boards of any shape."""

from pathlib import Path
from typing import Literal, overload

from . import _native
from ._native import TIMEOUT
from ._near import as_hint, plan, require_near
from ._results import Hint, NearHint, NearSolution, Solution, best_move, drawable
from ._types import (
    BoardLike,
    Folder,
    Metric,
    MovesLike,
    MoveStyle,
    Partitions,
    Rows,
    ShapeLike,
    Staging,
)


def distance(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    at_most: int | None = None,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    partition: Partitions | None = None,
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> int:
    """Return the fewest moves from a board to the goal, or -1 if it is unsolvable.

    With ``at_most``, the search looks no further, and a board beyond it raises
    ``LimitError`` with a ``lower_bound`` above ``at_most``. That of a timeout is never
    above it. ``help(tilebase)`` describes the other arguments.

    >>> distance("867/254/301", goal="last")
    31
    >>> distance("867/254/301", goal="1 2 3/? ? ?/? ? ?")
    21
    """
    start, end = _native.read_target(board, goal, shape)
    solver = _native.Solver(end, metric, tables, timeout, partition)
    return solver.distance(start, at_most)


@overload
def solve(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: Literal[False] = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    partition: Partitions | None = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> Solution | None: ...
@overload
def solve(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: Literal[True],
    effort: int | None = ...,
    from_: MovesLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> NearSolution | None: ...
@overload
def solve(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: bool,
    effort: int | None = ...,
    from_: MovesLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> Solution | None: ...
@overload
def solve(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    stages: Staging,
    shape: ShapeLike | None = ...,
    moves: MoveStyle = ...,
) -> NearSolution | None: ...
def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    near: bool = False,
    stages: Staging | None = None,
    effort: int | None = None,
    from_: MovesLike | None = None,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    moves: MoveStyle = "blank",
    partition: Partitions | None = None,
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> Solution | None:
    """Return an optimal solution as a string, or None if the board is unsolvable.

    Up to 12 cells it is the alphabetically first in moves of the blank.

    With ``near``, return a short solution for a board of any size: a ``NearSolution``,
    which has a ``length`` and a ``lower_bound``. ``help(tilebase)`` describes the
    arguments.

    >>> solve("123/405/786", goal="last", moves="number")
    '5 6'
    >>> found = solve(scramble(shape="8x8", goal="last"), "last", near=True, effort=1)
    >>> found.lower_bound < found.length == len(found), found.distance
    (True, None)
    """
    start, end = _native.read_target(board, goal, shape)
    solver = _native.Solver(end, metric, tables, timeout, partition)
    require_near(near, stages, effort, from_)
    if partition is not None and (near or stages is not None):
        raise ValueError("partition is for the optimal search, without near or stages")
    if stages is not None:
        return as_hint(solver.stages(start, stages, False, moves), start, moves).moves
    if near:
        return plan(solver, start, effort, from_, moves).moves
    found = solver.solve(start, moves)
    return None if found is None else drawable(found, start, moves)


def solutions(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    limit: int | None = None,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> list[Solution]:
    """Return every optimal solution, or the first ``limit`` of them.

    They are in alphabetical order of the blank's moves. An unsolvable board has none;
    the goal has one, which is empty. ``help(tilebase)`` describes the other arguments.

    >>> len(solutions("867/254/301", goal="last"))
    40
    """
    start, end = _native.read_target(board, goal, shape)
    found = _native.Solver(end, metric, tables, timeout).solutions(start, moves, limit)
    return [drawable(text, start, moves) for text in found]


@overload
def hint(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: Literal[False] = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> Hint: ...
@overload
def hint(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: Literal[True],
    effort: int | None = ...,
    from_: MovesLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> NearHint: ...
@overload
def hint(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    near: bool,
    effort: int | None = ...,
    from_: MovesLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    moves: MoveStyle = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> Hint | NearHint: ...
@overload
def hint(
    board: BoardLike,
    goal: BoardLike | None = ...,
    *,
    stages: Staging,
    shape: ShapeLike | None = ...,
    moves: MoveStyle = ...,
) -> NearHint: ...
def hint(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    near: bool = False,
    stages: Staging | None = None,
    effort: int | None = None,
    from_: MovesLike | None = None,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> Hint | NearHint:
    """Return the moves left, and every move that starts an optimal solution.

    With ``near``, return a ``NearHint`` for a board of any size: a whole plan and its
    first move. Pass the rest of the plan as ``from_`` next time, and the hints cannot
    go in circles. ``help(tilebase)`` describes the arguments.

    >>> hint("123/405/786", goal="last").best_moves
    [BestMove(direction='R', tile=5, from_=(1, 2), to=(1, 1))]
    """
    start, end = _native.read_target(board, goal, shape)
    solver = _native.Solver(end, metric, tables, timeout)
    require_near(near, stages, effort, from_)
    if stages is not None:
        return as_hint(solver.stages(start, stages, True, moves), start, moves)
    if near:
        return plan(solver, start, effort, from_, moves)
    found = solver.hint(start, moves)
    return Hint(found["distance"], [best_move(move) for move in found["best_moves"]])


def is_solvable(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
) -> bool:
    """Return whether a board can reach the goal. It needs no table, at any size.

    ``help(tilebase)`` describes the arguments.

    >>> is_solvable("187/432/650", "last"), is_solvable("187/432/650", "snail")
    (False, True)
    """
    start, end = _native.read_target(board, goal, shape)
    return start.can_reach(end)


@overload
def scramble(
    distance: int | range | None = ...,
    *,
    count: None = ...,
    seed: int | None = ...,
    goal: BoardLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> Rows: ...
@overload
def scramble(
    distance: int | range | None = ...,
    *,
    count: int,
    seed: int | None = ...,
    goal: BoardLike | None = ...,
    shape: ShapeLike | None = ...,
    metric: Metric = ...,
    tables: Folder | None = ...,
    timeout: float | None = ...,
) -> list[Rows]: ...
def scramble(
    distance: int | range | None = None,
    *,
    count: int | None = None,
    seed: int | None = None,
    goal: BoardLike | None = None,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> Rows | list[Rows]:
    """Return a random board as a list of rows, or a list of ``count`` distinct ones.

    ``distance`` is an exact number of moves, or a ``range`` of them. Without it, any
    solvable board but the goal may be drawn. Up to 12 cells, or without ``distance``,
    the boards are uniform, and a ``seed`` gives the same ones on every platform, in
    every release and on the command line. A search that finds no board in time raises
    ``TimeoutError``. ``help(tilebase)`` describes the other arguments.

    >>> sorted(scramble(31, count=2, goal="last"))
    [[[6, 4, 7], [8, 5, 0], [3, 2, 1]], [[8, 6, 7], [2, 5, 4], [3, 0, 1]]]
    """
    ends, end = ends_of(distance), _native.read_lone_target(goal, shape)
    solver = _native.Solver(end, metric, tables, timeout)
    boards = solver.scramble(ends, 1 if count is None else count, seed)
    return boards[0] if count is None else boards


def ends_of(distance: int | range | None) -> tuple[int, int] | None:
    """Return the nearest and the furthest of some distances."""
    if not isinstance(distance, range):
        return None if distance is None else (distance, distance)
    if not distance or distance.step != 1:
        raise ValueError(f"distance cannot be {distance}: it is empty or has a step")
    return distance[0], distance[-1]


def generate(
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    partition: Partitions | None = None,
    tables: Folder | None = None,
) -> Path:
    """Write the table for a goal unless a sound one is there, and return its path.

    Other calls generate what they need, except the large pattern databases that make
    13 to 25 cells much faster: ``generate(shape="4x4")`` builds those.
    ``help(tilebase)`` describes the arguments.
    """
    return _native.generate(goal, shape, metric, tables, partition)
