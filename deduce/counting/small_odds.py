"""A short cut to the odds of a small position with an exact count, in whole numbers alone.

There the time goes on setting up, so this makes one pass where `sweep` makes three, and calls
NumPy only for the answer. Its cost grows much faster with the size of a group.
"""

import math
from typing import NamedTuple

import numpy as np

from deduce.core.groups import Budget, Group, NoLayout
from deduce.core.knowledge import Knowledge
from deduce.core.rules import PROVEN_MINE, UNDECIDED
from deduce.counting.sweep import CHOICES, fraction
from deduce.grid import Chances

_MOST_GROUPS, _MOST_CELLS, _MOST_STATES = 16, 60, 60


class _Counted(NamedTuple):
    """For each total, one integer of `width`-bit fields: its layouts, then each bunch's mines."""

    bunches: list[list[int]]
    width: int
    by_total: dict[int, int]
    layouts: dict[int, int]


def small_chances(knowledge: Knowledge, groups: list[Group], budget: Budget) -> Chances | None:
    """As `chances_by_index` gives them, or None if the position is too large. Raises NoLayout."""
    free, low, high = budget
    # The largest group is likeliest to have too many states, so it is tried first.
    groups = sorted(groups, key=lambda group: -len(group.cells))
    is_large = len(groups) > _MOST_GROUPS or (groups and len(groups[0].cells) > _MOST_CELLS)
    if low != high or is_large or knowledge.regions:  # a region's need may not fit five bits
        return None
    counts = []
    before = [{0: 1}]  # the layouts by total of the groups before each, and then of them all
    for group in groups:
        if not (counted := _counted(group)):
            return None
        counts.append(counted)
        before.append(_together(before[-1], counted.layouts))
    everything = before.pop()
    # The ways to complete a layout, by the mines that the groups so far hold.
    after = _free_ways(free, high, list(everything))
    if not (whole := sum([ways * after[total] for total, ways in everything.items()])):
        raise NoLayout
    free_mines = sum([ways * after[total] * (high - total) for total, ways in everything.items()])
    by_state = np.zeros(PROVEN_MINE + 1)
    by_state[UNDECIDED], by_state[PROVEN_MINE] = fraction(free_mines, whole * free), 1
    chances: Chances = by_state.take(knowledge.state)
    for (bunches, width, by_total, layouts), earlier in zip(
        counts[::-1], before[::-1], strict=True
    ):
        mask, sums, rest = (1 << width) - 1, [], dict.fromkeys(earlier, 0)
        for total, fields in by_total.items():
            weight = 0
            for other, ways in earlier.items():
                weight += ways * after[total + other]
                rest[other] += layouts[total] * after[total + other]
            sums.append((weight, fields))
        after, shift = rest, 0
        for cells in bunches:
            shift, mines = shift + width, 0
            for weight, fields in sums:
                mines += weight * (fields >> shift & mask)
            chance = fraction(mines, whole * len(cells))
            for cell in cells:
                chances[cell] = chance
    return chances


def _counted(group: Group) -> _Counted | None:
    """A state has five bits for what each clue still needs, above six for the mines so far."""
    cells, formula = group
    steps = [0] * (formula.size + 1)
    unit, start, room = 64, 0, 63
    for mines, variables in formula.clues:
        for variable in variables:
            steps[variable] += unit
        start += unit * mines
        room += unit * (len(variables) + 16)
        unit <<= 5
    bunches: dict[int, list[int]] = {}
    for variable, cell in enumerate(cells, 1):
        bunches.setdefault(steps[variable], []).append(cell)
    width = formula.size + 3
    layer, shift, mask = {start: 1}, 0, (1 << width) - 1
    for units, bunch in bunches.items():
        shift += width
        room -= units * len(bunch)
        # Each clue's fifth bit survives both sums only if 0 <= need <= cells left.
        guards, step, choices = units << 4, units - 1, CHOICES[len(bunch)]
        following: dict[int, int] = {}
        for state, fields in layer.items():
            for mines, ways in choices:
                if (guards + state) & (room - state) & guards == guards:
                    more = fields + ((fields & mask) * mines << shift) if mines else fields
                    following[state] = following.get(state, 0) + more * ways
                state -= step
        if len(layer := following) > _MOST_STATES:
            return None
    if not layer:
        raise NoLayout(cells[:1])
    layouts = {total: fields & mask for total, fields in layer.items()}
    return _Counted(list(bunches.values()), width, layer, layouts)


def _free_ways(free: int, mines: int, totals: list[int]) -> dict[int, int]:
    """For each total, the binomial of the mines that it leaves, less the factors that all share."""
    fewest, most = min(max(mines - max(totals), 0), free), mines - min(totals)
    return {
        total: math.perm(free - fewest, left - fewest) * math.perm(most, most - left)
        if (left := mines - total) >= 0
        else 0
        for total in totals
    }


def _together(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    both: dict[int, int] = {}
    for ours, ways in first.items():
        for theirs, more in second.items():
            both[ours + theirs] = both.get(ours + theirs, 0) + ways * more
    return both
