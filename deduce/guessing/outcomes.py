"""The odds after each number that each of several cells can show, all worked out together.

A stuck position's groups have few layouts. Held as the rows of a matrix, they are weighted once
for each cell and number, and one matrix product then gives every risk.
"""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.core.groups import Budget
from deduce.counting.odds import chances_by_index, free_ways
from deduce.grid import Chances
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.products import product
from deduce.limits import checkpoint

# A row is a layout for one cell. Up to this many, one matrix is quicker than two smaller ones.
_FEW_ROWS = 10_000
# Past so many rows, or cells in groups, it is quicker to count afresh for each number.
_MOST_ROWS, _MOST_COLUMNS = 200_000, 300

_NUMBERS = np.arange(9)
_MINE = 9
# By a cell's free neighbours, the mines among its others (or _MINE) and the number that it shows:
# the mines among the free ones, and the ways to place them.
_FREE_MINES = _NUMBERS - np.arange(_MINE + 1)[:, None]
_FREE_WAYS = np.array(
    [[[math.comb(n, k) if k >= 0 else 0 for k in row] for row in _FREE_MINES] for n in range(9)],
    float,
)


class Outcomes(NamedTuple):
    """By cell, and by the mines among its undecided neighbours. Risks mean nothing at chance 0."""

    chance: Chances  # that the cell is safe, and shows this
    grouped: Chances  # the risk of each of `outlook.grouped`
    beside: Chances  # the risk of a free neighbour, or 0 if there is none
    far: Chances  # the risk of any other free cell, or 0 if there is none


class _Table(NamedTuple):
    """Rows that each stand for `ways` layouts of some groups, with one total."""

    mines: Chances  # for each row and cell, the chance of a mine
    ways: Chances
    totals: NDArray[np.intp]  # counted from the least


_NO_GROUPS = _Table(np.zeros((1, 0)), np.ones(1), np.zeros(1, np.intp))


def outcomes_of(outlook: Outlook, cells: list[int]) -> Outcomes:
    """Exact, but for rounding. The cells must be undecided."""
    outcomes = _empty(outlook, cells)
    for near, places in _batches(outlook, cells):
        checkpoint()
        batch = [cells[place] for place in places]
        if _is_within(_MOST_ROWS, outlook, near, places) and outlook.grouped.size <= _MOST_COLUMNS:
            part = _by_matrix(outlook, np.array(batch), sorted(near))
        else:
            part = _by_counting(outlook, batch)
        if batch == cells:
            return part
        for whole, values in zip(outcomes, part, strict=True):
            whole[places] = values
    return outcomes


def _batches(outlook: Outlook, cells: list[int]) -> list[tuple[set[int], list[int]]]:
    """Sets of groups, each with the places of some cells that touch no other."""
    everything = set(range(len(outlook.groups))), list(range(len(cells)))
    if _is_within(_FEW_ROWS, outlook, *everything):
        return [everything]
    places_of: dict[frozenset[int], list[int]] = {}
    for place, cell in enumerate(cells):
        places_of.setdefault(frozenset(outlook.touched(cell)), []).append(place)
    batches: list[tuple[set[int], list[int]]] = []
    for touched in sorted(places_of, key=len, reverse=True):
        for near, places in batches:
            if _is_within(_FEW_ROWS, outlook, near | touched, places + places_of[touched]):
                near |= touched
                places += places_of[touched]
                break
        else:
            batches.append((set(touched), places_of[touched]))
    return batches


def _is_within(rows: float, outlook: Outlook, groups: set[int], places: list[int]) -> bool:
    log_layouts = sum([outlook.odds.counts[group].log_layouts for group in groups])
    return log_layouts <= math.log(rows / len(places))


def _empty(outlook: Outlook, cells: list[int]) -> Outcomes:
    chance, beside, far = np.zeros((3, len(cells), 9))
    return Outcomes(chance, np.zeros((len(cells), 9, outlook.grouped.size)), beside, far)


