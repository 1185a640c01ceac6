"""What a guess is worth: its safety, less what it leaves to be risked and plus what it clears up.

A score is about the chance to win, as a share of what it would be after a free, helpful move.
`tools/fit_weights.py` fits the weights to the results of games.
"""

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Chances, Mask
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.outcomes import Outcomes, outcomes_of
from deduce.guessing.products import product

# r1 to r4 are the risks of the safest living cells afterwards: one safe cell is often not enough.
TERMS = "safety", "r1", "r2", "r3", "r4", "relief", "opening", "doubt", "free"
WEIGHTS = np.array([1, -0.54, -0.25, -0.13, -0.05, 0.85, 0.05, -0.025, -0.008])
# A cell this risky is unlikely to be tried next, and no next move counts as worse than a toss.
_UNTRIED, _TOSS = 0.2, 0.5


def scores(outlook: Outlook, cells: NDArray[np.intp], relief: Chances) -> Chances:
    """For each of these undecided cells; `relief` has an entry for each too. A dead one gets 0."""
    score: Chances = terms(outlook, cells, relief).dot(WEIGHTS)
    return score


def terms(outlook: Outlook, cells: NDArray[np.intp], relief: Chances) -> Chances:
    """A row of `TERMS` for each cell: sums over the numbers that it can show, by their chances."""
    outcomes = outcomes_of(outlook, cells.tolist())
    place, number = outcomes.chance.nonzero()
    after = _After(outlook, cells, outcomes, place, number)
    by_number = np.zeros((len(TERMS), place.size))
    by_number[0], by_number[1:5] = 1, after.lowest_risks(4).T
    by_number[5] = relief[place] * (1 - by_number[1])
    by_number[6], by_number[7] = after.opening(), np.tanh(after.doubt_added())
    by_number *= outcomes.chance[place, number]
    sums: Chances = np.add.reduceat(by_number, place.searchsorted(np.arange(cells.size)), axis=1)
    sums[8] = outlook.is_free[cells]
    sums *= np.bincount(place) > 1  # a dead cell shows only one
    return sums.T


def seems_dead(risk: Chances, mines_around: Chances) -> Mask:
    """Whether a cell's neighbours, with it or without it, hold a whole number of mines on average.

    That is nearly always because they hold exactly so many, and then its number tells nothing.
    """
    with_it = mines_around + risk
    without = np.abs(mines_around - np.rint(mines_around))
    dead: Mask = np.minimum(without, np.abs(with_it - np.rint(with_it))) < 1e-9
    return dead


class _After:
    """The positions after some guesses: a row for each, and a column for each cell of interest.

    In a row, the cells that count are those that touch a clue, the new one included.
    """

    def __init__(
        self,
        outlook: Outlook,
        guessed: NDArray[np.intp],
        outcomes: Outcomes,
        place: NDArray[np.intp],
        number: NDArray[np.intp],
    ) -> None:
        grouped, steps = outlook.grouped, outlook.knowledge.steps
        near = np.zeros(outlook.risk.size, bool)
        near[np.add.outer(guessed, [0, *steps])] = True
        free = (near & outlook.is_free).nonzero()[0]
        cells = np.concatenate([grouped, free])
        is_open = (guessed[:, None] == cells)[place]
        is_beside = outlook.are_neighbours(guessed, free)[place]

        self.far = outcomes.far[place, number, None]
        self.far_cells = outlook.budget.free - outlook.is_free[guessed][place] - is_beside.sum(1)
        free_risk = np.where(is_beside, outcomes.beside[place, number, None], self.far)
        self.risk = np.concatenate([outcomes.grouped[place, number], free_risk], axis=1) * ~is_open
        self.risk_before = outlook.risk[cells]
        self.counts = ~is_open
        self.counts[:, grouped.size :] = is_beside

        self.neighbours = outlook.are_neighbours(cells, cells).astype(float)
        undecided = outlook.is_undecided[cells[:, None] + steps].sum(axis=1)
        self.far_neighbours = undecided - self.neighbours.sum(axis=0)
        self.doubt = self.risk * (1 - self.risk) * self.counts
        self.living = self.counts & ~seems_dead(self.risk, self._around(self.risk, self.far))

    def lowest_risks(self, how_many: int) -> Chances:
        """Those of living cells, in order. Where little is left in doubt, little is at risk."""
        far = np.where(np.arange(how_many) < self.far_cells[:, None], self.far, _TOSS)
        risks = np.concatenate([np.where(self.living, self.risk, _TOSS), far], axis=1)
        risks.sort(axis=1)
        doubt = self.doubt.sum(axis=1) + self.far_cells * (self.far * (1 - self.far))[:, 0]
        lowest: Chances = np.minimum(risks[:, :how_many], np.minimum(2 * doubt, _TOSS)[:, None])
        return lowest

    def opening(self) -> Chances:
        """Roughly, the chance that a cell worth trying next has no new mine around it."""
        clear = np.exp(self._around(_log_safety(self.risk), _log_safety(self.far)))
        tried = np.maximum(1 - self.risk / _UNTRIED, 0) ** 2 * self.living
        chance: Chances = 1 - (1 - tried * clear).prod(axis=1)
        return chance

    def doubt_added(self) -> Chances:
        """The change in the sum of the cells' variances. It is mostly below 0."""
        before = self.counts * (self.risk_before * (1 - self.risk_before))
        added: Chances = (self.doubt - before).sum(axis=1)
        return added

    def _around(self, values: Chances, far: Chances) -> Chances:
        sums: Chances = product(values, self.neighbours) + far * self.far_neighbours
        return sums


def _log_safety(risk: Chances) -> Chances:
    """A proven mine is no news, so it counts as safe."""
    logs: Chances = np.log1p(-risk * (risk < 1 - 1e-9))
    return logs
