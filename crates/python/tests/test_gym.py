import doctest
import re
import runpy
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tilebase
import tilebase.gym

NAME = "tilebase/SlidingPuzzle-v0"


def moved(board, action, cols):
    """The board after the blank goes down, left, right or up, if it can."""
    blank = board.index(0)
    row = blank // cols + [1, 0, 0, -1][action]
    col = blank % cols + [0, -1, 1, 0][action]
    after = list(board)
    if 0 <= row < len(board) // cols and 0 <= col < cols:
        after[blank], after[row * cols + col] = after[row * cols + col], 0
    return tuple(after)


def breadth_first(goal, cols, furthest=99):
    distances, queue = {goal: 0}, [goal]
    for board in queue:
        for after in (moved(board, action, cols) for action in range(4)):
            if after not in distances and distances[board] < furthest:
                distances[after] = distances[board] + 1
                queue.append(after)
    return distances


@pytest.mark.parametrize(
    "keywords", [{}, {"distance": range(2, 9)}, {"shape": "4x5", "distance": 3}]
)
def test_it_passes_gymnasiums_checks(keywords):
    check_env(gymnasium.make(NAME, **keywords).unwrapped)


@pytest.mark.parametrize("reward", ["step", "sparse", "progress"])
@pytest.mark.parametrize("rows, cols", [(2, 3), (4, 4)])
def test_every_step_agrees_with_a_plain_simulation(reward, rows, cols):
    truth = breadth_first((*range(1, rows * cols), 0), cols, furthest=9)
    keywords = {"shape": (rows, cols), "goal": "last", "exact": True, "reward": reward}
    envs = gymnasium.make_vec(
        NAME, 12, distance=range(1, 4), max_episode_steps=5, **keywords
    )
    random, endings = np.random.default_rng(0), Counter()
    boards, info = envs.reset(seed=0)
    steps, ended = np.zeros(12, int), np.zeros(12, bool)
    for _ in range(25):
        before, actions = boards, random.integers(4, size=12)
        boards, rewards, terminated, truncated, info = envs.step(actions)
        steps = np.where(ended, 0, steps + 1)
        for row, board in enumerate(map(tuple, boards.tolist())):
            last, distance = tuple(before[row].tolist()), truth[board]
            if ended[row]:
                assert 1 <= distance <= 3 and rewards[row] == 0
            else:
                assert board == moved(last, actions[row], cols)
                due = {"step": -1, "sparse": distance == 0}
                assert rewards[row] == due.get(reward, truth[last] - distance)
            after = [moved(board, action, cols) for action in range(4)]
            assert info["distance"][row] == distance
            assert info["action_mask"][row].tolist() == [it != board for it in after]
            best = [truth[it] < distance for it in after]
            assert info["best_moves"][row].tolist() == best
            assert terminated[row] == (distance == 0)
            assert truncated[row] == (steps[row] == 5)
        ended = terminated | truncated
        endings.update(solved=terminated.sum(), cut=truncated.sum())
    assert endings["solved"] and endings["cut"]


def test_a_curriculum_lasts_and_draws_each_distance_alike():
    envs = gymnasium.make_vec(NAME, 3000, distance=1, max_episode_steps=1)
    assert set(envs.reset(seed=0)[1]["distance"]) == {1}
    envs.reset(options={"distance": range(29, 1000)})
    envs.step(envs.action_space.sample())
    counts = Counter(envs.step(envs.action_space.sample())[4]["distance"].tolist())
    assert set(counts) == {29, 30, 31} and min(counts.values()) > 900


def test_without_a_distance_any_board_but_the_goal_is_a_start():
    boards, _ = gymnasium.make_vec(NAME, 500, shape="2x2").reset(seed=0)
    solvable = set(breadth_first((0, 1, 2, 3), 2))
    assert set(map(tuple, boards.tolist())) == solvable - {(0, 1, 2, 3)}


def test_a_large_shape_is_searched_only_on_request():
    env = gymnasium.make(NAME, shape="5x5", distance=1, reward="sparse")
    board, info = env.reset(seed=0)
    assert set(info) == {"action_mask"}
    assert env.step(1 if board[1] == 0 else 3)[1:4] == (1, True, False)


def test_the_vector_wrappers_take_its_info():
    envs = gymnasium.make_vec(NAME, 2, distance=7)
    _, infos = gymnasium.wrappers.vector.DictInfoToList(envs).reset(seed=0)
    assert [info["distance"] for info in infos] == [7, 7]


def test_it_draws_the_board():
    def frame(mode):
        env = gymnasium.make(NAME, shape="2x3", render_mode=mode)
        return env.reset(seed=1)[0].tolist(), env.render()

    board, text = frame("ansi")
    assert re.findall(r"\d", text) == [str(tile) for tile in board if tile]
    board, image = frame("rgb_array")
    cells = image.reshape(2, 64, 3, 64, 3).swapaxes(1, 2).reshape(6, -1, 3)
    assert len(np.unique(cells, axis=0)) == 6
    assert len(np.unique(cells[board.index(0)], axis=0)) == 1


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"distance": 32}, "the greatest distance is 31"),
        ({"distance": 0}, "at least 1"),
        ({"distance": (1, 5)}, "distance must be an integer"),
        ({"reward": "dense"}, "not a reward"),
        ({"reward": "progress", "shape": "4x4"}, "needs exact distances"),
        ({"max_episode_steps": 0}, "at least one step"),
        ({"render_mode": "human"}, "ansi or rgb_array"),
        ({"num_envs": 10**9}, "at once"),
    ],
)
def test_bad_settings_are_refused(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.gym.SlidingPuzzleVectorEnv(**keywords)


def test_bad_calls_are_refused():
    envs = gymnasium.make_vec(NAME, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="the only option"):
        envs.reset(options={"depth": 3})
    envs.reset()
    with pytest.raises(ValueError, match="row 1: 4 is not an action"):
        envs.step([0, 4])


def test_the_example_learns(repository, capsys):
    runpy.run_path(repository / "crates/python/examples/train_policy.py")["main"]()
    shares = [int(share) for share in re.findall(r"(\d+)%", capsys.readouterr().out)]
    assert shares[-1] > shares[0] + 15


def test_the_docstring_is_true():
    assert doctest.testmod(tilebase.gym) == (0, 5)
