"""A CNF and a DRAT refutation of it, which prove the verdicts or the contradiction to anyone."""

from typing import NamedTuple

from deduce.analysis import Analysis
from deduce.core.groups import given, split_checked
from deduce.core.refutation import refutation
from deduce.counting.order import bunches_in_order
from deduce.position import ANY
from deduce.results.contradiction import Contradiction
from deduce.results.verdicts import Verdicts
from deduce.working.dimacs import Cnf, refuse_vast_count
from deduce.working.knowledge_base import KnowledgeBase, knowledge_base
from deduce.working.sums import Tree


class Certificate(NamedTuple):
    cnf: str
    drat: str
    uses_count: bool


def certify(finding: Verdicts | Contradiction) -> Certificate | None:
    """None if there is nothing to prove, as no cell is decided."""
    if isinstance(finding, Contradiction):
        uses_count = finding.uses_count
    elif finding.is_mine.any() or finding.is_safe.any():
        uses_count = bool(finding.is_by_count.any())
    else:
        return None
    if uses_count:
        refuse_vast_count(finding.position)
    base = knowledge_base(finding.position)
    cnf = Cnf(base)
    if uses_count:
        cnf.add_count(_by_groups(base))
    else:
        cnf.comment("The proof needs no mine count, so there is none among the clauses.")
    if isinstance(finding, Contradiction):
        cnf.comment("If these clauses have no model, no layout fits.")
    else:
        verdicts = base.literals(finding.is_mine, finding.is_safe)
        last = cnf.add([tuple([-literal for literal in verdicts])])
        cnf.comment(f"some verdict is wrong (-v for a mine v, and v for a safe cell v): {last}")
    return Certificate(cnf.text(), refutation(cnf.clauses()), uses_count)


def _by_groups(base: KnowledgeBase) -> Tree:
    """An order of adding up in which the count has a short proof.

    A tight count over separate groups is a pigeonhole problem. With a sum of its own, taken along
    its frontier, the proof can say once what each group holds. Reading order made proofs of expert
    positions from 2 to 16 times as long.
    """
    by_clues = Analysis(base.position, ANY).verdicts()
    is_mine = {abs(v): v > 0 for v in base.literals(by_clues.is_mine, by_clues.is_safe)}
    groups = split_checked(given(base.clues.values(), is_mine))
    frontiers = [
        [[group.cells[v - 1] for v in bunch] for _, bunch in bunches_in_order(group.formula)]
        for group in groups
    ]
    taken = set(is_mine).union(*[group.cells for group in groups])
    free = [variable for variable in range(1, len(base.cells) + 1) if variable not in taken]
    parts: list[Tree] = [list(is_mine), free, frontiers]
    return [part for part in parts if part]
