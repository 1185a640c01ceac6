"""A stuck position with its odds, and what opening a cell there would lead to."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from deduce.core.groups import NoLayout, constraints_of, given, split_checked
from deduce.core.knowledge import Knowledge
from deduce.core.rules import UNDECIDED, box_sums
from deduce.core.sums import Budget
from deduce.counting.combine import odds_of
from deduce.odds import chances_by_index

# The next move's safety is mostly that of the safest cell, and partly that of the runner-up.
BEST_SHARE = 0.8
# What it is worth, beside survival, that the next move is no guess at all.
PROGRESS_BONUS = 0.03


class Outlook:
    """Cells are `Knowledge` indices. The knowledge is settled, and has no safe cell to open."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.groups = knowledge.groups()
        self.budget = knowledge.budget(self.groups)
        self.odds = odds_of(self.groups, self.budget)
        self.risk = chances_by_index(knowledge, self.groups, self.odds)
        self.is_undecided = knowledge.state == UNDECIDED
        self.undecided: NDArray[np.intp] = self.is_undecided.nonzero()[0]
        self.group_of = {cell: n for n, group in enumerate(self.groups) for cell in group.cells}
        self.constraints = [constraints_of(group) for group in self.groups]

    def around(self, cell: int) -> list[int]:
        """The undecided neighbours."""
        undecided = self.is_undecided.data
        return [cell + step for step in self.knowledge.steps if undecided[cell + step]]

    def count_around(self, mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
        """For each undecided cell, how many of its 3x3 box are set."""
        width = self.knowledge.width
        return box_sums(mask.view(np.uint8), width)[self.undecided - width - 1]

    @cached_property
    def dead(self) -> set[int]:
        """Cells that plainly can show only one number, as one clue holds all their neighbours."""
        held = {frozenset(cells) for group in self.constraints for _, cells in group}
        dead = set(self.undecided[self.count_around(self.is_undecided) == 1].tolist())
        for cell in self.group_of:
            around = frozenset(self.around(cell))
            if around in held or around | {cell} in held:
                dead.add(cell)
        return dead

    def two_move_safety(self, cell: int, to_beat: float) -> float | None:
        """The chance to survive this cell and the next move, or a bound under `to_beat`.

        None for a dead cell.
        """
        around = self.around(cell)
        touched = sorted({self.group_of[c] for c in (cell, *around) if c in self.group_of})
        others = [group for n, group in enumerate(self.groups) if n not in touched]
        known = given([clue for n in touched for clue in self.constraints[n]], {cell: False})
        free = self.budget.free - sum([c not in self.group_of for c in (cell, *around)])
        budget = Budget(free, self.budget.low, self.budget.high)

        safety = unseen = 1 - float(self.risk[cell])
        score = 0.0
        likeliest = float(self.risk[around].sum())
        for number in sorted(range(len(around) + 1), key=lambda n: abs(n - likeliest)):
            try:
                groups = others + split_checked([*known, (number, tuple(around))])
                odds = odds_of(groups, budget)
            except NoLayout:
                continue
            chance = math.exp(odds.log_layouts - self.odds.log_layouts)
            if chance > safety * (1 - 1e-9):
                return None
            risks = [odds.of_free_cell] * min(free, 2) + [1.0, 1.0]
            for group, chances in zip(groups, odds.of_groups, strict=True):
                pairs = zip(group.cells, chances.tolist(), strict=True)
                risks += [risk for other, risk in pairs if other not in self.dead]
            best, second = sorted(risks)[:2]
            next_safety = (
                1 - BEST_SHARE * best - (1 - BEST_SHARE) * (best if second == 1 else second)
            )
            score += chance * (next_safety + PROGRESS_BONUS * (best == 0))
            unseen -= chance
            if unseen < 1e-9 or score + unseen * (1 + PROGRESS_BONUS) < to_beat:
                break
        return score
