"""The two strategies. Effort is bounded by counted work, so a position always gets one move."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Chances
from deduce.guessing.endgame import MANY_WORK, Endgame, OutOfWork
from deduce.guessing.forming_tosses import relief_of
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.scoring import scores, seems_dead
from deduce.guessing.tosses import sealed_groups, twins

Strategy: TypeAlias = Literal["strong", "fast"]

# A cell's promise is its safety with its relief. A candidate has this share of the best.
CANDIDATE_PROMISE = 0.9
CANDIDATES, FAST_CANDIDATES = 16, 6
# The most free neighbours of a free cell that is worth a look, next to a group and far from any.
FREE_NEIGHBOURS, FAR_NEIGHBOURS = 4, 3
# With more cells in groups than this, as on a huge board, looking ahead would take too long.
LOOK_AHEAD_CELLS = 600


def fast(outlook: Outlook) -> int:
    """The lowest risk. The first few cells that share it are compared one move ahead."""
    cells = _worth_a_look(outlook, 1 - outlook.risk)[:FAST_CANDIDATES]
    tied = cells[outlook.risk[cells] < outlook.risk[cells].min() + 1e-12]
    return _best(outlook, tied.tolist(), np.zeros(outlook.risk.size))


def strong(outlook: Outlook) -> int:
    with suppress(OutOfWork):
        if endgame := outlook.endgame():
            return endgame.best_cell()
    none = np.zeros(outlook.risk.size)
    # A guess that must be made some time is best made now, while what it shows can still help.
    if sealed := next(sealed_groups(outlook), None):
        cells, layouts = sealed
        if len(layouts) > 2:
            with suppress(OutOfWork):
                return Endgame(cells, outlook.knowledge.steps, layouts, MANY_WORK).best_cell()
        return _best(outlook, cells[:CANDIDATES], none)
    if pair := next(twins(outlook), None):
        return _best(outlook, pair, none)
    relief = none if outlook.grouped.size > LOOK_AHEAD_CELLS else relief_of(outlook)
    return _best(outlook, _candidates(outlook, relief), relief)


STRATEGIES: dict[str, Callable[[Outlook], int]] = {"strong": strong, "fast": fast}


def check_strategy(strategy: object, other: str = "") -> None:
    """`other` names what else the caller would take."""
    if strategy not in STRATEGIES:
        choices = [*map(repr, STRATEGIES), *filter(None, [other])]
        raise ValueError(f"strategy must be {' or '.join(choices)}, not {strategy!r}")


def _worth_a_look(outlook: Outlook, promise: Chances) -> NDArray[np.intp]:
    """Undecided cells by their promise, and then those with fewest neighbours: likeliest zeros.

    Free cells are equally safe, so of those with many free neighbours to muddy what they show,
    only the first comes.
    """
    cells = outlook.undecided
    around = outlook.count_around(outlook.is_undecided) - 1
    free_around = outlook.count_around(outlook.is_free) - 1
    most = np.where(free_around == around, FAR_NEIGHBOURS, FREE_NEIGHBOURS)
    order = np.lexsort((around, -promise[cells].round(9)))
    is_muddy = (outlook.is_free[cells] & (free_around > most))[order]
    is_muddy[is_muddy.argmax()] = False
    return cells[order[~is_muddy]]


def _candidates(outlook: Outlook, relief: Chances) -> list[int]:
    """Cells nearly as promising as the first that seems to be living."""
    promise = np.minimum((1 - outlook.risk) * (1 + relief), 1)
    cells = _worth_a_look(outlook, promise)
    around = cells[:, None] + outlook.knowledge.steps
    mines_around = (outlook.risk[around] * outlook.is_undecided[around]).sum(axis=1)
    first = int(seems_dead(outlook.risk[cells], mines_around).argmin())
    least = CANDIDATE_PROMISE * promise[cells[first]]
    cells = cells[max(first - CANDIDATES // 2, 0) :][:CANDIDATES]
    chosen: list[int] = cells[promise[cells] >= least].tolist()
    return chosen


def _best(outlook: Outlook, candidates: list[int], relief: Chances) -> int:
    """The first with the best score, as far as rounding can tell."""
    if len(candidates) == 1 or outlook.grouped.size > LOOK_AHEAD_CELLS:
        return candidates[0]
    score = scores(outlook, candidates, relief[candidates])
    return candidates[int((score > score.max() - 1e-9).argmax())]
