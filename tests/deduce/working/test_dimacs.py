import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Glucose4

import deduce
from benchmarks.workloads import midgame
from deduce.working import dimacs, sums
from tests.deduce.oracle import drawn, layouts, positions


def models(text):
    """Every model over all the declared variables, as the set of those that are true."""
    size, count = map(int, re.search(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE).groups())
    cnf = CNF(from_string=text)
    assert count == len(cnf.clauses) and cnf.nv <= size
    declared = [[variable, -variable] for variable in range(1, size + 1)]
    with Glucose4(bootstrap_with=declared + cnf.clauses) as solver:
        while solver.solve():
            yield {literal for literal in solver.get_model() if literal > 0}
            solver.add_clause([-literal for literal in solver.get_model()])


def numbers_in(runs):
    ends = [[*map(int, re.findall(r"-?\d+", run.replace("-", " ")))] for run in runs.split()]
    return [number for run in ends for number in range(run[0], run[-1] + 1)]


@pytest.fixture(params=["direct", "unary", "binary"], scope="class")
def encoding(request):
    """Small positions, written as large ones are."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param != "direct":
            patch.setattr(dimacs, "MOST_DIRECT_CLAUSES", 0)
        if request.param == "binary":
            patch.setattr(sums, "_UNARY_CLAUSES", 0)
            patch.setattr(sums, "_BINARY_CLAUSES_PER_CELL", 0)
        yield request.param


@settings(max_examples=60)
@given(positions(most_hidden=9))
def test_each_layout_is_one_model(encoding, position):
    text, hidden = deduce.to_dimacs(position), position.view == -1
    named = re.findall(r"^c (\d+) \((\d+),(\d+)\)$", text, re.MULTILINE)
    assert named == [(f"{n}", f"{r}", f"{c}") for n, (r, c) in enumerate(np.argwhere(hidden), 1)]
    found = [[n in model for n in range(1, len(named) + 1)] for model in models(text)]
    assert sorted(found) == sorted(layout[hidden].tolist() for layout in layouts(position))


@pytest.mark.parametrize("size", [2, 5, 8])
def test_every_count_of_a_blank_board(encoding, size):
    for count in range(size + 2):
        for mines, totals in (count, [count]), (deduce.at_most(count), range(count + 1)):
            text = deduce.to_dimacs([[-1] * size], mines=mines)
            found = [tuple(sorted(model & {*range(1, size + 1)})) for model in models(text)]
            wanted = [itertools.combinations(range(1, size + 1), total) for total in totals]
            assert sorted(found) == sorted(itertools.chain(*wanted))


def test_sums_mean_what_their_comments_say(encoding):
    text = deduce.to_dimacs([[-1] * 7], mines=3)
    steps = re.findall(r"^c sum \[(.*?)\] = \[(.*?)\] \+ \[(.*?)\]", text, re.MULTILINE)
    assert len(steps) == (0 if encoding == "direct" else 6)
    assert ("binary digits" in text) == (encoding == "binary")
    base = 2 if encoding == "binary" else 1
    for model, step in itertools.product(models(text), steps):
        whole, left, right = (
            sum(base**place for place, digit in enumerate(numbers_in(runs)) if digit in model)
            for runs in step
        )
        assert whole == left + right


def test_lista_1_has_no_extra_variable_and_no_repeat():
    cnf = CNF(from_string=deduce.to_dimacs(deduce.read("data/lista_1.txt")))
    assert cnf.nv == 10
    assert len(cnf.clauses) == len({frozenset(clause) for clause in cnf.clauses}) == 16 + 210


def test_comments_stand_above_the_header_and_tie_every_clause_to_its_source():
    text = deduce.to_dimacs(midgame(9, 9, 15, 1)[0], mines=15)
    comments, _, body = text.partition("p cnf")
    clauses = CNF(from_string=text).clauses
    owned = re.findall(r": clauses? ([\d -]+)", comments)
    assert "c" not in body and "c sum" in comments
    assert set(numbers_in(" ".join(owned))) == set(range(1, len(clauses) + 1))
    clues = re.findall(r"exactly (\d) of \{(.*)\}: clauses? (.*)", comments)
    assert clues
    for need, among, runs in clues:
        own = [clauses[number - 1] for number in numbers_in(runs)]
        for values in itertools.product(*[(v, -v) for v in map(int, among.split())]):
            holds = all(set(clause) & set(values) for clause in own)
            assert holds == (sum(value > 0 for value in values) == int(need))


def test_a_cropped_position_numbers_the_cells_around_it():
    text = deduce.to_dimacs(drawn("1", cropped=True))
    assert "c 1 (-1,-1)\n" in text
    assert sorted(map(sorted, models(text))) == [[variable] for variable in range(1, 9)]


def test_a_vast_count_is_refused_before_any_work():
    with pytest.raises(ValueError, match="4,000,000 hidden cells takes too many clauses"):
        deduce.to_dimacs(np.full((2000, 2000), -1, np.int8), mines=500_000)


def test_no_comment_is_too_long_for_drat_trim():
    region = deduce.Region([(0, col) for col in range(400)], 0)
    text = deduce.to_dimacs(deduce.Position([[-1] * 400], regions=[region]))
    assert " 400}" in text and max(map(len, text.splitlines())) < 1000
