"""Where does the board end? It grows from its clues, for as long as the next line is of cells.

A line is of cells if the seams between cells go on through it, and its tiles look like the board's.
Some programs draw no seams; there, a run of familiar colours counts if it ends in an edge.
"""

from typing import NamedTuple

import numpy as np

from deduce.screenshots import glyphs, looks
from deduce.screenshots.edges import Edges
from deduce.screenshots.field import LEAST_SEEN, Field, Line, Side
from deduce.screenshots.grid import Grid
from deduce.screenshots.pixels import Floats, Pixels

MAX_CELLS = 5_000  # tiles are compared in pairs, which takes memory

_SAME, _CLOSE, _FAMILIAR = 5, 9, 13  # distances between rims
_SOME, _MOST = 0.3, 0.6  # shares of a line
# Lines to look beyond the board at a time. The pitch is fitted again before going further.
_FIRST_REACH, _REACH, _SEAMLESS_REACH = 8, 14, 32


class Extent(NamedTuple):
    grid: Grid
    unsure: bool = False  # something like cells lies beyond it
    cut: bool = False  # a line of partial cells lies beyond it


def extents(image: Pixels, edges: Edges, patch: Grid) -> list[Extent]:
    """The board around a patch of its lattice; then, if it differs, with odd outer lines kept."""
    seed, clue_colours = _seed(image, patch)

    def refitted(field: Field) -> Grid:
        return edges.refitted(field.grid(), None if field.is_lined() else seed)

    def extent(field: Field) -> Extent:
        unsure = any(_may_go_on(field, side) for side in field.sides)
        beyond = [Line(field, side, 1) for side in field.sides]
        cut = any(line.seen >= _SOME and line.carries_on for line in beyond)
        return Extent(refitted(field), unsure, cut)

    grid, reach = seed, _FIRST_REACH
    for _ in range(9):
        field = Field(image, grid, reach, clue_colours)
        _grow(field)
        grown = refitted(field)
        is_seamless = len(clue_colours) and any(
            Line(field, side, 1).bare.mean() >= _MOST for side in field.sides
        )
        is_settled = grown.shape == grid.shape and (reach == _SEAMLESS_REACH or not is_seamless)
        if is_settled or grown.size > MAX_CELLS:
            break
        grid, reach = grown, _SEAMLESS_REACH if is_seamless else _REACH
    untrimmed = extent(field)
    was_trimmed = sum(_trim(field, side) for side in field.sides * 4)
    return [extent(field), untrimmed] if was_trimmed else [untrimmed]


def _seed(image: Pixels, patch: Grid) -> tuple[Grid, Floats]:
    """The rectangle around the largest cluster of clues, and the colours behind its digits."""
    tiles = patch.tiles(image)
    cells = np.argwhere(glyphs.contrast(tiles) >= glyphs.FAINTEST)[:200]
    digits = glyphs.chances(tiles[tuple(cells.T)])[:, 1 : glyphs.MINE]
    cells = cells[digits.max(axis=1) > glyphs.LEGIBLE]
    if not len(cells):
        middle = np.array(patch.shape)[:, None] // 2
        return patch.around(*(middle + np.array([-1, 1]))), np.zeros((0, 3), np.float32)
    clusters = looks.joined(looks.touching(cells))
    cells = cells[clusters == np.bincount(clusters).argmax()]
    return patch.around(*cells.T), looks.grounds(tiles[tuple(cells.T)][:, 1::2, 1::2])


def _grow(field: Field) -> None:
    while True:
        before = field.board.sum()
        for side in field.sides:
            if _is_of_cells(field, line := Line(field, side, 1)):
                field.board[line.numbers] = True
        if field.board.sum() == before:
            runs = [run for side in field.sides if (run := _seamless_run(field, side))]
            if not runs:
                return
            for line in min(runs, key=len):
                field.board[line.numbers] = True


def _is_of_cells(field: Field, line: Line) -> bool:
    if not line.lines_beyond or line.seamed < _MOST:
        return False
    known = line.strangeness < _FAMILIAR
    if known.mean() < _MOST and line.crisp >= _MOST:
        # A look that is new to the board repeats along the line, or has the board's own seams.
        rims = field.rims[line.numbers]
        repeats = (looks.distances(rims, rims) < _FAMILIAR).sum(axis=1)
        known |= (repeats >= max(min(2, len(rims)), len(rims) / 3)) | line.carries_on
    return bool(known.mean() >= _MOST or (known | line.legible).mean() >= _MOST)


def _seamless_run(field: Field, side: Side) -> list[Line]:
    """The lines of familiar colours up to the next glyph or edge, or none."""
    last, line = Line(field, side, 0), Line(field, side, 1)
    # What has the clues' colour is zeros, or else the page if it lies all round the board or
    # beside a hidden cell.
    is_page = line.is_open.all() and (field.is_open[line.corners].all() or not last.is_open.all())
    run = []
    while field.is_open.any() and line.lines_beyond and line.bare.mean() >= _MOST:
        run.append(line)
        ends = line.closed >= _MOST or abs(line.seen - 1) < 0.1 or line.seamed >= _SOME
        if (ends and not is_page) or (line.bare & line.legible).any():
            return run
        if is_page:
            break
        line = Line(field, side, len(run) + 1)
    return []


def _trim(field: Field, side: Side) -> bool:
    """Drop an outer line that is unlike the rest, such as labels or a patterned frame."""
    line = Line(field, side, 0)
    is_labels = line.seamed < _SOME and line.bare.mean() < _SOME
    is_odd = (line.strangeness < 1.5 * _FAMILIAR).mean() < _SOME and line.seen > 0.92
    if line.board_lines > 2 and (is_labels or (is_odd and not line.carries_on)):
        field.board[line.numbers] = False
        return True
    return False


def _may_go_on(field: Field, side: Side) -> bool:
    """Whether the board may be larger on this side, as where a dialog covers a part of it."""
    last, line = Line(field, side, 0), Line(field, side, 1)
    for depth in range(1, min(2, line.lines_beyond) + 1):
        beyond = Line(field, side, depth)
        like_cells = beyond.seams[:-1] & beyond.seams[1:] & (beyond.strangeness < _CLOSE)
        if like_cells.sum() >= max(2, len(like_cells) / 10):
            return True
    if line.seen < _SOME:
        return False
    # With no seams and no edge, zeros cannot be told from the page behind them.
    is_open = last.is_open.all() and line.is_open.all()
    if last.closed < (_MOST if is_open else _SOME) and last.seamed < (0.8 if is_open else _SOME):
        return True
    is_page = looks.nearest(field.rims[line.numbers], field.rims[line.corners.ravel()]) < _SAME
    return line.seen > LEAST_SEEN and bool(
        (line.bare & ~line.is_open).mean() >= _MOST
        or ((line.strangeness < _SAME) & ~is_page).mean() >= _MOST
        or (line.is_open.sum() >= 3 and (line.legible & line.is_open).sum() >= 3)
        or (line.seen > 0.8 and line.seamed >= _MOST and line.carries_on)
    )
