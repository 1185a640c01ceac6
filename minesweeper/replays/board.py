"""A game in the course of being replayed."""

from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np

from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask, Numbers, patch_around, patch_sum
from minesweeper.engine.record import Earlier, Move

# What a flood does at a wrong flag: it stops, or goes on and leaves the flag, or opens the cell.
Flood: TypeAlias = Literal["stops", "passes", "clears"]


class Board:
    """Plays moves by the rules of any program.

    The engine cannot: its flood always stops at flags, and its loss opens every cell.
    """

    def __init__(self, layout: Mask, flood: Flood, earlier: Earlier | None = None) -> None:
        self.layout, self.flood = layout, flood
        self.counts: Numbers = patch_sum(layout.astype(np.int8))
        self.opened = earlier.opened.copy() if earlier else np.zeros_like(layout)
        self.flags = earlier.flags.copy() if earlier else np.zeros_like(layout)
        self.exploded: Cell | None = None
        self.shown: dict[Cell, int] = {}  # the clues that the latest move uncovered
        self.flood_met_flag = False
        self._safe_left = int(np.count_nonzero(~layout & ~self.opened))

    @property
    def won(self) -> bool:
        return not self._safe_left and not self.exploded and bool(self.opened.any())

    @property
    def over(self) -> bool:
        return self.won or self.exploded is not None

    def view(self) -> Numbers:
        view = np.where(self.opened, self.counts, np.int8(HIDDEN))
        if self.exploded:
            view[self.exploded] = MINE
        return view

    def flags_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self._patch(cell) if self.flags[near]]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.layout.shape[0] and 0 <= cell[1] < self.layout.shape[1]

    def targets(self, move: Move) -> list[Cell]:
        """The cells that a move would open, before any flood."""
        if move.kind == "open":
            cells = [move.cell]
        elif move.kind == "chord" and self.opened[move.cell]:
            cells = list(self._patch(move.cell))
            if len(self.flags_around(move.cell)) != self.counts[move.cell]:
                return []
        else:
            return []
        return [cell for cell in cells if not (self.opened[cell] or self.flags[cell])]

    def play(self, move: Move) -> bool:
        """Make the move, and say whether it changed the board."""
        self.shown = {}
        if self.over:
            return False
        if move.kind in ("flag", "unflag"):
            wanted = move.kind == "flag"
            if self.opened[move.cell] or self.flags[move.cell] == wanted:
                return False
            self.flags[move.cell] = wanted
            return True
        targets = self.targets(move)
        self.exploded = next((cell for cell in targets if self.layout[cell]), None)
        self._open([cell for cell in targets if not self.layout[cell]])
        return bool(targets)

    def _open(self, cells: list[Cell]) -> None:
        seen = set(cells)
        while cells:
            cell = cells.pop()
            flagged = self.flags[cell]
            if flagged:
                self.flood_met_flag = True
                if self.flood == "stops":
                    continue
            elif self.opened[cell] and self.flood != "passes":
                continue
            if not self.opened[cell] and (not flagged or self.flood == "clears"):
                self.opened[cell], self.flags[cell] = True, False
                self.shown[cell] = self.counts.item(cell)
                self._safe_left -= 1
            if not self.counts[cell]:
                cells += (fresh := [near for near in self._patch(cell) if near not in seen])
                seen.update(fresh)

    def _patch(self, cell: Cell) -> tuple[Cell, ...]:
        return _patch(cell, *self.layout.shape)


@lru_cache(4096)  # a game is played through several times, and most games share a size
def _patch(cell: Cell, rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(divmod(index, cols) for index in patch_around(*cell, rows, cols))
