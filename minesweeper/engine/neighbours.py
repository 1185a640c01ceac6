"""What "next to" means: the 3x3 convolution, and the same neighbourhood cell by cell."""

from collections.abc import Iterator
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

# A block and its temporaries stay in the processor's cache.
BLOCK_CELLS = 1 << 18
# A thread takes this many blocks in a row, so that two seldom touch the same page of memory.
_BLOCKS_AT_ONCE = 16


def box_sum(values: NDArray[Any], add: np.ufunc = np.add) -> NDArray[Any]:
    """Convolve the first two axes with a 3x3 box of ones; on booleans this is a dilation.

    The box is separable, so four shifted additions do the work of nine.
    """
    return _sum_of_three(_sum_of_three(values, add).swapaxes(0, 1), add).swapaxes(0, 1)


def write_counts(mines: Mask, out: Numbers) -> None:
    """Count the mines in each cell's box, a block at a time so that no temporary is huge."""

    def count(blocks: list[Window]) -> None:
        for block in blocks:
            with_margin, inner = widen(block)
            out[block] = box_sum(mines[with_margin].view(np.int8))[inner]

    blocks = list(_blocks(*mines.shape))
    pieces = [blocks[at : at + _BLOCKS_AT_ONCE] for at in range(0, len(blocks), _BLOCKS_AT_ONCE)]
    in_parallel(count, pieces, mines.size)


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


def box_around(row: int, col: int, rows: int, cols: int) -> list[int]:
    """The flat indices of a cell and its neighbours, in reading order."""
    return [
        r * cols + c
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
    ]


def _sum_of_three(values: NDArray[Any], add: np.ufunc) -> NDArray[Any]:
    total = np.empty_like(values)
    add(values[:-1], values[1:], out=total[:-1])
    total[-1:] = values[-1:]
    add(total[1:], values[:-1], out=total[1:])
    return total


def _blocks(rows: int, cols: int) -> Iterator[Window]:
    width = min(cols, BLOCK_CELLS // 8)
    height = BLOCK_CELLS // width
    for top in range(0, rows, height):
        for left in range(0, cols, width):
            yield slice(top, min(top + height, rows)), slice(left, min(left + width, cols))
