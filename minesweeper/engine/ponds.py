"""The ponds into which walls part a tile, at a cost that does not depend on how they wind.

Any two cells in adjacent columns of a strip touch, so a *run* of columns that are not walled off
lies in one pond. Runs are the nodes of a graph, linked where they touch across two strips, and
the ponds are its components.
"""

import numpy as np

from minesweeper.engine import bits
from minesweeper.engine.bits import moved_on
from minesweeper.engine.components import components
from minesweeper.engine.neighbours import Indices, Mask, pick
from minesweeper.engine.strips import Strips


class Ponds:
    """The `count` ponds, numbered from 0, of the cells in some strips.

    `cells` holds the rows and the columns of some such cells, and `of_cells` is the pond of each.
    They are named in advance so that what finds them, a byte a cell, need not be kept.
    """

    def __init__(self, strips: Strips, cells: Indices) -> None:
        self._strips = strips
        runs, above, below, run_of_cells = _graph(strips, cells)
        self.count, of_runs = components(runs, above, below)
        self.of_cells = of_runs[run_of_cells]
        self._of_runs = of_runs.astype(np.min_scalar_type(self.count))

    def around(self, chosen: Mask) -> Mask:
        """The cells that lie in the chosen ponds or next to them."""
        strips = self._strips
        [others] = pick(~chosen, self._of_runs).nonzero()
        return strips.around(bits.without_runs(strips.upper | strips.lower, others))


def _graph(strips: Strips, cells: Indices) -> tuple[int, Indices, Indices, Indices]:
    """How many runs there are, each link's upper and lower run, and each given cell's run."""
    words = strips.words
    starts = bits.run_starts(strips.upper | strips.lower)
    above, below = strips.lower[:-words], strips.upper[words:]
    # Drawn out by a column, cells that touch only at a corner overlap too.
    touching = (above | moved_on(above)) & (below | moved_on(below))
    # One link is enough for each stretch of contact, until either strip starts another run.
    links = bits.places_of(touching & (~moved_on(touching) | starts[:-words] | starts[words:]))
    runs = bits.Ranks(starts)
    of_cells = runs.at(strips.places_of(cells))
    return runs.count, runs.at(links), runs.at(links, words), of_cells
