"""The types of arguments."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Literal, SupportsIndex, TypeAlias

from numpy.typing import ArrayLike, NDArray

ACTIONS: Final = "DLRU"
"""Where the blank goes: the columns of ``best_moves``, and the actions of ``step``."""

Tile: TypeAlias = SupportsIndex | str | None
BoardLike: TypeAlias = (
    str
    | Mapping[str, Any]
    | NDArray[Any]
    | Sequence[Tile]
    | Sequence[Sequence[Tile] | NDArray[Any]]
)
BoardsLike: TypeAlias = ArrayLike | Sequence[BoardLike]
Label: TypeAlias = Any
"""A tile as it was written: an ``int``, or a ``str`` on a board that has words."""
Rows: TypeAlias = list[list[Label]]
ShapeLike: TypeAlias = str | Sequence[int]
Metric: TypeAlias = Literal["single", "multi"]
MoveStyle: TypeAlias = Literal["blank", "tile", "number", "action"]
MovesLike: TypeAlias = str | Iterable[str | int]
Algorithm: TypeAlias = Literal[
    "bfs", "dfs", "ucs", "iddfs", "bidirectional", "greedy", "astar", "idastar", "rbfs"
]
Heuristic: TypeAlias = Literal[
    "zero",
    "misplaced",
    "euclidean",
    "manhattan",
    "linear-conflict",
    "walking-distance",
    "patterns",
    "exact",
]
Partitions: TypeAlias = str | Sequence[str]
Folder: TypeAlias = str | os.PathLike[str]

Staging = Literal["rows", "fringe"]
