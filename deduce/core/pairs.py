"""The two-clue rule, on all the open clues of a large square board at once.

If one clue needs k more mines than another, and has just k cells that they do not share, then those
are mines, and the other's unshared cells are safe. A clue's undecided cells are the bits of a byte.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from deduce.core.rules import PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.grid import Bytes, Cell, Mask
from deduce.limits import checkpoint
from deduce.neighbours import NEIGHBOURS, Neighbourhood

Indices = NDArray[np.intp]

_AROUND = NEIGHBOURS["square"].offsets
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_COUNT = _BITS.sum(axis=1, dtype=np.int8)
# Where a second clue can be that shares a cell with the first, each pair being met once.
_PARTNERS = [(row, col) for row in range(3) for col in range(-2, 3) if (row, col) > (0, 0)]
_CLUES_PER_BATCH = 1 << 15
_ROUNDS = 4


def apply_pairs(clues: Bytes, state: Bytes, grid: Neighbourhood, open_clues: Indices) -> None:
    """Mark what one or two clues decide, for a few rounds. The solver finds whatever is left."""
    for first in range(0, open_clues.size, _CLUES_PER_BATCH):
        checkpoint("applying the rules", first, open_clues.size)
        batch = open_clues[first : first + _CLUES_PER_BATCH]
        for _ in range(_ROUNDS):
            batch = _round(clues, state, grid, batch)


def _round(clues: Bytes, state: Bytes, grid: Neighbourhood, at: Indices) -> Indices:
    """Mark what these clues decide, alone and in pairs; return those that were still open."""
    cells, need = np.zeros(at.size, np.uint8), clues[at].view(np.int8)
    for bit, step in enumerate(grid.steps):
        near = state[at + step]
        cells |= (near & UNDECIDED) << bit
        need -= (near == PROVEN_MINE).view(np.int8)
    is_open: Mask = cells != 0
    at, cells, need = at[is_open], cells[is_open], need[is_open]
    if not at.size:
        return at
    mines, safe = cells * (need == _COUNT[cells]), cells * (need == 0)
    # By index from the first clue: the place in `at` of the clue there, or -1.
    place = np.full(at[-1] - at[0] + 2 * grid.width + 3, -1, np.int32)
    place[here := at - at[0]] = np.arange(at.size)
    for row, col in _PARTNERS:
        other = place[here + (row * grid.width + col)]
        [one] = (other >= 0).nonzero()
        other = other[one]
        ours, theirs = cells[one] & _own((row, col)), cells[other] & _own((-row, -col))
        more = need[one] - need[other]
        we_fill, they_fill = more == _COUNT[ours], -more == _COUNT[theirs]
        mines[one] |= ours * we_fill
        safe[other] |= theirs * we_fill
        mines[other] |= theirs * they_fill
        safe[one] |= ours * they_fill
    for marks, verdict in (mines, PROVEN_MINE), (safe, PROVEN_SAFE):
        [marked] = marks.nonzero()
        state[grid.around(at[marked])[_BITS[marks[marked]].view(bool)]] = verdict
    return at


@cache
def _own(partner: Cell) -> np.uint8:
    """The neighbours that a clue does not share with one at this offset."""
    apart = [(row - partner[0], col - partner[1]) not in _AROUND for row, col in _AROUND]
    return np.uint8(sum([is_apart << bit for bit, is_apart in enumerate(apart)]))
