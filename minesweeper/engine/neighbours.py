"""What "next to" means: the 3x3 convolution, and the same neighbourhood cell by cell."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.threads import in_parallel

Cell: TypeAlias = tuple[int, int]
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.int8]
Indices: TypeAlias = NDArray[np.intp]
Window: TypeAlias = tuple[slice, slice]

HIDDEN = -1
MINE = 9

# A block's temporaries stay in one core's own cache. Placement needs a multiple of 8.
BLOCK_CELLS = 1 << 19


def patch_sum(values: NDArray[Any], add: np.ufunc = np.add) -> NDArray[Any]:
    """Convolve the first two axes with a 3x3 patch of ones; on booleans this is a dilation.

    The patch is separable, so four shifted additions do the work of nine.
    """
    down = _sum_of_three(values, add, np.empty_like(values)).swapaxes(0, 1)
    return _sum_of_three(down, add, np.empty_like(down)).swapaxes(0, 1)


def write_counts(mines: Mask, out: Numbers) -> None:
    """Each cell's count is the convolution of the mines with a 3x3 patch of ones."""
    if mines.size <= BLOCK_CELLS:
        out[:] = patch_sum(mines.view(np.int8))
    else:
        in_parallel(partial(_count_block, mines, out), list(_blocks(*mines.shape)), mines.size)


def _count_block(mines: Mask, out: Numbers, block: Window) -> None:
    """`patch_sum` of one block, whose temporaries are small. Ending in `out` saves a seventh."""
    with_margin, (rows, cols) = widen(block)
    values, counts = mines[with_margin].view(np.int8), out[block]
    # The sums along each row, from the row above the block to the one below; zeros off the field.
    across = np.empty((len(counts) + 2, values.shape[1]), np.int8)
    across[0] = across[-1] = 0
    _sum_of_three(values.T, np.add, across[1 - rows.start :][: len(values)].T)
    np.add(across[:-2, cols], across[1:-1, cols], out=counts)
    counts += across[2:, cols]


def view_of(counts: Numbers, mines: Mask, opened: Mask) -> Numbers:
    """What a player sees: HIDDEN where closed, else the count or MINE."""
    view: Numbers = np.maximum(counts, mines.view(np.int8) * np.int8(MINE))
    # Less one, an open cell is 0 and a closed one has all bits set, which is HIDDEN.
    view |= opened.view(np.int8) - np.int8(1)
    return view


def widen(window: Window) -> tuple[Window, Window]:
    """The window with one more cell on each side, and where the original lies within that."""
    rows, cols = window
    top, left = max(rows.start - 1, 0), max(cols.start - 1, 0)
    return (
        (slice(top, rows.stop + 1), slice(left, cols.stop + 1)),
        (slice(rows.start - top, rows.stop - top), slice(cols.start - left, cols.stop - left)),
    )


def patch_around(row: int, col: int, rows: int, cols: int) -> list[int]:
    """The flat indices of a cell and its neighbours, in reading order."""
    return [
        r * cols + c
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
    ]


def pick(values: NDArray[Any], indices: NDArray[Any]) -> NDArray[Any]:
    """`values[indices]` for indices known to be in range, in two thirds of the time."""
    return values.take(indices, mode="wrap")


def _sum_of_three(values: NDArray[Any], add: np.ufunc, total: NDArray[Any]) -> NDArray[Any]:
    add(values[:-1], values[1:], out=total[:-1])
    total[-1:] = values[-1:]
    add(total[1:], values[:-1], out=total[1:])
    return total


def _blocks(rows: int, cols: int) -> Iterator[Window]:
    width = min(cols, BLOCK_CELLS // min(rows, 16))
    height = BLOCK_CELLS // width
    for top in range(0, rows, height):
        for left in range(0, cols, width):
            yield slice(top, min(top + height, rows)), slice(left, min(left + width, cols))
