"""Coin tosses: cells that no number outside them will ever tell apart."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

import numpy as np

from deduce.core.knowledge import Knowledge
from deduce.core.rules import NO_CLUE, OFF_BOARD, PROVEN_MINE
from deduce.guessing.endgame import MineCells, group_layouts
from deduce.guessing.look_ahead import Outlook

_MOST_LAYOUTS = 40


def is_unavoidable(outlook: Outlook, cell: int) -> bool:
    """Whether the cell is in a toss that is certain to need a guess, on the usual grid."""
    if not outlook.knowledge.is_usual or (
        outlook.knowledge.density and _is_near_the_ring(outlook, cell)
    ):
        return False
    is_even = abs(outlook.risk[cell] - 0.5) < 1e-9
    return (
        (is_even and any(cell in pair for pair in twins(outlook)))
        or any(cell in cells for cells, _ in sealed_groups(outlook))
        or (cell not in outlook.group_of and _free_cells_are_sealed(outlook))
    )


def sealed_groups(outlook: Outlook) -> Iterator[tuple[list[int], list[MineCells]]]:
    """The cells and layouts of each group that neither the count nor an outside cell can inform."""
    for group, counts in zip(outlook.groups, outlook.odds.counts, strict=True):
        if len(counts.logs) > 1 or counts.log_layouts > math.log(_MOST_LAYOUTS):
            continue
        inside = set(group.cells)
        outside = {cell: set(_witnesses(outlook, cell)) - inside for cell in inside}
        # A lone neighbour of an outside cell is given away by it.
        sightings = Counter(other for others in outside.values() for other in others)
        if 1 in sightings.values():
            continue
        layouts = group_layouts(group, counts.least)
        first, *rest = (Counter(c for mine in layout for c in outside[mine]) for layout in layouts)
        if all(seen == first for seen in rest):
            yield group.cells, layouts


def twins(outlook: Outlook) -> Iterator[list[int]]:
    """Pairs of neighbours that are not both mines, and that no other cell can tell apart.

    If either is a mine, they are a coin toss for good, so waiting gains nothing.
    """
    knowledge = outlook.knowledge
    width = knowledge.width
    for group in outlook.groups:
        for cells in (cells for mines, cells in group.constraints() if mines == 1):
            for first, (along, across) in product(cells, [(1, width), (width, 1)]):
                if first + along not in cells:
                    continue
                ends = product((first - along, first + 2 * along), (-across, 0, across))
                if not any(_can_show_a_number(knowledge, a + b) for a, b in ends):
                    yield [first, first + along]


def _is_near_the_ring(outlook: Outlook, cell: int) -> bool:
    """Whether a number beyond a cut side could tell something of the cell's group."""
    neighbourhood, group = outlook.knowledge.neighbourhood, outlook.group_of.get(cell)
    cells = outlook.undecided if group is None else outlook.groups[group].cells
    return bool(neighbourhood.near(neighbourhood.ring())[cells].any())


def _free_cells_are_sealed(outlook: Outlook) -> bool:
    """Whether they are all that is undecided, and no number can tell one from another."""
    if outlook.groups or any(map(outlook.around, outlook.unopened_safe)):
        return False
    others = outlook.count_around(outlook.is_undecided) - 1
    return bool(np.isin(others, [0, outlook.undecided.size - 1]).all())


def _witnesses(outlook: Outlook, cell: int) -> list[int]:
    """The hidden neighbours that may yet show a number."""
    knowledge = outlook.knowledge
    around = [cell + step for step in knowledge.steps]
    return [
        c for c in around if knowledge.clues.data[c] == NO_CLUE and _can_show_a_number(knowledge, c)
    ]


def _can_show_a_number(knowledge: Knowledge, cell: int) -> bool:
    return knowledge.clues.data[cell] != OFF_BOARD and knowledge.state.data[cell] != PROVEN_MINE
