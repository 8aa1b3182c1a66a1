"""The textbook searches, with their counts, traces and trees."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, SupportsFloat

from . import _native
from ._errors import LimitError
from ._results import Solution, drawable
from ._types import Algorithm, BoardLike, Folder, Heuristic, MoveStyle, Rows, ShapeLike


@dataclass(frozen=True, slots=True)
class Node:
    """A board as a search reached it."""

    board: Rows
    g: int
    """The moves from the start, or from the goal if the node is ``backward``."""
    h: float
    """The heuristic's value, without any weight; 0 in a search that uses none."""
    f: float
    """g + h, or g + weight * h, or h in greedy search."""
    expansion: int | None
    """The number of its expansion, from 1. A leaf of a tree has none."""
    parent: Rows | None
    """The board that it was generated from."""
    parent_expansion: int | None
    """The number of the expansion that generated it."""
    move: str | None
    """The move from the parent."""
    bound: float | None
    """The bound of its iteration, in "idastar" and "iddfs"."""
    backward: bool
    """Whether it is in the half of a bidirectional search that starts from the goal."""


@dataclass(frozen=True)
class Tree:
    """The first nodes of a search tree, which a notebook shows as a picture."""

    total: int
    """The number of nodes in the whole tree."""
    nodes: list[Node] = field(repr=False)
    """The nodes that are drawn, each after its parent."""
    svg: str = field(repr=False)
    """The picture, laid out for a slide."""
    dot: str = field(repr=False)
    """The same tree for Graphviz."""

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class SearchReport:
    """What a search found, and the work that it took."""

    distance: int | None
    """The fewest moves: -1 if the board is unsolvable, and None if it is not proved."""
    moves: Solution | None
    """The solution that was found, or None if there is none."""
    expanded: int
    """The nodes whose successors were generated. The goal is not one."""
    generated: int
    """The successors, duplicates included. The start is not one."""
    max_frontier: int
    """The most distinct boards that waited at once, or were on an iteration's path."""
    seconds: float
    """The time taken, without that of opening or generating a table."""
    length: int | None = None
    """The number of moves in the solution, which may be above the distance."""
    optimal: bool | None = None
    """Whether the solution is a shortest one, or None if that is not known."""
    lower_bound: int | None = None
    """It is proved that no solution is shorter than this."""
    trace: list[Node] | None = field(default=None, repr=False)
    """The expansions in order, if they were asked for."""
    tree: Tree | None = field(default=None, repr=False)
    """The search tree, if it was asked for and the board is solvable."""

    # The board, the goal, the heuristic and the folder of a plain A*.
    _astar: ClassVar[tuple[str, str, str, Folder | None] | None] = None

    @property
    def expanded_min(self) -> int | None:
        """The fewest nodes that any correct A* expands with this heuristic.

        It is None above 10 cells, and for any search but A* with a built-in heuristic
        and no weight. It takes longer than the search, so it is found on first use.
        """
        return self._range[0]

    @property
    def expanded_max(self) -> int | None:
        """The most nodes that any correct A* expands, as for ``expanded_min``."""
        return self._range[1]

    @cached_property
    def _range(self) -> tuple[int | None, int | None]:
        if self._astar is None:
            return None, None
        board, goal, heuristic, tables = self._astar
        problem = _native.read_problem(board, goal, None)
        return _native.expanded_range(problem, heuristic, tables) or (None, None)


def search(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    algorithm: Algorithm = "astar",
    heuristic: Heuristic | Callable[[tuple[int, ...]], SupportsFloat] = "manhattan",
    weight: float = 1.0,
    order: str = "DLRU",
    trace: bool | int = False,
    tree: bool | int = False,
    max_nodes: int | None = None,
    shape: ShapeLike | None = None,
    moves: MoveStyle = "blank",
    tables: Folder | None = None,
) -> SearchReport:
    """Run a textbook search from a board, and count its work.

    ``heuristic`` names a built-in one, or takes a board as a flat tuple of tiles and
    returns a number. A* ranks nodes by ``g + weight * h``. Successors come in ``order``,
    by where the blank goes. ``trace`` keeps every expansion, or that many, and ``tree``
    draws up to 50 nodes, or that many.

    It raises ``LimitError``, with the ``report`` so far, rather than generate more than
    ``max_nodes``, whose default keeps memory under 2 GiB. ``help(tilebase)`` describes
    the other arguments.

    >>> report = search("312/475/680")
    >>> report.moves, report.expanded
    ('LULU', 4)
    >>> report = search("724/506/831", algorithm="greedy")
    >>> report.distance, report.optimal
    (26, False)
    """
    start, end = problem = _native.read_problem(board, goal, shape)
    how, watching = (algorithm, weight, order), (trace or None, tree or None)
    fields = _native.search(problem, how, heuristic, max_nodes, watching, moves, tables)
    if fields["moves"] is not None:
        fields["moves"] = drawable(fields["moves"], start, moves)
    if fields["trace"] is not None:
        fields["trace"] = [Node(**node) for node in fields["trace"]]
    if drawn := fields["tree"]:
        nodes = [Node(**node) for node in drawn.pop("nodes")]
        fields["tree"] = Tree(nodes=nodes, **drawn)
    report = SearchReport(**fields)
    if algorithm == "astar" and weight == 1 and isinstance(heuristic, str):
        vars(report)["_astar"] = (str(start), str(end), heuristic, tables)
    if report.moves is None and report.lower_bound is not None:
        error = LimitError(report.lower_bound)
        error.report = report
        raise error
    return report
