"""Seeded layouts and positions, made with SciPy so that they owe nothing to the code under test."""

import numpy as np
from scipy import ndimage

BOX = np.ones((3, 3), np.uint8)


def box_counts(mask):
    return ndimage.convolve(mask.view(np.uint8), BOX, mode="constant")


def touching(mask):
    return ndimage.binary_dilation(mask, BOX)


def random_layout(rows, cols, mines, seed):
    layout = np.zeros((rows, cols), bool)
    layout.ravel()[np.random.default_rng(seed).choice(layout.size, mines, replace=False)] = True
    return layout


def opening(counts, cell, flags=None):
    """The cells that a click on a zero of a fresh field opens."""
    labels, _ = ndimage.label(counts == 0 if flags is None else (counts == 0) & ~flags, BOX)
    opened = touching(labels == labels[cell])
    return opened if flags is None else opened & ~flags


def in_largest_opening(layout):
    labels, _ = ndimage.label(box_counts(layout) == 0, BOX)
    largest = np.bincount(labels.ravel())[1:].argmax() + 1
    return divmod(int((labels == largest).argmax()), layout.shape[1])


def midgame(rows, cols, mines, seed):
    """A view and its layout: a click on a zero per 400 cells, then six rounds of one-clue moves."""
    layout = random_layout(rows, cols, mines, seed)
    counts = box_counts(layout)
    regions, _ = ndimage.label(counts == 0, BOX)
    zeros = np.flatnonzero(regions)
    clicks = min(max(2, layout.size // 400), zeros.size)

    def flooded(opened):
        return opened | touching(np.isin(regions, regions[opened]) & (regions > 0))

    opened, marked = np.zeros_like(layout), np.zeros_like(layout)
    opened.ravel()[np.random.default_rng(seed + 1).choice(zeros, clicks, replace=False)] = True
    opened = flooded(opened)
    for _ in range(6):
        marked |= touching(opened & (box_counts(~opened) == counts)) & ~opened
        opened = flooded(opened | touching(opened & (box_counts(marked) == counts)) & ~marked)
    return np.where(opened, counts.view(np.int8), np.int8(-1)), layout


def scattered(rows, cols, mines, seed, share):
    """A view and its layout, as in a puzzle book: a random share of the safe cells is shown."""
    layout = random_layout(rows, cols, mines, seed)
    shown = (np.random.default_rng(seed + 1).random(layout.shape) < share) & ~layout
    return np.where(shown, box_counts(layout).view(np.int8), np.int8(-1)), layout


def corridor(side, pitch):
    """Walls every `pitch` rows, with a door at alternate ends."""
    walls = np.zeros((side, side), bool)
    walls[pitch - 1 :: 2 * pitch, : 1 - pitch] = True
    walls[2 * pitch - 1 :: 2 * pitch, pitch - 1 :] = True
    return walls


def spiral(side, pitch):
    walls = np.zeros((side, side), bool)
    for near in range(pitch - 1, side // 2 - pitch, pitch):
        far = side - 1 - near
        walls[near, max(near - pitch, 0) : far + 1] = True
        walls[near : far + 1, far] = walls[far, near : far + 1] = True
        walls[near + pitch : far + 1, near] = True
    return walls


def maze(side, pitch, seed=0):
    """A depth-first maze of rooms `pitch` apart."""
    rng, rooms = np.random.default_rng(seed), side // pitch
    walls = np.ones((side, side), bool)
    path, seen = [(0, 0)], {(0, 0)}
    while path:
        r, c = path[-1]
        near = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        near = [room for room in near if room not in seen and 0 <= min(room) <= max(room) < rooms]
        if not near:
            path.pop()
            continue
        room = near[rng.integers(len(near))]
        (top, left), (bottom, right) = sorted([room, (r, c)])
        walls[top * pitch : (bottom + 1) * pitch - 1, left * pitch : (right + 1) * pitch - 1] = 0
        seen.add(room)
        path.append(room)
    return walls


def lattice(side, density, seed):
    """A view and its layout, with a clue on every second cell of every second row."""
    shown = np.zeros((side, side), bool)
    shown[1::2, 1::2] = True
    layout = (np.random.default_rng(seed).random(shown.shape) < density) & ~shown
    return np.where(shown, box_counts(layout).view(np.int8), np.int8(-1)), layout


def clicks_of_a_game(rows, cols, mines, seed):
    """What each click of a whole game shows: a click beside open cells, and never on a mine."""
    layout = random_layout(rows, cols, mines, seed)
    counts, rng = box_counts(layout), np.random.default_rng(seed + 1)
    opened, cell, clicks = np.zeros_like(layout), in_largest_opening(layout), []
    while True:
        for_now = opening(counts, cell) if counts[cell] == 0 else np.zeros_like(layout)
        for_now[cell] = True
        clicks.append(
            {(r, c): int(counts[r, c]) for r, c in np.argwhere(for_now & ~opened).tolist()}
        )
        opened |= for_now
        left = ~opened & ~layout
        if not left.any():
            return clicks
        # As a player does, prefer a cell that one clue and the plain mines clear.
        plain = touching(opened & (box_counts(~opened) == counts)) & ~opened
        easy = left & touching(opened & (box_counts(plain) == counts))
        choices = next(cells for cells in (easy, left & touching(opened), left) if cells.any())
        cell = tuple(rng.choice(np.argwhere(choices)))
