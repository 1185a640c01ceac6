import numpy as np
import pytest
from hypothesis import given, settings
from pysat.formula import CNF

import deduce
from benchmarks.workloads import lattice
from deduce.working import queries
from deduce.working.queries import work_through
from tests.deduce.oracle import drawn, layouts, positions, verdict_lists


@settings(max_examples=100)
@given(positions(most_hidden=10))
def test_queries_agree_with_brute_force(position):
    working, fitting = work_through(position), layouts(position)
    cells = [tuple(cell) for cell in np.argwhere(position.view == -1).tolist()]
    assert working.queries == [
        (cell, fitting[:, *cell].any(), not fitting[:, *cell].all()) for cell in cells
    ]
    stated = CNF(from_string=deduce.to_dimacs(position, mines=deduce.ANY)).clauses
    assert [list(clause) for clause in working.number_of] == stated
    if len(fitting):
        found, unknown = working.finding, verdict_lists(position, layouts(position, None, False))[2]
        assert (found.mines, found.safe, found.unknown) == verdict_lists(position, fitting)
        assert found.by_count == [cell for cell in unknown if cell not in found.unknown]
        return
    rows = layouts(position, [], working.finding.uses_count)[:, position.view == -1]

    def can_hold(clauses):
        return any(all(any(row[abs(v) - 1] == (v > 0) for v in c) for c in clauses) for row in rows)

    assert not can_hold(working.clash)
    assert all(can_hold(set(working.clash) - {clause}) for clause in working.clash)


def test_no_short_cut_is_taken(monkeypatch):
    monkeypatch.setattr(queries, "Analysis", None)
    assert work_through(deduce.read("data/lista_2.txt")).finding.mines == [(1, 3), (2, 0), (3, 0)]


def test_cells_outside_a_cropped_position_are_not_asked_about():
    assert work_through(drawn("0-1", cropped=True)).queries == [((0, 1), False, True)]


@pytest.mark.parametrize(
    ("view", "cause"),
    [([[-1] * 101], "100 hidden cells"), (lattice(11, 0.4, 0)[0], "1,000 clauses")],
)
def test_more_than_anyone_would_read_is_refused(view, cause):
    with pytest.raises(ValueError, match=cause):
        work_through(deduce.Position(view))
