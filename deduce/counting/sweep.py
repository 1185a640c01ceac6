"""Exact counts of one group's layouts, by dynamic programming along its bunches.

A *state* is what each half-done clue still needs, in a few bits a clue. A first pass finds the
states. A backward and a forward pass then give each state a polynomial in the number of mines,
and their products give every cell's share. A polynomial is one integer with `width` bits a
coefficient (Kronecker substitution), so the arithmetic is exact and runs in C.

A region's mines are the same in every layout, so the polynomials leave them out. Otherwise each
would be as long as the region has mines, and nearly all zeros.
"""

import math
import operator
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from deduce.core.groups import CACHED_SIZE
from deduce.core.sat import Constraint, Formula
from deduce.counting.order import Bunch, bunches_in_order
from deduce.errors import LimitReached
from deduce.grid import MOST_NEIGHBOURS, Chances
from deduce.limits import checkpoint

MEMORY_LIMIT = 2_000_000_000
_BYTES_PER_EDGE = 200
_EDGES_PER_CHECK = 4096
_LONG = 1000  # bits in a coefficient, at which even one product of polynomials can be slow
# A sweep is large, so only a few of small groups are kept, for the listing that follows a count.
_KEPT_SIZE = 60

# Only logic may say 0 or 1, so rounding stops here. The product of two TINY is still a float.
TINY, NEARLY_ONE = 1e-150, 1 - 2**-53

# From a state to the next, with so many mines in the bunch, placed in so many ways.
_Edge: TypeAlias = tuple[int, int, int, int]
_Layer: TypeAlias = dict[int, int]

# By a bunch's size: each number of mines that it may hold, and in how many ways.
CHOICES = [
    [(k, math.comb(size, k)) for k in range(size + 1)] for size in range(MOST_NEIGHBOURS + 1)
]


class Counts(NamedTuple):
    """Column k is about the layouts with `least + k` mines."""

    least: int
    totals: int  # the set of totals that have a layout, as in `totals`
    log_layouts: float
    logs: list[float]  # the log of each column's share of the layouts
    chances: Chances  # for each variable and column, the chance of a mine


class Sweep(NamedTuple):
    """A group's layouts, as the paths from state 0 to state 0 that take one edge for each bunch."""

    bunches: list[Bunch]
    steps: list[list[_Edge]]
    adds: list[bool]  # whether a bunch's mines add to the total, or are among the `fixed` ones
    fixed: int
    layouts: int
    width: int
    behind: list[tuple[int, _Layer]]  # as `_backward` gives it

    def ways_on(self, step: int, state: int, mines: int) -> int:
        """In how many ways the bunches from this step on can add so many mines."""
        least, layer = self.behind[step]
        if mines < least:
            return 0
        return layer.get(state, 0) >> (mines - least) * self.width & (1 << self.width) - 1


def counts_of(formula: Formula) -> Counts | None:
    """None if no layout fits."""
    return (cached_counts if formula.size <= CACHED_SIZE else _count)(formula)


def sweep_of(formula: Formula) -> Sweep | None:
    """None if no layout fits."""
    return (cached_sweep if formula.size <= _KEPT_SIZE else _sweep)(formula)


def _sweep(formula: Formula) -> Sweep | None:
    bunches = bunches_in_order(formula)
    steps, layouts, memory = _find_edges(formula, bunches)
    if not layouts:
        return None
    # A coefficient may sum a bunch's mines over all the layouts.
    width = layouts.bit_length() + max([len(cells) - 1 for _, cells in bunches]).bit_length()
    fixed, in_regions = _separate_regions(formula)
    adds = [variables[0] not in in_regions for _, variables in bunches]
    return Sweep(bunches, steps, adds, fixed, layouts, width, _backward(steps, adds, width, memory))


def _separate_regions(formula: Formula) -> tuple[int, set[int]]:
    """The mines and the variables of some large regions that do not overlap."""
    fixed, taken = 0, set[int]()
    large = [clue for clue in formula.clues if len(clue[1]) > MOST_NEIGHBOURS]
    for mines, variables in sorted(large, key=lambda clue: -len(clue[1])):
        if taken.isdisjoint(variables):
            fixed += mines
            taken.update(variables)
    return fixed, taken


def _count(formula: Formula) -> Counts | None:
    if not (sweep := sweep_of(formula)):
        return None
    bunches, _, _, fixed, layouts, width, behind = sweep
    least, whole = fixed + behind[0][0], behind[0][1][0]
    mask = (1 << width) - 1
    shifts = range(0, whole.bit_length(), width)
    counts = [whole >> shift & mask for shift in shifts]
    rows: list[list[float]] = [[]] * formula.size
    columns = [(shift, count or 1) for shift, count in zip(shifts, counts, strict=True)]
    divide = operator.truediv if width < 53 else fraction
    for (_, variables), share in zip(bunches, _forward(sweep), strict=True):
        row = []
        for shift, count in columns:
            row.append(divide(share >> shift & mask, count * len(variables)))
        for variable in variables:
            rows[variable - 1] = row
    log_layouts = math.log(layouts)
    return Counts(
        least,
        sum([1 << k for k, count in enumerate(counts, least) if count]),
        log_layouts,
        [math.log(count) - log_layouts if count else -math.inf for count in counts],
        np.array(rows),
    )


cached_counts = lru_cache(maxsize=4096)(_count)
cached_sweep = lru_cache(maxsize=16)(_sweep)


