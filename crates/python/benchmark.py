"""Time tilebase beside NumPy's simplest pass over the same boards.

Run it on a release build: pip install crates/python && python crates/python/benchmark.py
"""

import timeit
from collections.abc import Callable

import numpy as np

import tilebase

COUNT = 1_000_000


def best(work: Callable[[], object], number: int = 1) -> float:
    """Return the seconds of one call, in the least disturbed of several runs."""
    return min(timeit.repeat(work, number=number, repeat=25)) / number


def main() -> None:
    ordered = np.tile(np.arange(9, dtype=np.uint8), (COUNT, 1))
    boards = np.random.default_rng(0).permuted(ordered, axis=1)
    wide, fortran = boards.astype(np.int64), np.asfortranarray(boards)
    actions = np.random.default_rng(1).integers(4, size=COUNT)
    table = tilebase.Table(goal="last")

    baseline = best(lambda: boards.sum(axis=1))
    print(f"{COUNT:,} boards; the target for uint8 distances is 0.25 of the sum")
    batches: dict[str, Callable[[], object]] = {
        "boards.sum(axis=1), uint8": lambda: boards.sum(axis=1),
        "distances, uint8": lambda: table.distances(boards),
        "distances, int64": lambda: table.distances(wide),
        "distances, uint8, Fortran order": lambda: table.distances(fortran),
        "best_moves, uint8": lambda: table.best_moves(boards),
        "tilebase.distances, all cores": lambda: tilebase.distances(boards, "last"),
        "tilebase.best_moves, all cores": lambda: tilebase.best_moves(boards, "last"),
        "tilebase.step, all cores": lambda: tilebase.step(boards, actions),
        "tilebase.heuristic, all cores": lambda: tilebase.heuristic(
            boards, goal="last"
        ),
    }
    times = {name: best(work) for name, work in batches.items()}
    for name, seconds in times.items():
        print(f"  {name:32} {seconds * 1e3:7.2f} ms {seconds / baseline:6.2f}")
    ratio = times["best_moves, uint8"] / times["distances, uint8"]
    print(f"best_moves takes {ratio:.1f} times as long as distances; the target is 6")

    print("One board")
    board = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    large = tilebase.Table(goal="last", shape="3x4")
    calls: dict[str, Callable[[], object]] = {
        "Table.distance": lambda: table.distance(board),
        "tilebase.distance": lambda: tilebase.distance(board, "last"),
        "tilebase.solve": lambda: tilebase.solve(board, "last"),
        "Table.sample, 3x4": lambda: large.sample(30),
        "tilebase.scramble, 3x4": lambda: tilebase.scramble(
            30, goal="last", shape="3x4"
        ),
    }
    for name, work in calls.items():
        print(f"  {name:32} {best(work, number=2000) * 1e6:7.2f} us")


if __name__ == "__main__":
    main()
