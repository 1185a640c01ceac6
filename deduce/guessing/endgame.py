"""Optimal play, once few enough layouts remain to list them."""

from collections import Counter
from itertools import combinations, compress
from typing import NamedTuple, TypeAlias

import numpy as np

from deduce.core.groups import Budget, Group
from deduce.counting.layouts import listed
from deduce.counting.sweep import counts_of
from deduce.counting.totals import Sums, members, room_for
from deduce.limits import checkpoint

# A layout, or one group's part of it, as the cells that hold a mine.
MineCells: TypeAlias = tuple[int, ...]
# A cell, the layouts in which it is safe, and those split by the number that it shows.
# A set of layouts is an integer with a bit for each.
_Probe: TypeAlias = tuple[int, int, list[int]]

_DEEPEST = 300  # well within Python's recursion limit


class Effort(NamedTuple):
    """A search of up to so many layouts may look at so many cells."""

    layouts: int
    work: int


# Any search is allowed this. It is far past what a real game needs, and only stops contrived
# positions, such as a hundred sealed pockets with one mine.
FEW = Effort(200, 20_000_000)
MANY = Effort(1500, 300_000)


class OutOfWork(Exception):
    pass


def all_layouts(groups: list[Group], free_cells: list[int], budget: Budget) -> list[MineCells]:
    free, low, high = budget
    sets = [counts.totals for group in groups if (counts := counts_of(group.formula))]
    room, later = room_for(sets, budget), Counter(sets)
    assert room, "the position is consistent"
    partial: list[MineCells] = [()]
    for group, totals in zip(groups, sets, strict=True):
        later[totals] -= 1
        rest = Sums(later.items())
        options = [part for k in members(room.totals[totals]) for part in group_layouts(group, k)]
        partial = [
            mines + more
            for mines in partial
            for more in options
            if rest.reach(low - free - len(mines) - len(more), high - len(mines) - len(more))
        ]
    return [
        mines + more
        for mines in partial
        for count in range(max(low - len(mines), 0), min(high - len(mines), free) + 1)
        for more in combinations(free_cells, count)
    ]


def group_layouts(group: Group, mines: int) -> list[MineCells]:
    return [tuple(compress(group.cells, row)) for row in listed(group.formula, mines).tolist()]


class Endgame:
    """Perfect play on `cells`, by memoised branch and bound over the listed layouts.

    It raises OutOfWork once it has looked at `work` cells.
    """

    def __init__(
        self, cells: list[int], steps: list[int], layouts: list[MineCells], work: int
    ) -> None:
        self.layouts, self.work = len(layouts), work
        self.wins_of: dict[int, int] = {}
        column = {cell: place for place, cell in enumerate(cells)}
        # The extra column stays empty, and stands for every decided neighbour.
        mines = np.zeros((len(cells) + 1, len(layouts)), np.int8)
        for place, layout in enumerate(layouts):
            mines[[column[cell] for cell in layout], place] = 1
        around = [[column.get(cell + step, -1) for step in steps] for cell in cells]
        shown = np.where(mines[:-1], -1, mines[around].sum(axis=1))
        is_number = shown[:, None] == np.arange(9)[:, None]
        self.probes: list[_Probe] = []
        for cell, rows in zip(cells, np.packbits(is_number, 2, "little"), strict=True):
            parts = [part for row in rows if (part := int.from_bytes(row.tobytes(), "little"))]
            self.probes.append((cell, sum(parts), parts))

    def best_cell(self) -> int:
        """The cell from which perfect play wins in the most layouts."""
        _, best = self.solve((1 << self.layouts) - 1, self.probes)
        return max(self.probes, key=lambda probe: probe[1].bit_count())[0] if best is None else best

    def wins(self, cell: int) -> int:
        """In how many layouts perfect play wins, if it opens this cell first."""
        parts = next((parts for other, _, parts in self.probes if other == cell), None)
        return sum(self.solve(part, self.probes)[0] for part in parts or [(1 << self.layouts) - 1])

    def solve(self, layouts: int, probes: list[_Probe], depth: int = 0) -> tuple[int, int | None]:
        """The most layouts that can be won, and the cell to open; None if no cell tells any."""
        self.work -= len(probes)
        if self.work < 0 or depth > _DEEPEST:
            raise OutOfWork
        checkpoint()
        # A dead cell, one that can show only one number, is never worth opening before the end.
        living = []
        for cell, safe, parts in probes:
            safe &= layouts
            for part in parts:
                if part & safe:
                    if part & safe != safe:
                        living.append((cell, safe, parts))
                    break
        living.sort(key=lambda probe: -probe[1].bit_count())
        best, best_cell = 1, None
        for cell, safe, parts in living:
            hope = safe.bit_count()
            if hope <= best:
                break
            for part in parts:
                part &= safe
                if part & (part - 1):
                    if part not in self.wins_of:
                        self.wins_of[part] = self.solve(part, living, depth + 1)[0]
                    hope -= part.bit_count() - self.wins_of[part]
                    if hope <= best:
                        break
            if hope > best:
                best, best_cell = hope, cell
            if safe == layouts:  # a look that costs nothing cannot be bettered
                break
        return best, best_cell
