"""One game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Mask, Numbers
from minesweeper.engine.rules import GameStatus
from minesweeper.gym.frames import frame
from minesweeper.gym.task import RENDER_FPS, RENDER_MODES, Task


class MinesweeperEnv(gymnasium.Env[Numbers, Any]):
    """The observation is the view, and an action is `row * cols + col`. Arguments: see `Task`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, *size: Any, **arguments: Any) -> None:
        self._task = task = Task(*size, **arguments)
        self.render_mode = task.render_mode
        self.observation_space, self.action_space = task.observation_space(), task.action_space()
        self._game, self._wasted = self._drawn_game(), 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """`options={"layout": mines}` plays that layout, with no first-click rule."""
        if unknown := set(options or {}) - {"layout"}:
            raise ValueError(f"the only option is layout, not {unknown}")
        super().reset(seed=seed)
        layout = (options or {}).get("layout")
        game = self._drawn_game() if layout is None else Minesweeper.from_layout(layout)
        if game.shape != self._game.shape:
            raise ValueError(f"the layout must have the shape {self._game.shape}, not {game.shape}")
        self._game, self._wasted = game, 0
        return game.view(), self._info()

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        task, game = self._task, self._game
        opened = game.open_cell(*divmod(int(task.checked_actions(action, ())), task.cols))
        won, lost = game.get_game_status() is GameStatus.VICTORY, game.exploded is not None
        self._wasted += not opened
        reward = float(task.reward(opened, won and opened > 0, lost and opened > 0))
        return game.view(), reward, won or lost, task.goes_nowhere(self._wasted), self._info()

    def action_masks(self) -> Mask:
        """True for each closed cell."""
        return ~self._game.opened.ravel()

    def render(self) -> Any:
        return frame(self._game.view(), self.render_mode) if self.render_mode else None

    def _drawn_game(self) -> Minesweeper:
        task = self._task
        size = task.rows, task.cols, task.mines
        return Minesweeper(*size, seed=self.np_random, first_click=task.first_click)

    def _info(self) -> dict[str, Any]:
        won = self._game.get_game_status() is GameStatus.VICTORY
        return {"action_mask": self.action_masks().view(np.int8), "is_success": won}
