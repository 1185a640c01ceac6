"""One game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Mask, Numbers
from minesweeper.engine.rules import GameStatus
from minesweeper.gym.frames import frame
from minesweeper.gym.task import RENDER_FPS, RENDER_MODES, Task


class MinesweeperEnv(gymnasium.Env[Numbers, Any]):
    """An action is `row * cols + col`. Arguments: see `Task`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, *size: Any, **arguments: Any) -> None:
        self._task = task = Task(*size, **arguments)
        self.render_mode = task.render_mode
        self.observation_space, self.action_space = task.observation_space(), task.action_space()
        self._restart(None)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """`options={"layout": mines}` plays that layout, with no first-click rule."""
        if unknown := set(options or {}) - {"layout"}:
            raise ValueError(f"the only option is layout, not {unknown}")
        super().reset(seed=seed)
        self._restart((options or {}).get("layout"))
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        task = self._task
        cell = divmod(int(task.checked_actions(action, ())), task.cols)
        if self._awaits_no_guess_layout:
            self._restart(task.no_guess_layout(cell, self.np_random))
        game = self._game
        opened = game.open_cell(*cell)
        won, lost = game.get_game_status() is GameStatus.VICTORY, game.exploded is not None
        self._wasted += not opened
        reward = float(task.reward(opened, won and opened > 0, lost and opened > 0))
        truncated = task.goes_nowhere(self._wasted)
        return self._observation(), reward, won or lost, truncated, self._info()

    def action_masks(self) -> Mask:
        """True for each closed cell, or for every cell if none is: an agent needs some action."""
        closed = ~self._game.opened.ravel()
        return closed if closed.any() else ~closed

    def render(self) -> Any:
        return frame(self._game.view(), self.render_mode) if self.render_mode else None

    def _restart(self, layout: ArrayLike | None) -> None:
        task = self._task
        if layout is None:
            size = task.rows, task.cols, task.mines
            self._game = Minesweeper(*size, seed=self.np_random, first_click=task.first_click)
        else:
            self._game = Minesweeper.from_layout(task.checked_layout(layout))
        self._awaits_no_guess_layout = task.no_guess and layout is None
        self._wasted = 0

    def _observation(self) -> Numbers:
        return self._task.observe(self._game.view())

    def _info(self) -> dict[str, Any]:
        won = self._game.get_game_status() is GameStatus.VICTORY
        return {"action_mask": self.action_masks().view(np.int8), "is_success": won}
