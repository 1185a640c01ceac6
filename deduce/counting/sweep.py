"""Exact counts of one group's layouts, by dynamic programming along its boxes.

A *state* is what each half-done clue still needs, five bits a clue. A first pass finds the
states. A backward and a forward pass then give each state a polynomial in the number of mines,
and their products give every cell's share. A polynomial is one integer with `width` bits a
coefficient (Kronecker substitution), so the arithmetic is exact and runs in C.
"""

import math
import operator
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from deduce.core.groups import CACHED_SIZE
from deduce.core.sat import Formula
from deduce.counting.order import Box, boxes_in_order
from deduce.errors import LimitReached
from deduce.grid import Chances
from deduce.limits import checkpoint

MEMORY_LIMIT = 2_000_000_000
_BYTES_PER_EDGE = 200
_EDGES_PER_CHECK = 4096
# A sweep is large, so only a few of small groups are kept, for the listing that follows a count.
_KEPT_SIZE = 60

# Only logic may say 0 or 1, so rounding stops here. The product of two TINY is still a float.
TINY, NEARLY_ONE = 1e-150, 1 - 2**-53

# From a state to the next, with so many mines in the box, placed in so many ways.
_Edge: TypeAlias = tuple[int, int, int, int]
_Layer: TypeAlias = dict[int, int]

CHOICES = [[(mines, math.comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


class Counts(NamedTuple):
    """Column k is about the layouts with `least + k` mines."""

    least: int
    totals: int  # the set of totals that have a layout, as in `totals`
    log_layouts: float
    logs: list[float]  # the log of each column's share of the layouts
    chances: Chances  # for each variable and column, the chance of a mine


class Sweep(NamedTuple):
    """A group's layouts, as the paths from state 0 to state 0 that take one edge for each box."""

    boxes: list[Box]
    steps: list[list[_Edge]]
    layouts: int
    width: int
    behind: list[tuple[int, _Layer]]  # as `_backward` gives it

    def ways_on(self, step: int, state: int, mines: int) -> int:
        """In how many ways the boxes from this step on can hold so many mines."""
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
    boxes = boxes_in_order(formula)
    steps, layouts, memory = _find_edges(formula, boxes)
    if not layouts:
        return None
    width = layouts.bit_length() + 3  # a box holds up to 8 mines in each layout
    return Sweep(boxes, steps, layouts, width, _backward(steps, width, memory))


def _count(formula: Formula) -> Counts | None:
    if not (sweep := sweep_of(formula)):
        return None
    boxes, steps, layouts, width, behind = sweep
    least, whole = behind[0][0], behind[0][1][0]
    mask = (1 << width) - 1
    shifts = range(0, whole.bit_length(), width)
    counts = [whole >> shift & mask for shift in shifts]
    rows: list[list[float]] = [[]] * formula.size
    columns = [(shift, count or 1) for shift, count in zip(shifts, counts, strict=True)]
    divide = operator.truediv if width < 53 else fraction
    for (_, variables), share in zip(boxes, _forward(steps, behind, width), strict=True):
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


def _find_edges(formula: Formula, boxes: list[Box]) -> tuple[list[list[_Edge]], int, int]:
    """The edges of each step, the number of layouts, and the bytes used."""
    cells_left = [len(variables) for _, variables in formula.clues]
    unit_of = [0] * len(cells_left)
    spare_units: list[int] = []
    next_unit, all_guards = 1, 0
    steps: list[list[_Edge]] = []
    layer, memory = {0: 1}, 0
    for clues, variables in boxes:
        size = len(variables)
        choices, units, begun, room = CHOICES[size], 0, 0, 0
        for clue in clues:
            if not (unit := unit_of[clue]):
                if not spare_units:
                    spare_units.append(next_unit)
                    all_guards += next_unit << 4
                    next_unit <<= 5
                unit = unit_of[clue] = spare_units.pop()
                begun += unit * formula.clues[clue][0]
            cells_left[clue] -= size
            units += unit
            room += unit * cells_left[clue]
        for clue in clues:
            if not cells_left[clue]:
                spare_units.append(unit_of[clue])
        # Each clue's fifth bit survives both sums only if 0 <= need <= cells left.
        guards = units << 4
        room += all_guards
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
            if len(edges) >= check_at:
                check_at += _EDGES_PER_CHECK
                _check(memory + 2 * len(edges) * _BYTES_PER_EDGE, len(steps), len(boxes))
        steps.append(edges)
        memory += len(edges) * _BYTES_PER_EDGE
        layer = following
    return steps, layer.get(0, 0), memory


def _backward(steps: list[list[_Edge]], width: int, memory: int) -> list[tuple[int, _Layer]]:
    """Before each step and after the last: the ways to finish from each state that has any."""
    least, layer = 0, {0: 1}
    layers = [(least, layer)]
    for place in range(len(steps) - 1, -1, -1):
        before: _Layer = {}
        for state, after, mines, ways in steps[place]:
            if after in layer:
                before[state] = before.get(state, 0) + (layer[after] * ways << mines * width)
        layer = before
        if not place % 16 or len(layer) > 64:
            least += _drop_low_zeros(layer, width)
            layer_bytes = sum(map(int.bit_length, layer.values())) // 7
            memory += layer_bytes * (1 if len(layer) > 64 else 16)
            _check(memory + 3 * layer_bytes, len(steps) - place, len(steps))
        layers.append((least, layer))
    return layers[::-1]


def _forward(steps: list[list[_Edge]], behind: list[tuple[int, _Layer]], width: int) -> list[int]:
    """For each box, its mines summed over all layouts, as a polynomial aligned with the whole."""
    shares = []
    least, layer = -behind[0][0], {0: 1}
    for place, edges in enumerate(steps, 1):
        least_ahead, ahead = behind[place]
        following: _Layer = {}
        share = 0
        costly = len(edges) > 64
        for state, after, mines, ways in edges:
            if after in ahead:
                reaching = layer[state] * ways << mines * width
                following[after] = following.get(after, 0) + reaching
                if mines:
                    share += reaching * mines * ahead[after]
                    if costly and not len(following) % 512:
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
