from pathlib import Path
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._types import BoardLike, Folder, Partitions, Rows, ShapeLike

__all__ = [
    "EFFORT",
    "SAMPLE",
    "TIMEOUT",
    "VERSION",
    "Board",
    "Episodes",
    "Solver",
    "Table",
    "Target",
    "apply",
    "audit",
    "best_moves",
    "command",
    "distances",
    "estimate",
    "expanded_range",
    "generate",
    "grade",
    "heuristic",
    "picture",
    "read_batch_target",
    "read_board",
    "read_boards",
    "read_goal",
    "read_lone_target",
    "read_problem",
    "read_rows",
    "read_target",
    "search",
    "step",
]

_Source: TypeAlias = tuple[Folder | None, Partitions | None]
_Record: TypeAlias = dict[str, Any]
_Cells: TypeAlias = NDArray[np.integer[Any]]
_Late: TypeAlias = tuple[list[int], Any] | None

EFFORT: Final[int]
SAMPLE: Final[int]
TIMEOUT: Final[float]
VERSION: Final[str]

@final
class Board:
    def rows(self) -> Rows: ...
    def can_reach(self, goal: Board | Target) -> bool: ...

@final
class Target:
    def board(self) -> Board: ...
    def look(self) -> Board: ...
    def needs_labels(self) -> bool: ...
    def shape(self) -> tuple[int, int]: ...

@final
class Solver:
    def __new__(
        cls,
        goal: Board | Target,
        metric: str,
        tables: Folder | None,
        timeout: float | None,
        partition: Partitions | None = None,
    ) -> Solver: ...
    def read(self, board: BoardLike) -> Board: ...
    def distance(self, board: Board, at_most: int | None = None) -> int: ...
    def solve(self, board: Board, moves: str) -> str | None: ...
    def hint(self, board: Board, moves: str) -> _Record: ...
    def near(
        self, board: Board, effort: int, start: str | None, moves: str
    ) -> _Record: ...
    def stages(
        self, board: Board, staging: str, is_hint: bool, moves: str
    ) -> _Record: ...
    def solutions(self, board: Board, moves: str, limit: int | None) -> list[str]: ...
    def scramble(
        self, distances: tuple[int, int] | None, count: int, seed: int | None
    ) -> list[Rows]: ...

@final
class Episodes:
    def __new__(
        cls,
        solver: Solver,
        count: int,
        reward: str,
        most_steps: int | None,
        searches: bool,
    ) -> Episodes: ...
    def start_at(self, distances: tuple[int, int] | None) -> None: ...
    def reset(self, seed: int) -> dict[str, NDArray[Any]]: ...
    def step(self, actions: NDArray[np.uint8]) -> dict[str, NDArray[Any]]: ...
    def drawings(self) -> list[str]: ...

@final
class Table:
    def __new__(cls, solver: Solver) -> Table: ...
    def histogram(self) -> list[int]: ...
    def distances(self, cells: _Cells) -> NDArray[np.int16]: ...
    def best_moves(self, cells: _Cells) -> NDArray[np.bool_]: ...
    def boards_at(self, distance: int) -> NDArray[np.uint8]: ...
    def sample(
        self, distances: list[int], count: int | None, replace: bool, seed: int | None
    ) -> NDArray[np.uint8]: ...

def read_batch_target(
    first: BoardLike | None, goal: BoardLike | None, shape: ShapeLike | None
) -> Target: ...
def read_rows(
    boards: object, goal: Board | Target, is_asked: bool
) -> NDArray[np.uint8]: ...
def distances(solver: Solver, cells: _Cells) -> tuple[NDArray[np.int16], _Late]: ...
def best_moves(solver: Solver, cells: _Cells) -> tuple[NDArray[np.bool_], _Late]: ...
def step(
    goal: Target, cells: _Cells, actions: NDArray[np.uint8]
) -> NDArray[np.uint8]: ...
def heuristic(
    goal: Target, cells: _Cells, name: str, tables: Folder | None
) -> tuple[NDArray[np.float64], bool]: ...
def read_problem(
    board: BoardLike, goal: BoardLike | None, shape: ShapeLike | None
) -> tuple[Board, Board]: ...
def read_boards(
    text: bytes,
    name: str,
    goal: BoardLike | None,
    shape: ShapeLike | None,
    keywords: dict[str, bool | str | None],
) -> list[tuple[Rows, Rows | None]]: ...
def read_target(
    board: BoardLike, goal: BoardLike | None, shape: ShapeLike | None
) -> tuple[Board, Target]: ...
def read_board(
    board: BoardLike, goal: BoardLike | None, shape: ShapeLike | None
) -> Board: ...
def read_lone_target(goal: BoardLike | None, shape: ShapeLike | None) -> Target: ...
def read_goal(goal: BoardLike | None, shape: ShapeLike | None) -> Board: ...
def generate(
    goal: BoardLike | None,
    shape: ShapeLike | None,
    metric: str,
    tables: Folder | None,
    partition: Partitions | None,
) -> Path: ...
def picture(board: str, solution: str, moves: str) -> str: ...
def apply(board: Board, sequence: str, moves: str, reverse: bool) -> Rows: ...
def command(arguments: list[str]) -> int: ...
def estimate(
    problem: tuple[Board, Board], heuristic: str, tables: Folder | None
) -> int: ...
def search(
    problem: tuple[Board, Board],
    how: tuple[str, float, str, int | None],
    heuristic: object,
    limits: tuple[int | None, float | None],
    watching: tuple[int | None, int | None],
    moves: str,
    tables: _Source,
) -> _Record: ...
def expanded_range(
    problem: tuple[Board, Board], heuristic: str, tables: _Source
) -> tuple[int, int] | None: ...
def grade(
    solver: Solver,
    board: Board,
    answer: str | None,
    moves: str,
    steps: bool,
    stages: str | None,
) -> _Record: ...
def audit(
    heuristic: object,
    vectorized: bool,
    goal: Board,
    cells: _Cells | None,
    sampling: tuple[int, int],
    timeout: float | None,
    tables: _Source,
) -> _Record: ...
