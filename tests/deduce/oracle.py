"""Brute force over every layout of a small position, and positions to try it on."""

import itertools

import numpy as np
from hypothesis import strategies as st

import deduce
from benchmarks.workloads import box_counts
from deduce.position import MineLimits


def layouts(position, clues=None, use_count=True):
    """Every layout that fits, as one array; `clues` keeps only those clues."""
    found, (top, left) = layouts_with_ring(position, clues, use_count)
    return found[:, top : top + position.shape[0], left : left + position.shape[1]]


def layouts_with_ring(position, clues=None, use_count=True):
    """The same with the cells beyond the cut sides, and where the position lies in them."""
    view = position.view
    top, bottom, left, right = (int(s in position.cut) for s in ("top", "bottom", "left", "right"))
    padded = np.pad(view, [(top, bottom), (left, right)], constant_values=-1)
    hidden = np.argwhere(padded == -1)
    choices = (np.arange(2 ** len(hidden))[:, None] >> np.arange(len(hidden))) & 1
    found = np.repeat((padded == 9)[None], len(choices), axis=0)
    found[:, hidden[:, 0], hidden[:, 1]] = choices
    for row, col in np.argwhere((view >= 0) & (view < 9)) if clues is None else clues:
        r, c = row + top, col + left
        around = found[:, max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].sum(axis=(1, 2))
        found = found[around == view[row, col]]
    limits, totals = position.mine_limits, found.sum(axis=(1, 2))
    if use_count:
        most = padded.size if limits.max is None else limits.max
        found = found[(limits.min <= totals) & (totals <= most)]
    return found, (top, left)


def verdict_lists(position, found):
    hidden = [tuple(cell) for cell in np.argwhere(position.view == -1).tolist()]
    mines = [cell for cell in hidden if found[:, cell[0], cell[1]].all()]
    safe = [cell for cell in hidden if not found[:, cell[0], cell[1]].any()]
    return mines, safe, [cell for cell in hidden if cell not in mines + safe]


def is_minimal(clues, suffice):
    fewer = itertools.combinations(clues, len(clues) - 1) if clues else []
    return suffice(clues) and not any(map(suffice, fewer))


@st.composite
def positions(draw, most_hidden=12):
    """Mostly positions of a real layout; some with a wrong clue or count."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = [(1, 14), (2, 8), (3, 5), (4, 4), (5, 3), (3, 7), (2, 2), (1, 1)][rng.integers(8)]
    layout = rng.random(shape) < rng.choice([0.15, 0.3, 0.5])
    view = np.where(layout, 9, box_counts(layout)).astype(np.int8)
    rank = rng.random(shape) - 0.6 * layout
    view.ravel()[
        np.argsort(rank, axis=None)[: rng.integers(most_hidden // 3, most_hidden + 1)]
    ] = -1
    if rng.random() < 0.2:
        view[tuple(rng.integers(shape))] = rng.integers(4)
    count = max(int(layout.sum()) + rng.choice([0, 0, 0, -1, 1, 2]), 0)
    ranges = deduce.at_most(count), deduce.between(count, count + rng.integers(1, 4))
    mines = [count, count, *ranges, MineLimits(int(count), None), deduce.ANY][rng.integers(6)]
    return deduce.Position(view, flags=rng.random(shape) < 0.2, mines=mines)


def drawn(*rows, **options):
    """A position in the symbols of `render_field`."""
    codes = {"-": -1, "?": -1, "*": 9} | {str(n): n for n in range(9)}
    flags = [[symbol == "?" for symbol in row] for row in rows]
    view = [[codes[symbol] for symbol in row] for row in rows]
    return deduce.Position(view, flags=flags, **{"mines": deduce.ANY} | options)


def numbers(found):
    """What each cell would show in each layout, with 9 for a mine."""
    return np.array([np.where(layout, 9, box_counts(layout)) for layout in found])


def stuck_positions(count, most_hidden=13):
    """Small positions as play leaves them when no cell is safe, with their layouts."""
    rng = np.random.default_rng(0)
    while count:
        shape = [(2, 9), (3, 6), (4, 5), (5, 4), (4, 4)][rng.integers(5)]
        layout = rng.random(shape) < rng.choice([0.2, 0.3, 0.4])
        shown, view = numbers([layout])[0], np.full(shape, -1)
        rank = np.indices(shape).sum(axis=0) + 3 * rng.random(shape)
        first = np.argsort(rank, axis=None)[: layout.size - rng.integers(6, most_hidden + 1)]
        view.flat[first] = shown.flat[first]
        while True:
            position = deduce.Position(view, mines=int(layout.sum()))
            found = layouts(position)
            if not (safe := (view == -1) & ~found.any(axis=0)).any():
                break
            view[safe] = shown[safe]
        if len(found) > 1:
            count -= 1
            yield position, found
