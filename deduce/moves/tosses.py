"""Coin tosses: cells that no number outside them will ever tell apart."""

import math
from collections import Counter

from deduce.core.rules import NO_CLUE
from deduce.counting.sweep import counts_of
from deduce.moves.endgame import Layout, group_layouts
from deduce.moves.outlook import Outlook

_MOST_LAYOUTS = 40
_MOST_MISSING = 2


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


def toss_chances(outlook: Outlook) -> tuple[list[int], dict[int, float]]:
    """Cells of a pair that is safe or a toss, and each cell's chance of ending up in a toss.

    Two neighbours become a toss if just one is a mine, and so is every cell that sees just one.
    The chance treats those cells as independent, which is near enough for a bonus.
    """
    knowledge, risk = outlook.knowledge, outlook.risk.data
    width, clues = knowledge.width, knowledge.clues.data
    undecided = outlook.is_undecided.data
    one_mine_in = [set(cells) for group in outlook.constraints for n, cells in group if n == 1]
    chance_of: dict[int, float] = {}
    for along, across in (1, width), (width, 1):
        for first in sorted({cell - shift for cell in outlook.group_of for shift in (0, along)}):
            second = first + along
            if not (undecided[first] and undecided[second]):
                continue
            ends = [
                end + side
                for end in (first - along, second + along)
                for side in (-across, 0, across)
            ]
            missing = [cell for cell in ends if undecided[cell]]
            if len(missing) > _MOST_MISSING or any(clues[cell] != NO_CLUE for cell in ends):
                continue
            one, other = float(risk[first]), float(risk[second])
            exclusive = any(first in cells and second in cells for cells in one_mine_in)
            if exclusive and not missing:
                return [first, second], {}
            chance = one + other - (0 if exclusive else 2 * one * other)
            chance *= math.prod(float(risk[cell]) for cell in missing)
            for cell in (first, second, *missing):
                chance_of[cell] = chance_of.get(cell, 0) + chance
    return [], chance_of
