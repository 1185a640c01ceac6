"""The heart of `deduce`: Minesweeper as cardinality constraints, and verdicts as entailment.

Each hidden cell is a variable 1..n, true for a mine. A clue says "exactly k of these"; the mine
count says "between low and high of them all". A cell is a mine if the formula plus "it is safe"
is unsatisfiable, safe if the formula plus "it is a mine" is, and otherwise unknown.

`entailed` alone can classify a whole position, and the rest gives the same verdicts sooner. Simple
rules and small groups hand it less work. But a large mine count is a pigeonhole problem for it, so
what that adds is found without it, by counting each group's layouts: see `counting/mine_count.py`.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from pysat.solvers import Minicard

from deduce.core.cnf import totalizer_clauses
from deduce.core.symmetry import bunches_of, has_large_region, mines_first
from deduce.errors import LimitReached
from deduce.limits import checkpoint

# Exactly this many of these variables are mines.
Constraint: TypeAlias = tuple[int, tuple[int, ...]]
# The least and the most mines among all the variables.
Total: TypeAlias = tuple[int, int]
# A literal for each variable in turn: 3 if it is a mine, -3 if it is safe.
Model: TypeAlias = list[int]
Solver: TypeAlias = Minicard

_SLICE = 300_000  # propagations: a fraction of a second


class Formula(NamedTuple):
    size: int
    clues: tuple[Constraint, ...]


class Backbone(NamedTuple):
    """The literals true in every model, and as bits the mine totals of the models met."""

    proven: list[int]
    totals: int


class PartlyProven(LimitReached):
    """A limit cut a backbone short, after these literals."""

    def __init__(self, cause: str, proven: list[int] | None = None) -> None:
        super().__init__(cause)
        self.proven = proven or []


def encode(formula: Formula, total: Total | None = None) -> Minicard:
    """A solver that holds one cardinality constraint for each clue, and one for the count."""
    solver = new_solver()
    if formula.size:
        solver.add_clause([formula.size, -formula.size])  # declares the variables
    for mines, variables in formula.clues:
        if 0 <= mines <= len(variables):
            solver.add_atmost(variables, mines)
            # At least k mines is at most n - k safe cells.
            solver.add_atmost([-variable for variable in variables], len(variables) - mines)
        else:
            solver.add_clause([])
    if total:
        add_total(solver, formula.size, total)
    return solver


def add_total(solver: Minicard, size: int, total: Total) -> None:
    _at_most(solver, range(1, size + 1), total[1])
    _at_most(solver, range(-size, 0), size - total[0])


def entailed(formula: Formula, total: Total | None = None) -> Backbone | None:
    """Ask of every variable whether its value is forced. None if no layout fits."""
    size, mine_literals = formula.size, frozenset(range(1, formula.size + 1))
    proven: list[int] = []
    totals = 0
    with encode(formula, total) as solver:
        alike = _break_symmetry(solver, formula)
        if (model := solve(solver, size)) is None:
            return None
        # Only what is true in every model so far can be entailed: each model spares many queries.
        candidates = {literal for literal in model if alike.get(literal, True)}
        while True:
            if model is not None:
                totals |= 1 << len(mine_literals.intersection(model))
                candidates.intersection_update(model)
                solver.set_phases([-literal for literal in candidates])
            if not candidates:
                return Backbone(proven, totals)
            literal = candidates.pop()
            try:
                model = solve(solver, size, [-literal])
            except LimitReached as limit:
                raise PartlyProven(str(limit), proven) from None
            if model is None:
                proven += alike.get(literal, [literal])
                solver.add_clause([literal])


def model_of(formula: Formula, total: Total | None = None) -> Model | None:
    checkpoint()
    with encode(formula, total) as solver:
        _break_symmetry(solver, formula)
        return solve(solver, formula.size)


def mines_in(model: Model) -> int:
    return sum([literal > 0 for literal in model])


def new_solver() -> Minicard:
    solver = Minicard()
    set_budget(solver, propagations=_SLICE)
    return solver


def set_budget(solver: Minicard, *, propagations: int = 0, conflicts: int = 0) -> None:
    """Limit the searches to come by one of the two.

    Where C's long has 32 bits, as in WebAssembly, PySAT fills only half of a 64-bit budget, and
    the other half is whatever the last call left on the stack. Setting no phases leaves zeros.
    """
    solver.set_phases([])
    if conflicts:
        solver.conf_budget(conflicts)
    else:
        solver.prop_budget(propagations)


def solve(solver: Minicard, size: int, assumptions: Sequence[int] = ()) -> Model | None:
    """A model or None, sought in slices so that Ctrl-C and the deadline get their turn."""
    while (satisfiable := solver.solve_limited(assumptions, expect_interrupt=True)) is None:
        checkpoint()
        set_budget(solver, propagations=_SLICE + 3 * size)
    return (solver.get_model() or [])[:size] if satisfiable else None


def _break_symmetry(solver: Minicard, formula: Formula) -> dict[int, list[int]]:
    """With a large region, put each bunch's mines first. Return what each literal proves.

    A bunch is then all mines if its last cell is, and safe if its first is. The rest prove none.
    """
    proves: dict[int, list[int]] = {}
    for bunch in bunches_of(formula.clues).values() if has_large_region(formula.clues) else ():
        solver.append_formula(mines_first(bunch))
        safe = [-variable for variable in bunch]
        proves |= {literal: [] for literal in bunch + safe} | {bunch[-1]: bunch, safe[0]: safe}
    return proves


def _at_most(solver: Minicard, literals: Sequence[int], bound: int) -> None:
    if bound < 0:
        solver.add_clause([])
    elif len(literals) > bound > 6 and 24 < len(literals) <= 3000:
        # Against a wide native constraint a tight bound is a pigeonhole problem. A totalizer's
        # partial sums give the solver something to learn, for as long as it stays small.
        solver.append_formula(totalizer_clauses(literals, bound, solver.nof_vars()))
    elif len(literals) > bound:
        solver.add_atmost(literals, bound)
