"""Train a small policy by imitation, and watch its share of optimal moves rise.

The policy plays, and the environment says what it should have played.
It needs only NumPy and Gymnasium: pip install 'tilebase[gym]'
"""

import gymnasium
import numpy as np

import tilebase.gym

BOARDS, HIDDEN, RATE = 128, 64, 0.5
ROUNDS, STEPS_A_ROUND = 5, 400


def main() -> None:
    envs = gymnasium.make_vec(
        "tilebase/SlidingPuzzle-v0",
        num_envs=BOARDS,
        goal="last",
        distance=range(1, 13),
        max_episode_steps=15,
    )
    random = np.random.default_rng(0)
    first = random.normal(0, 0.3, (81, HIDDEN))
    second = random.normal(0, 0.01, (HIDDEN, len(tilebase.ACTIONS)))
    boards, info = envs.reset(seed=0)
    for done in range(1, ROUNDS + 1):
        optimal = played = 0
        for _ in range(STEPS_A_ROUND):
            inputs = np.eye(9)[boards].reshape(BOARDS, 81)
            hidden = np.maximum(inputs @ first, 0)
            logits = hidden @ second
            odds = np.exp(logits - logits.max(1, keepdims=True)) * info["action_mask"]
            policy = odds / odds.sum(1, keepdims=True)
            actions = (policy.cumsum(1) > random.random((BOARDS, 1))).argmax(1)

            # A solved board has no best move, and so teaches nothing.
            best = info["best_moves"]
            optimal += best[np.arange(BOARDS), actions].sum()
            played += best.any(1).sum()
            target = best / np.maximum(best.sum(1, keepdims=True), 1)
            error = (policy - target) * best.any(1, keepdims=True) / BOARDS
            first -= RATE * inputs.T @ (error @ second.T * (hidden > 0))
            second -= RATE * hidden.T @ error

            boards, _, _, _, info = envs.step(actions)
        steps = done * STEPS_A_ROUND * BOARDS
        print(f"{steps:7} steps: {optimal / played:.0%} of moves are optimal")


if __name__ == "__main__":
    main()
