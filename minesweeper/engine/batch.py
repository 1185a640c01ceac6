"""Many games of one size as stacked arrays, with each move made in all of them at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine import rules
from minesweeper.engine.neighbours import Mask, Numbers, patch_sum, view_of
from minesweeper.engine.rules import FirstClick

Integers: TypeAlias = NDArray[np.intp]

_ALL = slice(None)


class Batch:
    """The first axis is the game. Mines are placed at a game's first click, under every rule."""

    def __init__(
        self, games: int, rows: int, cols: int, mines: int, first_click: FirstClick
    ) -> None:
        if (games := rules.integer(games, "the number of games")) < 1:
            raise ValueError(f"a batch needs at least one game, not {games}")
        self.rows, self.cols = rules.checked_shape(rows, cols)
        if games * self.rows * self.cols > rules.MAX_CELLS:
            raise ValueError(f"{games} such games are past the limit of {rules.MAX_CELLS:,} cells")
        self.mine_count = rules.checked_mine_count(mines, self.rows, self.cols, first_click)
        self.first_click = first_click
        shape = games, self.rows, self.cols
        self.mines, self.opened = np.zeros(shape, bool), np.zeros(shape, bool)
        self.counts: Numbers = np.zeros(shape, np.int8)
        self.laid, self.won, self.lost = (np.zeros(games, bool) for _ in range(3))
        self.safe_left = np.zeros(games, np.intp)

    def reset(self, games: Mask) -> None:
        for array in (self.opened, self.laid, self.won, self.lost):
            array[games] = False

    def lay(self, games: Integers, layouts: Mask) -> None:
        """Give these fresh games their mines."""
        self.mines[games] = layouts
        self.counts[games] = _game_first(patch_sum(_game_last(layouts).view(np.int8)))
        self.safe_left[games] = self.rows * self.cols - _count(layouts)
        self.laid[games] = True

    def open_cells(self, cells: Integers, rng: np.random.Generator) -> Integers:
        """Open a cell, given as row * cols + col, in each game; return how many each opened."""
        if (fresh := (~self.laid).nonzero()[0]).size:
            self.lay(fresh, self._draw(cells[fresh], rng))
        at = np.arange(0, self.opened.size, self.rows * self.cols) + cells
        moved = ~(self.opened.take(at) | self.won | self.lost)
        hit = moved & self.mines.take(at)
        self.opened.put(at[moved], True)
        opened = moved.astype(np.intp)
        if (zeros := (moved & (self.counts.take(at) == 0)).nonzero()[0]).size:
            opened[zeros] += self._flood(zeros, cells[zeros])
        self.safe_left -= opened
        self.won |= moved & ~hit & (self.safe_left == 0)
        self.lost |= hit
        opened[hit] += _count(~self.opened[hit])
        self.opened[hit] = True
        return opened

    def view(self, games: Mask | slice = _ALL) -> Numbers:
        return view_of(self.counts[games], self.mines[games], self.opened[games])

    def all_open(self) -> Mask:
        """The games with no closed cell: those that are lost, or won with no mine."""
        games = self.lost.copy()
        games[self.won] = ~self.mines[self.won].any(axis=(1, 2))
        return games

    def _draw(self, starts: Integers, rng: np.random.Generator) -> Mask:
        """Uniform layouts: the cells with the lowest random keys, which no cleared cell has."""
        keys = rng.random((starts.size, self.rows * self.cols))
        if side := rules.CLEARED_SIDE[self.first_click]:
            steps = np.arange(side) - side // 2
            rows = np.clip(starts[:, None] // self.cols + steps, 0, self.rows - 1)
            cols = np.clip(starts[:, None] % self.cols + steps, 0, self.cols - 1)
            cleared = (rows[:, :, None] * self.cols + cols[:, None]).reshape(starts.size, -1)
            np.put_along_axis(keys, cleared, 2, axis=1)
        layouts = np.zeros(keys.shape, bool)
        lowest = keys.argpartition(self.mine_count - 1, axis=1)[:, : self.mine_count]
        np.put_along_axis(layouts, lowest, True, axis=1)
        return layouts.reshape(-1, self.rows, self.cols)

    def _flood(self, games: Integers, cells: Integers) -> Integers:
        """Dilate from the clicked zeros until nothing grows. A byte holds a cell of eight games."""
        start = np.zeros((self.rows, self.cols, games.size), bool)
        start[cells // self.cols, cells % self.cols, np.arange(games.size)] = True
        zeros = np.packbits(_game_last(self.counts[games] == 0), axis=2)
        flooded = np.packbits(start, axis=2)
        while True:
            reached = patch_sum(flooded, np.bitwise_or)
            grown = reached & zeros
            if grown.tobytes() == flooded.tobytes():
                break
            flooded = grown
        before = self.opened[games]
        fresh = _game_first(np.unpackbits(reached, axis=2, count=games.size)).view(bool) > before
        self.opened[games] = before | fresh
        return _count(fresh)


def _game_last(stack: Mask) -> Mask:
    """Neighbours are then whole runs of memory apart, which keeps NumPy's inner loops long."""
    return np.ascontiguousarray(stack.transpose(1, 2, 0))


def _game_first(stack: NDArray[np.generic]) -> NDArray[np.generic]:
    return stack.transpose(2, 0, 1)


def _count(stack: Mask) -> Integers:
    counts: Integers = stack.sum(axis=(1, 2), dtype=np.intp)
    return counts
