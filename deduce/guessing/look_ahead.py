"""A stuck position with its odds, and what opening a cell there would lead to."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.core.groups import Budget, Group, NoLayout, given, split_checked, without
from deduce.core.knowledge import Knowledge
from deduce.core.rules import UNDECIDED, box_sums
from deduce.counting.layouts import drawn
from deduce.counting.odds import Odds, chances_by_index, odds_of
from deduce.grid import Mask
from deduce.guessing import endgame
from deduce.guessing.endgame import Endgame, MineCells

# The next move's safety is mostly that of the safest cell, and partly that of the runner-up.
BEST_SHARE = 0.8
# What it is worth, beside survival, that the next move is no guess at all.
PROGRESS_BONUS = 0.03


class _Outcome(NamedTuple):
    """One number that a cell can show: its chance, and the position that it leaves."""

    chance: float
    groups: list[Group]
    odds: Odds
    free: int


class Outlook:
    """Settled knowledge with its odds. Cells are its indices."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.groups = knowledge.groups()
        self.budget = knowledge.budget(self.groups)
        self.odds = odds_of(self.groups, self.budget)
        self.risk = chances_by_index(knowledge, self.groups, self.odds)
        self.is_undecided = knowledge.state == UNDECIDED
        self.undecided: NDArray[np.intp] = self.is_undecided.nonzero()[0]
        self.group_of = {cell: n for n, group in enumerate(self.groups) for cell in group.cells}
        self.constraints = [group.constraints() for group in self.groups]
        self.unopened_safe: list[int] = knowledge.unopened_safe().tolist()
        self._layouts: list[MineCells] | None = None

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

    def endgame(self) -> Endgame | None:
        """A new search over all the layouts, if they are few enough to list."""
        if self.odds.log_layouts >= math.log(endgame.MANY_LAYOUTS):
            return None
        cells = self.undecided.tolist()
        if self._layouts is None:
            free = [cell for cell in cells if cell not in self.group_of]
            self._layouts = endgame.all_layouts(self.groups, free, self.budget)
        cells += filter(self.around, self.unopened_safe)
        work = endgame.FEW_WORK if len(self._layouts) <= endgame.FEW_LAYOUTS else endgame.MANY_WORK
        return Endgame(cells, self.knowledge.steps, self._layouts, work)

    def sample(self, rng: np.random.Generator, safe: int | None = None) -> Mask:
        """A layout of the board, drawn evenly from all that fit, or from those with a cell safe."""
        if safe is None:
            return drawn(self.knowledge, self.groups, rng)
        knowledge, groups = self.knowledge.copy(), [*self.groups]
        knowledge.mark({safe: False})
        if safe in self.group_of:
            groups += without(groups.pop(self.group_of[safe]), {safe: False})
        return drawn(knowledge, groups, rng)

    def progress(self, cell: int) -> float:
        """The chance that this cell is safe, and that its number proves an undecided cell safe."""
        chances = [
            chance
            for chance, _, odds, free in self._outcomes(cell)
            if (free and not odds.of_free_cell) or not all(map(np.all, odds.of_groups))
        ]
        return min(sum(chances, 0.0), 1 - float(self.risk[cell]))

    def two_move_safety(self, cell: int, to_beat: float) -> float | None:
        """The chance to survive this cell and the next move, or a bound under `to_beat`.

        None for a dead cell.
        """
        safety = unseen = 1 - float(self.risk[cell])
        score = 0.0
        for chance, groups, odds, free in self._outcomes(cell):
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

    def _outcomes(self, cell: int) -> Iterator[_Outcome]:
        """The likeliest numbers come first."""
        around = self.around(cell)
        affected = [cell] * self.is_undecided.data[cell] + around
        touched = sorted({self.group_of[c] for c in affected if c in self.group_of})
        others = [group for n, group in enumerate(self.groups) if n not in touched]
        known = given([clue for n in touched for clue in self.constraints[n]], {cell: False})
        free = self.budget.free - sum([c not in self.group_of for c in affected])
        budget = Budget(free, self.budget.low, self.budget.high)
        likeliest = float(self.risk[around].sum())
        for number in sorted(range(len(around) + 1), key=lambda n: abs(n - likeliest)):
            try:
                groups = others + split_checked([*known, (number, tuple(around))])
                odds = odds_of(groups, budget)
            except NoLayout:
                continue
            yield _Outcome(math.exp(odds.log_layouts - self.odds.log_layouts), groups, odds, free)
