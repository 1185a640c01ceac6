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
# On a field no wider than this, a few mines are enough to stop the water.
THIN_SIDE = 5
# A bitboard reaches this far from the click, or takes all of a field that is no larger than that.
BIT_REACH = 80
# Water that winds for longer than this is quicker to label.
BIT_ROUNDS = 120
# The near tile is about this many times as long as the bitboard, each way that water ran out.
GROWTH = 4


def flood(field: Field, start: int, mine_count: int) -> int:
    """Spread from a zero that has just been opened; return how many more cells that opens."""
    count_at, opened_at, flag_at = field.count_at, field.opened_at, field.flag_at
    cols = field.cols
    last_col, last_row_start = cols - 1, (field.rows - 1) * cols
    steps = _steps(cols)
    inland = steps[1][1][1][1]
    is_sparse = 9 * mine_count < (size := field.mines.size)
    # On a small, sparse field most openings are large, unless it is thin, so skip the deque.
    skips = is_sparse and size < 2 * BIT_REACH**2 and cols > THIN_SIDE < field.rows
    enough = -1 if skips else HANDOVER_CELLS
    frontier = deque([start])
    done: list[int] = []
    opened = 0
    while frontier:
        if opened > enough:
            # Closed again, these zeros are part of one pond, which floods from the start.
            zeros = [*done, *frontier]
            for zero in zeros:
                opened_at[zero] = 0
            return opened - len(zeros) + _flood_wide(field, divmod(start, cols), is_sparse)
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


def _flood_wide(field: Field, start: Cell, is_sparse: bool) -> int:
    """Open a closed zero and all that floods from it; return how many cells that opens."""
    shape, bit_cells = (field.rows, field.cols), (2 * BIT_REACH) ** 2
    window = slice(0, field.rows), slice(0, field.cols)
    if field.mines.size > bit_cells:
        # The water would mostly run out of the bitboard, and so small a field is soon labelled.
        if is_sparse and field.mines.size <= 4 * bit_cells:
            return flood_tiles(field, start)
        rows, cols = (slice(max(at - BIT_REACH, 0), at + BIT_REACH) for at in start)
        window = rows, cols
    opened = field.opened[window]
    blocked, (height, width) = opened | field.flags[window], opened.shape
    zeros = bitboard.to_bits(np.logical_not(field.counts[window] | blocked.view(np.int8)))
    seed = 1 << (start[0] - window[0].start) * (width + 1) + start[1] - window[1].start
    if (wet := bitboard.pond(zeros, seed, width + 1, BIT_ROUNDS)) is None:
        return flood_tiles(field, start)
    reached = bitboard.to_mask(bitboard.dilated(wet, width + 1), height, width)
    if opened.shape != shape:
        down = _runs_out(window[0], reached, field.rows)
        across = _runs_out(window[1], reached.T, field.cols)
        if any(down + across):
            tile = _grown(window[0], *down), _grown(window[1], *across)
            return flood_near_tile(field, start, tile) or flood_tiles(field, start)
    opened |= (fresh := reached > blocked)
    return int(np.count_nonzero(fresh))


def _runs_out(rows: slice, wet: Mask, end: int) -> tuple[bool, bool]:
    """Whether the water may go on above these rows, and whether below them."""
    return bool(rows.start and wet[0].any()), bool(rows.stop < end and wet[-1].any())


def _grown(rows: slice, above: bool, below: bool) -> slice:
    """Far more rows where the water runs out, and some elsewhere, as it may bend back."""
    far = 2 * BIT_REACH * (GROWTH - 1) // max(above + below, 1)
    up, down = (far if runs_out else BIT_REACH for runs_out in (above, below))
    return slice(max(rows.start - up, 0), rows.stop + down)


@lru_cache(maxsize=16)
def _steps(cols: int) -> list[list[list[list[list[int]]]]]:
    """Flat steps to the neighbours, by whether the field goes on above, below, left and right."""

    def steps(above: int, below: int, left: int, right: int) -> list[int]:
        rows, columns = range(-above, below + 1), range(-left, right + 1)
        return [row * cols + col for row in rows for col in columns if row or col]

    both = (0, 1)
    return [[[[steps(a, b, c, d) for d in both] for c in both] for b in both] for a in both]
