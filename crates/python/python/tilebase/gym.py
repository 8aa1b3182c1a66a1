"""Gymnasium environments that know each board's distance and best moves.

Importing this module registers ``tilebase/SlidingPuzzle-v0``.

>>> import gymnasium, tilebase.gym
>>> env = gymnasium.make("tilebase/SlidingPuzzle-v0", distance=1)
>>> board, info = env.reset(seed=0)
>>> board, reward, terminated, truncated, info = env.step(info["best_moves"].argmax())
>>> terminated, info["distance"]
(True, 0)
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    advice = "tilebase.gym needs Gymnasium: pip install 'tilebase[gym]'"
    raise ModuleNotFoundError(advice, name=error.name) from error
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from . import _native
from ._answers import ends_of
from ._batch import action_indices
from ._native import TIMEOUT
from ._pixels import pixels
from ._types import ACTIONS, BoardLike, Folder, ShapeLike

__all__ = ["SlidingPuzzleEnv", "SlidingPuzzleVectorEnv"]

_Array: TypeAlias = NDArray[Any]
_Info: TypeAlias = dict[str, Any]
_RENDERING: _Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class SlidingPuzzleVectorEnv(VectorEnv[_Array, _Array, _Array]):
    """Many puzzles that step together in Rust. ``gymnasium.make_vec`` gives one.

    An observation is a flat board, and an action is an index of ``tilebase.ACTIONS``.
    A move off the board changes nothing, and counts as a step. An episode that has
    ended starts anew at the next step, which ignores its action.

    distance
        How far from the goal an episode starts: a number, a ``range`` whose distances
        are equally likely, or None for any solvable board.
        ``reset(options={"distance": ...})`` changes it for all later episodes.
    reward
        "step" is -1 a step, "sparse" is 1 at the goal, and "progress" is how much
        nearer the step came.
    exact
        Whether ``info`` has ``distance`` and ``best_moves`` above 12 cells, where they
        cost a search a step. It always has them on smaller shapes.

    ``help(tilebase)`` describes the other arguments.
    """

    metadata = _RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        shape: ShapeLike | None = None,
        goal: BoardLike | None = None,
        distance: int | range | None = None,
        max_episode_steps: int | None = None,
        reward: Literal["step", "sparse", "progress"] = "step",
        exact: bool = False,
        render_mode: str | None = None,
        tables: Folder | None = None,
        timeout: float | None = TIMEOUT,
    ) -> None:
        if render_mode not in [None, *_RENDERING["render_modes"]]:
            raise ValueError(f"render_mode is ansi or rgb_array, not {render_mode!r}")
        end = _native.read_goal(goal, shape)
        solver = _native.Solver(end, "single", tables, timeout)
        self._episodes = _native.Episodes(
            solver, num_envs, reward, max_episode_steps, exact
        )
        self._episodes.start_at(ends_of(distance))
        self._goal: _Array = np.array(end.rows())
        self._cells: _Array | None = None
        self.num_envs, self.render_mode = num_envs, render_mode
        cells = self._goal.size
        self.single_observation_space = spaces.MultiDiscrete([cells] * cells)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Array, _Info]:
        """Start every episode anew. The only option is ``distance``."""
        super().reset(seed=seed)
        for name, value in (options or {}).items():
            if name != "distance":
                raise ValueError(f'the only option is "distance", not {name!r}')
            self._episodes.start_at(ends_of(value))
        return self._observe(self._episodes.reset(int(self.np_random.integers(2**63))))

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        """Move the blank of each board."""
        self._current()
        seen = self._episodes.step(action_indices(actions, self.num_envs))
        boards, info = self._observe(seen)
        return boards, seen["rewards"], seen["terminated"], seen["truncated"], info

    def render(self) -> tuple[Any, ...] | None:
        """Return a drawing or a picture of each board, as ``render_mode`` says."""
        boards = self._current().reshape(-1, *self._goal.shape)
        if self.render_mode == "rgb_array":
            return tuple(map(pixels, boards))
        return tuple(self._episodes.drawings()) if self.render_mode else None

    def _current(self) -> _Array:
        if self._cells is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._cells

    def _observe(self, seen: dict[str, _Array]) -> tuple[_Array, _Info]:
        self._cells = seen["cells"].reshape(self.num_envs, -1)
        # Discrete.sample takes a mask only as int8.
        info = {"action_mask": seen["legal_moves"].view(np.int8)}
        if "distance" in seen:
            info |= {"distance": seen["distance"], "best_moves": seen["best_moves"]}
        # Gymnasium's wrappers look here for the episodes that have each key.
        info |= {f"_{name}": np.ones(self.num_envs, bool) for name in info}
        return self._cells.astype(np.int64), info


class SlidingPuzzleEnv(gymnasium.Env[_Array, int]):
    """One puzzle. ``gymnasium.make`` gives one, and adds the limit on its steps.

    It takes the keywords of ``SlidingPuzzleVectorEnv``.
    """

    metadata = _RENDERING

    def __init__(self, **keywords: Any) -> None:
        self._vector = SlidingPuzzleVectorEnv(1, **keywords)
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space
        self.render_mode = self._vector.render_mode

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Array, _Info]:
        """Start an episode. The only option is ``distance``."""
        super().reset(seed=seed)
        self._vector.np_random = self.np_random
        boards, info = self._vector.reset(options=options)
        return boards[0], _first(info)

    def step(self, action: int) -> tuple[_Array, float, bool, bool, _Info]:
        """Move the blank."""
        boards, reward, solved, cut, info = self._vector.step(np.asarray(action))
        return boards[0], reward.item(), solved.item(), cut.item(), _first(info)

    def render(self) -> Any:
        """Return a drawing or a picture of the board, as ``render_mode`` says."""
        frames = self._vector.render()
        return frames and frames[0]


def _first(info: _Info) -> _Info:
    return {
        name: values[0] if values.ndim > 1 else values.item()
        for name, values in info.items()
        if not name.startswith("_")
    }


gymnasium.register(
    "tilebase/SlidingPuzzle-v0",
    entry_point="tilebase.gym:SlidingPuzzleEnv",
    vector_entry_point="tilebase.gym:SlidingPuzzleVectorEnv",
    max_episode_steps=200,
)
