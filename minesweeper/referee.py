"""Holds a layout, and shows the solver's playing loop a number only when a cell is opened."""

import numpy as np

from deduce.playing import Playout
from minesweeper.engine.neighbours import MINE, Cell, Mask, patch_sum


class Referee:
    """`playout` has made the first click at `start`, or goes on from a copy of that game.

    Mines move only through `move_mines`.
    """

    def __init__(self, layout: Mask, start: Cell | Playout) -> None:
        self.layout = layout.copy()
        self._numbers = np.empty(layout.shape, np.uint8)
        self._count_mines()
        number_at = self._numbers.reshape(-1).data.__getitem__
        if isinstance(start, Playout):
            self.playout = start.fork(number_at)
            return
        rows, cols = layout.shape
        self.playout = Playout((rows, cols), int(np.count_nonzero(layout)), number_at)
        self.playout.open(start)

    def move_mines(self, places: list[int]) -> None:
        """Take the mine from each of these places that has one, and give one to the others."""
        self.layout.reshape(-1)[places] ^= True
        self._count_mines()
        self.playout.revise(places)

    def _count_mines(self) -> None:
        self._numbers[:] = patch_sum(self.layout.view(np.uint8))
        self._numbers[self.layout] = MINE
