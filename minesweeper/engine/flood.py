"""The flood: a deque of cells, which hands over to a way for larger openings once it meets one.

Each way costs more to start than the last, and less for each cell: cells, a bitboard near the
click, one tile near the click, and a deque of tiles.
"""

from collections import deque
from functools import lru_cache

import numpy as np

from minesweeper.engine import bitboard
from minesweeper.engine.field import Field
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.tile_flood import flood_near_tile, flood_tiles

# By this many cells, the deque has spent about what a bitboard costs.
HANDOVER_CELLS = 200
# A bitboard reaches this far from the click, or takes all of a field that has no more cells.
BIT_REACH = 80
# Water that winds for longer than this is quicker to label.
BIT_ROUNDS = 120
# The near tile is this many times as long as the bitboard, each way that water ran out of that.
GROWTH = 4


def flood(field: Field, start: int, mine_count: int) -> int:
    """Spread from a zero that has just been opened; return how many more cells that opens."""
    count_at, opened_at, flag_at = field.count_at, field.opened_at, field.flag_at
    cols = field.cols
    last_col, last_row_start = cols - 1, (field.rows - 1) * cols
    steps = _steps(cols)
    inland = steps[1][1][1][1]
    # On a small field with few mines, most openings are large, and a bitboard costs little.
    enough = -1 if 9 * mine_count < field.mines.size < 2 * BIT_REACH**2 else HANDOVER_CELLS
    frontier = deque([start])
    done: list[int] = []
    opened = 0
    while frontier:
        if opened > enough:
            # Closed again, these zeros are part of one pond, which floods from the start.
            zeros = [*done, *frontier]
            for zero in zeros:
                opened_at[zero] = 0
            return opened - len(zeros) + _flood_wide(field, divmod(start, cols))
        zero = frontier.popleft()
        done.append(zero)
        col = zero % cols
        if 0 < col < last_col and cols <= zero < last_row_start:
            around = inland
        else:
            around = steps[zero >= cols][zero < last_row_start][col > 0][col < last_col]
        for step in around:
            cell = zero + step
            if not opened_at[cell] and not flag_at[cell]:
                opened_at[cell] = 1
                opened += 1
                if not count_at[cell]:
                    frontier.append(cell)
    return opened


def _flood_wide(field: Field, start: Cell) -> int:
    """Open a closed zero and all that floods from it; return how many cells that opens."""
    shape, bit_cells = (field.rows, field.cols), (2 * BIT_REACH) ** 2
    window = slice(0, field.rows), slice(0, field.cols)
    if field.mines.size > 4 * bit_cells:
        rows, cols = (slice(max(at - BIT_REACH, 0), at + BIT_REACH) for at in start)
        window = rows, cols
    elif field.mines.size > bit_cells:  # here a bitboard's misses cost more than its hits save
        return flood_tiles(field, start)
    opened = field.opened[window]
    blocked, (height, width) = opened | field.flags[window], opened.shape
    zeros = bitboard.to_bits(np.logical_not(field.counts[window] | blocked.view(np.int8)))
    seed = 1 << (start[0] - window[0].start) * (width + 1) + start[1] - window[1].start
    if (wet := bitboard.pond(zeros, seed, width + 1, BIT_ROUNDS)) is None:
        return flood_tiles(field, start)
    reached = bitboard.to_mask(bitboard.dilated(wet, width + 1), height, width)
    if opened.shape != shape:
        tile = _grown(window[0], reached, field.rows), _grown(window[1], reached.T, field.cols)
        if tile != window:
            return flood_near_tile(field, start, tile) or flood_tiles(field, start)
    opened |= (fresh := reached > blocked)
    return int(np.count_nonzero(fresh))


def _grown(rows: slice, wet: Mask, end: int) -> slice:
    """The rows, and more on each side where the water reaches the last of them."""
    above, below = bool(rows.start and wet[0].any()), bool(rows.stop < end and wet[-1].any())
    more = len(wet) * (GROWTH - 1) // max(above + below, 1)
    return slice(max(rows.start - more * above, 0), rows.stop + more * below)


@lru_cache(maxsize=16)
def _steps(cols: int) -> list[list[list[list[list[int]]]]]:
    """Flat steps to the neighbours, by whether the field goes on above, below, left and right."""

    def steps(above: int, below: int, left: int, right: int) -> list[int]:
        rows, columns = range(-above, below + 1), range(-left, right + 1)
        return [row * cols + col for row in rows for col in columns if row or col]

    both = (0, 1)
    return [[[[steps(a, b, c, d) for d in both] for c in both] for b in both] for a in both]
