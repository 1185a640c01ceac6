"""The two strategies. Effort is bounded by counted work, so a position always gets one move."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from deduce.guessing.endgame import OutOfWork, all_layouts, best_first_guess
from deduce.guessing.outlook import Outlook
from deduce.guessing.tosses import sealed_group, twins

# The work allowed to a search of up to so many layouts. The first is far past what a real game
# needs, and only stops contrived positions, such as a hundred sealed pockets with one mine.
FEW_LAYOUTS, FEW_WORK = 200, 20_000_000
MANY_LAYOUTS, MANY_WORK = 1500, 300_000
# A candidate is at least this share as safe as the safest cell.
CANDIDATE_SAFETY = 0.9
FREE_NEIGHBOURS = 4
FAST_CANDIDATES = 6
# Candidates times cells in groups. It leaves an expert board about 30 and a huge one none.
LOOKAHEAD_WORK = 2500


def fast(outlook: Outlook) -> int:
    """The lowest risk. The first few cells that share it are compared one move ahead."""
    lowest = outlook.risk[outlook.undecided].min()
    tied = (cell for cell in _worth_a_look(outlook) if outlook.risk[cell] < lowest + 1e-12)
    return _look_ahead(outlook, list(islice(tied, FAST_CANDIDATES)))


def strong(outlook: Outlook) -> int:
    steps, log_layouts = outlook.knowledge.steps, outlook.odds.log_layouts
    if log_layouts < math.log(MANY_LAYOUTS):
        cells = outlook.undecided.tolist()
        free = [cell for cell in cells if cell not in outlook.group_of]
        layouts = all_layouts(outlook.groups, free, outlook.budget)
        with suppress(OutOfWork):
            work = FEW_WORK if len(layouts) <= FEW_LAYOUTS else MANY_WORK
            return best_first_guess(cells, steps, layouts, work)
    # A guess that must be made some time is best made now, while what it shows can still help.
    if sealed := sealed_group(outlook):
        cells, layouts = sealed
        if len(layouts) > 2:
            with suppress(OutOfWork):
                return best_first_guess(cells, steps, layouts, MANY_WORK)
        return _look_ahead(outlook, cells[:8])
    return _look_ahead(outlook, twins(outlook) or _candidates(outlook))


STRATEGIES: dict[str, Callable[[Outlook], int]] = {"strong": strong, "fast": fast}


def _worth_a_look(outlook: Outlook) -> Iterator[int]:
    """Undecided cells, the safest first, and then those with fewest neighbours: likeliest zeros.

    Free cells are equally safe, so after the first only those come that have few free neighbours
    to muddy what they show, and of those far from any clue only one.
    """
    cells = outlook.undecided
    in_group = np.zeros(outlook.risk.size, bool)
    in_group[list(outlook.group_of)] = True
    grouped = outlook.count_around(in_group)
    free_around = outlook.count_around(outlook.is_undecided > in_group)
    order = np.lexsort((free_around + grouped, outlook.risk[cells].round(13)))
    is_free, is_far = ~in_group[cells[order]], grouped[order] == 0
    worthy = ~is_free | (~is_far & (free_around[order] <= FREE_NEIGHBOURS + 1))
    worthy[[is_free.argmax(), is_far.argmax()]] = True
    yield from cells[order[worthy]].tolist()


def _candidates(outlook: Outlook) -> list[int]:
    """A dead cell teaches nothing, so it is a candidate only if all are dead."""
    cells = list(_worth_a_look(outlook))
    cells = [cell for cell in cells if cell not in outlook.dead] or cells
    least = CANDIDATE_SAFETY * (1 - outlook.risk[cells[0]])
    most = max(LOOKAHEAD_WORK // (len(outlook.group_of) + 30), 1)
    return [cell for cell in cells[:most] if 1 - outlook.risk[cell] >= least]


def _look_ahead(outlook: Outlook, candidates: list[int]) -> int:
    best, best_score = candidates[0], 0.0
    for cell in candidates if len(candidates) > 1 else ():
        score = outlook.two_move_safety(cell, best_score)
        if score is not None and score > best_score + 1e-9:
            best, best_score = cell, score
    return best
