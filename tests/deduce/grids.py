"""Brute force on any grid, with its own geometry, and random positions that mix all the kinds."""

import itertools
import math

import numpy as np

import deduce
from deduce.grid import SIDES

KINDS = "square", "torus", "hex", "hex-even", "orthogonal", "knight"


def touches(kind, shape, one, other):
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if kind == "torus":
        down, across = min(down, shape[0] - down), min(across, shape[1] - across)
    if kind.startswith("hex"):  # their middles are one cell apart
        x, other_x = (col + (row % 2 == (kind == "hex")) / 2 for row, col in (one, other))
        return math.isclose(math.hypot(x - other_x, down * math.sqrt(3) / 2), 1)
    if kind == "knight":
        return down * across == 2
    return down + across == 1 if kind == "orthogonal" else max(down, across) == 1


def cells_with_ring(kind, shape, cut):
    """The board's cells in reading order, and then those beyond the cuts that they touch."""
    (rows, cols), (top, bottom, left, right) = shape, (2 * (side in cut) for side in SIDES)
    board = list(np.ndindex(shape))
    wider = itertools.product(range(-top, rows + bottom), range(-left, cols + right))
    ring = [c for c in wider if c not in board and any(touches(kind, shape, c, b) for b in board)]
    return board + ring


class BruteForce:
    """Every way to fill a position's hidden cells and ring, and which constraints each keeps."""

    def __init__(self, position):
        self.position, view, kind = position, position.view, position.neighbours
        self.cells = cells = cells_with_ring(kind, view.shape, position.cut)
        self.codes = codes = np.append(view.ravel(), [-1] * (len(cells) - view.size))
        hidden = np.flatnonzero(codes == -1)
        self.ways = ways = np.tile(codes == 9, (2 ** len(hidden), 1))
        ways[:, hidden] = np.arange(len(ways))[:, None] >> np.arange(len(hidden)) & 1
        self.keeps = {}
        for cell in map(tuple, np.argwhere((view >= 0) & (view < 9)).tolist()):
            self.keeps[cell] = self.numbers(cell) == view[cell]
        for place, region in enumerate(position.regions):
            held = [cell in region.cells for cell in cells]
            self.keeps[place] = ways[:, held].sum(axis=1) == region.mines
        limits, totals = position.mine_limits, ways.sum(axis=1)
        most = math.inf if limits.max is None else limits.max
        self.keeps_count = (limits.min <= totals) & (totals <= most)

    def numbers(self, cell):
        kind, shape = self.position.neighbours, self.position.shape
        return self.ways[:, [touches(kind, shape, cell, c) for c in self.cells]].sum(axis=1)

    def fitting(self, sources=None, use_count=True):
        kept = [self.keeps[each] for each in (self.keeps if sources is None else sources)]
        return np.all([self.keeps_count | (not use_count), *kept], axis=0)

    def layouts(self, fitting):
        return self.ways[fitting, : self.position.view.size].reshape(-1, *self.position.shape)

    def weights(self, fitting):
        density = self.position.mine_limits.density or 0.5
        weights = np.where(self.ways[fitting], density, 1 - density).prod(axis=1)
        return weights / weights.sum()


def random_position(rng, most_hidden=11):
    """Mostly of a real layout; some with a wrong clue, region or count."""
    while True:
        kind = KINDS[rng.integers(len(KINDS))]
        shape = tuple(rng.integers(3 if kind == "torus" else 1, 6, 2).tolist())
        is_part = kind != "torus" and rng.random() < 0.25
        cut = [side for side in SIDES if is_part and rng.random() < 0.4]
        cells, size = cells_with_ring(kind, shape, cut), math.prod(shape)
        if len(cells) - size < most_hidden - 2:
            break
    holes = rng.random(shape) < rng.choice([0, 0.2])
    is_mine = rng.random(len(cells)) < rng.choice([0.15, 0.3, 0.5])
    is_mine[:size] &= ~holes.ravel()
    mines = {cell for cell, mine in zip(cells, is_mine, strict=True) if mine}
    view = np.zeros(shape, int)
    for cell in cells[:size]:
        view[cell] = 9 if cell in mines else sum(touches(kind, shape, cell, m) for m in mines)
    rank = rng.random(size) - 0.6 * is_mine[:size]
    room = most_hidden - (len(cells) - size)
    view.flat[np.argsort(rank)[: rng.integers(room // 2, room + 1)]] = -1
    holes |= (view >= 0) & (view < 9) & (rng.random(shape) < rng.choice([0, 0, 0.6]))
    if rng.random() < 0.1:
        view[tuple(rng.integers(shape))] = rng.integers(4)
    regions = []
    for _ in range(rng.choice([0, 1, 2, 4])):
        share = rng.choice([0.2, 0.5, 1])
        held = [cell for cell in cells[:size] if rng.random() < share]
        count = len(mines.intersection(held)) + (rng.random() < 0.05)
        regions.append(deduce.Region(held, count, rng.choice([None, "green"])))
    count = max(len(mines) + rng.choice([0, 0, 0, 0, -1, 1]), 0)
    counts = [count, count, deduce.at_most(count), deduce.between(count, count + 2), deduce.ANY]
    limits = deduce.density(0.3) if cut or rng.random() < 0.1 else counts[rng.integers(5)]
    return deduce.Position(
        view, mines=limits, cropped=cut, neighbours=kind, holes=holes, regions=regions
    )
