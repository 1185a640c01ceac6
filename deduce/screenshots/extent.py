"""Where does the board end? It grows from its clues, for as long as the next line is of cells.

A line is of cells if the seams between cells go on through it, and its tiles look like the board's.
Some programs draw no seams; there, a run of familiar colours counts if it ends in an edge.
"""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deduce.grid import Mask
from deduce.screenshots import glyphs, looks, seams
from deduce.screenshots.glyphs import Floats
from deduce.screenshots.grid import Grid
from deduce.screenshots.lattice import Edges

T = TypeVar("T", bound=np.generic)

MAX_CELLS = 5_000  # tiles are compared in pairs, which takes memory

_CLIPPED = 0.45  # of a cell may lie outside the picture
_FAMILIAR = 13  # the distance between rims that may be one program's
_SAME_COLOUR = 5
_MOST = 0.6  # of a line


class Extent(NamedTuple):
    grid: Grid
    unsure: bool = False  # something like cells lies beyond it
    cut: bool = False  # a line of partial cells lies beyond it


def extents(image: Image.Image, edges: Edges, patch: Grid) -> list[Extent]:
    """The board around a patch of its lattice; then, if it differs, with odd outer lines kept."""
    seed, clue_colours = _seed(image, patch)
    grid, reach = seed, 8

    def refitted() -> Grid:
        return edges.refitted(field.grid(), None if field.is_lined() else seed)

    for _ in range(9):
        field = _Field(image, grid, reach, clue_colours)
        field.grow()
        grown, far = (
            refitted(),
            32 if len(clue_colours) and field.may_go_on() else 14,
        )
        if (grown.shape == grid.shape and far <= max(reach, 14)) or grown.size > MAX_CELLS:
            break
        grid, reach = grown, far
    found = [Extent(grown, *field.surroundings())]
    return [Extent(refitted(), *field.surroundings()), *found] if field.trim() else found


def _seed(image: Image.Image, patch: Grid) -> tuple[Grid, Floats]:
    """The rectangle around the largest cluster of clues, and the colours behind its digits."""
    tiles = patch.tiles(image)
    cells = np.argwhere(glyphs.contrast(tiles) >= glyphs.FAINTEST)[:200]
    cells = cells[glyphs.chances(tiles[tuple(cells.T)])[:, 1 : glyphs.MINE].max(axis=1) > 0.8]
    if not len(cells):
        middle = np.array(patch.shape)[:, None] // 2
        return patch.around(*(middle + np.array([-1, 1]))), np.zeros((0, 3), np.float32)
    clusters = looks.joined(looks.touching(cells))
    cells = cells[clusters == np.bincount(clusters).argmax()]
    return patch.around(*cells.T), looks.grounds(tiles[tuple(cells.T)][:, 1::2, 1::2])


class _Side(NamedTuple):
    """The field, turned so that one side of the board is its bottom."""

    numbers: NDArray[np.intp]  # of the cells, in the field's reading order
    tiles: Floats
    seams: Mask  # between a cell and the next in its line
    closed: Mask  # between a cell and the next line
    seen: NDArray[np.float64]  # how far the picture goes on from each line's start, in cells


