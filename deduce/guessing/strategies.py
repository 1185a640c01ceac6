"""The two strategies. Effort is bounded by counted work, so a position always gets one move."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np

from deduce.guessing.endgame import MANY_WORK, Endgame, OutOfWork
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.tosses import sealed_groups, twins

Strategy: TypeAlias = Literal["strong", "fast"]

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
    with suppress(OutOfWork):
        if endgame := outlook.endgame():
            return endgame.best_cell()
    # A guess that must be made some time is best made now, while what it shows can still help.
    if sealed := next(sealed_groups(outlook), None):
        cells, layouts = sealed
        if len(layouts) > 2:
            with suppress(OutOfWork):
                return Endgame(cells, outlook.knowledge.steps, layouts, MANY_WORK).best_cell()
        return _look_ahead(outlook, cells[:8])
    return _look_ahead(outlook, next(twins(outlook), []) or _candidates(outlook))


STRATEGIES: dict[str, Callable[[Outlook], int]] = {"strong": strong, "fast": fast}


def check_strategy(strategy: object, other: str = "") -> None:
    """`other` names what else the caller would take."""
    if strategy not in STRATEGIES:
        choices = [*map(repr, STRATEGIES), *filter(None, [other])]
        raise ValueError(f"strategy must be {' or '.join(choices)}, not {strategy!r}")


def _worth_a_look(outlook: Outlook) -> Iterator[int]:
    """Undecided cells, the safest first, and then those with fewest neighbours: likeliest zeros.

    Free cells are equally safe, so after the first only those come that have few free neighbours
    to muddy what they show, and of those far from any clue only one.
    """
    cells = outlook.undecided
    in_group = np.zeros(outlook.risk.size, bool)
    in_group[list(outlook.group_of)] = True
    grouped = outlook.count_around(in_group)
    free_around = outlook.count_around(outlook.is_undecided & ~in_group)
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
