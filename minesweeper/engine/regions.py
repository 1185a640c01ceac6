"""The regions into which walls part a tile, at a cost that does not depend on how they wind.

A *strip* is a pair of rows. Any two cells in adjacent columns of a strip touch, so a *run* of
columns that are not walled off lies in one region. Runs are the nodes of a graph, linked where
they touch across two strips, and the regions are its components.

The strips lie end to end as one line of bits, with at least one column of wall after each.
"""

import numpy as np

from minesweeper.engine import bits
from minesweeper.engine.bits import WORD_BITS, Bits, moved_on
from minesweeper.engine.components import components
from minesweeper.engine.neighbours import Indices, Mask, Numbers


class Regions:
    """The `count` regions, numbered from 0, of the cells at which `walls` is zero.

    `cells` holds the rows and the columns of some such cells, and `of_cells` is the region of each.
    They are named in advance so that what finds them, a byte a cell, need not be kept.
    """

    def __init__(self, walls: Numbers, cells: Indices) -> None:
        self._turned = _better_turned(walls)
        if self._turned:
            walls, cells = walls.T, cells[::-1]
        self._height, self._width = walls.shape
        self._strip_words = self._width // WORD_BITS + 1
        self._upper, self._lower = self._strips(walls)
        runs, above, below, run_of_cells = self._graph(cells)
        self.count, of_runs = components(runs, above, below)
        self.of_cells = of_runs[run_of_cells]
        self._of_runs = of_runs.astype(np.min_scalar_type(self.count))

    def around(self, chosen: Mask) -> Mask:
        """The cells that lie in the chosen regions or next to them."""
        [others] = (~chosen).take(self._of_runs).nonzero()
        runs = bits.without_runs(self._upper | self._lower, others)
        upper = bits.widened(runs & self._upper).reshape(-1, self._strip_words)
        lower = bits.widened(runs & self._lower).reshape(-1, self._strip_words)
        rows = (upper | lower).repeat(2, axis=0)
        rows[2::2] |= lower[:-1]
        rows[1:-1:2] |= upper[1:]
        cells = bits.unpacked(rows).reshape(len(rows), -1)[: self._height, : self._width]
        return cells.T if self._turned else cells

    def _strips(self, walls: Numbers) -> tuple[Bits, Bits]:
        """The cells that are no walls, in the upper and in the lower row of every strip."""
        padded = np.ones(((self._height + 1) // 2 * 2, self._strip_words * WORD_BITS), np.int8)
        padded[: self._height, : self._width] = walls
        rows = bits.packed(padded).reshape(-1, self._strip_words)
        return (~rows[0::2]).ravel(), (~rows[1::2]).ravel()

    def _graph(self, cells: Indices) -> tuple[int, Indices, Indices, Indices]:
        """How many runs there are, each link's upper and lower run, and each given cell's run."""
        words, stride = self._strip_words, self._strip_words * WORD_BITS
        starts = bits.run_starts(self._upper | self._lower)
        above, below = self._lower[:-words], self._upper[words:]
        # Drawn out by a column, cells that touch only at a corner overlap too.
        touching = (above | moved_on(above)) & (below | moved_on(below))
        # One link is enough for each stretch of contact, until either strip starts another run.
        links = bits.places_of(touching & (~moved_on(touching) | starts[:-words] | starts[words:]))
        runs = bits.Ranks(starts)
        columns = cells[0] // 2 * stride + cells[1]
        return runs.count, runs.at(links), runs.at(links, stride), runs.at(columns)


def _better_turned(walls: Numbers) -> bool:
    """Whether upright strips would be quicker. The regions are the same either way."""
    if min(walls.shape) < WORD_BITS:  # short strips are mostly padding
        return bool(walls.shape[0] > walls.shape[1])
    # Strips along the grain hold far fewer runs. A prime step does not fall in with a pattern.
    sample, beneath = walls[:-1:37] == 0, walls[1::37] == 0
    changes_across = np.count_nonzero(sample[:, 1:] != sample[:, :-1])
    return bool(changes_across - np.count_nonzero(sample != beneath) > sample.size // 3)
