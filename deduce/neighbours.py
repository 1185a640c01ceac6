"""Which cells does a clue count? This is the one answer, for every grid and for a part's ring.

The solver's arrays are flat and have a blank border, so a cell's neighbours lie at fixed *steps*
from its index. On every grid, a cell is a neighbour of each of its neighbours.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import SIDES, Bytes, Cell, Mask


class Neighbours(NamedTuple):
    """The `offsets` from a cell to those that its clue counts.

    On a hexagonal grid the rows of one parity are `shifted` half a cell to the right, and theirs
    are the same offsets turned about.
    """

    offsets: list[Cell]
    shifted: int | None = None
    wraps: bool = False

    @property
    def reach(self) -> int:
        return max(row for row, _ in self.offsets)


def _at_distances(*squares: int) -> list[Cell]:
    near = range(-2, 3)
    return [(row, col) for row in near for col in near if row**2 + col**2 in squares]


_SIX = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)]
NEIGHBOURS = {
    "square": Neighbours(_at_distances(1, 2)),
    "torus": Neighbours(_at_distances(1, 2), wraps=True),
    "hex": Neighbours(_SIX, shifted=1),
    "hex-even": Neighbours(_SIX, shifted=0),
    "orthogonal": Neighbours(_at_distances(1)),
    "knight": Neighbours(_at_distances(5)),
}


def checked_neighbours(neighbours: str) -> str:
    if not isinstance(neighbours, str) or neighbours not in NEIGHBOURS:
        raise ValueError(f"neighbours must be one of {', '.join(NEIGHBOURS)}, not {neighbours!r}")
    return neighbours


class Neighbourhood:
    """The neighbours on one board, by index. The border is wide enough for a ring and its own."""

    def __init__(self, neighbours: str, shape: tuple[int, int], cut: tuple[str, ...]) -> None:
        self._kind = kind = NEIGHBOURS[neighbours]
        self._shape, self._cut, self._is_square = shape, cut, neighbours == "square"
        self.border = kind.reach * (2 if cut else 1)
        height, self.width = (side + 2 * self.border for side in shape)
        self.size = height * self.width
        # `sums` leaves out so many entries at each end.
        self.margin = kind.reach * (self.width + 1)
        self.steps = [row * self.width + col for row, col in kind.offsets]
        self._turned = [-step for step in self.steps[::-1]]

    def steps_at(self, index: int) -> list[int]:
        """The steps to a cell's neighbours. On a square grid they are always `steps`."""
        if self._is_square:
            return self.steps
        if self._kind.wraps:
            steps: list[int] = (self.around(np.array([index]))[0] - index).tolist()
            return steps
        is_shifted = (index // self.width - self.border) % 2 == self._kind.shifted
        return self._turned if is_shifted else self.steps

    def around(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        """A row for each cell, with the indices of its neighbours."""
        around: NDArray[np.intp] = indices[:, None] + self.steps
        if self._kind.shifted is not None:
            is_shifted = (indices // self.width - self.border) % 2 == self._kind.shifted
            around[is_shifted] = indices[is_shifted, None] + self._turned
        if self._kind.wraps:
            (rows, cols), (row, col) = self._shape, np.divmod(around, self.width)
            around = ((row - 1) % rows + 1) * self.width + (col - 1) % cols + 1
        return around

    def sums(self, values: Bytes) -> Bytes:
        """For each cell but those of the `margin`, the sum over it and its neighbours."""
        width, shifted = self.width, self._kind.shifted
        if self._is_square:
            return _patch_sums(values, width)
        if self._kind.wraps:
            return _patch_sums(
                np.pad(values.reshape(-1, width)[1:-1, 1:-1], 1, "wrap").ravel(), width
            )
        sums = self._sums_at(self.steps, values)
        if shifted is not None:
            parity = np.arange(-self.border, self.size // width - self.border) % 2
            is_shifted = (parity == shifted).repeat(width)[self.margin : -self.margin]
            np.copyto(sums, self._sums_at(self._turned, values), where=is_shifted)
        return sums

    def near(self, mask: Mask) -> Mask:
        """The cells of a flat mask, and their neighbours."""
        near = np.zeros_like(mask)
        near[self.margin : -self.margin] = self.sums(mask.view(np.uint8))
        return near

    def ring(self) -> Mask:
        """The cells beyond the cut sides that a cell of the board would count."""
        on_board = np.pad(np.ones(self._shape, bool), self.border)
        top, bottom, left, right = (self.border * (side not in self._cut) for side in SIDES)
        exists = np.zeros_like(on_board)
        exists[top : len(exists) - bottom, left : self.width - right] = True
        ring: Mask = self.near(on_board.ravel()) & (exists & ~on_board).ravel()
        return ring

    def _sums_at(self, steps: list[int], values: Bytes) -> Bytes:
        first, end = self.margin, self.size - self.margin
        sums = values[first:end].copy()
        for step in steps:
            sums += values[first + step : end + step]
        return sums


neighbourhood_of = lru_cache(maxsize=16)(Neighbourhood)


def _patch_sums(values: Bytes, width: int) -> Bytes:
    """The 3x3 sums, by rows and then by columns: four additions in place of eight."""
    wide = values[:-2] + values[1:-1]
    wide += values[2:]
    patch = wide[: -2 * width] + wide[width:-width]
    patch += wide[2 * width :]
    return patch
