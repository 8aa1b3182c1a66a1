"""What the functions return."""

from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._types import MoveStyle, Rows


class Solution(str):
    """The moves of a solution: a string that a notebook shows as a picture.

    The solution of the goal itself is empty, so test for an unsolvable board with
    ``is None``.
    """

    _drawing: tuple[str, str, MoveStyle]

    def _repr_svg_(self) -> str:
        return _native.picture(*self._drawing)


class NearSolution(Solution):
    """A solution that may not be optimal, and how far from optimal it can be."""

    length: int
    """The number of moves."""
    lower_bound: int
    """It is proved that no solution is shorter than this."""
    distance: int | None
    """The length if the solution is proved optimal, and otherwise None."""


def drawable(
    spelt: tuple[str, str], board: _native.Board, moves: MoveStyle
) -> Solution:
    text, blank_moves = spelt
    solution = Solution(text)
    solution._drawing = (str(board), blank_moves, moves)
    return solution


@dataclass(frozen=True)
class BestMove:
    """A move that starts an optimal solution, or the plan of a ``NearHint``."""

    direction: str
    """The move, in the style that was asked for."""
    tile: int
    """The tile that slides; of several, the one furthest from the blank."""
    from_: tuple[int, int]
    """The tile's row and column now, from 0."""
    to: tuple[int, int]
    """The tile's row and column afterwards."""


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


@dataclass(frozen=True)
class SearchReport:
    """What a search found, and the work that it took."""

    distance: int
    """The fewest moves, or -1 if the board is unsolvable."""
    moves: Solution | None
    """An optimal solution, or None if the board is unsolvable."""
    expanded: int
    """The nodes whose successors were generated. The goal is not one."""
    generated: int
    """The successors, duplicates included. The start is not one."""
    max_frontier: int
    """The most distinct boards that waited at once; in IDA*, the most on its path."""
    seconds: float
    """The time taken, without that of opening or generating a table."""


@dataclass(frozen=True)
class Grade:
    """A verdict on an answer, and its grounds. Moves are numbered from 1."""

    verdict: Literal["optimal", "longer", "unfinished", "illegal", "unreadable"]
    reason: str
    """The grounds, in one line for people."""
    distance: int | None
    """The board's distance: -1 if it is unsolvable, None if the search timed out."""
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
    """The board that the moves of an unfinished answer reach."""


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
