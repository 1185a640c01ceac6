"""Tosses in the making: a pair or a 2x2 block, if all the cells that could settle it are mines.

Such a toss costs half of the layouts that have it. A guess in it risks nothing that was not lost
already, and a guess that is safe may make it less likely. Either is *relief*.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from deduce.core.rules import OFF_BOARD, PROVEN_SAFE
from deduce.grid import Chances
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.products import product
from deduce.limits import checkpoint

# One of each toss's two layouts, * a mine and o safe, with # for a cell that could settle it.
# Then the most of those that may be undecided: with more, the toss is too unlikely to matter.
_SHAPES = [
    (["#..#", "#*o#", "#..#"], 3),
    (["###", ".*.", ".o.", "###"], 3),
    (["#..#", ".*o.", ".o*.", "#..#"], 2),
]
_MOST_LAYOUTS = 20_000
_RULED_OUT = 8


def relief_of(outlook: Outlook) -> Chances:
    """For each undecided cell, by what share the tosses cost less once it is opened safely.

    Each group's part in a toss is exact. Groups and free cells are taken to be independent.
    """
    cells, needs = _possible_tosses(outlook)
    risk, is_free = outlook.odds.of_free_cell, outlook.is_free[cells]
    loss = np.array([1 - risk, 1, risk])[needs * is_free + 1].prod(axis=1)
    # For each cell of a group and each toss; the last row takes the other cells.
    need_of = np.zeros((outlook.grouped.size + 1, len(cells)))
    need_of[outlook.column_of[cells], np.arange(len(cells))[:, None]] = needs
    spared, first = np.zeros_like(need_of), 0
    for group, counts in enumerate(outlook.odds.counts):
        checkpoint()
        rows = slice(first, first := first + len(counts.chances))
        if not (tosses := np.flatnonzero(need_of[rows].any(axis=0))).size:
            continue
        if counts.log_layouts > math.log(_MOST_LAYOUTS):
            loss[tosses] = 0
            continue
        (mines, totals), need = outlook.listed(group), need_of[rows, tosses]
        chances = outlook.odds.of_totals[group][totals] / np.bincount(totals)[totals]
        fitting = (product(mines, need) == (need > 0).sum(axis=0)) * chances[:, None]
        chance = fitting.sum(axis=0)
        loss[tosses] *= chance
        safety = 1 - outlook.odds.of_groups[group][:, None]
        still = (chance - product(mines.T, fitting)) / (safety * np.where(chance, chance, 1))
        spared[rows, tosses] = (1 - still) * (need == 0)
    cost = loss / (1 - loss)
    shares: Chances = np.zeros(outlook.risk.size)
    np.add.at(shares, cells, cost[:, None] * (needs != 0))
    shares[outlook.grouped] += (spared[:-1] * cost).sum(axis=1)
    return shares


def _possible_tosses(outlook: Outlook) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each toss, its eight cells and their needs: 1 a mine, -1 safe, 0 decided already."""
    knowledge, undecided = outlook.knowledge, outlook.is_undecided
    can_tell = (knowledge.state == PROVEN_SAFE) & (knowledge.clues != OFF_BOARD)
    missing = undecided + can_tell * np.uint8(_RULED_OUT)
    steps, needs, own = _stencils(knowledge.width)
    found = []
    for shape, (_, most) in enumerate(_SHAPES):
        places = max(undecided.size - steps[shape].max(), 0)
        count = np.zeros(places, np.uint8)
        fits = np.ones(places, bool)
        for step, is_own in zip(steps[shape].tolist(), own[shape], strict=True):
            if is_own:
                fits &= undecided[step : step + places]
            else:
                count += missing[step : step + places]
        found.append((fits & (count <= most)).nonzero()[0])
    shapes = np.arange(len(_SHAPES)).repeat([corners.size for corners in found])
    cells = np.concatenate(found)[:, None] + steps[shapes]
    return cells, needs[shapes] * undecided[cells]


@lru_cache(maxsize=16)
def _stencils(width: int) -> tuple[NDArray[np.intp], NDArray[np.intp], list[list[bool]]]:
    """For each shape's cells: the step from its corner, the need, and whether it is in the toss."""
    steps, symbols = [], []
    for rows, _ in _SHAPES:
        picture = np.array([list(row) for row in rows])
        down, across = np.nonzero(picture != ".")
        steps.append(down * width + across)
        symbols.append(picture[down, across])
    drawn = np.array(symbols)
    return np.array(steps), np.where(drawn == "o", -1, 1), (drawn != "#").tolist()
