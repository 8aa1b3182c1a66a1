"""A board as an image."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_FONT = [
    "###  #  ### ### # # ### ### ### ### ### ",
    "# # ##    #   # # # #   #     # # # # # ",
    "# #  #  ### ### ### ### ###   # ### ### ",
    "# #  #  #     #   #   # # #   # # #   # ",
    "### ### ### ###   # ### ###   # ### ### ",
]
_DIGITS = np.hsplit(np.array([list(row) for row in _FONT]) == "#", 10)
_SIDE = 16
"""The dots along a cell, which has room for three digits."""
_PIXELS_A_DOT = 4
_TRAY, _TILE, _INK = (52, 58, 70), (240, 228, 200), (20, 20, 20)


def pixels(board: NDArray[Any]) -> NDArray[np.uint8]:
    """Return the RGB image of a board's rows, with 64 pixels along a cell."""
    return np.vstack([np.hstack([_cell(int(tile)) for tile in row]) for row in board])


@cache
def _cell(tile: int) -> NDArray[np.uint8]:
    dots = np.full((_SIDE, _SIDE, 3), _TRAY, np.uint8)
    if tile:
        dots[1:-1, 1:-1] = _TILE
        number = np.hstack([_DIGITS[int(digit)] for digit in str(tile)])
        top, left = (_SIDE - np.array(number.shape)) // 2
        dots[top : top + len(number), left : left + number.shape[1]][number] = _INK
    return dots.repeat(_PIXELS_A_DOT, axis=0).repeat(_PIXELS_A_DOT, axis=1)
