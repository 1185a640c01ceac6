"""Certificates are judged by checkers that share nothing with this project."""

import shutil
import subprocess

import dratify
import numpy as np
import pytest
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Glucose4

import deduce
from benchmarks.games import finding, played
from benchmarks.workloads import midgame
from deduce.core.refutation import refutation
from deduce.working.certificate import certify
from tests.deduce.oracle import drawn, layouts, positions, verdict_lists


def by_dratify(cnf, drat):
    return dratify.check_proof(dratify.parse_dimacs(cnf), drat).ok


@pytest.fixture(params=["dratify", "drat-trim"])
def accepts(request, tmp_path):
    def by_drat_trim(cnf, drat):
        (tmp_path / "a.cnf").write_text(cnf)
        (tmp_path / "a.drat").write_text(drat)
        run = subprocess.run(["drat-trim", "a.cnf", "a.drat"], cwd=tmp_path, capture_output=True)
        return b"s VERIFIED" in run.stdout

    if request.param == "drat-trim" and not shutil.which("drat-trim"):
        pytest.skip("drat-trim is not on the PATH")
    return by_dratify if request.param == "dratify" else by_drat_trim


def with_last_clause(cnf, literals):
    return "\n".join([*cnf.splitlines()[:-1], " ".join(map(str, [*literals, 0])), ""])


@settings(max_examples=100)
@given(positions(most_hidden=10))
def test_a_certificate_states_the_true_verdicts_and_proves_them(position):
    fitting, by_clues = layouts(position), layouts(position, use_count=False)
    certificate = certify(finding(position))
    mines, safe, _ = verdict_lists(position, fitting)
    if len(fitting) and not mines + safe:
        assert certificate is None
        return
    assert by_dratify(certificate.cnf, certificate.drat)
    clauses = CNF(from_string=certificate.cnf).clauses
    if len(fitting):
        cells = [tuple(cell) for cell in np.argwhere(position.view == -1).tolist()]
        wrong = [-cells.index(c) - 1 for c in mines] + [cells.index(c) + 1 for c in safe]
        assert sorted(clauses.pop()) == sorted(wrong)
        needs_count = (mines, safe) != verdict_lists(position, by_clues)[:2]
    else:
        needs_count = len(by_clues) > 0
    assert certificate.uses_count == needs_count
    stated = deduce.to_dimacs(position, mines=None if needs_count else deduce.ANY)
    assert clauses == CNF(from_string=stated).clauses


def test_a_false_verdict_is_rejected(accepts):
    cnf, drat, _ = certify(finding(deduce.read("data/lista_1.txt")))
    assert cnf.endswith("\n5 6 7 -8 0\n") and accepts(cnf, drat)
    assert not accepts(with_last_clause(cnf, [5, 6, 7, 8]), drat)
    # The unknown cell 9 is called safe, and the proof simply claims it.
    forged = drat.removesuffix("0\n") + "-9 0\n0\n"
    assert not accepts(with_last_clause(cnf, [5, 6, 7, -8, 9]), forged)


def test_no_proof_is_made_of_what_does_not_follow():
    with pytest.raises(AssertionError, match="have a model"):
        refutation([[1, 2], [-1]])


@pytest.mark.parametrize(
    "position",
    [drawn("-3-"), drawn("1"), drawn("-1-", mines=5), drawn("0-", "--", cropped=True)],
    ids=["a clue too large", "no variable", "a count too large", "cropped"],
)
def test_edge_cases(accepts, position):
    assert accepts(*certify(finding(position))[:2])


def test_an_expert_endgame_that_rests_on_the_count(accepts):
    found = (finding(view, 99) for seed in range(20) for view in played(16, 30, 99, seed))
    verdicts = next(verdicts for verdicts in found if verdicts.by_count)
    cnf, drat, uses_count = certify(verdicts)
    assert uses_count and "c sum" in cnf and accepts(cnf, drat)
    with Glucose4(bootstrap_with=CNF(from_string=cnf).clauses[:-1]) as solver:
        assert solver.solve()  # so it is the verdicts that are proven, and not a faulty count


def test_a_count_over_many_groups_has_a_short_proof(accepts):
    # Forty pairs, each in two rows. Added up in reading order, they take about 2,000 lines.
    view = drawn("-**" * 40, "4**" + "7**" * 39, "-**" * 40).view
    mines = int((view == 9).sum()) + 40
    assert not isinstance(finding(view, mines), deduce.Contradiction)
    cnf, drat, uses_count = certify(finding(view, mines - 1))
    assert uses_count and drat.count("\n") < 1000 and accepts(cnf, drat)
    assert "d" not in drat and drat.splitlines().count("0") == 1  # no deletion, and one end


def test_a_game_in_progress_needs_no_count(accepts):
    cnf, drat, uses_count = certify(finding(midgame(16, 30, 99, 2)[0], 99))
    assert not uses_count and "c sum" not in cnf and accepts(cnf, drat)


def test_a_certificate_covers_every_verdict_of_a_large_board():
    verdicts = finding(view := midgame(30, 30, 180, 0)[0], 180)
    variables = np.cumsum(view == -1).reshape(view.shape)
    wrong = [*-variables[verdicts.is_mine], *variables[verdicts.is_safe]]
    assert len(wrong) > 50
    assert sorted(CNF(from_string=certify(verdicts).cnf).clauses[-1]) == sorted(wrong)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_lista_is_certified(accepts, number):
    assert accepts(*certify(finding(deduce.read(f"data/lista_{number}.txt")))[:2])
