"""What the rules of the game say of a reading."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from deduce.analysis import Analysis
from deduce.errors import LimitReached
from deduce.formats.readings import LAST_RESORT, Reading
from deduce.formats.symbols import FLAG
from deduce.grid import HIDDEN, HOLE, SHOWN_MINE, Mask, View
from deduce.limits import checkpoint
from deduce.neighbours import neighbourhood_of
from deduce.position import ANY, Mines, Position
from deduce.results.contradiction import Contradiction

_MOST_TO_SOLVE = 10_000
_SECONDS_TO_SOLVE = 1


def judged(reading: Reading) -> Iterator[Reading]:
    """Adds the doubt that the board earns. One that only the rules speak for must earn none."""
    doubt = _doubt_of(reading)
    if not reading.must_fit or (not doubt and fits(reading)):
        yield reading.but(doubt)
    elif reading.error:
        yield reading.but(doubt + LAST_RESORT)


def _doubt_of(reading: Reading) -> float:
    """How unlike a position of a real game it is. Each fault counts, up to a point: players do
    set wrong flags, puzzles do show zeros beside hidden cells, and exercises may fit no layout."""
    cells, near = reading.cells, partial(around, neighbours=reading.options.neighbours)
    is_clue, is_mine = (cells >= 0) & (cells < SHOWN_MINE), cells == SHOWN_MINE
    room = near(~is_clue & (cells != HOLE), cut=reading.options.cut)
    impossible = _count(is_clue & ((room < cells) | (near(is_mine) > cells)))
    unopened = _count((cells == 0) & (near(cells == HIDDEN) > 0))
    overflagged = _count(is_clue & (near(is_mine | (cells == FLAG)) > cells)) * (FLAG in cells)
    return (
        (impossible and 5 + min(impossible, 5))
        + (unopened and 3 + min(unopened, 6) / 2)
        + (overflagged and 3 + 2 * min(overflagged, 5))
        + 6 * (HIDDEN not in cells and not is_finished(reading))
    )


def is_finished(reading: Reading) -> bool:
    """Whether nothing is hidden, and the flags and shown mines are just what the clues need."""
    cells = reading.cells
    is_mine = (cells == FLAG) | (cells == SHOWN_MINE)
    if HIDDEN in cells or is_mine.all():
        return False
    is_met = around(is_mine, reading.options.neighbours) == cells
    return bool((is_met | is_mine | (cells == HOLE)).all())


def fits(reading: Reading) -> bool:
    """Whether some layout fits, with any number of mines. If it takes long to tell, one may."""
    try:
        if reading.cells.size <= _MOST_TO_SOLVE:
            position = position_of(reading, ANY, reading.options.cut)
            Analysis(position).verdicts(time_limit=_SECONDS_TO_SOLVE)
    except (Contradiction, ValueError):  # the latter of a torus that is too small
        return False
    except LimitReached:
        checkpoint()  # the caller's own limit still ends the work
    return True


def position_of(reading: Reading, mines: Mines, cut: tuple[str, ...] = ()) -> Position:
    cells = reading.cells
    return Position(
        np.maximum(cells, np.int8(HIDDEN)),
        flags=cells == FLAG,
        mines=mines,
        cropped=cut,
        neighbours=reading.options.neighbours,
        holes=cells == HOLE if HOLE in cells else None,
    )


def around(mask: Mask, neighbours: str = "square", cut: tuple[str, ...] = ()) -> View:
    """How many of each cell and its neighbours are set, where all beyond a cut side are."""
    grid = neighbourhood_of(neighbours, mask.shape, cut)
    on_board = np.s_[grid.border : -grid.border, grid.border : -grid.border]
    flat, sums = grid.ring() if cut else np.zeros(grid.size, bool), np.zeros(grid.size, np.int8)
    flat.reshape(-1, grid.width)[on_board] = mask
    sums[grid.margin : -grid.margin] = grid.sums(flat.view(np.uint8))
    return sums.reshape(-1, grid.width)[on_board]


def _count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))
