"""The arrays of one game: four bytes a cell."""

from typing import Any

import numpy as np

from minesweeper.engine.neighbours import Mask, Numbers, Window, view_of, write_counts


class Field:
    """Mines, open and flag state, and the count of mines in each cell's 3x3 box.

    Each `*_at` is the same memory by flat index, which Python reads several times faster
    than it indexes an array.
    """

    def __init__(self, mines: Mask, opened: Mask | None = None, flags: Mask | None = None) -> None:
        self.rows: int = mines.shape[0]
        self.cols: int = mines.shape[1]
        self.mines = mines
        self.counts: Numbers = np.empty(mines.shape, np.int8)
        self.opened = np.zeros(mines.shape, bool) if opened is None else opened
        self.flags = np.zeros(mines.shape, bool) if flags is None else flags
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
        return Field, (self.mines, self.opened, self.flags)
