"""For teaching search: heuristics' values, and grades for answers."""

from collections.abc import Iterable

from . import _native
from ._native import TIMEOUT
from ._near import written
from ._results import Grade, ReviewedMove, ReviewedStage, build
from ._types import (
    BoardLike,
    Folder,
    Heuristic,
    Metric,
    MoveStyle,
    ShapeLike,
    Staging,
)


def estimate(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    heuristic: Heuristic = "manhattan",
    shape: ShapeLike | None = None,
    tables: Folder | None = None,
) -> int:
    """Return a built-in heuristic's value for a board, or -1 if it is unsolvable.

    The value is a lower bound on the distance in the single metric, rounded up to a
    whole number. ``heuristic`` gives the values of many boards. ``help(tilebase)``
    describes the other arguments.

    >>> estimate("867/254/301", goal="last")
    21
    """
    return _native.estimate(_native.read_problem(board, goal, shape), heuristic, tables)


def grade(
    board: BoardLike,
    answer: str | Iterable[object] | int | None,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    moves: MoveStyle = "blank",
    steps: bool = False,
    stages: Staging | None = None,
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> Grade:
    """Play an answer from a board and judge it. Any optimal solution is accepted.

    ``answer`` is moves as people write them ("ulld", "U2RD", ["Up", "Left"], tile
    numbers, "7 left"), or the boards on the way; or -1 or "unsolvable" for the claim
    that there is no solution. In free text it is the last that is marked, as by
    "Final answer:". None is no reply, and is "unreadable". ``help(tilebase)`` describes
    the other arguments.

    With ``steps``, each move comes with the distance that it leaves. With ``stages``,
    the moves of each stage are set beside the fewest.

    If the search times out, an answer is still "longer" when a near-optimal solution
    is shorter. If none is, the ``LimitError`` has ``answer_solves`` set.

    >>> grade("312/475/680", "LRLULU").reason
    '6 moves, 2 more than needed; move 2 is the first wasted'
    """
    text = None if answer is None else written(answer)
    start, end = _native.read_target(board, goal, shape)
    solver = _native.Solver(end, metric, tables, timeout)
    found = _native.grade(solver, start, text, moves, steps, stages)
    review: dict[str, list[object]] = {
        name: [build(kind, item) for item in found[name]]
        for name, kind in [("steps", ReviewedMove), ("stages", ReviewedStage)]
        if found[name] is not None
    }
    return build(Grade, found, **review)
