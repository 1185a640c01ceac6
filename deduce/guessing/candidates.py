"""The few cells that are worth a score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Chances, Mask
from deduce.guessing.forming_tosses import relief_of
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.scoring import seems_dead

# A cell's promise is its safety with its relief. A candidate has this share of the best.
PROMISE = 0.8
MOST_CANDIDATES, MOST_TIED = 24, 6
# Candidates times cells in groups. It leaves a huge board one candidate, and so no look ahead.
WORK = 2500
# The most free neighbours of a free cell that is worth a look, next to a group and far from any.
NEAR_NEIGHBOURS, FAR_NEIGHBOURS = 4, 3


class Candidates(NamedTuple):
    """The likeliest to be best come first."""

    cells: NDArray[np.intp]
    relief: Chances

    def only(self, places: NDArray[np.intp]) -> "Candidates":
        return Candidates(self.cells[places], self.relief[places])


def among(outlook: Outlook, cells: list[int]) -> Candidates:
    """The first of these cells, as many as there is time for, with no relief."""
    cells = cells[: _affordable(outlook)]
    return Candidates(np.array(cells), np.zeros(len(cells)))


def safest(outlook: Outlook) -> Candidates:
    """The first few cells that share the lowest risk."""
    cells = _in_order(outlook, 1 - outlook.risk)[:MOST_TIED]
    return among(outlook, cells[outlook.risk[cells] < outlook.risk[cells].min() + 1e-12].tolist())


def promising(outlook: Outlook) -> Candidates:
    """Cells nearly as promising as the first that seems to be living."""
    most = _affordable(outlook)
    relief = relief_of(outlook) if most > 1 else np.zeros(outlook.risk.size)
    promise = np.minimum((1 - outlook.risk) * (1 + relief), 1)
    cells = _in_order(outlook, promise)
    first = int(seem_dead_now(outlook, cells).argmin())
    least = PROMISE * promise[cells[first]]
    cells = cells[max(first - most // 2, 0) :][:most]
    cells = cells[promise[cells] >= least]
    return Candidates(cells, relief[cells])


def seem_dead_now(outlook: Outlook, cells: NDArray[np.intp]) -> Mask:
    around = cells[:, None] + outlook.knowledge.steps
    mines_around = (outlook.risk[around] * outlook.is_undecided[around]).sum(axis=1)
    return seems_dead(outlook.risk[cells], mines_around)


def _affordable(outlook: Outlook) -> int:
    return min(max(WORK // (outlook.grouped.size + 30), 1), MOST_CANDIDATES)


def _in_order(outlook: Outlook, promise: Chances) -> NDArray[np.intp]:
    """Undecided cells by their promise, and then those with fewest neighbours: likeliest zeros.

    Free cells are equally safe, so of those with many free neighbours to muddy what they show,
    only the first comes.
    """
    cells = outlook.undecided
    around = outlook.count_around(outlook.is_undecided) - 1
    free_around = outlook.count_around(outlook.is_free) - 1
    most = np.where(free_around == around, FAR_NEIGHBOURS, NEAR_NEIGHBOURS)
    order = np.lexsort((around, -promise[cells].round(12)))
    order = order[outlook.is_playable[cells[order]]]
    is_muddy = (outlook.is_free[cells] & (free_around > most))[order]
    is_muddy[is_muddy.argmax()] = False
    return cells[order[~is_muddy]]
