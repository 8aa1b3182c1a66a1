"""Whole files of boards."""

import os
from pathlib import Path

from . import _native
from ._types import BoardLike, Rows, ShapeLike


def read_boards(
    source: str | os.PathLike[str],
    goal: BoardLike | None = None,
    *,
    shape: ShapeLike | None = None,
    pairs: bool = False,
    board_field: str | None = None,
    goal_field: str | None = None,
    positions: bool = False,
    column_major: bool = False,
    header: bool | None = None,
    encoding: str | None = None,
) -> list[tuple[Rows, Rows | None]]:
    """Return each board of some text, or of the file at a ``Path``, with its goal.

    It reads all that the command line does, and the keywords are its flags. With
    ``pairs``, unlabelled boards come as start, goal, start, goal. ``board_field`` and
    ``goal_field`` name columns or keys. With ``positions``, a board lists the cell of
    each tile. ``encoding`` is that of a file which is not UTF-8. A bad board raises a
    ``ValueError`` that names its line. The goal is None where the board is not 3x3 and
    was given none.

    >>> text = "Goal: last\\n123405786\\n413726058"
    >>> from tilebase import distance
    >>> [distance(board, goal) for board, goal in read_boards(text)]
    [2, 6]
    """
    if isinstance(source, str):
        text, name = source.encode(), "text"
        encoding = None
    else:
        text, name = Path(source).read_bytes(), os.fspath(source)
    keywords = {
        "pairs": pairs,
        "positions": positions,
        "column_major": column_major,
        "header": header,
        "board_field": board_field,
        "goal_field": goal_field,
        "encoding": encoding,
    }
    return _native.read_boards(text, name, goal, shape, keywords)
