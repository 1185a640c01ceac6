"""Flooding a large opening: a deque of the tiles that the water has reached.

A tile is labelled once, however often the water winds in and out of it. The field is written at
the end, when every tile's share is known.
"""

from collections import deque
from functools import partial

import numpy as np

from minesweeper.engine import tiles
from minesweeper.engine.field import Field
from minesweeper.engine.lakes import Lakes
from minesweeper.engine.neighbours import Cell, Indices, Window, widen
from minesweeper.engine.threads import in_parallel, thread_count
from minesweeper.engine.tiles import NO_CELLS, Tile, Tiling

# The threads wait for one another after a round, so each takes up to this many tiles in it.
ROUND_TILES = 4


def flood_near_tile(field: Field, start: Cell, block: Window) -> int:
    """As `flood_tiles`, but it opens nothing if the water runs out of this block."""
    near = _label(field, start, block)
    runs_out = any(near.of_cells[0] in pools for pools in near.gates.values())
    return 0 if runs_out else _open(field, near, near.of_cells)


def flood_tiles(field: Field, start: Cell) -> int:
    """Open a closed zero and all that floods from it; return how many cells that opens."""
    if field.mines.size <= tiles.TILE_CELLS:
        return flood_near_tile(field, start, (slice(0, field.rows), slice(0, field.cols)))
    wet = _spread(field, start)
    return sum(in_parallel(lambda share: _open(field, *share), wet, field.mines.size))


def _label(field: Field, start: Cell, block: Window) -> Tile:
    """A tile whose ponds are of closed zeros with no flag. Its one named cell is the start."""
    (rows, cols), _ = widen(block)
    holds_start = rows.start <= start[0] < rows.stop and cols.start <= start[1] < cols.stop
    cells = (
        np.array([[start[0] - rows.start], [start[1] - cols.start]]) if holds_start else NO_CELLS
    )
    return Tile(block, field.counts, [field.opened, field.flags], cells)


def _open(field: Field, tile: Tile, pools: Indices) -> int:
    """Open the block's unflagged cells in or next to these pools; return how many were closed."""
    chosen = np.zeros(tile.ponds.count, bool)
    chosen[tile.pools[pools]] = True
    fresh = tile.ponds.around(chosen)[widen(tile.block)[1]]
    for barrier in tile.barriers:
        np.greater(fresh, barrier[tile.block], out=fresh)  # `fresh &= ~barrier`, in one pass
    field.opened[tile.block] |= fresh
    return int(np.count_nonzero(fresh))


def _spread(field: Field, start: Cell) -> list[tuple[Tile, Indices]]:
    """Let the water run from tile to tile; return those that it enters, and the pools it fills."""
    # Having freed a block this large, glibc keeps a tile's scratch memory for the next tile.
    # Fetching it from the system anew can take longer than the labelling.
    np.empty(1 << 23, np.int8)
    tiling, threads = Tiling(field.rows, field.cols), thread_count(field.mines.size)
    lakes, source = Lakes(), tiling.slot_of(start)
    frontier = deque([source])
    while frontier:
        enough = min(len(lakes.tiles) + threads, ROUND_TILES * threads)
        slots = [frontier.popleft() for _ in range(min(enough, len(frontier)))]
        if threads > 1:
            # A narrow front would leave threads idle, so they also take the tiles just ahead of it.
            for slot in slots:
                ahead = [p for p in tiling.beside(slot) if p not in lakes.tiles and p not in slots]
                slots += ahead[: enough - len(slots)]
        blocks = [tiling.blocks[slot] for slot in slots]
        labelled = in_parallel(partial(_label, field, start), blocks, field.mines.size)
        lakes.add(dict(zip(slots, labelled, strict=True)))
        water = lakes.of_pools(source)[lakes.tiles[source].of_cells[0]]
        frontier += [slot for slot in lakes.beyond(water) if slot not in frontier]
    shares = [(tile, np.flatnonzero(lakes.of_pools(p) == water)) for p, tile in lakes.tiles.items()]
    return [(tile, pools) for tile, pools in shares if pools.size]
