"""The plain method, with no short cuts: one solver, and two queries for each hidden cell."""

from typing import NamedTuple

import numpy as np

from deduce.analysis import Analysis
from deduce.core import sat
from deduce.core.cnf import Clause, direct_clauses, direct_count
from deduce.grid import HIDDEN, Cell, Source, cells_of
from deduce.limits import checkpoint
from deduce.position import Position
from deduce.results.contradiction import Contradiction
from deduce.results.verdicts import Verdicts
from deduce.working.knowledge_base import KnowledgeBase, knowledge_base

MOST_CELLS, MOST_CLAUSES = 100, 1000


class Query(NamedTuple):
    """Whether the knowledge base has a model with the cell a mine, and one with it safe."""

    cell: Cell
    can_be_mine: bool
    can_be_safe: bool


class Working(NamedTuple):
    """Clauses have the numbers that they have in DIMACS. `clash` is empty if a layout fits."""

    base: KnowledgeBase
    clauses_of: dict[Source, list[Clause]]
    number_of: dict[Clause, int]
    queries: list[Query]
    finding: Verdicts | Contradiction
    clash: list[Clause]


def work_through(position: Position) -> Working:
    hidden = position.view == HIDDEN
    _refuse_past(MOST_CELLS, int(np.count_nonzero(hidden)), "hidden cells")
    base = knowledge_base(position)
    count = sum(direct_count(len(variables), need, need) for need, variables in base.clues.values())
    _refuse_past(MOST_CLAUSES, count, "clauses from its clues")
    clauses_of = {
        source: [*direct_clauses(variables, need, need)]
        for source, (need, variables) in base.clues.items()
    }
    written = [clause for clauses in clauses_of.values() for clause in clauses]
    number_of = {clause: number for number, clause in enumerate(dict.fromkeys(written), 1)}
    variables = {cell: base.cells.index(cell) + 1 for cell in cells_of(hidden)}
    with sat.encode(sat.Formula(len(base.cells), ())) as solver:
        solver.append_formula(number_of)
        # Asking before the count is added shows which verdicts rest on it.
        without_count = _ask(solver, variables)
        sat.add_total(solver, len(base.cells), base.total)
        is_consistent = _is_satisfiable(solver, [])
        queries = _ask(solver, variables)
    if is_consistent:
        verdicts = _verdicts(position, queries, without_count)
        return Working(base, clauses_of, number_of, queries, verdicts, [])
    contradiction = _in_words(position)
    sources: list[Source] = [*contradiction.clues, *contradiction.regions]
    named = {clause for clue in sources for clause in clauses_of[clue]}
    suspects = [clause for clause in number_of if clause in named]
    clash = _minimal_clash(base, suspects, contradiction.uses_count)
    return Working(base, clauses_of, number_of, queries, contradiction, clash)


def _refuse_past(most: int, count: int, things: str) -> None:
    if count > most:
        raise ValueError(
            f"--queries is written to be read, and stops at {most:,} {things}; this position has "
            f"{count:,}. Use --explain for one cell, --dimacs for the clauses, or --certificate"
        )


def _ask(solver: sat.Solver, variables: dict[Cell, int]) -> list[Query]:
    return [
        Query(cell, _is_satisfiable(solver, [variable]), _is_satisfiable(solver, [-variable]))
        for cell, variable in variables.items()
    ]


def _is_satisfiable(solver: sat.Solver, assumptions: list[int]) -> bool:
    checkpoint()
    return sat.solve(solver, 0, assumptions) is not None


def _verdicts(position: Position, queries: list[Query], without_count: list[Query]) -> Verdicts:
    is_mine, is_safe, is_unknown, is_by_count = np.zeros((4, *position.shape), bool)
    for query, before in zip(queries, without_count, strict=True):
        cell, can_be_mine, can_be_safe = query
        is_mine[cell], is_safe[cell] = not can_be_safe, not can_be_mine
        is_unknown[cell], is_by_count[cell] = can_be_mine and can_be_safe, query != before
    return Verdicts(position, is_mine, is_safe, is_unknown, is_by_count)


def _in_words(position: Position) -> Contradiction:
    """The usual account of the clash, so that the clauses shown are of the clues that it names."""
    try:
        Analysis(position).verdicts()
    except Contradiction as contradiction:
        return contradiction
    raise AssertionError("the short cuts found a layout where the plain method found none")


def _minimal_clash(base: KnowledgeBase, clauses: list[Clause], uses_count: bool) -> list[Clause]:
    """By deletion. Each clause gets a selector, a variable that switches it on."""
    size = len(base.cells)
    selected = dict(enumerate(clauses, size + 1))
    with sat.encode(sat.Formula(size + len(clauses), ())) as solver:
        solver.append_formula([(-selector, *clause) for selector, clause in selected.items()])
        if uses_count:
            sat.add_total(solver, size, base.total)
        for selector in [*reversed(selected)]:
            if not _is_satisfiable(solver, [other for other in selected if other != selector]):
                del selected[selector]
    return [*selected.values()]
