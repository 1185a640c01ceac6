"""The groups and the free cells together, under the mine count.

The groups' totals are convolved up a binary tree, the free cells give each grand total its
weight, and the weights flow back down to each group. Layout counts overflow a float, so every
group is first *tilted*: k mines are weighted by exp(tilt * k), which the root undoes. That
changes no answer, but moves the likely totals to where floats can hold them.
"""

import math
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from deduce.core.groups import Budget, Group, NoLayout
from deduce.core.knowledge import Knowledge
from deduce.core.rules import PROVEN_MINE, UNDECIDED
from deduce.counting.sweep import NEARLY_ONE, TINY, Counts, counts_of
from deduce.counting.totals import room_for
from deduce.errors import LimitReached
from deduce.grid import Chances
from deduce.limits import checkpoint

# With fewer than exp(this) layouts of the groups, nothing can underflow even untilted.
_SAFE_LOG = 300
_LONG = 256
_CERTAIN = np.ones(1)


class Odds(NamedTuple):
    """Chances of a mine. They are exactly 0 or 1 only where no layout says otherwise."""

    of_groups: list[Chances]
    of_free_cell: float
    log_layouts: float  # under a density, of their summed weights
    counts: list[Counts]
    of_totals: list[Chances]  # for each group, the chance of each total from its least


class Tree(NamedTuple):
    """The groups come first. Each later node joins the next two that no node has joined yet."""

    nodes: list[tuple[int, Chances]]  # the first total that each keeps, and the weights from there
    above: Chances  # what turns the last node's weights into chances
    log_share: float


def odds_of(groups: list[Group], budget: Budget, density: float | None = None) -> Odds:
    """Raises NoLayout if nothing fits."""
    all_counts = counted(groups)
    room = room_for([counts.totals for counts in all_counts], budget)
    if room is None:
        raise NoLayout
    varying = [counts for counts in all_counts if len(counts.logs) > 1]
    span = sum([len(counts.logs) - 1 for counts in varying])
    least = sum([counts.least for counts in all_counts])
    free_logs, free_mines = free_ways(budget.less(least), span, density)
    weights, grand_totals, log_share = _weigh(varying, np.array(free_logs))

    of_groups, next_weights = [], iter(weights)
    of_totals = [next(next_weights) if len(c.logs) > 1 else _CERTAIN for c in all_counts]
    for counts, of_total in zip(all_counts, of_totals, strict=True):
        if len(counts.logs) == 1:
            of_groups.append(counts.chances[:, 0])
        else:
            possible = room.totals[counts.totals] >> counts.least
            of_groups.append(_chances(counts.chances, of_total, possible))
    if budget.free and room.free_mine and room.free_safe:
        of_free_cell = min(max(float(grand_totals @ free_mines) / budget.free, TINY), NEARLY_ONE)
    else:
        of_free_cell = float(room.free_mine)
    log_layouts = log_share + sum([counts.log_layouts for counts in all_counts])
    return Odds(of_groups, of_free_cell, log_layouts, all_counts, of_totals)


def counted(groups: list[Group]) -> list[Counts]:
    """Raises NoLayout if a group has none."""
    all_counts: list[Counts] = []
    for group in groups:
        if len(all_counts) % 64 == 63:
            checkpoint("counting layouts", len(all_counts), len(groups))
        if (counts := counts_of(group.formula)) is None:
            raise NoLayout(group.cells[:1])
        all_counts.append(counts)
    return all_counts


def chances_by_index(knowledge: Knowledge, groups: list[Group], odds: Odds) -> Chances:
    """Laid out like `knowledge.state`."""
    chances: Chances = np.where(
        knowledge.state == UNDECIDED, odds.of_free_cell, knowledge.state == PROVEN_MINE
    )
    if groups:
        cells = list(chain.from_iterable([group.cells for group in groups]))
        chances[cells] = np.concatenate(odds.of_groups)
    return chances


def _chances(by_total: Chances, weights: Chances, possible: int) -> Chances:
    """An impossible total weighs exactly 0 already; a possible one must not underflow to it."""
    weights = np.maximum(weights, [TINY * (possible >> k & 1) for k in range(weights.size)])
    mine, safe = by_total.dot(weights), (1 - by_total).dot(weights)
    chances: Chances = mine / (mine + safe)
    return np.minimum(chances, NEARLY_ONE, out=chances, where=safe > 0)


