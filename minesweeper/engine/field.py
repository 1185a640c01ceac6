"""The arrays of one game: four bytes a cell."""

from typing import Any

import numpy as np

from minesweeper.engine.neighbours import Mask, Numbers, Window, view_of, write_counts


class Field:
    """Mines, open and flag state, and the count of mines in each cell's 3x3 patch.

    Each `*_at` is the same memory by flat index, which Python reads several times faster
    than it indexes an array.
    """

    def __init__(self, mines: Mask, opened_and_flags: tuple[Mask, Mask] | None = None) -> None:
        self.rows: int = mines.shape[0]
        self.cols: int = mines.shape[1]
        self.mines = mines
        # One allocation, since each has small pages at its ends, and threads wait on their faults.
        layers = np.zeros((1 if opened_and_flags else 3, *mines.shape), bool)
        self.counts: Numbers = layers[0].view(np.int8)
        opened, flags = opened_and_flags or layers[1:]
        self.opened: Mask = opened
        self.flags: Mask = flags
        self.mine_at = mines.data.cast("B")
        self.count_at = self.counts.data.cast("B")
        self.opened_at = self.opened.data.cast("B")
        self.flag_at = self.flags.data.cast("B")
        self.count_mines()

    def count_mines(self) -> None:
        write_counts(self.mines, self.counts)

    def view(self, window: Window) -> Numbers:
        return view_of(self.counts[window], self.mines[window], self.opened[window])

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, (self.mines, (self.opened, self.flags))
