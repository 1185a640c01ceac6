"""The exact chance of a mine in every hidden cell."""

from itertools import chain

import numpy as np

from deduce.core.groups import Group, facts, without
from deduce.core.knowledge import Knowledge
from deduce.core.rules import MINE, UNDECIDED
from deduce.core.total import SMALL_COUNT
from deduce.counting.combine import Odds, odds_of
from deduce.grid import HIDDEN, Chances
from deduce.inquiry import inquiry, refuse_cropped, warn_if_assumed
from deduce.position import Grid, Mines, as_position

# A larger group goes to the solver first, as its proven cells split it into cheaper ones.
COUNTED_WHOLE = 60


def probabilities(
    position: Grid, *, mines: Mines = None, time_limit: float | None = None
) -> Chances:
    """The share of the layouts that fit in which each cell is a mine; NaN on revealed cells.

    Exact to 1e-9, and 0 or 1 only for a proven cell. Raises LimitReached after `time_limit`
    seconds, or if counting would take over 2 GB.
    """
    position = as_position(position, mines)
    refuse_cropped(position, "probabilities")
    with inquiry(position, time_limit) as knowledge:
        groups = _countable_groups(knowledge)
        flat = chances_by_index(knowledge, groups, odds_of(groups, knowledge.budget(groups)))
    warn_if_assumed(position)
    return np.where(position.view == HIDDEN, knowledge.on_board(flat), np.nan)


def chances_by_index(knowledge: Knowledge, groups: list[Group], odds: Odds) -> Chances:
    """Laid out like `knowledge.state`."""
    chances: Chances = np.where(
        knowledge.state == UNDECIDED, odds.of_free_cell, knowledge.state == MINE
    )
    if groups:
        cells = list(chain.from_iterable([group.cells for group in groups]))
        chances[cells] = np.concatenate(odds.of_groups)
    return chances


def _countable_groups(knowledge: Knowledge) -> list[Group]:
    if knowledge.mines_left()[1] <= SMALL_COUNT:
        knowledge.settle()
    groups = []
    for group in knowledge.manageable_groups():
        if len(group.cells) > COUNTED_WHOLE:
            groups += without(group, facts(group, knowledge.prove(group).proven))
        else:
            groups.append(group)
    return groups
