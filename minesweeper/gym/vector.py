"""A batch of games as a native Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from minesweeper.engine import rules
from minesweeper.engine.batch import Batch
from minesweeper.engine.neighbours import Mask, Numbers
from minesweeper.gym.dealer import Dealer
from minesweeper.gym.frames import frame
from minesweeper.gym.task import RENDER_FPS, RENDER_MODES, Task


class MinesweeperVectorEnv(VectorEnv[Numbers, Any, NDArray[Any]]):
    """Steps as a `SyncVectorEnv` of single environments does. Other arguments: see `Task`."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **arguments: Any,
    ) -> None:
        self._task = task = Task(**arguments)
        self._batch = Batch(num_envs, task.rows, task.cols, task.mines, task.first_click)
        self._dealer = Dealer(task, num_envs)
        # As in `gymnasium.make`, -1 means no limit.
        self._most_steps = np.inf if max_episode_steps == -1 else max_episode_steps or np.inf
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = num_envs, task.render_mode
        self.single_observation_space = task.observation_space()
        self.single_action_space = task.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps, self._wasted = np.zeros(num_envs, int), np.zeros(num_envs, int)
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Numbers, dict[str, Any]]:
        """`seed` and the option `layout` are one for all the games, or one for each.

        The option `reset_mask` restarts only the games that it marks.
        """
        options = options or {}
        if unknown := set(options) - {"layout", "reset_mask"}:
            raise ValueError(f"the only options are layout and reset_mask, not {unknown}")
        games = self._for_each_game(np.asarray(options.get("reset_mask", True), bool), "reset_mask")
        layouts = None if (layout := options.get("layout")) is None else self._layouts(layout)
        if np.iterable(seed):
            self._dealer.seed(games, self._seeds(seed))
        elif seed is not None:
            super().reset(seed=rules.integer(seed, "a seed"))
            self._dealer.forget_seeds(games)
        self._restart(games, draw=layouts is None)
        if layouts is not None:
            self._batch.lay(games.nonzero()[0], layouts[games])
        return self._observations(), self._info()

    def step(self, actions: Any) -> tuple[Numbers, NDArray[Any], Mask, Mask, dict[str, Any]]:
        task, batch, ended = self._task, self._batch, self._ended
        if self.autoreset_mode is AutoresetMode.DISABLED and ended.any():
            raise ResetNeeded(
                f"game {ended.argmax()} has ended, and autoreset is disabled: "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        cells = task.checked_actions(actions, (self.num_envs,), ignored=ended)
        if dealt := self._dealer.games_among(~batch.laid):
            layouts = [self._dealer.layout(n, int(cells[n]), self.np_random) for n in dealt]
            batch.lay(np.array(dealt), np.array(layouts))
        opened = batch.open_cells(cells, self.np_random)
        rewards = np.where(ended, 0.0, task.reward(opened, batch.won, batch.lost))
        self._steps += 1
        self._wasted += opened == 0
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._restart(ended)
        terminated = batch.won | batch.lost
        truncated = task.goes_nowhere(self._wasted) | (self._steps >= self._most_steps)
        self._ended, final = terminated | truncated, {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(self._ended)
            self._restart(self._ended)
        return self._observations(), rewards, terminated, truncated, self._info() | final

    def action_masks(self) -> Mask:
        """For each game, True for each closed cell, or for every cell if none is closed."""
        closed = ~self._batch.opened.reshape(self.num_envs, -1)
        closed[self._batch.all_open()] = True
        return closed

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return tuple(frame(view, mode) for view in self._batch.view()) if mode else None

    def call(self, name: str) -> tuple[Any, ...]:
        """For each game, what that method or attribute of a single environment would give."""
        match name:
            case "action_masks":
                return tuple(self.action_masks())
            case "render":
                return self.render() or (None,) * self.num_envs
            case "np_random" | "np_random_seed":
                streams = self._dealer.streams
                return tuple(getattr(streams.get(n, self), name) for n in range(self.num_envs))
            case "action_space" | "observation_space":
                return (getattr(self, f"single_{name}"),) * self.num_envs
            case "metadata" | "render_mode" | "spec":
                return (getattr(self, name),) * self.num_envs
        raise AttributeError(
            f"the games of a batch have no {name!r}; "
            'for separate environments, use make_vec(..., vectorization_mode="sync")'
        )

    get_attr = call

    def _restart(self, games: Mask, draw: bool = True) -> None:
        self._batch.reset(games)
        self._steps[games] = self._wasted[games] = 0
        self._ended = self._ended & ~games
        if draw:
            self._dealer.restart(games)

    def _observations(self) -> Numbers:
        return self._task.observe(self._batch.view())

    def _info(self) -> dict[str, Any]:
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "is_success": self._batch.won.copy(),
        }
        return _marked(info, np.ones(self.num_envs, bool))

    def _final_info(self, ended: Mask) -> dict[str, Any]:
        """As Gymnasium has it: for the games that go on, None or zeros."""
        observations = np.full(self.num_envs, None)
        last = self._task.observe(self._batch.view(ended))
        observations[ended] = np.fromiter(last, object, len(last))
        info = {
            "action_mask": (self.action_masks() & ended[:, None]).view(np.int8),
            "is_success": self._batch.won.copy(),
        }
        return _marked({"final_obs": observations, "final_info": _marked(info, ended)}, ended)

    def _seeds(self, seeds: Any) -> list[int | None]:
        if len(seeds) != self.num_envs:
            raise ValueError(f"expected one seed or a list of {self.num_envs}, not {len(seeds)}")
        return [None if seed is None else rules.integer(seed, "a seed") for seed in seeds]

    def _layouts(self, layout: ArrayLike) -> Mask:
        array, task = np.asarray(layout), self._task
        layouts = [task.checked_layout(each) for each in (array if array.ndim == 3 else [array])]
        return self._for_each_game(np.array(layouts), "layout", task.rows, task.cols)

    def _for_each_game(self, values: Mask, option: str, *shape: int) -> Mask:
        try:
            return np.broadcast_to(values, (self.num_envs, *shape))
        except ValueError:
            raise ValueError(
                f"{option} needs one entry for each of {self.num_envs} games, "
                f"but has the shape {values.shape}"
            ) from None


def _marked(info: dict[str, Any], games: Mask) -> dict[str, Any]:
    """Beside each `key`, Gymnasium wants a `_key` that marks the games which have it."""
    return info | {f"_{key}": games.copy() for key in info}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(repr(each.value) for each in AutoresetMode)
        raise ValueError(
            f"autoreset_mode must be an AutoresetMode or one of {names}, not {mode!r}"
        ) from None
