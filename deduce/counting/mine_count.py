"""What follows from the mine count, once each group's own backbone is known.

A small count goes into the solver over the merged groups. A large one would be a pigeonhole
problem there. Usually it decides nothing, which takes only witnesses to show: for each undecided
cell, layouts that keep the count and have it each way. Where those are missing, each group is
counted by total, and keeps the totals that the others can complete.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from deduce.core import sat
from deduce.core.groups import (
    CACHED_SIZE,
    Budget,
    Group,
    NoLayout,
    backbone_of,
    by_single_clues,
    merged,
    split,
)
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof, Solved
from deduce.core.rules import PROVEN_MINE, PROVEN_SAFE
from deduce.core.sat import Constraint, Formula, Total
from deduce.core.symmetry import has_large_region
from deduce.core.walk import Walk, shows_both_ways
from deduce.counting.bounds import bound_on_mines
from deduce.counting.sweep import Counts, counts_of
from deduce.counting.totals import Room, choose, least, members, most, room_for
from deduce.grid import MOST_NEIGHBOURS
from deduce.limits import checkpoint

SMALL_COUNT = 6
# A large group whose sweep leaves more clues than this half done is counted only as a last resort.
WIDE = 10


class _Forced(NamedTuple):
    is_mine: dict[int, bool]
    free_is_mine: bool | None  # None if the free cells stay unknown


def settle(proof: Proof) -> Knowledge:
    """All that the clues and the count prove: the proof's own knowledge, if the count adds none."""
    proof.prove()
    knowledge = proof.knowledge
    if not knowledge.limits.has_count or _backbones_are_witnesses(proof.solved, proof.budget):
        return knowledge
    if knowledge.mines_left()[1] < 0:
        raise NoLayout
    groups, budget = proof.open_groups()
    is_mine, free_is_mine = _forced(groups, budget)
    if not is_mine and (free_is_mine is None or not budget.free):
        return knowledge
    settled = knowledge.copy()
    if free_is_mine is not None:
        settled.state[knowledge.free_cells(groups)] = PROVEN_MINE if free_is_mine else PROVEN_SAFE
    settled.mark(is_mine)
    return settled


def mines_allowed(proof: Proof) -> tuple[int, int, bool]:
    """For a wrong count: bounds on the board's mines that show it, and whether they are exact."""
    proof.prove()
    groups, budget = proof.open_groups()
    found = proof.knowledge.limits.min - budget.low
    fewest, fullest = (_bound(groups, lower) for lower in (True, False))
    is_exact = not any(map(_is_wide, groups))
    if not is_exact and fewest <= budget.high and budget.low - budget.free <= fullest:
        sets = [_counts(group).totals for group in groups]
        fewest, fullest, is_exact = sum(map(least, sets)), sum(map(most, sets)), True
    return found + fewest, found + fullest + budget.free, is_exact


def plainly_clash(constraints: list[Constraint], hidden: int, total: Total) -> bool:
    """Whether no layout of `hidden` cells fits. False too where that would be costly to tell."""
    try:
        is_mine, rest = by_single_clues(constraints)
        groups = split(rest)
        if any(len(group.cells) > CACHED_SIZE or _is_wide(group) for group in groups):
            return False
        sets = [_counts(group).totals for group in groups]
    except NoLayout:
        return True
    free = hidden - len(is_mine) - sum([len(group.cells) for group in groups])
    return not room_for(sets, Budget(free, *total).less(sum(is_mine.values())))


def find_layout(constraints: list[Constraint], hidden: int, total: Total) -> list[int]:
    """The mines among the constraints' cells in a layout of `hidden` cells. There must be one."""
    from deduce.counting.layouts import one_with  # slow to import, and verdicts do without it

    is_mine, rest = by_single_clues(constraints)
    groups = split(rest)
    cells = [cell for group in groups for cell in group.cells]
    known = [cell for cell, mine in is_mine.items() if mine]
    free, low, high = Budget(hidden - len(is_mine) - len(cells), *total).less(len(known))
    walk = _walk_over(groups)
    steers = any(map(_is_wide, groups)) or low - free <= walk.total <= high
    if steers and walk.steer((low - free, high)) is not None:
        return known + [cells[literal - 1] for literal in walk.model if literal > 0]
    totals = choose([_counts(group).totals for group in groups], low - free, high)
    for group, mines in zip(groups, totals, strict=True):
        known += [group.cells[variable - 1] for variable in one_with(group.formula, mines)]
    return known


def _backbones_are_witnesses(solved: Solved, budget: Budget) -> bool:
    """Whether the count leaves room for each model that a backbone met, and for any free cell."""
    sets, (free, low, high) = [totals for _, (_, totals) in solved], budget
    if low - free < sum(map(least, sets)) and sum(map(most, sets)) < high:
        return True  # for them all at once, which is the usual case and quick to see
    room = room_for(sets, budget)
    return (
        room is not None
        and (not free or (room.free_mine and room.free_safe))
        and all(totals == kept for totals, kept in room.totals.items())
    )


