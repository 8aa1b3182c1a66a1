"""Label boards with their distances from the blank-last goal, on a Dask cluster.

Usage: python label_with_dask.py BOARDS.npy LABELS.npy [SCHEDULER]

Without a scheduler's address it starts two worker processes on this machine.
"""

import sys

import numpy as np
from distributed import Client, LocalCluster

import tilebase

# Searches differ in time by thousands, so only small tasks keep every worker busy.
BOARDS_A_TASK = 16


def label(cluster: LocalCluster | str, source: str, target: str) -> None:
    boards = np.load(source)
    parts = np.split(boards, range(BOARDS_A_TASK, len(boards), BOARDS_A_TASK))
    with Client(cluster) as client:
        tasks = client.map(tilebase.distances, parts, goal="last", timeout=None)
        np.save(target, np.concatenate(client.gather(tasks)))
        workers = set().union(*client.who_has(tasks).values())
    print(f"{len(boards)} boards labelled by {len(workers)} workers")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [source, target, scheduler]:
            label(scheduler, source, target)
        case [source, target]:
            # A task at a time, since each call uses all of its machine's cores.
            with LocalCluster(
                n_workers=2, threads_per_worker=1, dashboard_address=None
            ) as cluster:
                label(cluster, source, target)
        case _:
            sys.exit(__doc__)
