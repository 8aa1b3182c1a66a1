"""Exact distances and optimal solutions for sliding-tile puzzles.

>>> import tilebase
>>> tilebase.distance([[3, 1, 2], [4, 7, 5], [6, 8, 0]])
4
>>> tilebase.solve([[1, 2, 3], [4, 0, 5], [7, 8, 6]], goal="last")
'RD'

A board is a flat or nested list or tuple, an array, text or a dict; 0 is the blank.
Moves name where the blank goes. ``distances``, ``best_moves``, ``step``, ``heuristic``
and ``Table`` take arrays of boards.

The functions share these arguments:

goal
    "first" (0 1 2/3 4 5/6 7 8), "last" (1 2 3/4 5 6/7 8 0), "snail"
    (1 2 3/8 0 4/7 6 5), or any board. The default is the goal that the board's
    text or dict states, or $TILEBASE_GOAL. Failing those, 3x3 has "first", and any
    other shape is an error: most puzzles have "last". ``distance``, ``distances``,
    ``best_moves``, ``solve``, ``solutions``, ``hint``, ``is_solvable``, ``grade`` and
    ``generate`` also take a partial goal: "rows", "fringe", or a board with "?" for
    any tile.
shape
    (rows, cols) or "3x4", where neither the board nor the goal tells it.
metric
    "single", or "multi", where sliding several tiles of a line is one move (R2).
moves
    How moves are named: by where the "blank" goes, where the "tile" goes, by
    the tile's "number", or as an "action", which is an index of ``ACTIONS``.
partition
    Pattern databases of your own, drawn over the goal's cells: "aaaa/aaaa/bbbb/bbbb",
    or a list of such. ``search`` and ``audit`` take it with the heuristic "patterns".
tables
    The folder of table files. The default is $TILEBASE_TABLES, or the user's cache
    folder. A missing table is generated once; those for 3x3 are built in.
timeout
    The seconds that a search on a board of more than 12 cells may take before it
    raises ``LimitError``. None is no limit. With ``near``, the best solution so far
    is returned instead.
near
    For ``solve`` and ``hint``: a near-optimal answer at any size, with a proved bound.
stages
    For ``solve`` and ``hint``: "rows" or "fringe", to solve a line at a time as people do.
effort
    The work of ``near``, from 1 (milliseconds) to 9 (half a minute). The default, 5,
    takes under a second. A higher effort is never longer.
from_
    A solution for ``near`` to start from. The answer is never longer.
"""

from . import _native
from ._answers import (
    distance,
    generate,
    hint,
    is_solvable,
    scramble,
    solutions,
    solve,
)
from ._audit import AuditReport, Depth, Inconsistency, Overestimate, audit
from ._batch import best_moves, distances, heuristic, step
from ._errors import LimitError, TableError
from ._near import apply
from ._reading import read_boards
from ._report import Node, SearchReport, Tree
from ._results import (
    BestMove,
    Grade,
    Hint,
    NearHint,
    NearSolution,
    ReviewedMove,
    ReviewedStage,
    Solution,
    Stage,
)
from ._search import search
from ._study import estimate, grade
from ._table import Export, Table
from ._types import ACTIONS

__version__: str = _native.VERSION

__all__ = [
    "ACTIONS",
    "AuditReport",
    "BestMove",
    "Depth",
    "Export",
    "Grade",
    "Hint",
    "Inconsistency",
    "LimitError",
    "NearHint",
    "NearSolution",
    "Node",
    "Overestimate",
    "ReviewedMove",
    "ReviewedStage",
    "SearchReport",
    "Solution",
    "Stage",
    "Table",
    "TableError",
    "Tree",
    "apply",
    "audit",
    "best_moves",
    "distance",
    "distances",
    "estimate",
    "generate",
    "grade",
    "heuristic",
    "hint",
    "is_solvable",
    "read_boards",
    "scramble",
    "search",
    "solutions",
    "solve",
    "step",
]

# Pickles and tracebacks then use the public names, which outlast the private modules.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
