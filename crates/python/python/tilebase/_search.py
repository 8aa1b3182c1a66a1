"""The textbook searches, with their counts, traces and trees."""

import math
from collections.abc import Callable
from typing import Literal, SupportsFloat

import numpy as np

from . import _native
from ._errors import LimitError
from ._report import Node, SearchReport, Tree
from ._results import build, drawable
from ._types import (
    Algorithm,
    BoardLike,
    Folder,
    Heuristic,
    MoveStyle,
    Partitions,
    ShapeLike,
)
from ._vectorized import OfArray, of_bytes


def search(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    algorithm: Algorithm = "astar",
    heuristic: Heuristic
    | Callable[[tuple[int, ...]], SupportsFloat]
    | OfArray = "manhattan",
    vectorized: bool = False,
    batch: int = 1,
    weight: float = 1.0,
    order: str = "DLRU",
    trace: bool | int = False,
    tree: bool | int = False,
    max_nodes: int | None = None,
    timeout: float | Literal["auto"] | None = "auto",
    partition: Partitions | None = None,
    shape: ShapeLike | None = None,
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
) -> SearchReport:
    """Run a textbook search from a board, and count its work.

    ``heuristic`` names a built-in one, or takes a board as a flat tuple of tiles and
    returns a number. A* ranks nodes by ``g + weight * h``. Successors come in ``order``,
    by where the blank goes. ``trace`` keeps every expansion, or that many, and ``tree``
    draws up to 50 nodes, or that many.

    If ``vectorized``, the heuristic takes an int64 array of boards, one flat board a
    row, and returns a number for each. A* then expands up to ``batch`` nodes at a time,
    and calls it once for their children.

    It raises ``LimitError``, with the ``report`` so far, rather than generate more than
    ``max_nodes``, or run for more than ``timeout`` seconds. By default "idastar",
    "iddfs" and "rbfs" have 60 seconds unless ``max_nodes`` is given, and the others have
    the nodes that fit in 2 GiB. ``help(tilebase)`` describes the other arguments.

    >>> report = search("312/475/680")
    >>> report.moves, report.expanded
    ('LULU', 4)
    >>> report = search("724/506/831", algorithm="greedy")
    >>> report.distance, report.optimal
    (26, False)
    """
    start, end = problem = _native.read_problem(board, goal, shape)
    function: object = heuristic
    if vectorized and callable(heuristic):
        function = of_bytes(heuristic, np.size(end.rows()))
    elif batch != 1:
        raise ValueError("batch is for a function with vectorized=True")
    how = (algorithm, weight, order, batch if vectorized else None)
    watching = (trace or None, tree or None)
    seconds = math.inf if timeout is None else timeout
    limits = (max_nodes, None if seconds == "auto" else seconds)
    source = (tables, partition)
    fields = _native.search(problem, how, function, limits, watching, moves, source)
    if fields["moves"] is not None:
        fields["moves"] = drawable(fields["moves"], start, moves)
    if fields["trace"] is not None:
        fields["trace"] = [build(Node, node) for node in fields["trace"]]
    if drawn := fields["tree"]:
        nodes = [build(Node, node) for node in drawn.pop("nodes")]
        fields["tree"] = Tree(nodes=nodes, **drawn)
    report = build(SearchReport, fields)
    if algorithm == "astar" and weight == 1 and isinstance(heuristic, str):
        vars(report)["_astar"] = (str(start), str(end), heuristic, source)
    if report.moves is None and report.lower_bound is not None:
        error = LimitError(report.lower_bound)
        error.report = report
        raise error
    return report
