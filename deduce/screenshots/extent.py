"""Where does the board end? It grows from its clues, for as long as the next line is of cells.

A line is of cells if the seams between cells go on through it, and its tiles look like the board's.
Some programs draw no seams; there, a run of familiar tiles counts if it ends in an edge.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from deduce.grid import Mask
from deduce.screenshots import glyphs, looks
from deduce.screenshots.glyphs import Floats
from deduce.screenshots.lattice import Edges, Grid

MAX_CELLS = 10_000
CLIPPED = 0.27  # of a cell may lie outside the picture

_SIDE = looks.SIDE
_FAINTEST_SEAM = 0.9
_FAMILIAR, _SAME = 13, 4.5  # distances between rims


class Extent(NamedTuple):
    grid: Grid
    unsure: bool  # something like cells lies beyond it
    cut: bool  # a line of partial cells lies beyond it


def extents(image: Image.Image, edges: Edges, patch: Grid) -> list[Extent]:
    """The board around a patch of its lattice; then, if it differs, with odd outer lines kept."""
    grid = _seed(image, patch)
    for _ in range(8):
        field = _Field(image, grid)
        field.grow()
        grown = field.grid()
        if min(grown.shape) >= 3:
            grown = edges.refitted(grown)
        settled, grid = grown[2:] == grid[2:], grown
        if settled or grid.shape[0] * grid.shape[1] > MAX_CELLS:
            break
    found = [field.extent(edges)]
    if field.trim():
        found.insert(0, field.extent(edges))
    return found


def _seed(image: Image.Image, patch: Grid) -> Grid:
    """The rectangle around the largest cluster of clues, or else of tiles that are all alike."""
    tiles = patch.tiles(image)
    middles = tiles[:, :, 9:-9:2, 9:-9:2].reshape(*patch.shape, -1, 3)
    inked = np.argwhere(np.ptp(middles, axis=2).max(axis=2) >= 20)[:400]
    cells = inked[_is_glyph(glyphs.chances(tiles[tuple(inked.T)]))]
    if len(cells):
        clusters = looks.joined(looks.touching(cells))
        cells = cells[clusters == np.bincount(clusters).argmax()]
    else:
        cells = np.array([patch.shape]) // 2 - [[1], [0]]
    (top, left), (bottom, right) = cells.min(axis=0), cells.max(axis=0) + 1
    return patch._replace(rows=patch.rows[top:bottom], cols=patch.cols[left:right])


def _is_glyph(chances: Floats) -> Mask:
    sure: Mask = chances[:, 1 : glyphs.FLAG + 1].max(axis=1) > 0.8
    return sure


class _View(NamedTuple):
    """The field turned so that one side of the board is the bottom. Its arrays are by cell."""

    number: np.ndarray  # of each cell in the field's reading order
    seams: Mask  # between a cell and the next in its line
    closed: Mask  # between a cell and the next line
    tiles: Floats


class _Field:
    """The lattice some way around a board, and which of its cells the board holds so far."""

    def __init__(self, image: Image.Image, grid: Grid) -> None:
        self.image = image
        spans = []
        for axis, cells, size in zip(grid[:2], grid[2:], image.size[::-1], strict=True):
            whole, reach = axis.within(0, size, CLIPPED), min(max(8, len(cells)), 16)
            # One line more than is whole, to see what the board's last line borders on.
            first, last = (
                max(cells.start - reach, whole.start - 1),
                min(cells.stop + reach, whole.stop + 1),
            )
            spans.append(range(min(first, cells.start - 1), max(last, cells.stop + 1)))
        self.all = grid._replace(rows=spans[0], cols=spans[1])
        tiles = self.all.tiles(image, _SIDE)
        self.rims = looks.rims(looks.softened(tiles)).reshape(-1, 3 * looks._RIM.sum())
        self.board = np.outer(np.isin(spans[0], grid.rows), np.isin(spans[1], grid.cols)).ravel()
        number = np.arange(self.board.size).reshape(self.all.shape)
        pixels = tiles.astype(np.float32)
        across, down = _seams(pixels), _seams(pixels.transpose(1, 0, 3, 2, 4))
        self.views = []
        for order, seams, closed, turned in (
            (number, across, down.T, pixels),
            (number.T, down, across.T, pixels.transpose(1, 0, 3, 2, 4)),
        ):
            self.views += [
                _View(order, seams, closed, turned),
                _View(order[::-1], seams[::-1], closed[::-1], turned[::-1, :, ::-1]),
            ]

    def _span(self, view: _View) -> tuple[int, int, slice]:
        """The board's first and last lines, and its cells along them."""
        held = self.board[view.number]
        lines, cells = np.flatnonzero(held.any(axis=1)), np.flatnonzero(held.any(axis=0))
        return lines[0], lines[-1], slice(cells[0], cells[-1] + 1)

    def grid(self) -> Grid:
        first, last, cols = self._span(self.views[0])
        return self.all._replace(rows=self.all.rows[first : last + 1], cols=self.all.cols[cols])

    def grow(self) -> None:
        while any([self._add_seamed(view) for view in self.views]) or (  # noqa: C419
            not self._is_lined() and any(self._add_seamless(view) for view in self.views)
        ):
            pass

    def _seamed(self, view: _View, line: int, cells: slice) -> float:
        seams = view.seams[line, cells.start : cells.stop - 1]
        return float(
            (seams if len(seams) else view.seams[line, cells.start - 1 : cells.stop]).mean()
        )

    def _is_lined(self) -> bool:
        """Whether seams part nearly all of the board's cells."""
        shares = []
        for view in self.views[::2]:
            first, last, cells = self._span(view)
            shares += [self._seamed(view, line, cells) for line in range(first, last + 1)]
        return bool(np.mean(shares) > 0.9)

    def _strangeness(self, tiles: np.ndarray) -> Floats:
        others = self.board.copy()
        others[tiles] = False
        return looks.nearest(self.rims[tiles], self.rims[others], 600)

    def _glyphs(self, tiles: np.ndarray) -> Mask:
        rows, cols = np.divmod(tiles, len(self.all.cols))
        line = self.all._replace(
            rows=self.all.rows[rows.min() : rows.max() + 1],
            cols=self.all.cols[cols.min() : cols.max() + 1],
        )
        return _is_glyph(
            glyphs.chances(line.tiles(self.image)[rows - rows.min(), cols - cols.min()])
        )

    def _add_seamed(self, view: _View) -> bool:
        _, last, cells = self._span(view)
        if last + 2 >= len(view.number) or self._seamed(view, last + 1, cells) < 0.6:
            return False
        tiles = view.number[last + 1, cells]
        known = self._strangeness(tiles) < _FAMILIAR
        if known.mean() < 0.6:
            alike = looks.distances(self.rims[tiles], self.rims[tiles]) < _FAMILIAR
            known |= alike.sum(axis=1) >= max(min(2, len(tiles)), len(tiles) / 3)
        if known.mean() < 0.6 and (known | self._glyphs(tiles)).mean() < 0.6:
            return False
        self.board[tiles] = True
        return True

    def _add_seamless(self, view: _View) -> bool:
        first, last, cells = self._span(view)
        outside = self.rims[
            view.number[[first - 1, last + 1]][:, [cells.start - 1, cells.stop]].ravel()
        ]
        for line in range(last + 1, len(view.number) - 1):
            tiles = view.number[line, cells]
            strangeness, glyphs_seen = self._strangeness(tiles), self._glyphs(tiles)
            known = (strangeness < _SAME) | (glyphs_seen & (strangeness < _FAMILIAR))
            if line > last + 1:
                known |= (
                    looks.nearest(self.rims[tiles], self.rims[view.number[line - 1, cells]]) < _SAME
                )
            if (known | (strangeness < _FAMILIAR)).mean() < 0.7:
                return False
            ends = view.closed[line, cells].mean() >= 0.6 or self._ends_picture(view, line)
            if (known & glyphs_seen).any() or ends or self._seamed(view, line, cells) >= 0.3:
                is_ground = (looks.distances(self.rims[tiles], outside) < 1.5).all(axis=1)
                if is_ground.all():
                    return False
                self.board[view.number[last + 1 : line + 1, cells]] = True
                return True
        return False

    def _ends_picture(self, view: _View, line: int) -> bool:
        """Whether the picture ends just where this line does."""
        (row, col), (next_row, next_col) = (
            divmod(view.number[at, 0], len(self.all.cols)) for at in (line, line + 1)
        )
        way = 0 if row != next_row else 1
        axis, cells = (self.all.x, self.all.cols) if way else (self.all.y, self.all.rows)
        border = axis.at(cells[max((row, next_row) if way == 0 else (col, next_col))])
        return bool(min(abs(border), abs(border - self.image.size[1 - way])) < 0.08 * axis.pitch)

    def trim(self) -> bool:
        """Drop outer lines that are unlike the rest, such as labels or a patterned frame."""
        before = self.board.sum()
        for view in self.views * 2:
            first, last, cells = self._span(view)
            tiles = view.number[last, cells]
            if last - first < 2:
                continue
            is_label = self._seamed(view, last, cells) < 0.3 and self._is_lined()
            is_odd = last + 2 < len(view.number) or self._ends_picture(view, last)
            if is_label or (is_odd and (self._strangeness(tiles) < 1.5 * _FAMILIAR).mean() < 0.3):
                self.board[tiles] = False
        return bool(self.board.sum() < before)

    def extent(self, edges: Edges) -> Extent:
        unsure = cut = False
        for view in self.views:
            _, last, cells = self._span(view)
            for line in range(last + 1, min(last + 3, len(view.number) - 1)):
                seams = view.seams[line, cells.start - 1 : cells.stop]
                is_cell = (
                    seams[:-1]
                    & seams[1:]
                    & (self._strangeness(view.number[line, cells]) < 2 * _SAME)
                )
                unsure |= is_cell.sum() >= max(2, len(is_cell) / 5)
            cut |= _seams_go_on(view.tiles[last : last + 2, cells])
        grid = self.grid()
        return Extent(edges.refitted(grid) if min(grid.shape) >= 3 else grid, unsure, cut)


