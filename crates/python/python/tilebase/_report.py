"""What a textbook search tells of its work."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, TypeAlias

from . import _native
from ._results import Solution
from ._types import Folder, Partitions, Rows

_Source: TypeAlias = tuple[Folder | None, Partitions | None]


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

    # The board, the goal, the heuristic and the tables of a plain A*.
    _astar: ClassVar[tuple[str, str, str, _Source] | None] = None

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
