"""Seeded positions on other grids, each with its layout."""

import numpy as np
from scipy import ndimage

import deduce
from benchmarks.workloads import box_counts, random_layout, scattered


def with_totals(rows, cols, seed, share=0.3):
    """Scattered clues, and a total for every row and column."""
    view, layout = scattered(rows, cols, rows * cols // 4, seed, share)
    lines = [[(row, col) for col in range(cols)] for row in range(rows)]
    lines += [[(row, col) for row in range(rows)] for col in range(cols)]
    regions = [deduce.Region(line, sum(int(layout[cell]) for cell in line)) for line in lines]
    return deduce.Position(view, mines=deduce.ANY, regions=regions), layout


def mosaic(rows, cols, seed):
    """A Mosaic: a random picture, with clues added until single ones solve it."""
    rng = np.random.default_rng(seed)
    layout = rng.random((rows, cols)) < 0.5
    counts, known, given = box_counts(layout), np.zeros_like(layout), np.zeros_like(layout)
    while not known.all():
        unknown, need = box_counts(~known), counts - box_counts(known & layout)
        decides = (unknown > 0) & ((need == 0) | (need == unknown))
        if (decides & given).any():
            known |= box_counts(decides & given) > 0
        elif decides.any():
            given.flat[rng.choice(np.flatnonzero(decides))] = True
        else:  # no clue gets further, so the picture gives way
            layout.flat[rng.choice(np.flatnonzero(~known))] = False
            counts = box_counts(layout)
    cells = np.indices(counts.shape).transpose(1, 2, 0)
    regions = [
        deduce.Region(
            cells[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].reshape(-1, 2),
            counts[row, col],
        )
        for row, col in np.argwhere(given)
    ]
    return deduce.Position(np.full(counts.shape, -1), mines=deduce.ANY, regions=regions), layout


def hex_midgame(side, mines, seed):
    """As `workloads.midgame`, with the odd rows shifted."""
    layout = random_layout(side, side, mines, seed)
    even, is_odd = np.array([[1, 1, 0], [1, 1, 1], [1, 1, 0]]), np.arange(side)[:, None] % 2

    def sums(mask):
        ways = (
            ndimage.correlate(mask.astype(np.int8), k, mode="constant")
            for k in (even[:, ::-1], even)
        )
        return np.where(is_odd, *ways)

    def flooded(opened):
        while (more := (sums(opened & (counts == 0)) > 0) & ~opened).any():
            opened = opened | more
        return opened

    counts, opened, marked = sums(layout), np.zeros_like(layout), np.zeros_like(layout)
    zeros = np.flatnonzero(counts == 0)
    opened.flat[np.random.default_rng(seed + 1).choice(zeros, layout.size // 400)] = True
    opened = flooded(opened)
    for _ in range(6):
        marked |= (sums(opened & (sums(~opened) == counts)) > 0) & ~opened
        opened = flooded(opened | (sums(opened & (sums(marked) == counts)) > 0) & ~marked)
    return deduce.Position(np.where(opened, counts, -1), mines=mines, neighbours="hex"), layout