def free_ways(
    budget: Budget, span: int, density: float | None = None
) -> tuple[list[float], list[float]]:
    """For 0 to `span` mines in the groups: the free cells' log layouts, and their mean mines."""
    free, low, high = budget
    if density:
        # A mine weighs density / (1 - density) and a safe cell 1. With no count, `low` has gone
        # down from 0 by the mines that are placed already.
        of_mine, of_free = math.log(density / (1 - density)), -free * math.log1p(-density)
        logs = [of_free + (mines - low) * of_mine for mines in range(span + 1)]
        return logs, [free * density] * (span + 1)
    # In a range, counts this far from the likeliest add nothing that a float can see.
    far = 20 * math.isqrt(free) + 50
    top = min(free, high, max(low, free // 2) + far)
    bottom = min(max(low - span, min(high - span, free // 2) - far, 0), top)
    # Running sums of log ratios keep the differences precise, where lgamma's would not be.
    ratios = [math.log((free + 1 - count) / count) for count in range(bottom + 1, top + 1)]
    logs, mines = list(accumulate(ratios, initial=0.0)), list(map(float, range(bottom, top + 1)))
    if low == high:
        first = min(high - top, span + 1)  # below this total, the free cells cannot reach `high`
        logs = [-math.inf] * first + logs[::-1] + [-math.inf] * span
        mines = [0.0] * first + mines[::-1] + [0.0] * span
    else:
        window = low - bottom, high - bottom
        sums = _sliding_sums(np.array(logs), *window, span)
        with np.errstate(divide="ignore"):
            log_mines = _sliding_sums(logs + np.log(mines), *window, span)
        logs, mines = sums.tolist(), np.exp(log_mines - np.maximum(sums, -1e300)).tolist()
    base = math.lgamma(free + 1) - math.lgamma(bottom + 1) - math.lgamma(free - bottom + 1)
    return [log + base for log in logs[: span + 1]], mines[: span + 1]


def _sliding_sums(logs: Chances, first: int, last: int, span: int) -> Chances:
    """For k from 0 to `span`, the log of the sum from place `first - k` to `last - k`.

    A difference of running sums would cancel. So, as in van Herk's filter, the places are cut into
    blocks as wide as the window, which is then the end of one block and the start of the next.
    """
    first = min(max(first, 0), logs.size + span)
    width = max(min(last, logs.size + span) - first, 0) + 1
    places = np.arange((span // width + 2) * width) + first - span
    is_held = (places >= 0) & (places < logs.size)
    blocks = np.where(is_held, logs.take(places, mode="clip"), -np.inf).reshape(-1, width)
    ends = np.logaddexp.accumulate(blocks[:-1, ::-1], axis=1)[:, ::-1]
    starts = np.full_like(ends, -np.inf)
    starts[:, 1:] = np.logaddexp.accumulate(blocks[1:, :-1], axis=1)
    sums: Chances = np.logaddexp(ends, starts).ravel()[span::-1]
    return sums


def tree_of(groups: list[Counts], free_logs: Chances) -> Tree:
    """Totals are counted from each group's least. There must be a group."""
    if sum([counts.log_layouts for counts in groups]) < _SAFE_LOG:
        leaves, log_scale = [np.exp(counts.logs) for counts in groups], 0.0
    else:
        leaves, log_scale, free_logs = _tilted(groups, free_logs)
    nodes = [(0, leaf) for leaf in leaves]
    for left in range(0, 2 * len(leaves) - 2, 2):
        if left % 256 == 254:
            checkpoint()
        (first, ours), (other_first, theirs) = nodes[left : left + 2]
        product, dropped = np.convolve(ours, theirs), 0
        if product.size > _LONG:
            dropped, last = np.flatnonzero(product > 1e-300)[[0, -1]].tolist()
            product = product[dropped : last + 1]
        nodes.append((first + other_first + dropped, product))
    first, root = nodes[-1]
    logs = free_logs[first : first + root.size]
    peak = float(logs.max())
    above = np.exp(logs - max(peak, -1e300))
    if not (whole := float(root.dot(above))) > 1e-250:
        raise LimitReached("the layout counts span more than floating point can hold")
    return Tree(nodes, above / whole, log_scale + peak + math.log(whole))


def _weigh(groups: list[Counts], free_logs: Chances) -> tuple[list[Chances], Chances, float]:
    """Each group's weights by total, the chance of each grand total, and the log of the sum."""
    if not groups:
        return [], np.ones(1), float(free_logs[0])
    nodes, above, log_share = tree_of(groups, free_logs)
    first, root = nodes[-1]
    grand_totals = np.zeros(free_logs.size)
    grand_totals[first : first + root.size] = root * above
    outside = {len(nodes) - 1: above}
    for parent in range(len(nodes) - 1, len(groups) - 1, -1):
        left = 2 * (parent - len(groups))
        (first, ours), (other_first, theirs) = nodes[left : left + 2]
        above = outside.pop(parent)
        if missing := ours.size + theirs.size - 1 - above.size:
            checkpoint()
            dropped = nodes[parent][0] - first - other_first
            above = np.pad(above, (dropped, missing - dropped))
        outside[left], outside[left + 1] = np.correlate(above, theirs), np.correlate(above, ours)
    weights = [nodes[place][1] * outside[place] for place in range(len(groups))]
    return weights, grand_totals, log_share


def _tilted(groups: list[Counts], free_logs: Chances) -> tuple[list[Chances], float, Chances]:
    """Distributions whose mean sum is the total that the free cells favour, by bisection.

    Also the log of what was divided out, and the free cells' logs with the tilt undone.
    """
    sizes = [len(counts.logs) for counts in groups]
    starts = np.cumsum([0, *sizes[:-1]])
    logs = np.array([log for counts in groups for log in counts.logs])
    mines = np.arange(logs.size) - np.repeat(starts, sizes)
    totals = np.arange(free_logs.size)
    step = 32 + max(counts.log_layouts for counts in groups)
    tilt = 0.0
    while True:
        tilted = logs + tilt * mines
        peaks = np.maximum.reduceat(tilted, starts)
        shares = np.exp(tilted - np.repeat(peaks, sizes))
        sums = np.add.reduceat(shares, starts)
        shares /= np.repeat(sums, sizes)
        undone = free_logs - tilt * totals
        if step * math.sqrt(totals.size) < 1:
            return np.split(shares, starts[1:]), float((peaks + np.log(sums)).sum()), undone
        step /= 2
        tilt += step if shares @ mines < undone.argmax() else -step
