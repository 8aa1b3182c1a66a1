"""The exceptions. Bad input is a plain ``ValueError``."""


class TableError(OSError):
    """A table file is damaged, or cannot be read or written. The message names it."""


class LimitError(Exception):
    """A search reached ``timeout`` or ``max_nodes`` before it found the answer."""

    lower_bound: int
    """No solution is shorter than this. It is not the distance."""

    def __init__(self, lower_bound: int) -> None:
        super().__init__(lower_bound)
        self.lower_bound = lower_bound

    def __str__(self) -> str:
        return (
            "the search reached its limit; "
            f"a solution needs at least {self.lower_bound} moves"
        )
