"""The lattice around a board, measured line by line from each of the board's four sides."""

from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Mask
from deduce.screenshots import glyphs, looks, seams
from deduce.screenshots.grid import Grid
from deduce.screenshots.pixels import Floats, Pixels

T = TypeVar("T", bound=np.generic)

_LEAST_SEEN = 2 / 3  # of a cell must be in the picture for it to count
_SAME_COLOUR = 5


class Side(NamedTuple):
    """The field, turned so that one side of the board is its bottom."""

    numbers: NDArray[np.intp]  # of the cells, in the field's reading order
    tiles: Floats
    seams: Mask  # between a cell and the next in its line
    closed: Mask  # between a cell and the next line
    seen: NDArray[np.float64]  # how far the picture goes on from each line's start, in cells

    def flipped(self, seen: NDArray[np.float64]) -> "Side":
        tiles = self.tiles[::-1, :, ::-1]
        return Side(self.numbers[::-1], tiles, self.seams[::-1], self.closed[::-1], seen)


class Field:
    """The cells up to `reach` beyond a grid. `board` marks those that the board holds so far."""

    def __init__(self, image: Pixels, grid: Grid, reach: int, clue_colours: Floats) -> None:
        spans, onward, backward = [], [], []
        for (axis, cells), size in zip(grid.ways, image.shape[:2], strict=True):
            whole = axis.within(0, size, 1 - _LEAST_SEEN)
            first = min(cells.stop - 1, max(cells.start - reach, whole.start))
            stop = max(first + 1, cells.start + 1, min(cells.stop + reach, whole.stop))
            spans.append(range(first - 1, stop + 1))  # the outermost lines are only looked at
            starts = np.array(spans[-1]) + axis.origin / axis.pitch
            onward.append(size / axis.pitch - starts)
            backward.append(starts[::-1] + 1)
        self.image, self._all = image, grid._replace(rows=spans[0], cols=spans[1])
        self._numbers = np.arange(self._all.size).reshape(self._all.shape)
        held = np.outer(np.isin(spans[0], grid.rows), np.isin(spans[1], grid.cols))
        self.board = np.pad(held[1:-1, 1:-1], 1).ravel()

        tiles = self._all.tiles(image, looks.SIDE)
        self.rims = looks.rims(looks.softened(tiles)).reshape(self._all.size, -1)
        self.grounds = looks.grounds(tiles).reshape(-1, 3)
        self.is_open = looks.nearest(self.grounds, clue_colours) < _SAME_COLOUR
        upright = tiles.astype(np.float32)
        turned = upright.transpose(1, 0, 3, 2, 4)
        strengths = seams.across(upright), seams.across(turned)
        least = seams.faintest(self._inner(*strengths))
        across, down = (strength > least for strength in strengths)
        bottom = Side(self._numbers, upright, across, down.T, onward[0])
        right = Side(self._numbers.T, turned, down, across.T, onward[1])
        self.sides = [bottom, right, bottom.flipped(backward[0]), right.flipped(backward[1])]

    def grid(self, numbers: NDArray[np.intp] | None = None) -> Grid:
        """The rectangle around these cells, or else the board."""
        numbers = np.flatnonzero(self.board) if numbers is None else numbers
        return self._all.around(*np.divmod(numbers, len(self._all.cols)))

    def is_lined(self) -> bool:
        """Whether seams part nearly all of the board's cells."""
        parted = self._inner(self.sides[0].seams, self.sides[1].seams)
        return bool(parted.sum() > 0.9 * len(parted))

    def _inner(self, across: NDArray[T], down: NDArray[T]) -> NDArray[T]:
        """The seams that lie between two of the board's cells."""
        held = self.board[self._numbers]
        return np.concatenate([across[held[:, 1:] & held[:, :-1]], down[(held[1:] & held[:-1]).T]])


class Line:
    """The cells `depth` lines out from one side of the board. At 0 they are the board's last."""

    def __init__(self, field: Field, side: Side, depth: int) -> None:
        held = field.board[side.numbers]
        lines, cells = np.flatnonzero(held.any(axis=1)), np.flatnonzero(held.any(axis=0))
        self._field, self._side = field, side
        self._at, self._cells = lines[-1] + depth, slice(cells[0], cells[-1] + 1)
        self.board_lines = len(lines)
        self.lines_beyond = len(side.numbers) - 1 - self._at
        self.numbers = side.numbers[self._at, self._cells]
        self.seen = float(side.seen[self._at])
        self.is_open: Mask = field.is_open[self.numbers]  # the colour behind the clues
        self.corners = side.numbers[[lines[0] - 1, lines[-1] + 1]][:, [cells[0] - 1, cells[-1] + 1]]

    @property
    def seams(self) -> Mask:
        """Before each cell, and after the last."""
        return self._side.seams[self._at, self._cells.start - 1 : self._cells.stop]

    @property
    def seamed(self) -> float:
        """The share of its cells that a seam parts from the next."""
        return float((self.seams[1:-1] if len(self.numbers) > 1 else self.seams).mean())

    @property
    def crisp(self) -> float:
        """The share of its seams that stand out from any texture."""
        crisp = seams.crisp(self._side.tiles[self._at, self._cells])
        return float(crisp.mean()) if len(crisp) else 1

    @property
    def closed(self) -> float:
        """The share of its cells that an edge parts from the next line out."""
        return float(self._side.closed[self._at, self._cells].mean())

    @property
    def carries_on(self) -> bool:
        """Whether the very seams of the line before run on into this one."""
        return seams.go_on(self._side.tiles[self._at - 1 : self._at + 1, self._cells])

    @cached_property
    def strangeness(self) -> Floats:
        """From each rim to the nearest on the rest of the board."""
        rest, rims = np.flatnonzero(self._rest()), self._field.rims
        return looks.nearest(rims[self.numbers], rims[rest[:: len(rest) // 500 + 1]])

    @cached_property
    def bare(self) -> Mask:
        """Which tiles have a colour of the board's whose cells are not parted by seams."""
        grounds = self._field.grounds
        alike = (looks.distances(grounds[self.numbers], grounds) < _SAME_COLOUR) & self._rest()
        pairs, unparted = np.zeros((2, len(alike)))
        for side in self._field.sides[:2]:
            both = alike[:, side.numbers[:, :-1]] & alike[:, side.numbers[:, 1:]]
            pairs += both.sum(axis=(1, 2))
            unparted += (both & ~side.seams).sum(axis=(1, 2))
        needed = np.maximum(0.3 * pairs, self._field.is_lined())
        bare: Mask = alike.any(axis=1) & (unparted >= needed)
        return bare

    @cached_property
    def legible(self) -> Mask:
        tiles = self._field.grid(self.numbers).tiles(self._field.image)
        return glyphs.legibility(tiles.reshape(-1, *tiles.shape[2:])) > glyphs.LEGIBLE

    def _rest(self) -> Mask:
        rest = self._field.board.copy()
        rest[self.numbers] = False
        return rest
