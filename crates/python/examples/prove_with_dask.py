"""Find one hard board's distance on a Dask cluster.

Usage: python prove_with_dask.py BOARD GOAL [SCHEDULER]

Without a scheduler's address it starts two worker processes on this machine.

An optimal solution passes through a board that is DEPTH moves from the start. So each
task asks whether one of those is within the bound less DEPTH, and the bound rises until
one is. A task needs nothing but its arguments, and its answer is fetched at once, so a
worker that is lost costs only its own tasks, which Dask gives to the others.
"""

import sys
from collections.abc import Iterator

import numpy as np
from distributed import Client, LocalCluster, as_completed

import tilebase

Rows = list[list[int]]

# This gives about 2,000 tasks on 4x4, and up to 14,000 on 5x5.
DEPTH = 10


def ring(board: Rows, depth: int) -> list[Rows]:
    """Return the boards that are exactly ``depth`` moves from this one."""
    level = np.array([board], np.uint8)
    seen = {level[0].tobytes()}
    for _ in range(depth):
        actions = np.tile(np.arange(4), len(level))
        moved = tilebase.step(np.repeat(level, 4, axis=0), actions)
        new = {one.tobytes(): one for one in moved if one.tobytes() not in seen}
        seen.update(new)
        level = np.array(list(new.values()))
    return [one.tolist() for one in level]


def least(board: Rows, goal: str, at_most: int) -> int:
    """Return the distance if it is within ``at_most``, or else a bound above that."""
    try:
        return tilebase.distance(board, goal, at_most=at_most, timeout=None)
    except tilebase.LimitError as beyond:
        return beyond.lower_bound


def bounds(client: Client, board: Rows, goal: str, depth: int = DEPTH) -> Iterator[int]:
    """Yield each lower bound as it is proved. The last is the distance, or -1."""
    bound = least(board, goal, depth)
    yield bound
    if bound <= depth:
        return
    boards = ring(board, depth)
    proved = [bound - depth] * len(boards)
    while True:
        left = min(proved)
        tasks = {
            client.submit(least, near, goal, left): number
            for number, near in enumerate(boards)
            if proved[number] == left
        }
        for task, found in as_completed(list(tasks), with_results=True):
            if found <= left:
                client.cancel(list(tasks))
                return
            proved[tasks.pop(task)] = found
        yield depth + min(proved)


def prove(cluster: LocalCluster | str, text: str, goal: str) -> None:
    board = tilebase.apply("", text, goal)
    with Client(cluster) as client:
        for bound in bounds(client, board, goal):
            print(f"no solution is shorter than {bound}", file=sys.stderr)
    print(bound)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [text, goal, scheduler]:
            prove(scheduler, text, goal)
        case [text, goal]:
            # A task at a time, since each call uses all of its machine's cores.
            with LocalCluster(
                n_workers=2, threads_per_worker=1, dashboard_address=None
            ) as cluster:
                prove(cluster, text, goal)
        case _:
            sys.exit(__doc__)
