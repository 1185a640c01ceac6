"""Coin tosses: cells that no number outside them will ever tell apart."""

import math
from collections import Counter
from itertools import product

from deduce.core.rules import NO_CLUE
from deduce.counting.sweep import counts_of
from deduce.guessing.endgame import Layout, group_layouts
from deduce.guessing.outlook import Outlook

_MOST_LAYOUTS = 40


def sealed_group(outlook: Outlook) -> tuple[list[int], list[Layout]] | None:
    """The cells and layouts of a group that neither the count nor an outside cell can inform."""
    for group in outlook.groups:
        counts = counts_of(group.formula)
        if not counts or len(counts.logs) > 1 or counts.log_layouts > math.log(_MOST_LAYOUTS):
            continue
        inside = set(group.cells)
        outside = {cell: set(outlook.around(cell)) - inside for cell in inside}
        # A lone neighbour of an outside cell is given away by it.
        sightings = Counter(other for others in outside.values() for other in others)
        if 1 in sightings.values():
            continue
        layouts = group_layouts(group, counts.least)
        first, *rest = (Counter(c for mine in layout for c in outside[mine]) for layout in layouts)
        if all(seen == first for seen in rest):
            return group.cells, layouts
    return None


def twins(outlook: Outlook) -> list[int]:
    """Two neighbours that are not both mines, and that no other cell can tell apart; or none.

    If either is a mine, they are a coin toss for good, so waiting gains nothing.
    """
    knowledge = outlook.knowledge
    width, clues, undecided = knowledge.width, knowledge.clues.data, outlook.is_undecided.data
    for constraints in outlook.constraints:
        for cells in (cells for mines, cells in constraints if mines == 1):
            for first, (along, across) in product(cells, [(1, width), (width, 1)]):
                if first + along not in cells:
                    continue
                ends = product((first - along, first + 2 * along), (-across, 0, across))
                if not any(undecided[a + b] or clues[a + b] != NO_CLUE for a, b in ends):
                    return [first, first + along]
    return []
