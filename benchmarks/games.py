"""Positions from real play."""

import numpy as np

import deduce
from benchmarks.workloads import box_counts, in_largest_opening, opening, random_layout


def played(rows, cols, mines, seed):
    """Each view of a game that opens all the proven cells, and else makes a lucky safest guess."""
    layout = random_layout(rows, cols, mines, seed)
    counts = box_counts(layout)
    opened = opening(counts, in_largest_opening(layout))
    while (~opened & ~layout).any():
        view = np.where(opened, counts.view(np.int8), np.int8(-1))
        yield view
        analysis = deduce.Analysis(view, mines)
        chosen = analysis.verdicts().is_safe.copy()
        if not chosen.any():
            chosen.flat[np.where(opened | layout, 2, analysis.probabilities()).argmin()] = True
        opened = opened | chosen
        for cell in np.argwhere(chosen & (counts == 0)):
            opened |= opening(counts, tuple(cell))


def finding(position, mines=None):
    try:
        return deduce.classify(position, mines=mines)
    except deduce.Contradiction as contradiction:
        return contradiction
