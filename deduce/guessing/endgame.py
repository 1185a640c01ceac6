"""Optimal play, once few enough layouts remain to list them."""

from collections import Counter
from itertools import combinations
from typing import TypeAlias

import numpy as np

from deduce.core import sat
from deduce.core.groups import Group
from deduce.core.sums import Budget, Sums, members, room_for
from deduce.counting.sweep import counts_of
from deduce.limits import checkpoint

# The cells that hold a mine.
Layout: TypeAlias = tuple[int, ...]
# A cell, the layouts in which it is safe, and those split by the number that it shows.
# A set of layouts is an integer with a bit for each.
_Probe: TypeAlias = tuple[int, int, list[int]]

_DEEPEST = 300  # well within Python's recursion limit


class OutOfWork(Exception):
    pass


def all_layouts(groups: list[Group], free_cells: list[int], budget: Budget) -> list[Layout]:
    free, low, high = budget
    sets = [counts.totals for group in groups if (counts := counts_of(group.formula))]
    room, later = room_for(sets, budget), Counter(sets)
    assert room, "the position is consistent"
    partial: list[Layout] = [()]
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


def group_layouts(group: Group, mines: int) -> list[Layout]:
    layouts = []
    checkpoint()
    with sat.encode(group.formula, (mines, mines)) as solver:
        while model := sat.solve(solver, group.formula.size):
            chosen = [literal for literal in model if literal > 0]
            layouts.append(tuple([group.cells[variable - 1] for variable in chosen]))
            solver.add_clause([-variable for variable in chosen])
    return layouts


def best_first_guess(cells: list[int], steps: list[int], layouts: list[Layout], work: int) -> int:
    """The cell from which perfect play wins in the most layouts. Raises OutOfWork."""
    column = {cell: place for place, cell in enumerate(cells)}
    # The extra column stays empty, and stands for every decided neighbour.
    mines = np.zeros((len(cells) + 1, len(layouts)), np.int8)
    for place, layout in enumerate(layouts):
        mines[[column[cell] for cell in layout], place] = 1
    around = [[column.get(cell + step, -1) for step in steps] for cell in cells]
    shown = np.where(mines[:-1], -1, mines[around].sum(axis=1))
    packed = np.packbits(shown[:, None] == np.arange(9)[:, None], axis=2, bitorder="little")
    probes = []
    for cell, by_number in zip(cells, packed, strict=True):
        parts = [part for row in by_number if (part := int.from_bytes(row.tobytes(), "little"))]
        probes.append((cell, sum(parts), parts))
    _, best = _Search(work).solve((1 << len(layouts)) - 1, probes)
    return max(probes, key=lambda probe: probe[1].bit_count())[0] if best is None else best


class _Search:
    """Memoised branch and bound. Work is counted in cells looked at."""

    def __init__(self, work: int) -> None:
        self.work = work
        self.wins_of: dict[int, int] = {}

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