def _by_matrix(outlook: Outlook, cells: NDArray[np.intp], near: list[int]) -> Outcomes:
    """The `near` groups include all that the cells touch. The others matter only by their total."""
    rest = [group for group in range(len(outlook.groups)) if group not in near]
    layouts = reduce(_joined, [_by_layout(outlook, group) for group in near] or [_NO_GROUPS])
    others = _by_total(outlook, rest)
    columns = [cell for group in (*near, *rest) for cell in outlook.groups[group].cells]
    near_cells = np.array(columns[: layouts.mines.shape[1]], np.intp)

    # Only two things about a layout matter to a cell: the mines that it sees, and those it doesn't.
    sees = outlook.are_neighbours(cells, near_cells) + _MINE * (cells[:, None] == near_cells)
    seen = np.minimum(product(sees.astype(float), layouts.mines.T), _MINE).astype(np.intp)
    unseen = layouts.totals - seen % _MINE
    fewest = int(unseen.min())
    kinds = int(unseen.max()) - fewest + 1
    each = np.arange(cells.size)
    kind = (unseen + (each * kinds - fewest)[:, None]) * (_MINE + 1) + seen
    alike = np.bincount(kind.ravel(), minlength=cells.size * kinds * (_MINE + 1))
    alike = alike.reshape(cells.size, kinds, _MINE + 1).astype(float)

    # From here on the axes are: cell, unseen mines, number shown, and the other groups' total.
    beside = outlook.is_free[cells[:, None] + outlook.knowledge.steps].sum(axis=1)
    far = outlook.budget.free - beside - outlook.is_free[cells]
    total = np.maximum(np.arange(fewest, fewest + kinds)[:, None] + _NUMBERS, 0)
    total = total[..., None] + others.totals
    far_ways, far_risk = _far_cells(outlook, far.tolist(), rest)
    outside = far_ways.take(total, axis=1) * others.ways
    ways_outside, ways_beside = outside.sum(axis=3), _FREE_WAYS[beside]
    joint = (alike @ ways_beside)[..., None] * outside
    by_others = joint.sum(axis=1)
    chance = by_others.sum(axis=2)

    weights = (ways_beside[:, None] * ways_outside[:, :, None]).reshape(-1, 9).take(kind, axis=0)
    mines = product(weights.transpose(0, 2, 1), layouts.mines)
    if rest:
        mines = np.concatenate([mines, product(by_others, others.mines)], axis=2)
        mines = mines[:, :, outlook.column_of[columns].argsort()]
    mines_beside = (alike @ (ways_beside * _FREE_MINES) * ways_outside).sum(axis=1)
    whole = np.where(chance, chance, 1)
    return Outcomes(
        chance,
        mines / whole[..., None],
        mines_beside / whole / np.maximum(beside, 1)[:, None],
        (joint * far_risk.take(total, axis=1)).sum(axis=(1, 3)) / whole,
    )


def _far_cells(outlook: Outlook, sizes: list[int], rest: list[int]) -> tuple[Chances, Chances]:
    """The ways and the risk of so many free cells, by size and by the mines elsewhere.

    The ways are scaled so that what they multiply comes out as a chance.
    """
    counts = outlook.odds.counts
    _, low, high = outlook.budget.less(sum([each.least for each in counts]))
    span = sum([len(each.logs) - 1 for each in counts]) + 8  # beside the cell
    scale = sum([counts[group].log_layouts for group in rest]) - outlook.odds.log_layouts
    distinct = sorted(set(sizes))
    table = np.array([free_ways(Budget(size, low, high), span) for size in distinct])
    logs, mines = table[[distinct.index(size) for size in sizes]].transpose(1, 0, 2)
    return np.exp(logs + scale), mines / np.maximum(sizes, 1)[:, None]


def _by_layout(outlook: Outlook, group: int) -> _Table:
    mines, totals = outlook.listed(group)
    return _Table(mines, np.ones(totals.size), totals)


def _by_total(outlook: Outlook, groups: list[int]) -> _Table:
    """One row for each total of these groups together, with its share of their layouts."""
    table = _NO_GROUPS
    for group in groups:
        counts = outlook.odds.counts[group]
        own = _Table(counts.chances.T, np.exp(counts.logs), np.arange(len(counts.logs)))
        mines, ways, totals = _joined(table, own)
        merged = np.arange(totals.max() + 1)
        parts = (totals == merged[:, None]) * ways
        ways = parts.sum(axis=1)
        table = _Table(product(parts, mines) / np.where(ways, ways, 1)[:, None], ways, merged)
    return table


def _joined(first: _Table, second: _Table) -> _Table:
    """Every row of one with every row of the other."""
    ours, theirs = np.divmod(np.arange(first.ways.size * second.ways.size), second.ways.size)
    return _Table(
        np.concatenate([first.mines.take(ours, 0), second.mines.take(theirs, 0)], axis=1),
        first.ways[ours] * second.ways[theirs],
        first.totals[ours] + second.totals[theirs],
    )


def _by_counting(outlook: Outlook, cells: list[int]) -> Outcomes:
    chance, grouped, beside, far = _empty(outlook, cells)
    for place, cell in enumerate(cells):
        free = [other for other in outlook.around(cell) if other not in outlook.group_of]
        for outcome in outlook.outcomes(cell):
            at = place, outcome.mines
            risk = chances_by_index(outlook.knowledge, outcome.groups, outcome.odds)
            risk[cell] = 0
            chance[at], grouped[at] = outcome.chance, risk[outlook.grouped]
            beside[at], far[at] = risk[free[0]] if free else 0, outcome.odds.of_free_cell
    return Outcomes(chance, grouped, beside, far)
