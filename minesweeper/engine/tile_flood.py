"""Flooding a large opening: a deque of the tiles that the water has reached, and at which gates.

A tile is labelled once, when first reached. After that, water that winds in and out of it costs
only a look-up at each gate. The field is written at the end, when every tile's share is known.
"""

from collections import defaultdict, deque
from typing import TypeAlias

import numpy as np

from minesweeper.engine.field import Field
from minesweeper.engine.neighbours import Window, widen
from minesweeper.engine.threads import in_parallel, thread_count
from minesweeper.engine.tiles import NO_CELLS, Place, Tile, Tiling

# Water on its way into a tile, at a cell given by its flat index in the field.
Inflow: TypeAlias = tuple[Place, int]

# Most openings end near the click, so tiles that reach only this far from it are tried first.
NEAR_REACHES = (94, 254)


def flood_tiles(field: Field, start: int) -> int:
    """Open a closed zero and all that floods from it; return how many cells that opens."""
    row, col = divmod(start, field.cols)
    for reach in NEAR_REACHES:
        rows, cols = (slice(max(at - reach, 0), at + reach) for at in (row, col))
        near = _Basin(field, (rows, cols), (0, 0), start)
        if not near.fill(start):
            return near.open()
    return sum(in_parallel(_Basin.open, _spread(field, start), field.mines.size))


class _Basin:
    """A tile whose regions are of closed zeros with no flag, and which of them the water fills."""

    def __init__(self, field: Field, block: Window, place: Place, start: int) -> None:
        self._field, self._block = field, block
        window, _ = widen(block)
        walls = field.counts[window] | field.opened[window].view(np.int8)
        walls |= field.flags[window].view(np.int8)
        row, col = start // field.cols - window[0].start, start % field.cols - window[1].start
        holds_start = 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1]
        cells = np.array([[row], [col]]) if holds_start else NO_CELLS
        tile = Tile(walls, block, (field.rows, field.cols), cells)

        self._regions = tile.regions
        self.filled: set[int] = set()
        gates, regions = tile.gates.tolist(), tile.of_gates.tolist()
        self._region_at: dict[int, int] = dict(zip(gates, regions, strict=True))
        if holds_start:
            self._region_at[start] = int(tile.of_cells[0])
        beyond = {side: (place[0] + side[0], place[1] + side[1]) for side in set(tile.sides)}
        self._outflows: dict[int, list[Inflow]] = defaultdict(list)
        for side, gate, region in zip(tile.sides, gates, regions, strict=True):
            self._outflows[region].append((beyond[side], gate))

    def fill(self, cell: int) -> list[Inflow]:
        """Fill the region of a gate or of the start; return where water newly leaves the tile."""
        region = self._region_at[cell]
        self.filled.add(region)
        return self._outflows.pop(region, [])

    def open(self) -> int:
        """Open the block's unflagged cells in or next to the water; return how many were closed."""
        chosen = np.zeros(self._regions.count, bool)
        chosen[list(self.filled)] = True
        reached = self._regions.around(chosen)[widen(self._block)[1]]
        opened = self._field.opened[self._block]
        fresh = opened | self._field.flags[self._block]
        np.greater(reached, fresh, out=fresh)  # `reached & ~fresh`, in one pass and not two
        opened |= fresh
        return int(np.count_nonzero(fresh))


def _spread(field: Field, start: int) -> list[_Basin]:
    """Let the water run from tile to tile; return those that it fills some of."""
    # Having freed a block this large, glibc keeps a tile's scratch memory for the next tile.
    # Fetching it from the system anew can take longer than the labelling.
    np.empty(1 << 23, np.int8)
    tiling, threads = Tiling(field.rows, field.cols), thread_count(field.mines.size)
    basins: dict[Place, _Basin] = {}

    def label(place: Place) -> _Basin:
        return _Basin(field, tiling.blocks[place], place, start)

    waiting = [(tiling.place_of(divmod(start, field.cols)), start)]
    while waiting:
        places = list({place for place, _ in waiting})
        # A narrow front would leave threads idle, so they also take the tiles just ahead of it.
        enough = min(len(basins) + threads, 4 * threads) if threads > 1 else 0
        for place in places:
            ahead = [p for p in tiling.beside(place) if p not in basins and p not in places]
            places += ahead[: max(enough - len(places), 0)]
        basins.update(zip(places, in_parallel(label, places, field.mines.size), strict=True))

        frontier, waiting = deque(waiting), []
        while frontier:
            place, cell = inflow = frontier.popleft()
            if place in basins:
                frontier += basins[place].fill(cell)
            else:
                waiting.append(inflow)
    return [basin for basin in basins.values() if basin.filled]
