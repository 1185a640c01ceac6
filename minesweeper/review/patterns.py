"""The names that players give to deductions."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import permutations

import numpy as np

import deduce
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask, Numbers, patch_around, patch_sum

ONE_CLUE, COUNTING, CHAIN = "one clue", "mine counting", "several clues"
# From the easiest to the hardest.
PATTERNS = (ONE_CLUE, "1-1", "1-2", "1-2-1", "1-2-2-1", CHAIN, COUNTING)


class Sightings:
    """The deductions of one game. One that stays on the board is the same at every move."""

    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self._first_misses: dict[Hashable, int] = {}

    def pattern_of(self, reason: deduce.Reason) -> str:
        """The name that this proof had when first seen: cells opened near it could change that."""
        return self._names.setdefault(_proof(reason), pattern_of(reason))

    def first_miss(self, reason: deduce.Reason, index: int) -> int:
        """The first move to miss this proof, or one of the same pattern for the same cell."""
        keys = _proof(reason), (self.pattern_of(reason), reason.cell)
        first = min(self._first_misses.get(key, index) for key in keys)
        self._first_misses |= dict.fromkeys(keys, first)
        return first


def _proof(reason: deduce.Reason) -> Hashable:
    return frozenset(reason.clues), reason.uses_count


def pattern_of(reason: deduce.Reason) -> str:
    """`1-1`, `1-2`, `1-2-1` or `1-2-2-1`, or else one of the three names above.

    As players do, it first takes from each clue the mines that are plain to see.
    """
    if reason.uses_count:
        return COUNTING
    view = reason.position.view
    full, mines = _full_clues(view), plain_mines(view)
    names = set()
    for step in reason.steps:
        if len(step.clues) > 1 and not all(full[clue] for clue in step.clues):
            is_pair = len(step.clues) == 2
            names.add(_name_of_pair(step.clues, needs_of(view, mines)) if is_pair else CHAIN)
        for cell in step.mines:
            mines[cell] = True
    return names.pop() if len(names) == 1 else CHAIN if names else ONE_CLUE


def safe_by_pairs(view: Numbers) -> Iterator[tuple[Cell, str]]:
    """Each cell that two clues prove safe, with their pattern. A reason shows only one such way."""
    mines = plain_mines(view)
    needs, cells_of = needs_of(view, mines), dict[Cell, set[Cell]]()
    for row, col in np.argwhere((view == HIDDEN) & ~mines).tolist():
        for near in patch_around(row, col, *view.shape):
            if needs.item(near) > 0:
                cells_of.setdefault(divmod(near, view.shape[1]), set()).add((row, col))
    for (one, ours), (other, theirs) in permutations(cells_of.items(), 2):
        # The mines that one clue must put among the shared cells are all that the other needs.
        if not ours.isdisjoint(theirs) and needs[one] - len(ours - theirs) == needs[other]:
            for cell in sorted(theirs - ours):
                yield cell, _name_of_pair((one, other), needs)


def plain_mines(view: Numbers) -> Mask:
    """Those that are shown, or lie beside a clue with no cell to spare."""
    mines: Mask = (view == MINE) | ((view == HIDDEN) & patch_sum(_full_clues(view)))
    return mines


def needs_of(view: Numbers, mines: Mask) -> Numbers:
    """What each clue needs beyond these mines, and -1 where there is no clue."""
    return np.where((view == HIDDEN) | (view == MINE), -1, view - patch_sum(mines.astype(np.int8)))


def _full_clues(view: Numbers) -> Mask:
    unopened = (view == HIDDEN) | (view == MINE)
    full: Mask = ~unopened & (view == patch_sum(unopened.astype(np.int8)))
    return full


def _name_of_pair(clues: Iterable[Cell], needs: Numbers) -> str:
    """Two clues that need as many mines make a 1-1, and any other two a 1-2 or a row with one."""
    low, high = sorted(clues, key=lambda clue: needs[clue])
    if needs[low] == needs[high]:
        return "1-1"
    down, right = high[0] - low[0], high[1] - low[1]
    if abs(down) + abs(right) == 1:
        line: list[Cell] = [(low[0] + i * down, low[1] + i * right) for i in range(4)]
        row = [needs[r, c] for r, c in line if 0 <= r < len(needs) and 0 <= c < len(needs[0])]
        if row[:3] == [1, 2, 1]:
            return "1-2-1"
        if row == [1, 2, 2, 1]:
            return "1-2-2-1"
    return "1-2"
