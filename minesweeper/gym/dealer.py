"""The boards of a vector environment that cannot be drawn all at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from gymnasium.utils import seeding

from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.placement import place_mines
from minesweeper.gym.task import Task


class _Stream(NamedTuple):
    """A game's own random numbers, named as in `gymnasium.Env`."""

    np_random: np.random.Generator
    np_random_seed: int


class Dealer:
    """Draws no-guess boards, and those of games with seeds of their own, one at a time.

    Such a game uses its stream just as a single environment does, and so meets the same boards.
    """

    def __init__(self, task: Task, games: int) -> None:
        self._task = task
        self.streams: dict[int, _Stream] = {}
        self._drawn: dict[int, Mask | int] = {}  # a layout, or the seed of one
        self._is_seeded = np.zeros(games, bool)

    def seed(self, games: Mask, seeds: Sequence[int | None]) -> None:
        """A game whose seed is None goes on as it was."""
        given = {game: seeds[game] for game in _indices(games) if seeds[game] is not None}
        self.streams |= {game: _Stream(*seeding.np_random(seed)) for game, seed in given.items()}
        self._is_seeded[list(given)] = True

    def forget_seeds(self, games: Mask) -> None:
        self._is_seeded &= ~games
        self.streams = {game: self.streams[game] for game in _indices(self._is_seeded)}

    def restart(self, games: Mask) -> None:
        """Draw what a new `Minesweeper` would. Making one would cost more than the draw."""
        waits = self._task.first_click != "any"
        for game in _indices(games & self._is_seeded):
            rng = self.streams[game].np_random
            self._drawn[game] = int(rng.integers(2**63)) if waits else self._placed(rng, (0, 0))

    def games_among(self, games: Mask) -> list[int]:
        """Those of these games whose boards are drawn here."""
        return _indices(games if self._task.no_guess else games & self._is_seeded)

    def layout(self, game: int, action: int, shared: np.random.Generator) -> Mask:
        stream, start = self.streams.get(game), divmod(action, self._task.cols)
        if self._task.no_guess:
            return self._task.no_guess_layout(start, stream.np_random if stream else shared)
        drawn = self._drawn[game]
        return (
            self._placed(np.random.default_rng(drawn), start) if isinstance(drawn, int) else drawn
        )

    def _placed(self, rng: np.random.Generator, start: Cell) -> Mask:
        task = self._task
        layout = np.empty((task.rows, task.cols), bool)
        place_mines(layout, task.mines, rng, task.first_click, start)
        return layout


def _indices(games: Mask) -> list[int]:
    indices: list[int] = games.nonzero()[0].tolist()
    return indices
