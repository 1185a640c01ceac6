"""Where does the board end? It grows from its clues, for as long as the next line is of cells.

A line is of cells if the seams between cells go on through it, and its tiles look like the board's.
Some programs draw no seams; there, a run of familiar colours counts if it ends in an edge.
"""

from itertools import compress

import numpy as np

from deduce.screenshots import glyphs, looks, sides
from deduce.screenshots.edges import Edges
from deduce.screenshots.field import Field, Line, Side
from deduce.screenshots.grid import Grid
from deduce.screenshots.pixels import Floats, Pixels

MAX_CELLS = 5_000  # tiles are compared in pairs, which takes memory

_FAMILIAR = 13  # distance between rims
_SOME, _MOST = 0.3, 0.6  # shares of a line
# Lines to look beyond the board at a time. The pitch is fitted again before going further.
_FIRST_REACH, _REACH, _SEAMLESS_REACH = 8, 14, 32


def grown(image: Pixels, edges: Edges, patch: Grid) -> list[Grid]:
    """The board around a patch of its lattice, with and without any odd outer lines."""
    seed, clue_colours = _seed(image, patch)

    def refitted(field: Field) -> Grid:
        return edges.refitted(field.grid(), None if field.is_lined() else seed)

    grid, reach = seed, _FIRST_REACH
    for _ in range(9):
        field = Field(image, grid, reach, clue_colours)
        _grow(field)
        larger = refitted(field)
        is_seamless = len(clue_colours) and any(
            Line(field, side, 1).bare.mean() >= _MOST for side in field.sides
        )
        is_settled = larger.shape == grid.shape and (reach == _SEAMLESS_REACH or not is_seamless)
        if is_settled or larger.size > MAX_CELLS:
            break
        grid, reach = larger, _SEAMLESS_REACH if is_seamless else _REACH
    for side in field.sides * 4:
        _trim(field, side)
    trimmed = refitted(field)
    if trimmed.shape == larger.shape:
        return [larger]
    moved = np.ravel(
        [
            (one[0] != other[0], one[-1] != other[-1])
            for one, other in zip(trimmed[2:], larger[2:], strict=True)
        ]
    )
    is_framed = all(
        state == "closed" for state in compress(sides.states(image, trimmed).values(), moved)
    )
    return [trimmed, larger] if is_framed else [larger, trimmed]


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


def _trim(field: Field, side: Side) -> None:
    """Drop an outer line that is unlike the rest, such as labels or a patterned frame."""
    line = Line(field, side, 0)
    is_labels = line.seamed < _SOME and line.bare.mean() < _SOME
    is_odd = (line.strangeness < 1.5 * _FAMILIAR).mean() < _SOME and line.seen > 0.92
    if line.board_lines > 2 and (is_labels or (is_odd and not line.carries_on)):
        field.board[line.numbers] = False
