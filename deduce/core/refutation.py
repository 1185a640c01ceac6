"""A proof from plain clauses, which needs no trust in the solver that found it.

Minicard logs no proof. Glucose does, but looks at its budget only when it restarts, which on a
hard formula can be seconds apart. So this takes CaDiCaL.
"""

from collections.abc import Iterable, Sequence

from pysat.solvers import Cadical153

from deduce.core.cnf import on_another_thread
from deduce.limits import checkpoint

_SLICE = 1000  # conflicts


def refutation(clauses: Iterable[Sequence[int]]) -> str:
    """A DRAT proof that the clauses have no model: what the solver learnt, and the empty clause."""
    with Cadical153(with_proof=True) as solver:
        for done, clause in enumerate(clauses):
            if not done % 4096:
                checkpoint()
            solver.add_clause(clause)
        is_satisfiable = None
        while is_satisfiable is None:
            checkpoint("finding the proof")
            solver.conf_budget(_SLICE)
            is_satisfiable = on_another_thread(solver.solve_limited)
        if is_satisfiable:
            raise AssertionError("the clauses have a model")
        # Checkers disagree on deleting the reason for a unit, and no proof needs a deletion.
        learnt = [line for line in solver.get_proof() if line != "0" and not line.startswith("d")]
    return "\n".join([*learnt, "0\n"])
