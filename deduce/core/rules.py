"""The single-clue rules, on the whole board at once.

Arrays are flat and have a blank border, so a cell's neighbours are at fixed offsets. A state is
a byte whose sum over a 3x3 box keeps two counts apart: undecided cells low, mines high.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce.limits import checkpoint

Bytes: TypeAlias = NDArray[np.uint8]

PROVEN_SAFE, UNDECIDED, PROVEN_MINE = 0, 1, 16
# What stands in the array of clues for a hidden cell or a mine, and for the border.
NO_CLUE, OFF_BOARD = 100, 101

_VERDICT_OF_PUSH = np.array(
    [PROVEN_SAFE] * PROVEN_MINE + [PROVEN_MINE] * (256 - PROVEN_MINE), np.uint8
)
_FOUR, _FIFTEEN, _SIXTEEN = (np.array(n, np.uint8) for n in (4, 15, 16))


def box_sums(values: Bytes, width: int) -> Bytes:
    """The 3x3 sums, for all but the first and last `width + 1` entries."""
    wide = values[:-2] + values[1:-1]
    wide += values[2:]
    box = wide[: -2 * width] + wide[width:-width]
    box += wide[2 * width :]
    return box


def needs(clues: Bytes, state: Bytes, width: int) -> tuple[Bytes, Bytes]:
    """The mines that each clue still needs (a surplus wraps round), and its undecided cells."""
    around = box_sums(state, width)
    return clues[width + 1 : -width - 1] - (around >> _FOUR), around & _FIFTEEN


def rounds(clues: Bytes, state: Bytes, width: int) -> Iterator[NDArray[np.intp]]:
    """A clue with all its mines clears its other cells; one with no cell to spare fills them.

    Yields the cells that each round marks, and sees any clues added in between. A clash is not
    noticed here, but stays visible in `needs`.
    """
    signal = np.zeros(state.size, np.uint8)
    inner_signal, inner_state = signal[width + 1 : -width - 1], state[width + 1 : -width - 1]
    while True:
        checkpoint()
        need, undecided = needs(clues, state, width)
        np.multiply(need == undecided, _SIXTEEN, out=inner_signal)
        inner_signal += np.logical_not(need)
        push = box_sums(signal, width)
        found = np.logical_and(push, inner_state & _FIFTEEN).nonzero()[0]
        if not found.size:
            return
        inner_state[found] = _VERDICT_OF_PUSH.take(push[found])
        yield found + (width + 1)
