"""From a picture to a position, or to a refusal that says what was unsure."""

import operator
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, compress

import numpy as np

from deduce.errors import FormatError
from deduce.grid import SHOWN_MINE, cells_of
from deduce.position import ANY, SIDES, Box, Position
from deduce.screenshots import count, counter, extent, glyphs, meaning, rules, search, sides
from deduce.screenshots.cells import Cells
from deduce.screenshots.grid import Grid
from deduce.screenshots.meaning import Reading
from deduce.screenshots.pixels import Pixels, size_of
from deduce.screenshots.refusal import Cause, Refusal
from deduce.screenshots.rules import Cut
from deduce.wording import counted, listed, name

_POINT_IT_OUT = "give the cells' place with --box LEFT,TOP,RIGHT,BOTTOM and --shape ROWS,COLS"
_SOME_GRID = "no sure Minesweeper board, only a grid"
_A_SCREENSHOT = f"a screenshot, not a photo of a screen; if the board is there, {_POINT_IT_OUT}"
_LARGEST_LEVELS = ([16, 30], [20, 24])  # which no crop of a usual game has for its size


def position_in(
    image: Pixels, box: Box | None, shape: tuple[int, int] | None, cut: Cut | None
) -> Position:
    """`cut` holds the sides that the user says are cut, or is None to judge by the picture."""
    box = None if box is None else _checked_box(box, size_of(image))
    shape = None if shape is None else _checked_shape(shape)
    if box and shape and (box[3] - box[1] < shape[0] or box[2] - box[0] < shape[1]):
        found = f"the box too small for {shape[0]}x{shape[1]} cells"
        raise FormatError(found, "LEFT,TOP,RIGHT,BOTTOM in pixels")
    refusals = []
    with _one_thread():
        for grid in search.grids(image, box, shape):
            try:
                return _position(image, grid, box, shape, cut)
            except Refusal as refusal:
                refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise Refusal("no Minesweeper board in the picture", _A_SCREENSHOT)


def _one_thread() -> AbstractContextManager[object]:
    """The matrix products are many and small. Threads gain nothing, and spin beside a busy core."""
    try:
        from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
    except ImportError:  # as in a browser, which has no threads
        return nullcontext()
    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def _position(
    image: Pixels, grid: Grid, box: Box | None, shape: tuple[int, int] | None, cut: Cut | None
) -> Position:
    rows, cols = grid.shape
    within = _within(image, grid.box)
    place = ",".join(str(round(edge)) for edge in within)
    board = f"a grid of {rows}x{cols} cells at {place}"
    advice = "check --box and --shape" if box and shape else _POINT_IT_OUT
    if shape and grid.shape != shape:
        raise Refusal(board, f"{shape[0]}x{shape[1]} cells; {advice}").because("unclear")
    if grid.size > extent.MAX_CELLS:
        found = f"a grid of {grid.size:,} cells or more"
        raise Refusal(found, f"at most {extent.MAX_CELLS:,}").because("unclear")

    seen = sides.states(image, grid)
    if not shape and _is_fragment(grid, seen, box or (0, 0, *size_of(image))):
        raise Refusal(f"{_SOME_GRID} whose edges are unsure", _A_SCREENSHOT).because("unclear")

    cells = Cells(grid.tiles(image), grid.clipped(size_of(image)))
    reading, unsure = _judged(cells, seen) if cut is None else (meaning.reading_of(cells, cut), ())
    shown = counter.counter_of(image, grid, reading)
    fault = _fault(reading, cells, vouched=bool(box and shape) or shown is not None)
    reading = meaning.cautious(cells, reading)
    doubtful = cells_of(reading.doubtful)
    notes = [f"The picture shows a board of {rows}x{cols} cells, at {place}."]
    notes += _on_sides(seen, reading.cut, unsure, is_given=cut is not None)
    limits = ANY
    if not reading.cut:
        limits, on_count = count.mine_count(reading.view, reading.flags, doubtful, shown)
        notes.append(on_count)
    if doubtful:
        doubts = counted(len(doubtful), "cell")
        notes.append(f"{doubts} could not be told. A doubtful cell counts as hidden.")
    position = Position(reading.view, flags=reading.flags, mines=limits, cropped=reading.cut)
    position.box, position.doubtful, position.notes = within, doubtful, notes
    position.unsure, position.counter = unsure, shown

    if fault:
        cause, why = fault
        if not shape and cause != "clash":  # the grid may be anything, so its place is no help
            raise Refusal(f"{_SOME_GRID} {why}", _A_SCREENSHOT).because(cause)
        refusal = Refusal(f"{board} {why}", f"a legal position in plain view; {advice}")
        raise refusal.because(cause, position if cause == "clash" else None)
    return position


