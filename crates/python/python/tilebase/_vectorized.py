"""Heuristics that take an array of boards."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

OfArray = Callable[[NDArray[np.int64]], ArrayLike]


def of_bytes(heuristic: Callable[[Any], Any], cells: int) -> Callable[[bytes], object]:
    def values(tiles: bytes) -> object:
        # Signed, so that the differences that heuristics are made of do not wrap.
        boards = np.frombuffer(tiles, np.uint8).reshape(-1, cells).astype(np.int64)
        result = heuristic(boards)
        if type(result) is not np.ndarray and hasattr(result, "tolist"):
            # A tensor gives its list wherever it is held.
            result = result.tolist()
        found = np.asarray(result)
        count = len(boards)
        if found.dtype.kind not in "biuf" or found.shape not in [(count,), (count, 1)]:
            raise ValueError(
                f"the heuristic must give a number for each of {count} boards, "
                f"but gave {found.dtype} values of shape {found.shape}"
            )
        return found.ravel().tolist()

    return values
