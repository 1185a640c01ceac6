"""Could a game show this view? The rules are the best check on a reading."""

import numpy as np
from numpy.typing import NDArray

from deduce.analysis import Analysis
from deduce.errors import LimitReached
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View, cells_of
from deduce.position import ANY, SIDES, MineLimits, Position
from deduce.results.contradiction import Contradiction

Cut = tuple[str, ...]  # the sides beyond which the board may go on

_SECONDS = 2.0


def around(mask: Mask) -> NDArray[np.int8]:
    """How many of each cell's neighbours are set."""
    padded = np.pad(mask.astype(np.int8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - mask
    return counts


def is_clue(view: View) -> Mask:
    clues: Mask = (view != HIDDEN) & (view != SHOWN_MINE)
    return clues


def room(view: View, cut: Cut) -> NDArray[np.int8]:
    """How many of each cell's neighbours could hold a mine."""
    free = np.pad(~is_clue(view), 1, constant_values=True)
    for side, ring in zip(SIDES, (free[0], free[-1], free[:, 0], free[:, -1]), strict=True):
        ring &= side in cut
    return around(free)[1:-1, 1:-1]


def starved(view: View, cut: Cut) -> Mask:
    """The clues that count more mines than they have room for."""
    lacking: Mask = is_clue(view) & (view > room(view, cut))
    return lacking


def clash(view: View, cut: Cut = (), mines: MineLimits = ANY) -> list[Cell] | None:
    """Clues that no layout fits together, or None if some layout fits the view."""
    if lacking := cells_of(starved(view, cut), 1):
        return lacking
    try:
        Analysis(Position(view, mines=mines, cropped=cut)).verdicts(time_limit=_SECONDS)
    except Contradiction as contradiction:
        return contradiction.clues
    except LimitReached:  # a misreading clashes at once; only a true position is this hard
        pass
    return None