def _is_fragment(grid: Grid, seen: dict[str, sides.State], searched: Box) -> bool:
    """Whether the search stopped short on several sides. A dialog may hide one."""
    left, top, right, bottom = searched
    room = grid.moved(1, -left, -top).margins((round(right - left), round(bottom - top))).ravel()
    return sum(seen[side] != "closed" for side in compress(SIDES, room >= 1)) > 1


def _judged(cells: Cells, seen: dict[str, sides.State]) -> tuple[Reading, Cut]:
    """The reading under the sides that may be cut, and those of them that are only unsure."""
    cut = tuple(side for side in SIDES if seen[side] != "closed")
    trials = [cut, SIDES]  # a margin may also lie around a diagram of a part
    if sorted(cells.glyph.shape) in _LARGEST_LEVELS and "cut" not in seen.values():
        trials.insert(0, ())
    readings = (meaning.reading_of(cells, trial) for trial in dict.fromkeys(trials))
    first = next(readings)
    reading = next((one for one in chain([first], readings) if one.clash is None), first)

    def can_close(*closed: str) -> bool:
        rest = tuple(side for side in reading.cut if side not in closed)
        return not closed or rules.clash(reading.view, rest) is None

    unsure = tuple(side for side in reading.cut if seen[side] != "cut")
    if reading.clash is not None or can_close(*unsure):
        return reading, unsure
    unsure = tuple(filter(can_close, unsure))
    return reading, unsure if can_close(*unsure) else ()


def _on_sides(seen: dict[str, sides.State], cut: Cut, unsure: Cut, is_given: bool) -> Iterator[str]:
    if closed := [side for side in SIDES if seen[side] == "cut" and side not in cut]:
        yield f"The board is taken to end at the {listed(closed)}, although cells go on there."
    if not is_given and (sure := [side for side in cut if side not in unsure]):
        yield f"The picture shows only a part of the board, which goes on at the {listed(sure)}."
    if unsure:
        yield (
            f"No frame is seen at the {listed(unsure)}, so the board is taken to go on there. "
            "If the picture shows all of it, use --whole (in Python, whole=True)."
        )


def _within(image: Pixels, box: Box) -> Box:
    """Outer cells may lie a little beyond the picture, where no `box=` can."""
    left, top, right, bottom = np.clip(box, 0, size_of(image) * 2).round(1).tolist()
    return left, top, right, bottom


def _fault(reading: Reading, cells: Cells, vouched: bool) -> tuple[Cause, str] | None:
    """Why a reading cannot be trusted. A board is `vouched` for by its counter or by the user."""
    view = reading.view
    clues = np.count_nonzero(rules.is_clue(view) & (view > 0))
    marks = np.count_nonzero(reading.flags | (view == SHOWN_MINE))
    unread = np.count_nonzero(reading.doubtful & (cells.glyph != glyphs.BLANK) & ~cells.clipped)
    # An empty grid of 8x8 or 9x9 is as likely to be for chess or Sudoku.
    is_level = count.usual_mines(view.shape) and len(set(view.shape) - {8, 9})
    is_untouched = reading.hidden.all() and (cells.glyph == glyphs.BLANK).all()
    if not clues and not (is_untouched and (vouched or is_level)):
        return "no board", "with no clues"
    if unread > max(2, 0.5 * clues) or (reading.doubtful.mean() > 0.35 and not reading.cut):
        return "unclear", "of which too much cannot be told"
    if marks > max(reading.hidden.sum() + clues, 0.5 * view.size):
        return "no board", "most of which look like flags or mines"
    if reading.clash is not None:
        places = ", ".join(map(name, reading.clash[:6]))
        return "clash", f"whose clues, as read, fit no layout, at {places}"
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
