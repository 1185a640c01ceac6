"""A stuck position with its odds, and what opening a cell there would lead to."""

from __future__ import annotations  # so that naming np.random does not import it

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.core.groups import Budget, Group, NoLayout, given, split_checked, without
from deduce.core.knowledge import Knowledge
from deduce.core.rules import OFF_BOARD, PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.core.sat import Formula
from deduce.counting.layouts import drawn, listed
from deduce.counting.odds import Odds, chances_by_index, odds_of
from deduce.grid import Chances, Mask
from deduce.guessing import endgame
from deduce.guessing.endgame import Effort, Endgame, MineCells


class Outcome(NamedTuple):
    """One number that a cell can show: its chance, and the position that it leaves."""

    mines: int  # among its undecided neighbours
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
        self.odds = odds_of(self.groups, self.budget, knowledge.density)
        self.risk = chances_by_index(knowledge, self.groups, self.odds)
        self.is_undecided = knowledge.state == UNDECIDED
        self.undecided: NDArray[np.intp] = self.is_undecided.nonzero()[0]
        self.group_of = {cell: n for n, group in enumerate(self.groups) for cell in group.cells}
        self.unopened_safe: list[int] = knowledge.unopened_safe().tolist()
        # The strategies and the endgame play to win a whole square board of equally likely layouts.
        self.is_usual_game = knowledge.is_usual and not knowledge.density
        self._layouts: list[MineCells] | None = None

    @cached_property
    def grouped(self) -> NDArray[np.intp]:
        """The cells of all the groups, in their order."""
        return np.fromiter(self.group_of, np.intp, len(self.group_of))

    @cached_property
    def column_of(self) -> NDArray[np.intp]:
        """Each cell's place in `grouped`, or -1."""
        columns = np.full(self.risk.size, -1)
        columns[self.grouped] = np.arange(self.grouped.size)
        return columns

    @cached_property
    def is_free(self) -> Mask:
        free: Mask = self.is_undecided & (self.column_of < 0)
        return free

    @cached_property
    def is_playable(self) -> Mask:
        """The undecided cells, less those of the ring."""
        playable: Mask = self.is_undecided & (self.knowledge.clues != OFF_BOARD)
        return playable

    def listed(self, group: int) -> tuple[Chances, NDArray[np.intp]]:
        """A group's layouts as rows of 0 and 1, and their totals, counted from the least."""
        mines, totals = _listed(self.groups[group].formula)
        return mines.astype(float), totals

    def touched(self, cell: int) -> list[int]:
        """The groups of a cell and of its neighbours."""
        cells = [cell, *self.around(cell)]
        return sorted({self.group_of[other] for other in cells if other in self.group_of})

    def are_neighbours(self, cells: NDArray[np.intp], others: NDArray[np.intp]) -> Mask:
        """A row for each of the cells, and a column for each of the others."""
        apart = np.abs(cells[:, None] - others)
        mask: Mask = (apart == 1) | (np.abs(apart - self.knowledge.width) <= 1)
        return mask

    def around(self, cell: int) -> list[int]:
        """The undecided neighbours."""
        undecided = self.is_undecided.data
        steps = self.knowledge.neighbourhood.steps_at(cell)
        return [cell + step for step in steps if undecided[cell + step]]

    def count_around(self, mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
        """For each undecided cell, how many of it and its neighbours are set."""
        neighbourhood = self.knowledge.neighbourhood
        return neighbourhood.sums(mask.view(np.uint8))[self.undecided - neighbourhood.margin]

    def endgame(self, effort: Effort) -> Endgame | None:
        """A new search over all the layouts, if they are few enough to list."""
        if not self.is_usual_game or self.odds.log_layouts > math.log(effort.layouts + 0.5):
            return None
        cells = self.undecided.tolist()
        if self._layouts is None:
            free = [cell for cell in cells if cell not in self.group_of]
            self._layouts = endgame.all_layouts(self.groups, free, self.budget)
        cells += filter(self.around, self.unopened_safe)
        work = endgame.FEW.work if len(self._layouts) <= endgame.FEW.layouts else effort.work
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
        chances = [outcome.chance for outcome in self.outcomes(cell) if self._frees(outcome)]
        return min(sum(chances, 0.0), 1 - float(self.risk[cell]))

    def _frees(self, outcome: Outcome) -> bool:
        """Whether it proves a cell safe. One of the ring is not there to be opened."""
        return bool(outcome.free and not outcome.odds.of_free_cell) or any(
            not risks.all() and self.is_playable[group.cells][risks == 0].any()
            for group, risks in zip(outcome.groups, outcome.odds.of_groups, strict=True)
        )

    def following(self, cell: int) -> Iterator[tuple[float, Outlook]]:
        """For each number that the cell can show: its chance, and the outlook that it leaves.

        Mines that it proves are marked. Cells that it proves safe stay undecided, with no risk.
        """
        proven = sum(
            [self.knowledge.state[cell + step] == PROVEN_MINE for step in self.knowledge.steps]
        )
        for outcome in self.outcomes(cell):
            knowledge = self.knowledge.copy()
            knowledge.state[cell], knowledge.clues[cell] = PROVEN_SAFE, proven + outcome.mines
            risk = chances_by_index(knowledge, outcome.groups, outcome.odds)
            knowledge.state[risk == 1] = PROVEN_MINE
            yield outcome.chance, Outlook(knowledge)

    def outcomes(self, cell: int) -> Iterator[Outcome]:
        """Each is counted afresh, so a risk is 0 only if it is proven to be."""
        around, touched = self.around(cell), self.touched(cell)
        affected = [cell] * self.is_undecided.data[cell] + around
        others = [group for n, group in enumerate(self.groups) if n not in touched]
        clues = [clue for n in touched for clue in self.groups[n].constraints()]
        known = given(clues, {cell: False})
        free = self.budget.free - sum([c not in self.group_of for c in affected])
        budget = Budget(free, self.budget.low, self.budget.high)
        for mines in range(len(around) + 1):
            try:
                groups = others + split_checked([*known, (mines, tuple(around))])
                odds = odds_of(groups, budget, self.knowledge.density)
            except NoLayout:
                continue
            chance = math.exp(odds.log_layouts - self.odds.log_layouts)
            yield Outcome(mines, chance, groups, odds, free)


@lru_cache(maxsize=256)
def _listed(formula: Formula) -> tuple[Mask, NDArray[np.intp]]:
    mines = listed(formula)
    totals = mines.sum(axis=1)
    return mines, totals - totals.min()
