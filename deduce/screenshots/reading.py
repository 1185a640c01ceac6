"""From a picture to a position, or to a refusal that says what was unsure."""

import itertools
import math
import operator
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

import numpy as np

from deduce.errors import FormatError
from deduce.grid import HIDDEN, SHOWN_MINE, Mask, cells_of
from deduce.position import ANY, Box, Position
from deduce.screenshots import count, counter, extent, glyphs, lattice, meaning, rules
from deduce.screenshots.cells import Cells
from deduce.screenshots.edges import Edges
from deduce.screenshots.extent import Extent
from deduce.screenshots.field import LEAST_SEEN
from deduce.screenshots.grid import Grid, grid_over
from deduce.screenshots.meaning import Reading
from deduce.screenshots.pitches import SMALLEST_PITCH
from deduce.screenshots.pixels import Pixels, rows_merged, size_of, transposed
from deduce.wording import counted, name

_POINT_IT_OUT = "give the cells' place with --box LEFT,TOP,RIGHT,BOTTOM and --shape ROWS,COLS"
_CUT_OFF = "The picture shows only a part of the board, as --cropped would say."
_AT_EDGE = "The cells reach the picture's edge. If the board goes on, use --cropped."
_NO_MARGIN = 0.33  # of a cell: too little to show whether another follows
_SEARCHED_PIXELS = 9_000_000  # a picture larger than a 4K screen is searched at a smaller size
_TRIES = 5


def position_in(image: Pixels, box: Box | None, shape: tuple[int, int] | None) -> Position:
    box = None if box is None else _checked_box(box, size_of(image))
    shape = None if shape is None else _checked_shape(shape)
    refusals = []
    with _one_thread():
        for found in _boards(image, box, shape):
            try:
                return _position(image, found, box, shape)
            except FormatError as refusal:
                refusals.append(refusal)
    if refusals:
        raise refusals[0]
    expected = f"a screenshot of one; if it is there, {_POINT_IT_OUT}"
    raise FormatError("no Minesweeper board in the picture", expected)


def _one_thread() -> AbstractContextManager[object]:
    """The matrix products are many and small. Threads gain nothing, and spin beside a busy core."""
    try:
        from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
    except ImportError:  # as in a browser, which has no threads
        return nullcontext()
    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def _boards(image: Pixels, box: Box | None, shape: tuple[int, int] | None) -> Iterator[Extent]:
    """Where the board may be, the likeliest first."""
    if box and shape:
        yield Extent(grid_over(box, shape))
        return
    left, top, right, bottom = map(round, box or (0, 0, *size_of(image)))
    if min(right - left, bottom - top) < 2 * SMALLEST_PITCH:
        return
    shrink = math.ceil(math.sqrt((right - left) * (bottom - top) / _SEARCHED_PIXELS))
    part = np.ascontiguousarray(image[top:bottom, left:right])
    for _ in range(2 if shrink > 1 else 0):
        part = transposed(rows_merged(part, shrink))
    edges = Edges(part)
    tried: list[Grid] = []
    patches = (p for p in lattice.proposals(part, edges) if not any(g.holds(p) for g in tried))
    for patch in itertools.islice(patches, _TRIES):
        found = extent.extents(part, edges, patch)
        # A part of a board that was refused may be legal, and is still not the board.
        whole = found[-1].grid
        is_part = any(grid.holds(whole) or whole.size < min(48, grid.size / 2) for grid in tried)
        if min(whole.shape) >= 3 and not is_part:
            tried.append(whole)
            yield from (one._replace(grid=one.grid.moved(shrink, left, top)) for one in found)


