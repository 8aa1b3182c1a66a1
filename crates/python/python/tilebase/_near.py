"""Near-optimal solutions, and playing moves."""

import json
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any

from . import _native
from ._results import NearHint, NearSolution, Stage, best_move, build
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
        start = _native.read_lone_target(goal, shape).look()
    else:
        start = _native.read_board(board, goal, shape)
    return _native.apply(start, written(sequence), moves, reverse)


def written(sequence: Iterable[object] | int) -> str:
    """Moves as the text that the reader takes."""
    if isinstance(sequence, Mapping):
        return json.dumps(dict(sequence), default=_listed, skipkeys=True)
    if isinstance(sequence, Iterable) and not isinstance(sequence, str):
        # An IntEnum prints as its number, which would be read as a tile.
        items = (item.name if isinstance(item, IntEnum) else item for item in sequence)
        return ", ".join(map(str, items))
    return str(sequence)


def _listed(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def require_near(
    near: bool, stages: str | None, effort: int | None, from_: MovesLike | None
) -> None:
    """Refuse arguments that do not go together."""
    if near and stages is not None:
        raise ValueError("choose either near or stages")
    if not near and (effort is not None or from_ is not None):
        raise ValueError("effort and from_ need near=True")


def plan(
    solver: _native.Solver,
    start: _native.Board,
    effort: int | None,
    from_: MovesLike | None,
    moves: MoveStyle,
) -> NearHint:
    found = solver.near(
        start,
        _native.EFFORT if effort is None else effort,
        None if from_ is None else written(from_),
        moves,
    )
    return as_hint(found, start, moves)


def as_hint(found: dict[str, Any], start: _native.Board, moves: MoveStyle) -> NearHint:
    stages = [build(Stage, stage) for stage in found.get("stages") or []]
    solution = None
    if found["moves"] is not None:
        solution = NearSolution(found["moves"])
        solution._drawing = (str(start), moves)
        solution.length = found["length"]
        solution.lower_bound = found["lower_bound"]
        solution.distance = found["distance"]
        solution.stages = stages
    next_move = found["next_move"] and best_move(found["next_move"])
    return build(NearHint, found, moves=solution, next_move=next_move, stages=stages)
