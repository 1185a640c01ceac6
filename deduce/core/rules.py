"""The one-clue rules, on the whole board at once.

Arrays are laid out by a `Neighbourhood`. A state is a byte whose sum over a cell's neighbours keeps
two counts apart: undecided cells low, mines high. Regions are left to the solver.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Bytes
from deduce.limits import checkpoint
from deduce.neighbours import Neighbourhood

PROVEN_SAFE, UNDECIDED, PROVEN_MINE = 0, 1, 16
# What stands in the array of clues for a hidden cell or a mine, and for the border or a hole.
NO_CLUE, OFF_BOARD = 100, 101

_VERDICT_OF_PUSH = np.array(
    [PROVEN_SAFE] * PROVEN_MINE + [PROVEN_MINE] * (256 - PROVEN_MINE), np.uint8
)
_FOUR, _FIFTEEN, _SIXTEEN = (np.array(n, np.uint8) for n in (4, 15, 16))


def needs(clues: Bytes, state: Bytes, neighbourhood: Neighbourhood) -> tuple[Bytes, Bytes]:
    """The mines that each clue still needs (a surplus wraps round), and its undecided cells."""
    around, margin = neighbourhood.sums(state), neighbourhood.margin
    return clues[margin:-margin] - (around >> _FOUR), around & _FIFTEEN


def rounds(clues: Bytes, state: Bytes, neighbourhood: Neighbourhood) -> Iterator[NDArray[np.intp]]:
    """A clue with all its mines clears its other cells; one with no cell to spare fills them.

    Yields the cells that each round marks, and sees any clues added in between. A clash is not
    noticed here, but stays visible in `needs`.
    """
    signal, margin = np.zeros(state.size, np.uint8), neighbourhood.margin
    inner_signal, inner_state = signal[margin:-margin], state[margin:-margin]
    while True:
        checkpoint()
        need, undecided = needs(clues, state, neighbourhood)
        np.multiply(need == undecided, _SIXTEEN, out=inner_signal)
        inner_signal += np.logical_not(need)
        push = neighbourhood.sums(signal)
        found = np.logical_and(push, inner_state & _FIFTEEN).nonzero()[0]
        if not found.size:
            return
        inner_state[found] = _VERDICT_OF_PUSH.take(push[found])
        yield found + margin
