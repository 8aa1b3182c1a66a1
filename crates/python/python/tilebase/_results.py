"""What the functions return."""

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

from . import _native
from ._types import Label, MoveStyle, Rows

Result = TypeVar("Result")


def build(kind: type[Result], record: dict[str, Any], **converted: object) -> Result:
    """Return a result with those fields of a native record that its class declares."""
    given = record | converted
    return kind(**{field.name: given[field.name] for field in fields(kind)})  # type: ignore[arg-type]


class Solution(str):
    """The moves of a solution: a string that a notebook shows as a picture.

    The solution of the goal itself is empty, so test for an unsolvable board with
    ``is None``.
    """

    _drawing: tuple[str, MoveStyle]

    def _repr_svg_(self) -> str:
        board, style = self._drawing
        return _native.picture(board, str(self), style)


@dataclass(frozen=True)
class Stage:
    """A part of a solution, which puts some tiles in place for good."""

    tiles: list[Label]
    moves: str


class NearSolution(Solution):
    """A solution that may not be optimal, and how far from optimal it can be."""

    length: int
    """The number of moves."""
    lower_bound: int
    """It is proved that no solution is shorter than this."""
    distance: int | None
    """The length if the solution is proved optimal, and otherwise None."""
    stages: list[Stage]
    """The same moves in parts, if stages were asked for."""


def drawable(text: str, board: _native.Board, moves: MoveStyle) -> Solution:
    solution = Solution(text)
    solution._drawing = (str(board), moves)
    return solution


@dataclass(frozen=True)
class BestMove:
    """A move that starts an optimal solution, or the plan of a ``NearHint``."""

    direction: str
    """The move, in the style that was asked for."""
    tile: Label
    """The tile that slides; of several, the one furthest from the blank."""
    from_: tuple[int, int]
    """The tile's row and column now, from 0."""
    to: tuple[int, int]
    """The tile's row and column afterwards."""


def best_move(record: dict[str, Any]) -> BestMove:
    return build(BestMove, record, from_=tuple(record["from_"]), to=tuple(record["to"]))


@dataclass(frozen=True)
class Hint:
    """How far a board is from the goal, and every move that leads nearer."""

    distance: int
    """The moves left, or -1 if the board is unsolvable."""
    best_moves: list[BestMove]
    """In the order D, L, R, U of the blank."""


@dataclass(frozen=True)
class NearHint:
    """A plan that reaches the goal. For an unsolvable board, ``distance`` is -1."""

    next_move: BestMove | None
    """The plan's first move, or None at the goal."""
    moves: NearSolution | None
    """The whole plan. Pass the rest of it as ``from_`` for the next hint."""
    length: int | None
    """The number of moves in the plan."""
    lower_bound: int | None
    """It is proved that no solution is shorter than this."""
    distance: int | None
    """The length if the plan is proved optimal, and otherwise None."""
    stages: list[Stage]
    """If stages were asked for, the current one and those after it."""


@dataclass(frozen=True)
class ReviewedMove:
    """One move of an answer. What could not be proved is None."""

    move: str
    distance: int | None
    """The distance that it leaves."""
    wasted: bool | None
    """Whether it brings the goal no nearer."""


@dataclass(frozen=True)
class ReviewedStage:
    """What a player spent on a stage."""

    tiles: list[Label]
    moves: str | None
    """The moves that they used, or None if they never finished it."""
    length: int | None
    fewest: int
    """The fewest moves that finish it from where they began it."""


@dataclass(frozen=True)
class Grade:
    """A verdict on an answer, and its grounds. Moves are numbered from 1.

    A grade is true only if its verdict is "optimal".
    """

    verdict: Literal["optimal", "longer", "unfinished", "illegal", "unreadable"]
    reason: str
    """The grounds, in one line for people."""
    distance: int | None
    """The board's distance: -1 if it is unsolvable, None if that is not known.

    It is not known if the search timed out, or if the answer is unreadable.
    """
    lower_bound: int | None
    """What a search that timed out had proved."""
    length: int | None
    """The number of moves in the answer, if it has moves and they are legal."""
    extra: int | None
    """For a longer answer, by how many moves."""
    first_wasted: int | None
    """For a longer answer, the first move that brings the goal no nearer."""
    illegal_move: int | None
    """For an illegal answer, the first move that cannot be made."""
    other_convention: bool
    """Whether a failed answer works once blank and tile directions are swapped."""
    upper_bound: int | None = None
    """For a longer answer whose ``extra`` is unknown, the length of a shorter one."""
    ends_at: Rows | None = None
    """The board that the legal moves of an unfinished or illegal answer reach."""
    read: str | None = None
    """The answer that was found in the text, unless that is unreadable."""
    other_goal: str | None = None
    """The named goal that an unfinished answer ends at instead."""
    score: float = 0.0
    """1 if optimal, the distance over the length if longer, and 0 for the rest."""

    def __bool__(self) -> bool:
        return self.verdict == "optimal"

    steps: list[ReviewedMove] | None = None
    """Each legal move, if ``steps`` or ``stages`` was asked for."""
    stages: list[ReviewedStage] | None = None
    """Each stage that was begun, if ``stages`` was asked for."""
