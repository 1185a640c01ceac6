"""Layouts whose 3BV lies in a range. They are drawn until one does, so none is favoured."""

import time
from collections.abc import Iterable, Iterator

import numpy as np

from deduce.limits import checkpoint
from deduce.wording import counted
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures.board import zeros_and_lone_cells

PATIENCE = 8.0  # seconds to find the first board
# Once a range has given a board, a long search is only unlucky.
_LATER_PATIENCE = 20
_CELLS_AT_ONCE = 200_000


def in_range(draws: Iterable[Mask], low: int, high: int) -> Iterator[Mask]:
    """The layouts that have such a 3BV. A draw is many, stacked along a third axis.

    Raises ValueError if the next one takes too long to find.
    """
    tried, deadline = 0, time.monotonic() + PATIENCE
    usual: list[int] = []
    for layouts in draws:
        checkpoint()
        least, most = _bounds(layouts)
        for place in np.flatnonzero((least <= high) & (most >= low)):
            if low <= three_bv(layout := layouts[..., place].copy()) <= high:
                yield layout
                deadline = time.monotonic() + PATIENCE * _LATER_PATIENCE
        tried += layouts.shape[2]
        usual += [
            three_bv(layouts[..., place]) for place in range(layouts.shape[2])[: 100 - len(usual)]
        ]
        if time.monotonic() > deadline:
            raise ValueError(
                f"no board with a 3BV of {low} to {high} came up among {counted(tried, 'board')}; "
                f"the first {len(usual)} had {min(usual)} to {max(usual)}, so ask for nearer that"
            )


def uniform_draws(
    size: tuple[int, int, int], start: Cell, rng: np.random.Generator
) -> Iterator[Mask]:
    """Stacks of layouts with no mine at the start."""
    rows, cols, mines = size
    others = np.arange(rows * cols - 1) < mines
    stack = np.repeat(others[:, None], 1 + _CELLS_AT_ONCE // (rows * cols), axis=1)
    while True:
        drawn = np.insert(rng.permuted(stack, axis=0), start[0] * cols + start[1], False, axis=0)
        yield drawn.reshape(rows, cols, -1)


def _bounds(layouts: Mask) -> tuple[np.ndarray, np.ndarray]:
    """Of each 3BV, and far quicker than the 3BV itself, as the openings are not traced.

    Each opening has a first zero, with no other to its left or above it.
    """
    zeros, lone = zeros_and_lone_cells(layouts)
    padded = np.pad(zeros, ((1, 0), (1, 1), (0, 0)))
    left, above = padded[1:, :-2], padded[:-1]
    firsts = zeros & ~(left | above[:, :-2] | above[:, 1:-1] | above[:, 2:])
    lone_cells = lone.sum(axis=(0, 1))
    return lone_cells + zeros.any(axis=(0, 1)), lone_cells + firsts.sum(axis=(0, 1))
