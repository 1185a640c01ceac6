"""A tile as *strips*: pairs of rows, which lie end to end as one line of bits.

At least one column of wall follows each strip, so nothing runs on from one into the next.
"""

import numpy as np

from minesweeper.engine import bits
from minesweeper.engine.bits import WORD, WORD_BITS, Bits
from minesweeper.engine.neighbours import Indices, Mask, Numbers


class Strips:
    """The cells at which `walls` is zero, in the `upper` and in the `lower` row of every strip.

    Each strip is `words` long. The strips stand upright if that is quicker.
    """

    def __init__(self, walls: Numbers) -> None:
        self._turned = _better_turned(walls)
        if self._turned:
            walls = np.ascontiguousarray(walls.T)
        self._height, self._width = height, width = walls.shape
        self.words = width // WORD_BITS + 1
        rows = np.zeros((height + height % 2, self.words), WORD)
        octets = rows.view(np.uint8)[:height, : (width + 7) // 8]
        np.invert(np.packbits(walls, axis=1, bitorder="little"), out=octets)
        rows[:, -1] &= np.uint64((1 << width % WORD_BITS) - 1)
        self.upper: Bits = rows[0::2].ravel()
        self.lower: Bits = rows[1::2].ravel()

    def places_of(self, cells: Indices) -> Indices:
        """Where in the line the cells with these rows and columns are."""
        rows, cols = cells[::-1] if self._turned else cells
        places: Indices = rows // 2 * (self.words * WORD_BITS) + cols
        return places

    def around(self, columns: Bits) -> Mask:
        """The cells of the tile that are in or next to those of these columns of the line."""
        upper = bits.widened(columns & self.upper).reshape(-1, self.words)
        lower = bits.widened(columns & self.lower).reshape(-1, self.words)
        rows = (upper | lower).repeat(2, axis=0)
        rows[2::2] |= lower[:-1]
        rows[1:-1:2] |= upper[1:]
        cells = bits.unpacked(rows).reshape(len(rows), -1)[: self._height, : self._width]
        return np.ascontiguousarray(cells.T) if self._turned else cells


def _better_turned(walls: Numbers) -> bool:
    """Whether upright strips would be quicker. The ponds are the same either way."""
    if min(walls.shape) < WORD_BITS:  # short strips are mostly padding
        return bool(walls.shape[0] > walls.shape[1])
    # Strips along the grain hold far fewer runs. A prime step does not fall in with a pattern.
    sample, beneath = walls[:-1:37] == 0, walls[1::37] == 0
    changes_across = np.count_nonzero(sample[:, 1:] != sample[:, :-1])
    return bool(changes_across - np.count_nonzero(sample != beneath) > sample.size // 3)