class _Field:
    """The lattice some way around a board, and which of its cells the board holds so far."""

    def __init__(self, image: Image.Image, grid: Grid, reach: int, clue_colours: Floats) -> None:
        spans, seen = [], []
        for (axis, cells), size in zip(grid.ways, image.size[::-1], strict=True):
            whole = axis.within(0, size, _CLIPPED)
            first = min(cells.start, max(cells.start - reach, whole.start))
            stop = max(cells.stop, min(cells.stop + reach, whole.stop))
            spans.append(range(first - 1, stop + 1))  # the outermost lines are only looked at
            starts = np.array(spans[-1]) + axis.origin / axis.pitch
            seen.append((size / axis.pitch - starts, starts[::-1] + 1))
        self.image, self.all = image, grid._replace(rows=spans[0], cols=spans[1])
        self.board = np.outer(np.isin(spans[0], grid.rows), np.isin(spans[1], grid.cols)).ravel()
        tiles = self.all.tiles(image, looks.SIDE)
        self.rims = looks.rims(looks.softened(tiles)).reshape(self.all.size, -1)
        self.grounds = looks.grounds(tiles).reshape(-1, 3)
        self.is_open = looks.nearest(self.grounds, clue_colours) < _SAME_COLOUR
        numbers = np.arange(self.all.size).reshape(self.all.shape)
        upright = tiles.astype(np.float32)
        turned = upright.transpose(1, 0, 3, 2, 4)
        strengths = seams.across(upright), seams.across(turned)
        least = seams.faintest(self._inner(numbers, strengths[0], strengths[1]))
        across, down = (strength > least for strength in strengths)
        self.sides = [
            _Side(numbers, upright, across, down.T, seen[0][0]),
            _Side(numbers.T, turned, down, across.T, seen[1][0]),
        ]
        self.sides += [
            _Side(s.numbers[::-1], s.tiles[::-1, :, ::-1], s.seams[::-1], s.closed[::-1], back)
            for s, (_, back) in zip(self.sides, seen, strict=True)
        ]

    def grid(self) -> Grid:
        return self._around(np.flatnonzero(self.board))

    def is_lined(self) -> bool:
        """Whether seams part nearly all of the board's cells."""
        parted = self._inner(self.sides[0].numbers, self.sides[0].seams, self.sides[1].seams)
        return bool(parted.sum() > 0.9 * len(parted))

    def may_go_on(self) -> bool:
        """Whether seamless cells may lie beyond the board, so that its end is yet to be seen."""
        spans = [(side, *self._span(side)) for side in self.sides]
        return any(
            self._bare(s.numbers[last + 1, cells]).mean() >= _MOST for s, _, last, cells in spans
        )

    def grow(self) -> None:
        while True:
            if not sum(map(self._add_seamed, self.sides)):
                sides = self.sides if self.is_open.any() else []
                runs = [run for run in map(self._seamless_run, sides) if len(run)]
                if not runs:
                    return
                self.board[min(runs, key=len)] = True

    def trim(self) -> bool:
        """Drop outer lines that are unlike the rest, such as labels or a patterned frame."""
        before = self.board.sum()
        for side in self.sides * 4:
            first, last, cells = self._span(side)
            line = side.numbers[last, cells]
            is_label = _seamed(side, last, cells) < 0.3 and self._bare(line).mean() < 0.3
            is_odd = (self._strangeness(line) < 1.5 * _FAMILIAR).mean() < 0.3
            is_odd &= side.seen[last] > 0.92 and not _goes_on(side, last - 1, cells)
            if last - first >= 2 and (is_label or is_odd):
                self.board[line] = False
        return bool(self.board.sum() < before)

    def surroundings(self) -> tuple[bool, bool]:
        """Whether the board's end is unsure, and whether it is cut off."""
        unsure = cut = False
        for side in self.sides:
            _, last, cells = self._span(side)
            for at in range(last + 1, min(last + 3, len(side.numbers) - 1)):
                parted = side.seams[at, cells.start - 1 : cells.stop]
                familiar = self._strangeness(side.numbers[at, cells]) < 9
                like_cells = (parted[:-1] & parted[1:] & familiar).sum()
                unsure |= like_cells >= max(2, len(familiar) / 10)
            if side.seen[last + 1] > 1 - _CLIPPED:
                line = side.numbers[last + 1, cells]
                unsure |= (self._bare(line) & ~self.is_open[line]).mean() >= _MOST
                is_page = looks.nearest(self.rims[line], self.rims[self._corners(side)]) < 4
                unsure |= ((self._strangeness(line) < 5) & ~is_page).mean() >= _MOST
                unsure |= (
                    self.is_open[line].sum() >= 3
                    and (self._legible(line) & self.is_open[line]).sum() >= 3
                )
            if side.seen[last + 1] >= 0.3:
                goes_on = _goes_on(side, last, cells)
                cut |= goes_on
                unsure |= (
                    goes_on
                    and side.seen[last + 1] > 0.8
                    and _seamed(side, last + 1, cells) >= _MOST
                )
                # With no seams and no edge, zeros cannot be told from the page behind them.
                is_open = self.is_open[side.numbers[last : last + 2, cells]].all()
                unsure |= side.closed[last, cells].mean() < (_MOST if is_open else 0.3) and _seamed(
                    side, last, cells
                ) < (0.8 if is_open else 0.3)
        return bool(unsure), cut

    def _around(self, numbers: NDArray[np.intp]) -> Grid:
        return self.all.around(*np.divmod(numbers, len(self.all.cols)))

    def _inner(self, numbers: NDArray[np.intp], across: NDArray[T], down: NDArray[T]) -> NDArray[T]:
        """The seams that lie between two of the board's cells."""
        held = self.board[numbers]
        return np.concatenate([across[held[:, 1:] & held[:, :-1]], down[(held[1:] & held[:-1]).T]])

    def _span(self, side: _Side) -> tuple[int, int, slice]:
        """The board's first and last lines, and its cells along them."""
        held = self.board[side.numbers]
        lines, cells = np.flatnonzero(held.any(axis=1)), np.flatnonzero(held.any(axis=0))
        return lines[0], lines[-1], slice(cells[0], cells[-1] + 1)

    def _corners(self, side: _Side) -> NDArray[np.intp]:
        """The four cells just off the board's corners."""
        first, last, cells = self._span(side)
        return side.numbers[[first - 1, last + 1]][:, [cells.start - 1, cells.stop]].ravel()

    def _strangeness(self, line: NDArray[np.intp]) -> Floats:
        """From each tile of a line to the nearest of the board's other tiles."""
        others = self.board.copy()
        others[line] = False
        found = np.flatnonzero(others)
        return looks.nearest(self.rims[line], self.rims[found[:: len(found) // 500 + 1]])

    def _bare(self, line: NDArray[np.intp]) -> Mask:
        """Which tiles have a colour of the board's whose cells are not parted by seams."""
        others = self.board.copy()
        others[line] = False
        alike = looks.distances(self.grounds[line], self.grounds) < _SAME_COLOUR
        alike &= others
        pairs, bare = np.zeros((2, len(line)))
        for side in self.sides[:2]:
            both = alike[:, side.numbers[:, :-1]] & alike[:, side.numbers[:, 1:]]
            pairs, bare = (
                pairs + both.sum(axis=(1, 2)),
                bare + (both & ~side.seams).sum(axis=(1, 2)),
            )
        seamless: Mask = alike.any(axis=1) & (bare >= np.maximum(0.3 * pairs, self.is_lined()))
        return seamless

    def _legible(self, line: NDArray[np.intp]) -> Mask:
        tiles = self._around(line).tiles(self.image)
        return glyphs.legibility(tiles.reshape(-1, *tiles.shape[2:])) > 0.8

    def _add_seamed(self, side: _Side) -> bool:
        _, last, cells = self._span(side)
        if last + 2 >= len(side.numbers) or _seamed(side, last + 1, cells) < _MOST:
            return False
        line = side.numbers[last + 1, cells]
        known = self._strangeness(line) < _FAMILIAR
        if known.mean() < _MOST and seams.crisp(side.tiles[last + 1, cells]).sum() >= _MOST * (
            len(line) - 1
        ):
            # A look that is new to the board repeats along the line, or has the board's own seams.
            alike = looks.distances(self.rims[line], self.rims[line]) < _FAMILIAR
            known |= alike.sum(axis=1) >= max(min(2, len(line)), len(line) / 3)
            known |= _goes_on(side, last, cells)
        if known.mean() < _MOST and (known | self._legible(line)).mean() < _MOST:
            return False
        self.board[line] = True
        return True

    def _seamless_run(self, side: _Side) -> NDArray[np.intp]:
        """The lines of familiar colours up to the next glyph or edge, or none."""
        _, last, cells = self._span(side)
        run = side.numbers[last + 1 :, cells]
        # What has the clues' colour is zeros, or else the page if it lies all round the board or
        # beside a hidden cell.
        is_page = self.is_open[run[0]].all() and (
            self.is_open[self._corners(side)].all()
            or not self.is_open[side.numbers[last, cells]].all()
        )
        for depth, line in enumerate(run[: 1 if is_page else -1], 1):
            known = self._bare(line)
            if known.mean() < _MOST or last + depth + 1 == len(side.numbers):
                break
            ends = side.closed[last + depth, cells].mean() >= _MOST
            ends |= (
                abs(side.seen[last + depth] - 1) < 0.1 or _seamed(side, last + depth, cells) >= 0.3
            )
            if (ends and not is_page) or (known & self._legible(line)).any():
                return run[:depth]
        return run[:0]


def _goes_on(side: _Side, line: int, cells: slice) -> bool:
    return seams.go_on(side.tiles[line : line + 2, cells])


def _seamed(side: _Side, line: int, cells: slice) -> float:
    """The share of a line's cells that a seam parts from the next."""
    is_lone = cells.stop - cells.start == 1
    return float(side.seams[line, cells.start - is_lone : cells.stop - 1 + is_lone].mean())
