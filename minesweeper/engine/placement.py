"""Uniform mine placement, at the same speed for any density."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.neighbours import BLOCK_CELLS, Cell, Mask, patch_around
from minesweeper.engine.rules import FirstClick
from minesweeper.engine.threads import in_parallel

Draws: TypeAlias = NDArray[np.int32]

# Each stretch of this many cells has a random stream of its own, whichever thread fills it.
# A change to it changes the layouts that seeds give.
STREAM_CELLS = 1 << 22

# The cells of this many draws stay in the processor's cache between being read and being set.
BATCH_DRAWS = 1 << 15
# So few are set one by one in less time than it takes to call NumPy.
FEW_DRAWS = 60


def place_mines(
    layout: Mask, count: int, rng: np.random.Generator, first_click: FirstClick, start: Cell
) -> None:
    """Fill the layout so that all those the first-click rule allows are equally likely."""
    (rows, cols), cells = layout.shape, layout.reshape(-1)
    if first_click == "any":
        _choose(cells, count, rng)
        return
    is_safe = first_click == "safe"
    cleared = [start[0] * cols + start[1]] if is_safe else patch_around(*start, rows, cols)
    room = cells.size - len(cleared)
    _choose(cells[:room], count, rng)
    # The empty tail trades places with the cleared cells.
    cells[room:] = False
    vacated = [index for index in cleared if index < room]
    cells[[index for index in range(room, cells.size) if index not in cleared]] = cells[vacated]
    cells[vacated] = False


def _choose(cells: Mask, count: int, rng: np.random.Generator) -> None:
    """Set exactly `count` cells. No step tells one cell from another, so the choice is uniform."""
    # Placing whichever kind is rarer lets at least half of the top-up draws succeed.
    rare = 2 * count <= cells.size
    wanted = count if rare else cells.size - count
    missing = -1
    while missing < 0:
        missing = wanted - _sprinkle(cells, rare, wanted, rng)
    while missing > FEW_DRAWS:
        # The narrower type sorts in half the time.
        missing -= _top_up(cells, rare, rng.integers(cells.size, size=missing, dtype=np.int32))
    at, size = cells.data, cells.size
    while missing:
        # One number is drawn in a quarter of an array's time, and from the same stream.
        drawn = rng.integers(size, size=missing).tolist() if missing > 3 else [rng.integers(size)]
        for index in drawn:
            missing -= at[index] != rare
            at[index] = rare


def _top_up(cells: Mask, value: bool, drawn: Draws) -> int:
    """Give the drawn cells the value; return how many did not have it."""

    def give(batch: Draws) -> int:
        indices = batch.astype(np.intp)
        fresh = indices[cells.take(indices) != value]
        cells[fresh] = value
        return int(fresh.size - np.count_nonzero(fresh[1:] == fresh[:-1]))

    drawn.sort()
    if drawn.size <= BATCH_DRAWS:
        return give(drawn)
    # Equal draws stay in one batch, or two threads might each count their cell.
    cuts = drawn.searchsorted(drawn[BATCH_DRAWS::BATCH_DRAWS])
    return sum(in_parallel(give, np.split(drawn, cuts), cells.size))


def _sprinkle(cells: Mask, value: bool, wanted: int, rng: np.random.Generator) -> int:
    """Give a little under `wanted` cells the value, by one random byte each; return how many."""
    threshold = int(256 * (wanted - 3 * math.sqrt(wanted)) / max(cells.size, 1))
    stretches = _cut(cells, STREAM_CELLS)
    if threshold < 3:  # so few that the top-up alone is quicker
        in_parallel(lambda stretch: stretch.fill(not value), stretches, cells.size)
        return 0
    seeded = [(stretch, int(rng.integers(1 << 63))) for stretch in stretches]
    mines = sum(in_parallel(lambda piece: _fill(*piece, threshold, value), seeded, cells.size))
    return mines if value else cells.size - mines


def _fill(stretch: Mask, seed: int, threshold: int, value: bool) -> int:
    """Give the value to the cells whose bytes are under the threshold; return the mines."""
    compare = np.less if value else np.greater_equal
    # NumPy's quickest source of raw bits, whatever kind of generator the caller has.
    stream, mines = np.random.SFC64(seed), 0
    for part in _cut(stretch, BLOCK_CELLS):
        words = stream.random_raw((part.size + 7) // 8)
        compare(words.view(np.uint8)[: part.size], threshold, out=part)
        mines += int(np.count_nonzero(part))
    return mines


def _cut(cells: Mask, size: int) -> list[Mask]:
    if cells.size <= size:
        return [cells]
    return [cells[at : at + size] for at in range(0, cells.size, size)]
