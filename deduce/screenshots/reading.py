"""From a picture to a position, or to a refusal that says what was unsure."""

import math
import operator
from collections.abc import Iterator

import numpy as np
from PIL import Image

from deduce.errors import FormatError
from deduce.grid import HIDDEN, SHOWN_MINE, cells_of
from deduce.position import ANY, Box, Position
from deduce.screenshots import count, counter, extent, glyphs, lattice
from deduce.screenshots.extent import Extent
from deduce.screenshots.lattice import Grid
from deduce.screenshots.meaning import Cells, Reading

_POINT_IT_OUT = "give the cells' place with --box LEFT,TOP,RIGHT,BOTTOM and --shape ROWS,COLS"
_LONGEST_SIDE = 4096  # a larger picture is searched at a smaller size
_TRIES = 3


def position_in(image: Image.Image, box: Box | None, shape: tuple[int, int] | None) -> Position:
    box = None if box is None else _checked_box(box, image.size)
    shape = None if shape is None else _checked_shape(shape)
    refusals = []
    for found in _boards(image, box, shape):
        try:
            return _position(image, found, box, shape)
        except FormatError as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise FormatError(
        "no Minesweeper board in the picture",
        f"a screenshot of one; if it is there, {_POINT_IT_OUT}",
    )


def _boards(image: Image.Image, box: Box | None, shape: tuple[int, int] | None) -> Iterator[Extent]:
    """Where the board may be, the likeliest first."""
    if box and shape:
        yield Extent(lattice.grid_over(box, shape), unsure=False, cut=False)
        return
    left, top, right, bottom = map(round, box or (0, 0, *image.size))
    shrink = math.ceil(math.sqrt((right - left) * (bottom - top)) / _LONGEST_SIDE)
    part = image.reduce(shrink, (left, top, right, bottom)) if box or shrink > 1 else image
    if min(part.size) < 2 * lattice.SMALLEST_PITCH:
        return
    edges = lattice.Edges(part)
    proposals = lattice.proposals(part, edges)
    seen = set()
    for clues, patch in proposals[:_TRIES]:
        if clues < 0.4 * proposals[0][0] - 0.2:
            return
        for found in extent.extents(part, edges, patch):
            y, x, rows, cols = found.grid
            y = lattice.Axis(top + y.origin * shrink, y.pitch * shrink)
            x = lattice.Axis(left + x.origin * shrink, x.pitch * shrink)
            grid = Grid(y, x, rows, cols)
            if (
                key := (grid.shape, round(grid.box[0] / x.pitch), round(grid.box[1] / y.pitch))
            ) not in seen:
                seen.add(key)
                yield found._replace(grid=grid)


def _position(
    image: Image.Image, found: Extent, box: Box | None, shape: tuple[int, int] | None
) -> Position:
    grid = found.grid
    rows, cols = grid.shape
    place = ",".join(str(round(edge)) for edge in grid.box)
    board = f"a grid of {rows}x{cols} cells at {place}"
    advice = "check --box and --shape" if box and shape else _POINT_IT_OUT
    if shape and grid.shape != shape:
        raise FormatError(board, f"{shape[0]}x{shape[1]} cells; {advice}")
    if rows * cols > extent.MAX_CELLS:
        raise FormatError(board, f"at most {extent.MAX_CELLS:,} cells")
    if not shape and (min(rows, cols) < 3 or found.unsure):
        raise FormatError(f"{board} whose edges are unsure", f"a whole board; {advice}")
    at_edge = _reaches_edge(grid, image.size)
    cells = Cells(grid.tiles(image))
    reading = cells.reading(cropped=found.cut)
    if reading.clash is not None and (at_edge or box) and not found.cut:
        reading = cells.reading(cropped=True)
    numbers = (None, None) if reading.cropped else counter.counters(image, grid)
    if fault := _fault(reading, cells, vouched=bool(box and shape) or numbers[0] is not None):
        raise FormatError(
            f"{board} {fault}", f"a Minesweeper position; if that is the wrong place, {advice}"
        )

    notes = [f"Read a {rows}x{cols} board from the picture, at {place}."]
    if reading.cropped:
        limits = ANY
        notes.append(
            "The picture cuts the board off, so it is a window of a larger one, as for --cropped."
        )
    else:
        limits, on_count = count.mine_count(reading, *numbers)
        notes += on_count
        if at_edge:
            notes.append(
                "The cells reach the edge of the picture. If the board goes on, add --cropped."
            )
    if doubts := int(reading.doubtful.sum()):
        notes.append(f"{doubts} of the cells could not be told. A doubtful cell is read as hidden.")
    position = Position(reading.view, flags=reading.flags, mines=limits, cropped=reading.cropped)
    position.notes, position.doubtful = notes, cells_of(reading.doubtful)
    left, top, right, bottom = (round(float(edge), 1) for edge in grid.box)
    position.box = left, top, right, bottom
    return position


def _fault(reading: Reading, cells: Cells, vouched: bool) -> str | None:
    """Why a reading cannot be trusted. A board is `vouched` for by its counter or by the user."""
    view = reading.view
    clues = np.count_nonzero((view > 0) & (view < SHOWN_MINE))
    hidden = np.count_nonzero((view == HIDDEN) & ~reading.flags & ~reading.doubtful)
    unread = np.count_nonzero(reading.doubtful & (cells.glyph != glyphs.BLANK))
    if reading.clash is not None:
        clash = ", ".join(f"({row},{col})" for row, col in reading.clash[:6])
        return f"whose clues, as read, fit no layout, at {clash}"
    if not clues and not vouched:
        return "with no clues"
    if unread > max(2, 0.5 * clues) or reading.doubtful.mean() > 0.35:
        return f"of which {reading.doubtful.sum()} cannot be told"
    if reading.flags.sum() > max(hidden + clues, 0.5 * view.size):
        return "most of which look like flags"
    return None


def _reaches_edge(grid: Grid, size: tuple[int, int]) -> bool:
    left, top, right, bottom = grid.box
    return min(left, top, size[0] - right, size[1] - bottom) < 0.25 * grid.x.pitch


def _checked_box(box: Box, size: tuple[int, int]) -> Box:
    try:
        left, top, right, bottom = map(float, box)
    except (TypeError, ValueError):
        raise TypeError(f"box is four numbers, (left, top, right, bottom), not {box!r}") from None
    if not (0 <= left < right <= size[0] and 0 <= top < bottom <= size[1]):
        expected = f"left < right and top < bottom, within the picture's {size[0]}x{size[1]} pixels"
        raise FormatError(f"the box {left:g},{top:g},{right:g},{bottom:g}", expected)
    return left, top, right, bottom


def _checked_shape(shape: tuple[int, int]) -> tuple[int, int]:
    try:
        rows, cols = map(operator.index, shape)
    except (TypeError, ValueError):
        raise TypeError(f"shape is two integers, (rows, cols), not {shape!r}") from None
    if min(rows, cols) < 1 or rows * cols > extent.MAX_CELLS:
        raise FormatError(f"the shape {rows}x{cols}", f"from 1 to {extent.MAX_CELLS:,} cells")
    return rows, cols
