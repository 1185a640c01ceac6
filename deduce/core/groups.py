"""Groups: clues that share hidden cells, and so must be solved together."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from deduce.core import sat
from deduce.core.sat import Backbone, Constraint, Formula, Total
from deduce.core.walk import entailed_by_walking
from deduce.limits import checkpoint

# Small groups recur, within a position and from move to move. Large ones would only fill memory.
CACHED_SIZE = 150
# One solver takes time as the square of a group's size, so a larger group is walked.
VAST_SIZE = 2000
# A region of more cells than this ties a whole group together, as the mine count would.
WIDE_REGION = 40
_ROUNDS = 10


class NoLayout(Exception):
    """Nothing fits. The clash is among clues near these cells, or with the count if none."""

    def __init__(self, near: Iterable[int] = ()) -> None:
        self.near = list(near)


class Group(NamedTuple):
    """Variable v of the formula is `cells[v - 1]`, so groups of one shape have equal formulas."""

    cells: list[int]
    formula: Formula

    def constraints(self) -> list[Constraint]:
        """The formula's clues, on cells."""
        checkpoint()
        cell_of = [0, *self.cells].__getitem__
        return [(mines, tuple(map(cell_of, variables))) for mines, variables in self.formula.clues]

    def facts(self, literals: Iterable[int]) -> dict[int, bool]:
        """For the cell of each literal, whether it is a mine."""
        return {self.cells[abs(literal) - 1]: literal > 0 for literal in literals}


class Budget(NamedTuple):
    """The groups and `free` cells that touch no clue hold from `low` to `high` mines together."""

    free: int
    low: int
    high: int

    def less(self, mines: int) -> "Budget":
        return Budget(self.free, self.low - mines, self.high - mines)


def split(constraints: Iterable[Constraint]) -> list[Group]:
    """The connected groups, by breadth-first search. Every constraint must hold a cell."""
    waiting: list[Constraint | None] = []
    clues_at: dict[int, list[int]] = {}
    for index, constraint in enumerate(dict.fromkeys(constraints)):
        if index % 4096 == 4095:
            checkpoint()
        waiting.append(constraint)
        for cell in constraint[1]:
            if cell in clues_at:
                clues_at[cell].append(index)
            else:
                clues_at[cell] = [index]
    groups = []
    variable_of: dict[int, int] = {}
    for start in clues_at:
        if start in variable_of:
            continue
        cells, clues = [start], []
        variable_of[start] = 1
        for cell in cells:
            for index in clues_at[cell]:
                if clue := waiting[index]:
                    waiting[index] = None
                    if index % 4096 == 4095:
                        checkpoint()
                    variables = []
                    for other in clue[1]:
                        if other not in variable_of:
                            cells.append(other)
                            variable_of[other] = len(cells)
                        variables.append(variable_of[other])
                    clues.append((clue[0], tuple(variables)))
        groups.append(Group(cells, Formula(len(cells), tuple(clues))))
    return groups


def split_in_turn(batches: Iterable[tuple[int, list[Constraint]]]) -> list[Group]:
    """`split`, in little memory, for batches that each come with the least cell of the later ones.

    Groups of one shape share one formula.
    """
    groups, formulas, waiting, enough = [], dict[Formula, Formula](), list[Constraint](), 0
    for later, batch in batches:
        waiting += batch
        if len(waiting) < enough:  # or a vast group would be split again for each batch
            continue
        found, waiting = split(waiting), []
        for group in found:
            if max(group.cells) < later:
                groups.append(Group(group.cells, formulas.setdefault(group.formula, group.formula)))
            else:
                waiting += group.constraints()
        enough = 4 * len(waiting)
    return groups + split(waiting)


def given(constraints: Iterable[Constraint], is_mine: Mapping[int, bool]) -> list[Constraint]:
    """The same constraints, one for one, with some cells fixed and taken out."""
    fixed, result = is_mine.keys(), []
    for mines, cells in constraints:
        if not fixed.isdisjoint(cells):
            mines -= sum([is_mine[cell] for cell in cells if cell in fixed])
            cells = tuple([cell for cell in cells if cell not in fixed])
        result.append((mines, cells))
    return result


def by_single_clues(constraints: list[Constraint]) -> tuple[dict[int, bool], list[Constraint]]:
    """The cells that the one-clue rules decide, and the constraints that are left.

    For a few constraints this beats `rules`, which passes over the whole board. It stops after
    some rounds, and leaves a long chain to the solver.
    """
    is_mine: dict[int, bool] = {}
    for rounds_left in range(_ROUNDS, -1, -1):
        constraints = [constraint for constraint in constraints if constraint != (0, ())]
        found: dict[int, bool] = {}
        for mines, cells in constraints:
            if not 0 < mines < len(cells):
                if not 0 <= mines <= len(cells):
                    raise NoLayout
                found.update(dict.fromkeys(cells, mines > 0))
        if not (found and rounds_left):
            break
        is_mine |= found
        constraints = given(constraints, found)
    return is_mine, constraints


def split_checked(constraints: list[Constraint]) -> list[Group]:
    """`split`, for constraints that may be empty or impossible on their own."""
    if any(not 0 <= mines <= len(cells) for mines, cells in constraints):
        raise NoLayout
    return split([constraint for constraint in constraints if constraint[1]])


def without(group: Group, is_mine: Mapping[int, bool]) -> list[Group]:
    """What a group falls into once its proven cells are taken out."""
    return split_checked(given(group.constraints(), is_mine)) if is_mine else [group]


def merged(groups: list[Group]) -> Group:
    """Separate groups as one formula."""
    cells: list[int] = []
    clues: list[Constraint] = []
    for group in groups:
        checkpoint()
        for mines, variables in group.formula.clues:
            clues.append((mines, tuple([len(cells) + variable for variable in variables])))
        cells += group.cells
    return Group(cells, Formula(len(cells), tuple(clues)))


def backbone_of(group: Group, total: Total | None = None) -> Backbone:
    if group.formula.size <= CACHED_SIZE:
        backbone = cached_entailed(group.formula, total)
    elif group.formula.size <= VAST_SIZE or total or not is_local(group.formula.clues):
        backbone = sat.entailed(group.formula, total)
    else:
        backbone = entailed_by_walking(group.formula)
    if backbone is None:
        raise NoLayout(() if total else group.cells[:1])
    return backbone


def is_local(constraints: Iterable[Constraint]) -> bool:
    """Whether each holds only a few cells, so that a part of their group can be solved apart."""
    return all(len(cells) <= WIDE_REGION for _, cells in constraints)


cached_entailed = lru_cache(maxsize=4096)(sat.entailed)
