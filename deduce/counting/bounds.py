"""Bounds on the mines in a group too wide to count, from its linear relaxation.

Weigh each clue by any number, and add the clues up. That gives a sum that every layout has, and so
a limit on its total. The search for good weights is approximate, but every bound is true.
"""

from itertools import chain

import numpy as np

from deduce.core.sat import Formula
from deduce.limits import checkpoint

_ROUNDS = 300


def bound_on_mines(formula: Formula, lower: bool) -> int:
    """No layout has fewer mines than this, or more. It uses Chambolle and Pock's iteration."""
    needs = np.array([mines for mines, _ in formula.clues], float)
    sizes = np.array([len(variables) for _, variables in formula.clues])
    cell = np.fromiter(chain.from_iterable(held for _, held in formula.clues), np.intp) - 1
    clue = np.repeat(np.arange(sizes.size), sizes)
    cell_step = 1 / np.maximum(np.bincount(cell, minlength=formula.size), 1)
    cost = 1 if lower else -1
    share, weights, best = np.full(formula.size, 0.5), np.zeros(sizes.size), -np.inf
    for done in range(_ROUNDS):
        checkpoint("weighing the mine count", done, _ROUNDS)
        left = cost - np.bincount(cell, weights[clue], formula.size)
        best = max(best, (weights * needs).sum() + np.minimum(left, 0).sum())
        before, share = share, np.clip(share - cell_step * left, 0, 1)
        weights += (needs - np.bincount(clue, (2 * share - before)[cell])) / sizes
    return cost * int(np.ceil(best - 1e-6))
