"""Time the environment beside sliding-puzzles-gym, and A* with a vectorized heuristic.

Run it on a release build. The times are CPU times.

    pip install 'crates/python[gym]' sliding-puzzles
    python crates/python/benchmark_training.py
"""

import importlib
import time
import timeit
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tilebase.gym

BOARDS, STEPS = 4096, 1000


def best(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=5))


def own_steps(**keywords: Any) -> float:
    envs = gymnasium.make_vec("tilebase/SlidingPuzzle-v0", BOARDS, **keywords)
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, size=(STEPS, BOARDS))
    return actions.size / best(lambda: all(envs.step(row) for row in actions))


def peer_steps() -> float:
    env = importlib.import_module("sliding_puzzles").make(w=3, max_steps=200, seed=0)
    env.reset()
    actions = np.random.default_rng(0).integers(4, size=10 * STEPS).tolist()

    def play() -> None:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return len(actions) / best(play)


def search_overhead(batch: int) -> float:
    """Return the seconds outside the heuristic for each node that is generated."""
    inside = 0.0

    def manhattan(boards: NDArray[np.int64]) -> NDArray[Any]:
        nonlocal inside
        started = time.process_time()
        values = tilebase.heuristic(boards, "manhattan", "first")
        inside += time.process_time() - started
        return values

    board = tilebase.scramble(shape="4x4", goal="first", seed=1)
    nodes, started = 2_000_000, time.process_time()
    try:
        nodes = tilebase.search(
            board,
            "first",
            heuristic=manhattan,
            vectorized=True,
            batch=batch,
            max_nodes=nodes,
        ).generated
    except tilebase.LimitError:
        pass
    return (time.process_time() - started - inside) / nodes


def main() -> None:
    print("Million steps a second on 3x3, with random actions and resets")
    for name, rate in [
        ("tilebase, any start", own_steps()),
        ("tilebase, distance=range(1, 21)", own_steps(distance=range(1, 21))),
        ("sliding-puzzles-gym", peer_steps()),
    ]:
        print(f"  {name:32} {rate / 1e6:7.2f}")
    print("Microseconds a node outside the heuristic, on 4x4")
    for batch in [100, 1000]:
        print(f"  batch={batch:<26} {search_overhead(batch) * 1e6:7.2f}")


if __name__ == "__main__":
    main()