def _crossings(tiles: Floats, rows: slice) -> Floats:
    """The mean of some pixel rows, from the middle of each tile to the middle of the next."""
    strip = tiles[:, :, rows].mean(axis=2)
    return np.concatenate([strip[:, :-1, _SIDE // 2 :], strip[:, 1:, : _SIDE // 2]], axis=2)


def _agreement(one: Floats, other: Floats) -> Floats:
    """The strength of the pattern that two short profiles share, in their clearest colour."""
    one, other = (profile - profile.mean(axis=2, keepdims=True) for profile in (one, other))
    shared: Floats = np.sqrt(np.maximum((one * other).mean(axis=2).max(axis=2), 0))
    return shared


def _seams(tiles: Floats) -> Mask:
    """Whether an edge runs all the way between each tile and the next in its row."""
    upper, lower = _crossings(tiles, slice(3, 7)), _crossings(tiles, slice(9, 13))
    seams: Mask = _agreement(upper[:, :, 5:11], lower[:, :, 5:11]) > _FAINTEST_SEAM
    return seams


def _seams_go_on(lines: Floats) -> bool:
    """Whether the seams of one line of tiles run on into the start of the next."""
    if lines.shape[1] < 3:
        return False
    inner = _crossings(lines[:1], slice(9, 13))[:, :, 5:11]
    outer = _crossings(lines[1:], slice(3, 5))[:, :, 5:11]
    strength = np.maximum(_agreement(inner, inner), 2 * _FAINTEST_SEAM)
    return bool((_agreement(inner, outer) > 0.6 * strength).mean() > 0.5)
