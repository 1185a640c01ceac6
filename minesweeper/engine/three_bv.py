"""3BV: the fewest clicks that clear a layout without flags."""

import numpy as np

from minesweeper.engine.bitboard import dilated, to_bits
from minesweeper.engine.lakes import Lakes
from minesweeper.engine.neighbours import Mask, Window, patch_sum, widen, write_counts
from minesweeper.engine.threads import in_parallel
from minesweeper.engine.tiles import NO_CELLS, Tile, Tiling

# Up to this size it is quicker to take the openings one by one: nine times, on an expert board.
SMALL_CELLS = 2500
# An opening takes a round for each cell of its length, so a longer board is quicker to label.
SMALL_SIDE = 300


def three_bv(layout: Mask, opened: Mask | None = None) -> int:
    """One click for each opening, and one for each safe cell that borders no opening.

    Given `opened`, count only what is solved: the openings whose zeros are all open, and the lone
    cells that are open.
    """
    if layout.size <= SMALL_CELLS and max(layout.shape) <= SMALL_SIDE:
        return _on_a_bitboard(layout, opened)
    counts = np.empty(layout.shape, np.int8)
    write_counts(layout, counts)

    def survey(block: Window) -> tuple[Tile, int]:
        window, inner = widen(block)
        zeros = counts[window] == 0
        lone = ~(patch_sum(zeros)[inner] | layout[block])
        closed_zeros = NO_CELLS
        if opened is not None:
            lone &= opened[block]
            closed_zeros = np.array((zeros & ~opened[window]).nonzero())
        tile = Tile(block, counts, [], closed_zeros)
        return tile, int(np.count_nonzero(lone))

    blocks = Tiling(*layout.shape).blocks
    tiles, lone_cells = zip(*in_parallel(survey, list(blocks.values()), layout.size), strict=True)
    lakes = Lakes()
    lakes.add(dict(zip(blocks, tiles, strict=True)))
    openings = lakes.count + sum(tile.ponds.count - tile.pools.size for tile in tiles)
    unsolved = [lakes.of_pools(slot)[tile.of_cells] for slot, tile in lakes.tiles.items()]
    return int(openings - np.unique(np.concatenate(unsolved)).size + sum(lone_cells))


def _on_a_bitboard(layout: Mask, opened: Mask | None) -> int:
    width, safe = layout.shape[1] + 1, to_bits(~layout)
    zeros = safe & ~dilated(to_bits(layout), width)
    closed = 0 if opened is None else to_bits(~opened)
    clicks = (safe & ~dilated(zeros, width) & ~closed).bit_count()
    while zeros:
        opening, wider = 0, zeros & -zeros
        while wider != opening:
            opening, wider = wider, dilated(wider, width) & zeros
        clicks += not opening & closed
        zeros ^= opening
    return clicks
