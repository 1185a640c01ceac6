"""What the single and the vector environment share: arguments, spaces, boards and rewards."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from minesweeper import noguess
from minesweeper.engine import rules
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask, Numbers
from minesweeper.engine.rules import FirstClick

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4

# The view code that each plane of a one-hot observation marks.
_PLANES = np.arange(HIDDEN, MINE + 1, dtype=np.int8)[:, None, None]


@dataclass
class Task:
    """The keyword arguments of `gymnasium.make` and `make_vec`. A step earns just one reward."""

    rows: int = 9
    cols: int = 9
    mines: int = 10
    first_click: FirstClick = "safe"
    reward_progress: float = 0.1
    reward_win: float = 1.0
    reward_loss: float = -1.0
    reward_wasted: float = -0.1
    render_mode: str | None = None
    observation: Literal["view", "one_hot"] = "view"
    no_guess: bool = False

    def __post_init__(self) -> None:
        self.rows, self.cols = rules.checked_shape(self.rows, self.cols)
        self.mines = rules.checked_mine_count(self.mines, self.rows, self.cols, self.first_click)
        if self.render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {self.render_mode!r}")
        if self.observation not in ("view", "one_hot"):
            raise ValueError(f"observation must be 'view' or 'one_hot', not {self.observation!r}")
        if self.no_guess not in (True, False):
            raise TypeError(f"no_guess must be True or False, not {self.no_guess!r}")
        if self.no_guess:
            try:
                rules.checked_mine_count(self.mines, self.rows, self.cols, "opening")
            except ValueError as error:
                raise ValueError(f"no_guess=True starts with a zero, and {error}") from None
        self.cells = self.rows * self.cols
        outcomes = self.reward_wasted, self.reward_progress, self.reward_win, self.reward_loss
        self._rewards = np.array(outcomes, float)

    def observation_space(self) -> spaces.Space[Any]:
        if self.observation == "one_hot":
            return spaces.Box(0, 1, (len(_PLANES), self.rows, self.cols), np.int8)
        return spaces.Box(HIDDEN, MINE, (self.rows, self.cols), np.int8)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.cells)

    def observe(self, view: Numbers) -> Numbers:
        """For one view or a stack of them."""
        if self.observation == "view":
            return view
        planes: Mask = view[..., None, :, :] == _PLANES
        return planes.view(np.int8)

    def no_guess_layout(self, start: Cell, rng: np.random.Generator) -> Mask:
        return noguess.generate(self.rows, self.cols, self.mines, start, rng)

    def checked_layout(self, layout: ArrayLike) -> Mask:
        mines, shape = rules.checked_layout(layout), (self.rows, self.cols)
        if mines.shape != shape:
            raise ValueError(f"the layout must have the shape {shape}, not {mines.shape}")
        return mines

    def checked_actions(
        self, actions: ArrayLike, shape: tuple[int, ...], ignored: Mask | bool = False
    ) -> NDArray[np.intp]:
        """An ignored action may be any integer, and becomes 0."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"an action is the integer row * cols + col, not of type {array.dtype}")
        if array.shape != shape:
            raise ValueError(f"expected actions of shape {shape}, not {array.shape}")
        array = np.where(ignored, 0, array)
        if (off := array[(array < 0) | (array >= self.cells)]).size:
            raise OffTheBoard(
                f"action {off[0]} is off the {self.rows}x{self.cols} board, "
                f"whose actions are 0 to {self.cells - 1}"
            )
        return array.astype(np.intp)

    def reward(self, opened: Any, won: Any, lost: Any) -> Any:
        """For one game or an array of them. A step that ends a game has opened a cell."""
        return self._rewards[1 * (opened > 0) + won + 2 * lost]

    def goes_nowhere(self, wasted_steps: Any) -> Any:
        return wasted_steps >= self.cells


class OffTheBoard(IndexError, ValueError):
    """The engine calls this an IndexError, and Gymnasium's users expect a ValueError."""