def fraction(part: int, whole: int) -> float:
    return float(part > 0) if part in (0, whole) else min(max(part / whole, TINY), NEARLY_ONE)


def _find_edges(formula: Formula, bunches: list[Bunch]) -> tuple[list[list[_Edge]], int, int]:
    """The edges of each step, the number of layouts, and the bytes used."""
    cells_left = [len(variables) for _, variables in formula.clues]
    guard = max(cells_left).bit_length()  # the bit above any clue's need
    unit_of = [0] * len(cells_left)
    spare_units: list[int] = []
    next_unit, all_guards = 1, 0
    steps: list[list[_Edge]] = []
    layer, memory = {0: 1}, 0
    for clues, variables in bunches:
        size = len(variables)
        is_large, units, begun, room = size > MOST_NEIGHBOURS, 0, 0, 0
        choices = _choices(size, [formula.clues[c] for c in clues]) if is_large else CHOICES[size]
        for clue in clues:
            if not (unit := unit_of[clue]):
                if not spare_units:
                    spare_units.append(next_unit)
                    all_guards += next_unit << guard
                    next_unit <<= guard + 1
                unit = unit_of[clue] = spare_units.pop()
                begun += unit * formula.clues[clue][0]
            cells_left[clue] -= size
            units += unit
            room += unit * cells_left[clue]
        for clue in clues:
            if not cells_left[clue]:
                spare_units.append(unit_of[clue])
        # Each clue's guard bit survives both sums only if 0 <= need <= cells left.
        guards = units << guard
        room += all_guards
        begun -= units * choices[0][0] if choices else 0
        edges: list[_Edge] = []
        following: _Layer = {}
        check_at = 0 if len(steps) % 64 == 63 else _EDGES_PER_CHECK
        for state, count in layer.items():
            after = state + begun
            for mines, ways in choices:
                if (guards + after) & (room - after) & guards == guards:
                    edges.append((state, after, mines, ways))
                    following[after] = following.get(after, 0) + count * ways
                after -= units
            if len(edges) >= check_at or is_large:
                check_at = len(edges) + _EDGES_PER_CHECK
                _check(memory + 2 * len(edges) * _BYTES_PER_EDGE, len(steps), len(bunches))
        steps.append(edges)
        memory += len(edges) * _BYTES_PER_EDGE
        layer = following
    return steps, layer.get(0, 0), memory


def _choices(size: int, clues: list[Constraint]) -> list[tuple[int, int]]:
    """As in CHOICES, for a bunch of regions, but only the numbers that each region allows."""
    fewest = max(0, *[mines - (len(variables) - size) for mines, variables in clues])
    choices: list[tuple[int, int]] = []
    ways = math.comb(size, fewest)
    for mines in range(fewest, min(size, *[mines for mines, _ in clues]) + 1):
        _check(len(choices) * size // 8, mines, size)
        choices.append((mines, ways))
        ways = ways * (size - mines) // (mines + 1)
    return choices


def _backward(
    steps: list[list[_Edge]], adds: list[bool], width: int, memory: int
) -> list[tuple[int, _Layer]]:
    """Before each step and after the last: the ways to finish from each state that has any."""
    least, layer = 0, {0: 1}
    layers = [(least, layer)]
    for place in range(len(steps) - 1, -1, -1):
        before: _Layer = {}
        shift = width * adds[place]
        for state, after, mines, ways in steps[place]:
            if after in layer:
                before[state] = before.get(state, 0) + (layer[after] * ways << mines * shift)
        layer = before
        if not place % 16 or len(layer) > 64 or width > _LONG:
            least += _drop_low_zeros(layer, width)
            layer_bytes = sum(map(int.bit_length, layer.values())) // 7
            memory += layer_bytes * (1 if len(layer) > 64 or width > _LONG else 16)
            _check(memory + 3 * layer_bytes, len(steps) - place, len(steps))
        layers.append((least, layer))
    return layers[::-1]


def _forward(sweep: Sweep) -> list[int]:
    """For each bunch, its mines summed over all layouts, as a polynomial aligned with the whole."""
    _, steps, adds, _, _, width, behind = sweep
    shares = []
    least, layer = -behind[0][0], {0: 1}
    for place, edges in enumerate(steps, 1):
        least_ahead, ahead = behind[place]
        following: _Layer = {}
        share, shift = 0, width * adds[place - 1]
        costly = len(edges) > 64 or width > _LONG
        for state, after, mines, ways in edges:
            if after in ahead:
                reaching = layer[state] * ways << mines * shift
                following[after] = following.get(after, 0) + reaching
                if mines:
                    share += reaching * mines * ahead[after]
                    if costly and (width > _LONG or not len(following) % 512):
                        checkpoint()
        shift = (least + least_ahead) * width
        shares.append(share << shift if shift >= 0 else share >> -shift)
        layer = following
        if costly or not place % 16:
            least += _drop_low_zeros(layer, width)
            checkpoint("counting layouts", place, len(steps))
    return shares


def _drop_low_zeros(layer: _Layer, width: int) -> int:
    """Divide out the mines that every polynomial of the layer has; return how many."""
    union = reduce(operator.or_, layer.values())
    mines = ((union & -union).bit_length() - 1) // width
    if mines:
        for state in layer:
            layer[state] >>= mines * width
    return mines


def _check(memory: int, done: int, total: int) -> None:
    if memory > MEMORY_LIMIT:
        raise LimitReached(f"exact counting would need over {MEMORY_LIMIT / 1e9:g} GB of memory")
    checkpoint("counting layouts", done, total)