def _forced(groups: list[Group], budget: Budget) -> _Forced:
    """The cells that the count decides and the clues alone do not."""
    if len(groups) > budget.high:  # each holds a mine or more
        raise NoLayout
    if any(map(_is_wide, groups)) and _witnesses_are_found(groups, budget):
        return _Forced({}, None)
    if budget.high <= SMALL_COUNT:
        return _ask_merged(groups, budget)
    counted: dict[Formula, Counts] = {}  # groups of one shape recur
    for done, group in enumerate(groups):
        if group.formula not in counted:
            checkpoint("weighing the mine count", done, len(groups))
            counted[group.formula] = _counts(group)
    if (room := room_for([counted[formula].totals for _, formula in groups], budget)) is None:
        raise NoLayout
    literals = {formula: _alike_in_every_total(counts, room) for formula, counts in counted.items()}
    is_mine: dict[int, bool] = {}
    for group in groups:
        is_mine |= group.facts(literals[group.formula])
    return _Forced(is_mine, None if room.free_mine and room.free_safe else room.free_mine)


def _witnesses_are_found(groups: list[Group], budget: Budget) -> bool:
    """Raises NoLayout for a count that the bounds rule out, towards which steering is in vain."""
    free, low, high = budget
    walk = _walk_over(groups)
    if walk.total > high and _bound(groups, lower=True) > high:
        raise NoLayout
    if walk.total < low - free and _bound(groups, lower=False) < low - free:
        raise NoLayout
    # One layout must leave a free cell a mine to hold, and one must leave it safe.
    for total in [(low - free, high - 1), (low - free + 1, high)] * (free > 0):
        if walk.steer(total) is None:
            return False
    return shows_both_ways(walk, (low - free, high))


def _ask_merged(groups: list[Group], budget: Budget) -> _Forced:
    free, low, high = budget
    cells, (size, clues) = merged(groups)
    # Free cells are interchangeable, so one more than can be mines stands for them all.
    whole = Group(cells, Formula(size + min(free, high + 1), clues))
    proven = backbone_of(whole, (low, high)).proven
    is_mine = whole.facts(literal for literal in proven if abs(literal) <= size)
    return _Forced(is_mine, next((literal > 0 for literal in proven if abs(literal) > size), None))


def _alike_in_every_total(counts: Counts, room: Room) -> list[int]:
    """The literals. A chance is exactly 0 or 1 only where no layout of its total says otherwise."""
    if (kept := room.totals[counts.totals]) == counts.totals:
        return []
    checkpoint()
    chances = counts.chances[:, list(members(kept >> counts.least))]
    mines, safe = (np.flatnonzero((chances == value).all(axis=1)) + 1 for value in (1, 0))
    return [*mines.tolist(), *(-safe).tolist()]


def _bound(groups: list[Group], lower: bool) -> int:
    """On the mines in all the groups. It is exact unless one is wide."""
    end, bound = least if lower else most, 0
    for group in groups:
        checkpoint()
        is_wide = _is_wide(group)
        bound += bound_on_mines(group.formula, lower) if is_wide else end(_counts(group).totals)
    return bound


def _is_wide(group: Group) -> bool:
    """Whether a sweep in the order of the variables would leave many clues half done."""
    size, clues = group.formula
    is_tiny = size <= MOST_NEIGHBOURS  # so it holds no large region, and needs no search for one
    if is_tiny or (size <= CACHED_SIZE and not has_large_region(clues)):
        return False
    begun = np.bincount([min(variables) for _, variables in clues], minlength=size + 1)
    ended = np.bincount([max(variables) for _, variables in clues], minlength=size + 1)
    return bool((begun - ended).cumsum().max() > WIDE)


def _counts(group: Group) -> Counts:
    large = group.formula.size > CACHED_SIZE
    if (counts := (cached_large_counts if large else counts_of)(group.formula)) is None:
        raise NoLayout(group.cells[:1])
    return counts


def _walk_over(groups: list[Group]) -> Walk:
    """A walk on the merged groups, from a model of each."""
    model: sat.Model = []
    for group in groups:
        find = cached_model if group.formula.size <= CACHED_SIZE else sat.model_of
        part, before = find(group.formula), len(model)
        assert part is not None, "the clues agree"
        model += [literal + (before if literal > 0 else -before) for literal in part]
    return Walk(merged(groups).formula, model)


cached_model = lru_cache(maxsize=4096)(sat.model_of)
# A wrong count is first found, and then explained, from the same counts.
cached_large_counts = lru_cache(maxsize=2)(counts_of)
