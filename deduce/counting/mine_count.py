"""What follows from the mine count, once each group's own backbone is known.

A small count goes into the solver over the merged groups. A large one would be a pigeonhole
problem there, so each group is asked which totals it can have, `totals` says which of those the
other groups can complete, and the solver is asked again under just those totals.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deduce.core import sat
from deduce.core.groups import (
    CACHED_SIZE,
    Budget,
    Group,
    NoLayout,
    backbone_of,
    split_checked,
    without,
)
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof, Solved
from deduce.core.rules import PROVEN_MINE, PROVEN_SAFE
from deduce.core.sat import Constraint, Formula, Model, Total
from deduce.counting.totals import Room, as_set, choose, room_for, runs
from deduce.limits import checkpoint

SMALL_COUNT = 6
# Asking for a total of a group this large costs more than checking whether we know enough.
_LARGE_GROUP = 60


class _Forced(NamedTuple):
    is_mine: dict[int, bool]
    free_is_mine: bool | None  # None if the free cells stay unknown


class _Stage(NamedTuple):
    """Groups with a model for each total found so far, and the cells taken out of them."""

    groups: list[Group]
    models: list[dict[int, Model]]
    known: dict[int, bool]
    budget: Budget

    def sets(self) -> list[int]:
        return [as_set(models) for models in self.models]


def settle(proof: Proof) -> Knowledge:
    """All that the clues and the count prove: the proof's own knowledge, if the count adds none."""
    proof.prove()
    knowledge = proof.knowledge
    if knowledge.limits.max is None or _has_room_to_spare(proof.solved, proof.budget):
        return knowledge
    if knowledge.mines_left()[1] < 0:
        raise NoLayout
    is_mine, free_is_mine = _forced_by_count(proof.solved, proof.budget)
    if not is_mine and (free_is_mine is None or not proof.budget.free):
        return knowledge
    settled = knowledge.copy()
    if free_is_mine is not None:
        free = knowledge.free_cells([group for group, _ in proof.solved])
        settled.state[free] = PROVEN_MINE if free_is_mine else PROVEN_SAFE
    settled.mark(is_mine)
    return settled


def _has_room_to_spare(solved: Solved, budget: Budget) -> bool:
    """Whether the free cells can complete any choice of the models found, with a mine or without.

    Those models showed each undecided cell both ways, so then the count adds nothing.
    """
    fewest = fullest = 0
    for _, (_, models) in solved:
        fewest, fullest = fewest + min(models), fullest + max(models)
    return budget.low - budget.free < fewest and fullest < budget.high


def _forced_by_count(solved: Solved, budget: Budget) -> _Forced:
    """The cells that the count decides and the clues alone do not."""
    if budget.high <= SMALL_COUNT:
        return _ask_merged(_without_backbones(solved, budget))
    for stage in _stages(solved, budget):
        sets = stage.sets()
        room = room_for(sets, stage.budget)
        # The models that showed each cell both ways all still fit, so the count adds nothing.
        if room and _is_slack(room, budget):
            return _Forced({}, None)
    if room is None:
        raise NoLayout
    is_mine: dict[int, bool] = {}
    for group, totals in zip(stage.groups, sets, strict=True):
        checkpoint()
        if room.totals[totals] != totals:
            first, *rest = (backbone_of(group, run).proven for run in runs(room.totals[totals]))
            is_mine |= group.facts(set(first).intersection(*rest))
    return _Forced(is_mine, None if room.free_mine and room.free_safe else room.free_mine)


def find_layout(constraints: list[Constraint], hidden: int, total: Total) -> list[int] | None:
    """The mines among the constraints' cells in one layout of `hidden` cells, or None."""
    try:
        solved = [(group, backbone_of(group)) for group in split_checked(constraints)]
    except NoLayout:
        return None
    budget = Budget(hidden - sum(len(group.cells) for group, _ in solved), *total)
    for stage in _stages(solved, budget):
        sets, (free, low, high) = stage.sets(), stage.budget
        if room_for(sets, stage.budget):
            mines = [cell for cell, is_mine in stage.known.items() if is_mine]
            totals = choose(sets, low - free, high)
            for group, models, chosen in zip(stage.groups, stage.models, totals, strict=True):
                mines += [group.cells[literal - 1] for literal in models[chosen] if literal > 0]
            return mines
    return None


def _is_slack(room: Room, budget: Budget) -> bool:
    free_unknown = not budget.free or (room.free_mine and room.free_safe)
    return free_unknown and all(totals == kept for totals, kept in room.totals.items())


def _without_backbones(solved: Solved, budget: Budget) -> _Stage:
    """Take the proven cells out, which splits the groups further. No models are sought yet."""
    groups, models = [], []
    known: dict[int, bool] = {}
    for group, backbone in solved:
        checkpoint()
        proven = group.facts(backbone.proven)
        known |= proven
        for part in without(group, proven):
            groups.append(part)
            models.append({} if proven else dict(backbone.models))
    return _Stage(groups, models, known, budget.less(sum(known.values())))


def _ask_merged(stage: _Stage) -> _Forced:
    free, low, high = stage.budget
    if len(stage.groups) > high:  # each holds a mine or more
        raise NoLayout
    cells: list[int] = []
    clues = []
    for group in stage.groups:
        for mines, variables in group.formula.clues:
            clues.append((mines, tuple(len(cells) + variable for variable in variables)))
        cells += group.cells
    # Free cells are interchangeable, so one more than can be mines stands for them all.
    size = len(cells) + min(free, high + 1)
    merged = Group(cells, Formula(size, tuple(clues)))
    proven = backbone_of(merged, (low, high)).proven
    is_mine = merged.facts(literal for literal in proven if abs(literal) <= len(cells))
    return _Forced(
        is_mine, next((literal > 0 for literal in proven if abs(literal) > len(cells)), None)
    )


def _stages(solved: Solved, budget: Budget) -> Iterator[_Stage]:
    """Ever more of each group's totals; the last stage has all that could keep the budget."""
    yield _Stage([group for group, _ in solved], [found.models for _, found in solved], {}, budget)
    stage = _without_backbones(solved, budget)
    groups, (free, low, high) = stage.groups, stage.budget
    for group, models in zip(groups, stage.models, strict=True):
        models.update(models or backbone_of(group).models)
    # Bounds on the sum of all groups, which tighten as each is explored, the smallest first.
    least, most = len(groups), sum(len(group.cells) for group in groups)
    order = sorted(zip(groups, stage.models, strict=True), key=lambda pair: len(pair[0].cells))
    for done, (group, models) in enumerate(order):
        checkpoint("weighing the mine count", done, len(order))
        size = len(group.cells)
        least, most = least - 1, most - size
        fewest, fullest = max(low - free - most, 1), max(min(high - least, size), 0)
        useful = (2 << fullest) - (1 << fewest) if fewest <= fullest else 0
        untried = deque(runs(useful & ~as_set(models)))
        while untried:
            if size >= _LARGE_GROUP:
                yield stage
            first, last = untried.popleft()
            find = cached_model if size <= CACHED_SIZE else _model
            if model := find(group.formula, (first, last)):
                mines = sum(literal > 0 for literal in model)
                models[mines] = model
                untried += [(a, b) for a, b in [(first, mines - 1), (mines + 1, last)] if a <= b]
        least, most = least + min(models), most + max(models)
    yield stage


def _model(formula: Formula, total: Total) -> Model | None:
    checkpoint()
    with sat.encode(formula, total) as solver:
        return sat.solve(solver, formula.size)


cached_model = lru_cache(maxsize=4096)(_model)
