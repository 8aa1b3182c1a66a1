"""The exceptions. Bad input is a plain ``ValueError``."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.ma import MaskedArray

    from ._report import SearchReport


class TableError(OSError):
    """A table file is damaged, or cannot be read or written. The message names it."""


class LimitError(Exception):
    """A search reached ``timeout``, ``max_nodes`` or ``at_most`` without the answer."""

    lower_bound: int
    """No solution is shorter than this. It is not the distance."""
    upper_bound: int | None
    """The length of ``moves``."""
    moves: str | None
    """The shortest solution known, if any is. It is not proved optimal."""
    answer_solves: bool
    """From ``grade``: the answer does reach the goal, and nothing shorter was found."""
    report: "SearchReport | None" = None
    """From ``search``: the counts, the trace and the tree so far."""
    rows: Sequence[int] = ()
    """From a batch: the rows that timed out. The bounds are those of the first."""
    answers: "MaskedArray[Any, Any] | None" = None
    """From a batch: the answers, with those rows masked."""

    def __init__(
        self,
        lower_bound: int,
        upper_bound: int | None = None,
        moves: str | None = None,
        answer_solves: bool = False,
    ) -> None:
        super().__init__(lower_bound)
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound
        self.moves = moves
        self.answer_solves = answer_solves

    def __str__(self) -> str:
        message = (
            "the search reached its limit; "
            f"a solution needs at least {self.lower_bound} moves"
        )
        if self.rows:
            others = f" (first of {len(self.rows)})" if len(self.rows) > 1 else ""
            message = f"row {self.rows[0]}{others}: {message}"
        if self.answer_solves:
            fact = f"the answer solves the board in {self.upper_bound} moves"
            return f"{fact}, but {message}"
        if self.upper_bound is not None:
            return f"{message}, and one of {self.upper_bound} is known"
        return message
