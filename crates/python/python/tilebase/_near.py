"""Near-optimal solutions, and playing moves."""

from collections.abc import Iterable
from enum import IntEnum

from . import _native
from ._results import BestMove, NearHint, NearSolution
from ._types import BoardLike, MovesLike, MoveStyle, Rows, ShapeLike


def apply(
    sequence: MovesLike,
    board: BoardLike | None = None,
    goal: BoardLike | None = None,
    *,
    reverse: bool = False,
    shape: ShapeLike | None = None,
    moves: MoveStyle = "blank",
) -> Rows:
    """Return the board that a sequence of moves reaches from a board, or from the goal.

    With ``reverse``, return the board from which they reach it: the one that they solve.
    An illegal move raises a ``ValueError`` that names it. ``help(tilebase)`` describes
    the other arguments.

    >>> apply("UL", goal="last")
    [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
    >>> apply("RD", goal="last", reverse=True)
    [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
    """
    if board is None:
        start = _native.read_goal(goal, shape)
    else:
        start, _ = _native.read_problem(board, goal, shape)
    return _native.apply(start, written(sequence), moves, reverse)


def written(sequence: Iterable[object] | int) -> str:
    """Moves as the text that the reader takes."""
    if isinstance(sequence, Iterable) and not isinstance(sequence, str | dict):
        # An IntEnum prints as its number, which would be read as a tile.
        items = (item.name if isinstance(item, IntEnum) else item for item in sequence)
        return ", ".join(map(str, items))
    return str(sequence)


def require_near(effort: int | None, from_: MovesLike | None) -> None:
    if effort is not None or from_ is not None:
        raise ValueError("effort and from_ are for near=True")


def plan(
    solver: _native.Solver,
    start: _native.Board,
    effort: int | None,
    from_: MovesLike | None,
    moves: MoveStyle,
) -> NearHint:
    found = _native.solve_near(
        solver,
        start,
        _native.EFFORT if effort is None else effort,
        None if from_ is None else written(from_),
        moves,
    )
    if found is None:
        return NearHint(None, None, None, None, -1)
    spelt, length, lower_bound, distance, first = found
    solution = NearSolution(spelt[0])
    solution._drawing = (str(start), spelt[1], moves)
    solution.length = length
    solution.lower_bound = lower_bound
    solution.distance = distance
    next_move = None if first is None else BestMove(*first)
    return NearHint(next_move, solution, length, lower_bound, distance)
