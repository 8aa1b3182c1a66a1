"""For teaching search: run the textbook algorithms, grade answers, audit heuristics."""

from collections.abc import Callable, Iterable
from typing import SupportsFloat

from . import _native
from ._native import SAMPLE, TIMEOUT
from ._near import written
from ._results import (
    AuditReport,
    Depth,
    Grade,
    Inconsistency,
    Overestimate,
    SearchReport,
    drawable,
)
from ._types import (
    Algorithm,
    BoardLike,
    Folder,
    Heuristic,
    Metric,
    MoveStyle,
    ShapeLike,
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

    The value is a lower bound on the distance in the single metric. ``help(tilebase)``
    describes the other arguments.

    >>> estimate("867/254/301", goal="last")
    21
    """
    return _native.estimate(_native.read_problem(board, goal, shape), heuristic, tables)


def search(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    algorithm: Algorithm = "astar",
    heuristic: Heuristic = "manhattan",
    max_nodes: int | None = None,
    shape: ShapeLike | None = None,
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
) -> SearchReport:
    """Run breadth-first search, A* or IDA* from a board, and count its work.

    It raises ``LimitError`` rather than generate more than ``max_nodes``, whose default
    keeps memory under 2 GiB. ``help(tilebase)`` describes the other arguments.

    >>> report = search("312/475/680")
    >>> report.moves, report.expanded
    ('LULU', 4)
    """
    problem = _native.read_problem(board, goal, shape)
    fields = _native.search(problem, algorithm, heuristic, max_nodes, moves, tables)
    if fields["moves"] is not None:
        fields["moves"] = drawable(fields["moves"], problem[0], moves)
    return SearchReport(**fields)


def grade(
    board: BoardLike,
    answer: str | Iterable[str | int] | int | None,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    metric: Metric = "single",
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
    timeout: float | None = TIMEOUT,
) -> Grade:
    """Play an answer from a board and judge it. Any optimal solution is accepted.

    ``answer`` is moves as people write them ("ulld", "U2RD", ["Up", "Left"], tile
    numbers); or None, -1 or "unsolvable" for the claim that there is no solution.
    ``help(tilebase)`` describes the other arguments.

    If the search times out, an answer is still "longer" when a near-optimal solution
    is shorter. If none is, the ``LimitError`` has ``answer_solves`` set.

    >>> grade("312/475/680", "LRLULU").reason
    '6 moves, 2 more than needed; move 2 is the first wasted'
    """
    text = "unsolvable" if answer is None else written(answer)
    start, end = _native.read_target(board, goal, shape)
    solver = _native.Solver(end, metric, tables, timeout)
    return Grade(**_native.grade(solver, start, text, moves))


def audit(
    heuristic: Callable[[tuple[int, ...]], SupportsFloat] | Heuristic,
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    sample: int = SAMPLE,
    seed: int = 0,
    tables: Folder | None = None,
) -> AuditReport:
    """Check whether a heuristic is admissible and consistent, in the single metric.

    ``heuristic`` takes a board as a flat tuple of tiles and returns a number, or it
    names a built-in one. Up to 10 cells every solvable board is checked; above that,
    ``sample`` boards drawn from ``seed``. ``help(tilebase)`` describes the other
    arguments.

    >>> audit(lambda board: sum(tile != cell for cell, tile in enumerate(board))).admissible
    False
    """
    end = _native.read_goal(goal, shape)
    fields = _native.audit(heuristic, end, sample, seed, tables)
    for name, record in [
        ("overestimates", Overestimate),
        ("inconsistencies", Inconsistency),
        ("depths", Depth),
    ]:
        fields[name] = [record(**item) for item in fields[name]]
    return AuditReport(**fields)