def _position(
    image: Pixels, found: Extent, box: Box | None, shape: tuple[int, int] | None
) -> Position:
    grid = found.grid
    rows, cols = grid.shape
    place = ",".join(str(round(edge)) for edge in grid.box)
    board = f"a grid of {rows}x{cols} cells at {place}"
    likeliest = board if shape else f"no sure Minesweeper board, only {board}"
    advice = "check --box and --shape" if box and shape else _POINT_IT_OUT
    if shape and grid.shape != shape:
        raise FormatError(board, f"{shape[0]}x{shape[1]} cells; {advice}")
    if grid.size > extent.MAX_CELLS:
        raise FormatError(f"a grid of {grid.size:,} cells or more", f"at most {extent.MAX_CELLS:,}")
    if found.unsure and not shape:
        raise FormatError(f"{likeliest} whose edges are unsure", f"a whole board; {advice}")

    cells = Cells(grid.tiles(image), clipped=grid.seen(size_of(image)) < 0.75)
    margins = grid.margins(size_of(image))
    is_usual = count.usual_mines(grid.shape) is not None
    is_clipped = margins.min() < -0.12 and not is_usual
    at_edge = margins < (_NO_MARGIN if is_usual else LEAST_SEEN)
    reading = _reading(cells, not shape and bool(found.cut or is_clipped), at_edge | bool(box))
    shown = None if reading.cropped else counter.counter_of(image, grid, reading)
    fault = _fault(reading, cells, vouched=bool(box and shape) or shown is not None)
    outer = reading.doubtful[[0, -1]].mean(axis=1), reading.doubtful[:, [0, -1]].mean(axis=0)
    if not fault and not shape and np.max(outer) > 0.55:
        fault = "whose outermost line cannot be told"
    if fault:
        raise FormatError(f"{likeliest} {fault}", f"a legal position in plain view; {advice}")

    limits, on_count = ANY, _CUT_OFF
    if not reading.cropped:
        doubtful = cells_of(reading.doubtful)
        limits, on_count = count.mine_count(reading.view, reading.flags, doubtful, shown)
    position = Position(reading.view, flags=reading.flags, mines=limits, cropped=reading.cropped)
    left, top, right, bottom = (round(float(edge), 1) for edge in grid.box)
    position.box, position.doubtful = (left, top, right, bottom), cells_of(reading.doubtful)
    position.notes = [f"The picture shows a board of {rows}x{cols} cells, at {place}.", on_count]
    if at_edge.any() and not reading.cropped:
        position.notes.append(_AT_EDGE)
    if position.doubtful:
        doubts = counted(len(position.doubtful), "cell")
        position.notes.append(f"{doubts} could not be told. A doubtful cell counts as hidden.")
    return position


def _reading(cells: Cells, is_cut: bool, may_go_on: Mask) -> Reading:
    """As a whole board, or else as a window whose missing mines lie where the board may go on."""
    reading = meaning.reading_of(cells, cropped=is_cut)
    if reading.clash is None or is_cut or not may_go_on.any():
        return reading
    window = meaning.reading_of(cells, cropped=True)
    larger = np.pad(window.view, may_go_on.astype(int), constant_values=HIDDEN)
    return window if rules.clash(larger) is None else reading


def _fault(reading: Reading, cells: Cells, vouched: bool) -> str | None:
    """Why a reading cannot be trusted. A board is `vouched` for by its counter or by the user."""
    view = reading.view
    clues = np.count_nonzero(rules.is_clue(view) & (view > 0))
    marks = np.count_nonzero(reading.flags | (view == SHOWN_MINE))
    unread = np.count_nonzero(reading.doubtful & (cells.glyph != glyphs.BLANK))
    if reading.clash is not None:
        return f"whose clues, as read, fit no layout, at {', '.join(map(name, reading.clash[:6]))}"
    # An empty grid of 8x8 or 9x9 is as likely to be for chess or Sudoku.
    is_level = count.usual_mines(view.shape) and len(set(view.shape) - {8, 9})
    is_untouched = (
        reading.hidden.all() and (cells.glyph == glyphs.BLANK).all() and not reading.cropped
    )
    if not clues and not (is_untouched and (vouched or is_level)):
        return "with no clues"
    if unread > max(2, 0.5 * clues) or reading.doubtful.mean() > 0.35:
        return f"of which {reading.doubtful.sum()} cannot be told"
    if marks > max(reading.hidden.sum() + clues, 0.5 * view.size):
        return "most of which look like flags or mines"
    return None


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
