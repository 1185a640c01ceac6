"""Cutting a field into tiles, and the gates through which a pond passes between them.

A tile is a block of the field plus a margin of one cell, so tiles side by side share two lines of
cells. Each run along those lines lies in one pond of both tiles, and its first cell is a *gate*.
Both tiles find the same gates, in the same order.
"""

from typing import TypeAlias

import numpy as np

from minesweeper.engine.neighbours import Cell, Indices, Mask, Numbers, Window, widen
from minesweeper.engine.ponds import Ponds
from minesweeper.engine.strips import Strips

# A tile's row and column among the tiles, and a step from there to a tile beside it.
Slot: TypeAlias = tuple[int, int]
Side: TypeAlias = tuple[int, int]

# Enough to repay some 250 calls to NumPy, and flat, since long rows are the quickest to read.
TILE_CELLS = 1 << 21
TILE_ROWS = 400

NO_CELLS: Indices = np.empty((2, 0), np.intp)


class Tiling:
    """The field in blocks of about equal size."""

    def __init__(self, rows: int, cols: int) -> None:
        height = min(rows, max(TILE_ROWS, TILE_CELLS // cols))
        down, across = -(-rows // height), -(-cols // (TILE_CELLS // height))
        self._height, self._width = height, width = -(-rows // down), -(-cols // across)
        self.blocks: dict[Slot, Window] = {
            self.slot_of((top, left)): (slice(top, top + height), slice(left, left + width))
            for top in range(0, rows, height)
            for left in range(0, cols, width)
        }

    def slot_of(self, cell: Cell) -> Slot:
        return cell[0] // self._height, cell[1] // self._width

    def beside(self, slot: Slot) -> list[Slot]:
        row, col = slot
        near = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        return [other for other in near if other in self.blocks]


class Tile:
    """The ponds of a block and its margin: of the zeros that are in none of a field's barriers.

    The tile keeps as its `barriers` those that have a cell in it.
    `pools` lists the ponds that hold a gate or one of `cells`: rows and columns within the tile.
    `of_cells` is the pool of each such cell, and `gates` the pool of each gate along each side.
    """

    def __init__(
        self, block: Window, counts: Numbers, barriers: list[Mask], cells: Indices
    ) -> None:
        self.block = block
        window, _ = widen(block)
        # Most tiles have no flag and nothing open, and looking is quicker than merging.
        self.barriers = [barrier for barrier in barriers if barrier[window].any()]
        walls = counts[window]
        for barrier in self.barriers:
            walls = walls | barrier[window].view(np.int8)
        gates, strips = _gates(walls, block, counts.shape), Strips(walls)
        del walls  # or it would add a third to the peak of memory
        self.ponds = Ponds(strips, np.concatenate([*gates.values(), cells], axis=1))
        self.pools, rest = np.unique(self.ponds.of_cells, return_inverse=True)
        self.gates: dict[Side, Indices] = {}
        for side, (rows, _) in gates.items():
            self.gates[side], rest = rest[: rows.size], rest[rows.size :]
        self.of_cells = rest


def _gates(walls: Numbers, block: Window, shape: tuple[int, ...]) -> dict[Side, Indices]:
    """The rows and columns of the gates, for each side on which the field goes on."""
    (rows, cols), (height, width) = block, walls.shape
    found = {}
    if rows.start:
        found[-1, 0] = _first_of_runs(walls, 0)
    if rows.stop < shape[0]:
        found[1, 0] = _first_of_runs(walls, height - 2)
    if cols.start:
        found[0, -1] = _first_of_runs(walls.T, 0)[::-1]
    if cols.stop < shape[1]:
        found[0, 1] = _first_of_runs(walls.T, width - 2)[::-1]
    return found


def _first_of_runs(walls: Numbers, row: int) -> Indices:
    """The first cell of each run along this row and the next."""
    upper, lower = walls[row : row + 2] == 0
    starts = upper | lower
    starts[1:] &= ~starts[:-1]
    [cols] = starts.nonzero()
    return np.array([row + lower[cols], cols])
