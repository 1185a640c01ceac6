"""A small mask as one Python integer, which floods in less time than NumPy takes to be called.

Rows lie end to end, lowest bit first, and an empty column follows each, so `width` is one more than
the mask's. To move every cell a row down is to shift by `width`.
"""

import numpy as np

from minesweeper.engine.neighbours import Mask


def to_bits(mask: Mask) -> int:
    rows, cols = mask.shape
    padded = np.zeros((rows, cols + 1), bool)
    padded[:, :-1] = mask
    return int.from_bytes(np.packbits(padded, bitorder="little").data, "little")


def to_mask(bits: int, rows: int, cols: int) -> Mask:
    """Bits beyond the mask, as `dilated` leaves them, are dropped."""
    size = rows * (cols + 1)
    octets = np.frombuffer(bits.to_bytes((size + cols + 9) // 8, "little"), np.uint8)
    cells = np.unpackbits(octets, count=size, bitorder="little").view(bool)
    return cells.reshape(rows, cols + 1)[:, :-1]


def dilated(bits: int, width: int) -> int:
    """Each cell with its eight neighbours."""
    bits |= bits << 1 | bits >> 1
    return bits | bits << width | bits >> width


def pond(cells: int, seed: int, width: int, most_rounds: int) -> int | None:
    """The cells that are connected to the seed, or None if that takes more rounds.

    Dilating until nothing changes would do. Leaps along straight lines save half of the rounds.
    """
    upright, level = _five_in_line(cells, width), _five_in_line(cells, 1)
    for _ in range(most_rounds):
        wet = dilated(seed, width) & cells
        wet |= (wet & upright) << 4 * width | wet >> 4 * width & upright | wet >> 4 & level
        wet |= (cells + wet ^ cells) & cells  # a carry runs to the right end of each run
        if wet == seed:
            return wet
        seed = wet
    return None


def _five_in_line(cells: int, step: int) -> int:
    """The cells from which four more follow at this step."""
    cells &= cells >> step
    cells &= cells >> step
    return cells & cells >> 2 * step
