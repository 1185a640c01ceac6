"""3BV: the fewest clicks that clear a layout without flags."""

import numpy as np

from minesweeper.engine.components import components
from minesweeper.engine.neighbours import Mask, Window, box_sum, widen, write_counts
from minesweeper.engine.threads import in_parallel
from minesweeper.engine.tiles import NO_CELLS, Tile, Tiling


def three_bv(layout: Mask, opened: Mask | None = None) -> int:
    """One click for each opening, and one for each safe cell that borders no opening.

    Given `opened`, count only what is solved: the openings whose zeros are all open, and the lone
    cells that are open.
    """
    counts = np.empty(layout.shape, np.int8)
    write_counts(layout, counts)

    def survey(block: Window) -> tuple[Tile, int]:
        window, inner = widen(block)
        zeros = counts[window] == 0
        lone = ~(box_sum(zeros)[inner] | layout[block])
        closed_zeros = NO_CELLS
        if opened is not None:
            lone &= opened[block]
            closed_zeros = np.array((zeros & ~opened[window]).nonzero())
        tile = Tile(counts[window], block, layout.shape, closed_zeros)
        return tile, int(np.count_nonzero(lone))

    surveys = in_parallel(survey, list(Tiling(*layout.shape).blocks.values()), layout.size)
    return _solved_openings([tile for tile, _ in surveys]) + sum(lone for _, lone in surveys)


def _solved_openings(tiles: list[Tile]) -> int:
    """Join the tiles' regions at their gates, and count those that hold no closed zero."""
    regions, of_gates, unsolved = 0, [], []
    for tile in tiles:
        of_gates.append(regions + tile.of_gates)
        unsolved.append(regions + np.unique(tile.of_cells))
        regions += tile.regions.count
    gates, region = np.concatenate([tile.gates for tile in tiles]), np.concatenate(of_gates)
    # Every tile that has a gate is linked to the first one that has it.
    _, first, which = np.unique(gates, return_index=True, return_inverse=True)
    openings, opening = components(regions, region[first[which]], region)
    return openings - np.unique(opening[np.concatenate(unsolved)]).size
