"""A batch of games as a native Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from minesweeper.engine.batch import Batch
from minesweeper.engine.neighbours import Mask, Numbers
from minesweeper.gym.frames import frame
from minesweeper.gym.task import RENDER_FPS, RENDER_MODES, Task


class MinesweeperVectorEnv(VectorEnv[Numbers, Any, NDArray[Any]]):
    """The step after an episode ends ignores that game's action, and starts the next one."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **arguments: Any
    ) -> None:
        self._task = task = Task(**arguments)
        self._batch = Batch(num_envs, task.rows, task.cols, task.mines, task.first_click)
        self._most_steps = max_episode_steps or np.inf
        self.num_envs, self.render_mode = num_envs, task.render_mode
        self.single_observation_space = task.observation_space()
        self.single_action_space = task.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps, self._wasted = np.zeros(num_envs, int), np.zeros(num_envs, int)
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """`options={"reset_mask": games}` restarts only those."""
        if unknown := set(options or {}) - {"reset_mask"}:
            raise ValueError(
                f"the vector environment takes only the option reset_mask, not {unknown}"
            )
        super().reset(seed=seed)
        games = np.asarray((options or {}).get("reset_mask", True), bool)
        self._restart(np.broadcast_to(games, self.num_envs))
        return self._batch.view(), self._info()

    def step(self, actions: Any) -> tuple[Numbers, NDArray[Any], Mask, Mask, dict[str, Any]]:
        task, batch = self._task, self._batch
        opened = batch.open_cells(task.checked_actions(actions, (self.num_envs,)), self.np_random)
        rewards = np.where(self._ended, 0.0, task.reward(opened, batch.won, batch.lost))
        self._steps += 1
        self._wasted += opened == 0
        self._restart(self._ended)
        terminated = batch.won | batch.lost
        truncated = task.goes_nowhere(self._wasted) | (self._steps >= self._most_steps)
        self._ended = terminated | truncated
        return batch.view(), rewards, terminated, truncated, self._info()

    def action_masks(self) -> Mask:
        """For each game, True for each closed cell."""
        return ~self._batch.opened.reshape(self.num_envs, -1)

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return tuple(frame(view, mode) for view in self._batch.view()) if mode else None

    def _restart(self, games: Mask) -> None:
        self._batch.reset(games)
        self._steps[games] = self._wasted[games] = 0
        self._ended = self._ended & ~games

    def _info(self) -> dict[str, Any]:
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "is_success": self._batch.won.copy(),
        }
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}
