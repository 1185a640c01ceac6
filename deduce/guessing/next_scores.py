"""One move further ahead: a guess is worth the best score that follows each of its numbers."""

import math

import numpy as np

from deduce.guessing.candidates import promising, seem_dead_now
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.scoring import scores

_NEXT_CANDIDATES = 6
# Past so many cells on the board or in groups, or layouts of one group, this could take a second.
_MOST_CELLS, _MOST_GROUPED, _MOST_LAYOUTS = 10_000, 100, 2000


def is_quick(outlook: Outlook) -> bool:
    return (
        outlook.risk.size <= _MOST_CELLS
        and outlook.grouped.size <= _MOST_GROUPED
        and all(counts.log_layouts <= math.log(_MOST_LAYOUTS) for counts in outlook.odds.counts)
    )


def next_score(outlook: Outlook, cell: int) -> float:
    return sum([chance * _best_score(after) for chance, after in outlook.following(cell)])


def _best_score(outlook: Outlook) -> float:
    """1 if nothing is left in doubt, and a toss's worth if only dead cells are."""
    if outlook.odds.log_layouts < math.log(1.5):
        return 1.0
    candidates = promising(outlook)
    # A proven safe cell would be opened first, and is a move only if it can tell something.
    is_safe = outlook.risk[candidates.cells] == 0
    tells = is_safe & ~seem_dead_now(outlook, candidates.cells)
    tried = np.flatnonzero(tells if tells.any() else ~is_safe)[:_NEXT_CANDIDATES]
    return max(float(scores(outlook, *candidates.only(tried)).max()), 0.5) if tried.size else 0.5
