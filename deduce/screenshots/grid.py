"""Where cells lie in a picture, and the tile of pixels under each."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Mask
from deduce.position import Box
from deduce.screenshots import glyphs
from deduce.screenshots.pixels import Pixels, resized, squares

_RIM = 0.2  # of a cell, which no glyph reaches


class Axis(NamedTuple):
    """Cell `n` starts at `origin + n * pitch`."""

    origin: float
    pitch: float

    def at(self, cell: float) -> float:
        return self.origin + cell * self.pitch

    def within(self, start: float, end: float, slack: float = 0.0) -> range:
        """The cells between two pixels, less at most `slack` of a cell."""
        first = math.ceil((start - self.origin) / self.pitch - slack)
        return range(first, math.floor((end - self.origin) / self.pitch + slack))


class Grid(NamedTuple):
    """A rectangle of a lattice's cells."""

    y: Axis
    x: Axis
    rows: range
    cols: range

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    @property
    def ways(self) -> tuple[tuple[Axis, range], tuple[Axis, range]]:
        """The axis and the cells along it, down and then across."""
        return (self.y, self.rows), (self.x, self.cols)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.cols)

    @property
    def box(self) -> Box:
        y, x, rows, cols = self
        return x.at(cols.start), y.at(rows.start), x.at(cols.stop), y.at(rows.stop)

    def around(self, rows: NDArray[np.intp], cols: NDArray[np.intp]) -> "Grid":
        """The smallest rectangle that holds these cells, counted from this one's corner."""
        return self._replace(
            rows=self.rows[rows.min() : rows.max() + 1], cols=self.cols[cols.min() : cols.max() + 1]
        )

    def widened(self, lines: int) -> "Grid":
        rows, cols = (range(cells.start - lines, cells.stop + lines) for _, cells in self.ways)
        return self._replace(rows=rows, cols=cols)

    def moved(self, scale: float, right: float, down: float) -> "Grid":
        y = Axis(down + scale * self.y.origin, scale * self.y.pitch)
        return self._replace(y=y, x=Axis(right + scale * self.x.origin, scale * self.x.pitch))

    def holds(self, other: "Grid") -> bool:
        """Whether the other grid has the same lattice, and its middle within this one."""
        left, top, right, bottom = self.box
        for mine, theirs, cells, start, end in (
            (self.y, other.y, other.rows, top, bottom),
            (self.x, other.x, other.cols, left, right),
        ):
            middle = theirs.at((cells.start + cells.stop) // 2)
            in_step = abs(math.remainder((middle - mine.origin) / mine.pitch, 1)) < 0.2
            if not (start < middle < end and in_step and abs(theirs.pitch / mine.pitch - 1) < 0.03):
                return False
        return True

    def margins(self, size: tuple[int, int]) -> NDArray[np.float64]:
        """Cells' worth of picture above and below, and left and right; negative where it clips."""
        left, top, right, bottom = self.box
        pixels = np.array([[top, size[1] - bottom], [left, size[0] - right]])
        cells: NDArray[np.float64] = pixels / np.array([[self.y.pitch], [self.x.pitch]])
        return cells

    def clipped(self, size: tuple[int, int]) -> Mask:
        """The cells of which the picture's edge takes more than a rim."""
        rows, cols = (
            np.isin(cells, axis.within(0, end, _RIM))
            for (axis, cells), end in zip(self.ways, size[::-1], strict=True)
        )
        return ~np.outer(rows, cols)

    def mosaic(self, image: Pixels, side: int) -> Pixels:
        """The picture under the cells, `side` pixels to a cell, its edge repeated where it ends."""
        return resized(image, (len(self.cols) * side, len(self.rows) * side), self.box)

    def tiles_at(self, image: Pixels, cells: NDArray[np.intp]) -> Pixels:
        """The tiles of some (row, col) pairs, counted from this grid's corner."""
        pitches = self.y.pitch, self.x.pitch
        return squares(image, cells * pitches + self.box[1::-1], pitches, glyphs.SIDE)

    def tiles(self, image: Pixels, side: int = glyphs.SIDE) -> Pixels:
        """A square of pixels for each cell, by row and column."""
        rows, cols = self.shape
        return self.mosaic(image, side).reshape(rows, side, cols, side, 3).swapaxes(1, 2)


def grid_over(box: Box, shape: tuple[int, int]) -> Grid:
    (left, top, right, bottom), (rows, cols) = box, shape
    y, x = Axis(top, (bottom - top) / rows), Axis(left, (right - left) / cols)
    return Grid(y, x, range(rows), range(cols))
