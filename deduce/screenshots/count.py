"""How many mines does the board of a picture hold? This takes no pixels, so it can be asked again
once a player has corrected the cells."""

from collections.abc import Sized
from typing import NamedTuple

import numpy as np

from deduce.grid import Mask, View
from deduce.position import ANY, MineLimits
from deduce.screenshots import rules
from deduce.wording import counted

# The usual levels, by the shorter side and the longer.
LEVELS = {
    (8, 8): 10,
    (9, 9): 10,
    (16, 16): 40,
    (16, 30): 99,
    (8, 10): 10,
    (14, 18): 40,
    (20, 24): 99,
}


class Counter(NamedTuple):
    """What a mine counter showed: the mines that are left to flag, or all of them."""

    number: int
    is_total: bool = False


def usual_mines(shape: tuple[int, ...]) -> int | None:
    return LEVELS.get((min(shape), max(shape)))


def mine_count(
    view: View, flags: Mask, doubtful: Sized, counter: Counter | None
) -> tuple[MineLimits, str]:
    """The count of a whole board, and a note on it. `doubtful` lists the cells still in doubt.

    The counter's count comes first, then the usual level's, but only if the clues fit it.
    """
    note = "No mine counter was read in the picture."
    if counter is not None:
        limits, note = stated_count(counter, flags, doubtful)
        if fits(view, limits):
            return limits, note
        note = f"{_shown(counter, flags)}, which does not fit the board."
    rows, cols = view.shape
    usual = usual_mines(view.shape)
    if usual and fits(view, limits := MineLimits(usual, usual, assumed=True)):
        return limits, f"{note} The usual level of {rows}x{cols} has {usual} mines."
    return ANY, note


def stated_count(counter: Counter, flags: Mask, doubtful: Sized) -> tuple[MineLimits, str]:
    """The count that a counter states, whether or not the clues fit it, and a note on it."""
    shown = _shown(counter, flags)
    if counter.is_total:
        return MineLimits(counter.number, counter.number), f"{shown}."
    least = counter.number + int(np.count_nonzero(flags))
    most = least + len(doubtful)
    if least == most:
        return MineLimits(most, most), f"{shown}, which makes {counted(most, 'mine')}."
    least = max(least, 0)
    note = f"{shown}. A doubtful cell may be a flag too, which makes {least} to {most} mines."
    usual = usual_mines(flags.shape)
    if usual and least <= usual <= most:
        return MineLimits(usual, usual, assumed=True), f"{note} The usual level has {usual}."
    # Every layout in the range is equally likely, and there are more with more mines.
    return MineLimits(least, most), f"{note} The odds lean to the top of that range."


def fits(view: View, limits: MineLimits) -> bool:
    """Whether a game of that many mines could show this view."""
    trial = MineLimits(limits.min, limits.max)  # an assumed count would warn
    return 0 < (trial.max or 0) < view.size and rules.clash(view, mines=trial) is None


def _shown(counter: Counter, flags: Mask) -> str:
    if counter.is_total:
        return f"The counter shows a total of {counted(counter.number, 'mine')}"
    placed = counted(int(np.count_nonzero(flags)), "flag")
    return f"The counter shows {counter.number} and the board has {placed}"
