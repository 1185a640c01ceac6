"""All that the clues prove: each group with its backbone. It can be carried past a reveal."""

from collections.abc import Mapping
from typing import TypeAlias

from deduce.core.groups import (
    VAST_SIZE,
    WIDE_REGION,
    Budget,
    Group,
    NoLayout,
    backbone_of,
    by_single_clues,
    given,
    split,
    without,
)
from deduce.core.knowledge import Knowledge
from deduce.core.rules import NO_CLUE, PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.core.sat import Backbone, Constraint, PartlyProven
from deduce.grid import SHOWN_MINE, Cell
from deduce.limits import checkpoint

TILE = 20

Solved: TypeAlias = list[tuple[Group, Backbone]]


class Proof:
    """Groups that are `solved` or `waiting`, and the `knowledge` in which their cells get marked.

    A group keeps its proven cells, and the `budget` still covers them. Work that a limit cuts
    short goes on from where it stood, and a finished proof never changes.
    """

    def __init__(self, knowledge: Knowledge, groups: list[Group], budget: Budget) -> None:
        self.knowledge, self.budget = knowledge, budget
        self.waiting = sorted(groups, key=lambda group: len(group.cells))
        self.solved: Solved = []

    @classmethod
    def begin(cls, knowledge: Knowledge) -> "Proof":
        groups = _manageable_groups(knowledge)
        return cls(knowledge, groups, knowledge.budget(groups))

    def prove(self, larger_than: int = 0) -> None:
        """Solve the waiting groups of more than so many cells, the smallest first."""
        if not (waiting := self.waiting):
            return
        first = done = sum([len(group.cells) <= larger_than for group in waiting])
        try:
            for group in waiting[first:]:
                checkpoint("proving cells", done, len(waiting))
                self.solved.append((group, _mark_backbone(self.knowledge, group)))
                done += 1
        finally:
            del waiting[first:done]

    def open_groups(self) -> tuple[list[Group], Budget]:
        """The groups and their budget, once the cells of the backbones are taken out."""
        groups, mines = [*self.waiting], 0
        for group, backbone in self.solved:
            proven = group.facts(backbone.proven)
            groups += without(group, proven)
            mines += sum(proven.values())
        return groups, self.budget.less(mines)

    def after(self, shown: Mapping[int, int]) -> "Proof":
        """A proof for when these indices show these codes. This one must be finished.

        All that was proven still holds, so only the groups that the news touches wait again.
        """
        knowledge = self.knowledge.copy()
        state, clues = knowledge.state.data, knowledge.clues.data
        touched = set()
        for index, code in shown.items():
            value, clue = (PROVEN_MINE, NO_CLUE) if code == SHOWN_MINE else (PROVEN_SAFE, code)
            if state[index] == UNDECIDED:
                touched.add(index)
            elif state[index] != value:
                raise NoLayout([index])
            state[index], clues[index] = value, clue
        constraints = [knowledge.constraint(index) for index in shown if clues[index] != NO_CLUE]
        touched.update(*[held for _, held in constraints])
        kept, (free, low, high) = [], self.budget
        for entry in self.solved:
            if touched.isdisjoint(cells := entry[0].cells):
                kept.append(entry)
            else:
                constraints += entry[0].constraints()
                touched.update(cells)
                free += len(cells)
        is_mine = {cell: state[cell] == PROVEN_MINE for cell in touched if state[cell] != UNDECIDED}
        found, constraints = by_single_clues(
            given(constraints, is_mine) if is_mine else constraints
        )
        knowledge.mark(found)
        mines = sum(is_mine.values()) + sum(found.values())
        budget = Budget(free - len(touched), low - mines, high - mines)
        proof = Proof(knowledge, split(constraints) if constraints else [], budget)
        proof.solved = kept
        return proof


def _mark_backbone(knowledge: Knowledge, group: Group) -> Backbone:
    """Mark what the group's clues entail, or as much of it as time allows."""
    try:
        backbone = backbone_of(group)
    except PartlyProven as limit:
        knowledge.mark(group.facts(limit.proven))
        raise
    if backbone.proven:
        knowledge.mark(group.facts(backbone.proven))
    return backbone


def _manageable_groups(knowledge: Knowledge) -> list[Group]:
    """The groups after the rules, with any vast one first broken up by local proofs.

    What part of the clues entails, they all do, so tiles can be proven one by one. Where that
    decides many cells, it is several times quicker than to walk the group.
    """
    knowledge.apply_rules()
    groups = knowledge.groups()
    for shift in (0, TILE // 2):
        tiles: dict[Cell, list[Constraint]] = {}
        for group in groups:
            for constraint in group.constraints() if len(group.cells) > VAST_SIZE else ():
                row, col = divmod(constraint[1][0], knowledge.width)
                tile = (row + shift) // TILE, (col + shift) // TILE
                if len(constraint[1]) <= WIDE_REGION:
                    tiles.setdefault(tile, []).append(constraint)
        if not tiles:
            break
        for done, constraints in enumerate(tiles.values()):
            checkpoint("proving cells", done, len(tiles))
            for part in split(constraints):
                _mark_backbone(knowledge, part)
        knowledge.apply_rules()
        groups = knowledge.groups()
    return groups
