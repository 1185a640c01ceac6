"""A proof from plain clauses, which needs no trust in the solver that found it."""

from collections.abc import Iterable, Sequence

from pysat.solvers import Glucose4

from deduce.core.sat import solve
from deduce.limits import checkpoint


def refutation(clauses: Iterable[Sequence[int]], entailed: Sequence[int]) -> str:
    """A DRAT refutation of the clauses and "one of these literals is false", if any are given.

    Its lines are the clauses that the solver learnt, and then the literals. Each follows from
    those before it by unit propagation. Minicard keeps no such log, so this takes Glucose.
    """
    queries = [[-literal] for literal in entailed] or [[]]
    with Glucose4(with_proof=True) as solver:
        for done, clause in enumerate(clauses):
            if not done % 4096:
                checkpoint()
            solver.add_clause(clause)
        solver.prop_budget(1)  # so that `solve` starts its slices
        for done, assumptions in enumerate(queries):
            checkpoint("writing the proof", done, len(queries))
            if solve(solver, 0, assumptions) is not None:
                raise AssertionError(f"the clauses have a model with {assumptions}")
        # Checkers disagree on deleting the reason for a unit, and no proof needs a deletion.
        learnt = [line for line in solver.get_proof() if line != "0" and not line.startswith("d")]
    return "\n".join([*learnt, *[f"{literal} 0" for literal in entailed], "0\n"])
