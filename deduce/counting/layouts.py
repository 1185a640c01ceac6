"""The layouts themselves: all those of a small group, or one drawn from any position."""

from __future__ import annotations  # so that naming np.random does not import it

from bisect import bisect
from itertools import accumulate
from random import Random

import numpy as np

from deduce.core.groups import Budget, Group
from deduce.core.knowledge import Knowledge
from deduce.core.rules import PROVEN_MINE
from deduce.core.sat import Formula
from deduce.counting.odds import counted, free_ways, tree_of
from deduce.counting.sweep import Counts, Sweep, sweep_of
from deduce.grid import Chances, Mask
from deduce.limits import checkpoint


def listed(formula: Formula, total: int | None = None) -> Mask:
    """A row for each layout, or each with `total` mines, and a column for each variable.

    It is for groups of clues, with no large region.
    """
    sweep = _swept(formula)
    layer = {0: [0]}  # the ways to reach each state, with a bit for each mine
    for step, ((_, variables), edges) in enumerate(zip(sweep.bunches, sweep.steps, strict=True), 1):
        checkpoint()
        ahead = sweep.behind[step][1]
        choices = [[0]]  # by the bunch's mines
        for bit in [1 << variable - 1 for variable in variables]:
            pairs = zip([*choices, []], [[], *choices], strict=True)
            choices = [same + [way | bit for way in fewer] for same, fewer in pairs]
        following: dict[int, list[int]] = {}
        for state, after, mines, _ in edges:
            if after in ahead:
                ways = [way | more for more in choices[mines] for way in layer[state]]
                if total is not None:
                    ways = [w for w in ways if sweep.ways_on(step, after, total - w.bit_count())]
                following[after] = following[after] + ways if after in following else ways
        layer = following
    size = -(-formula.size // 8)
    packed = np.frombuffer(b"".join([way.to_bytes(size, "little") for way in layer[0]]), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), 1, formula.size, "little").view(np.bool_)


def one_with(formula: Formula, total: int) -> list[int]:
    """The mines of one layout with this total, the same each time. There must be one."""
    return _draw_mines(_swept(formula), total, Random(0))


def drawn(knowledge: Knowledge, groups: list[Group], rng: np.random.Generator) -> Mask:
    """A layout of the board, as likely as the odds have it. There must be one.

    The groups' totals are drawn first, then each group's mines, and last the free cells'.
    """
    layout, budget = knowledge.state == PROVEN_MINE, knowledge.budget(groups)
    totals = _draw_totals(counted(groups), budget, knowledge.density, rng)
    exact = Random(int(rng.integers(2**63)))  # it draws below integers of any size
    for group, total in zip(groups, totals, strict=True):
        checkpoint()
        variables = _draw_mines(_swept(group.formula), total, exact)
        layout[[group.cells[variable - 1] for variable in variables]] = True
    free = np.flatnonzero(knowledge.free_cells(groups))
    mines = _draw_free_total(budget.less(sum(totals)), knowledge.density, rng)
    layout[rng.choice(free, mines, replace=False)] = True
    return knowledge.on_board(layout).copy()


def _draw_totals(
    groups: list[Counts], budget: Budget, density: float | None, rng: np.random.Generator
) -> list[int]:
    """The grand total is drawn at the root of the tree, and shared out on the way down."""
    if not groups:
        return []
    span = sum([len(counts.logs) - 1 for counts in groups])
    least = sum([counts.least for counts in groups])
    free_logs, _ = free_ways(budget.less(least), span, density)
    nodes, above, _ = tree_of(groups, np.array(free_logs))
    first, root = nodes[-1]
    totals = {len(nodes) - 1: first + _pick(root * above, rng)}
    for parent in range(len(nodes) - 1, len(groups) - 1, -1):
        checkpoint()
        left = 2 * (parent - len(groups))
        (first, ours), (other_first, theirs) = nodes[left : left + 2]
        both = totals[parent] - first - other_first
        shares = np.arange(max(both - theirs.size + 1, 0), min(both + 1, ours.size))
        share = int(shares[_pick(ours[shares] * theirs[both - shares], rng)])
        totals[left], totals[left + 1] = first + share, other_first + both - share
    return [counts.least + totals[place] for place, counts in enumerate(groups)]


def _draw_mines(sweep: Sweep, total: int, rng: Random) -> list[int]:
    """The variables that are mines. Each edge is as likely as the layouts that go through it."""
    state, chosen, total = 0, [], total - sweep.fixed
    for step, ((_, variables), edges) in enumerate(zip(sweep.bunches, sweep.steps, strict=True), 1):
        checkpoint()
        adds = sweep.adds[step - 1]
        out = [edge for edge in edges if edge[0] == state]
        layouts = [
            ways * sweep.ways_on(step, after, total - adds * mines) for _, after, mines, ways in out
        ]
        ends = list(accumulate(layouts))
        _, state, mines, _ = out[bisect(ends, rng.randrange(ends[-1]))]
        chosen += rng.sample(variables, mines)
        total -= adds * mines
    return chosen


def _draw_free_total(budget: Budget, density: float | None, rng: np.random.Generator) -> int:
    free, low, high = budget
    if density:
        return int(rng.binomial(free, density))
    if low == high:
        return low
    mines = np.arange(1, min(high, free) + 1)
    logs = np.append(0, np.log((free + 1 - mines) / mines).cumsum())
    logs[: max(low, 0)] = -np.inf
    return _pick(np.exp(logs - logs.max()), rng)


def _pick(weights: Chances, rng: np.random.Generator) -> int:
    ends = weights.cumsum()
    return int((ends / ends[-1]).searchsorted(rng.random(), "right"))


def _swept(formula: Formula) -> Sweep:
    sweep = sweep_of(formula)
    assert sweep, "a layout fits"
    return sweep
