"""Positions past brute force, checked by identities, exact integers and plain SAT."""

import gc
import itertools
import math
import re
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from pysat.card import CardEnc
from pysat.solvers import Glucose4
from scipy import ndimage

import deduce
from benchmarks import workloads
from deduce.core.groups import split
from deduce.core.knowledge import Knowledge

ISLAND = [-1, 1, -1, 1, -1]


def check_sums(view, mines):
    chances, verdicts = deduce.probabilities(view, mines=mines), deduce.classify(view, mines=mines)
    around = ndimage.convolve(np.nan_to_num(chances), np.ones((3, 3)), mode="constant")
    np.testing.assert_allclose(around[view >= 0], view[view >= 0], atol=1e-9)
    assert np.nansum(chances) == pytest.approx(mines, abs=1e-9 * view.size)
    assert np.array_equal(chances == 1, verdicts.is_mine)
    assert np.array_equal(chances == 0, verdicts.is_safe)
    return verdicts


@pytest.mark.parametrize(
    "make",
    [
        *(lambda s=s: workloads.midgame(16, 30, 99, s) for s in range(5)),
        *(lambda s=s: workloads.scattered(16, 30, 99, s, 0.3) for s in range(5)),
        *(lambda s=s: workloads.scattered(16, 30, 130, s, 0.55) for s in range(5)),
        lambda: workloads.scattered(60, 60, 720, 0, 0.4),
        lambda: workloads.midgame(316, 316, 20000, 0),
    ],
)
def test_chances_add_up_and_verdicts_hold_in_the_real_layout(make):
    view, layout = make()
    verdicts = check_sums(view, layout.sum())
    assert layout[verdicts.is_mine].all()
    assert not layout[verdicts.is_safe].any()


@pytest.mark.parametrize("seed", range(6))
def test_every_count_of_a_medium_position_against_plain_sat(seed):
    view, _ = workloads.scattered(8, 10, 22, seed, 0.4)
    variables = np.cumsum(view == -1).reshape(view.shape) * (view == -1)
    everyone = list(range(1, int(variables.max()) + 1))
    for mines in range(14, 36):
        formula = CardEnc.equals(everyone, mines).clauses
        for r, c in np.argwhere(view >= 0):
            box = variables[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2]
            near, clue = box[box > 0].tolist(), int(view[r, c])
            formula += [[-v for v in part] for part in itertools.combinations(near, clue + 1)]
            formula += itertools.combinations(near, len(near) - clue + 1)
        with Glucose4(bootstrap_with=formula) as solver:
            if not solver.solve():
                with pytest.raises(deduce.Contradiction):
                    deduce.classify(view, mines=mines)
                continue
            verdicts = check_sums(view, mines)
            assert verdicts.is_mine[view == -1].tolist() == [
                not solver.solve([-v]) for v in everyone
            ]
            assert verdicts.is_safe[view == -1].tolist() == [
                not solver.solve([v]) for v in everyone
            ]


@pytest.mark.parametrize("seed", range(3))
def test_tiles_change_no_verdict(seed, monkeypatch):
    view, _ = workloads.scattered(40, 45, 360, seed, 0.35)
    whole = deduce.classify(view, mines=360)
    monkeypatch.setattr("deduce.core.proof.VAST_SIZE", 20)
    monkeypatch.setattr("deduce.core.proof.TILE", 7)
    tiled = deduce.classify(view, mines=360)
    assert (tiled.mines, tiled.safe, tiled.by_count) == (whole.mines, whole.safe, whole.by_count)


def test_a_tight_count_over_thousands_of_groups():
    row = [ISLAND * 2000]
    assert len(deduce.classify(row, mines=2000).by_count) == 6000
    assert len(deduce.classify(row, mines=2001).unknown) == 6000
    assert deduce.explain(row, (0, 2), mines=2001).without_mine.sum() == 2001
    with pytest.raises(deduce.Contradiction):
        deduce.classify(row, mines=1999)


@pytest.mark.parametrize("cap", [False, True])
@pytest.mark.parametrize(("free", "extra"), [(0, 1), (0, 799), (900, 3), (900, 700), (900, 1690)])
def test_chances_match_exact_integers(free, extra, cap):
    islands = 800
    row = [ISLAND * islands + [-1] * free]

    def layouts(cells):
        """An island holds one mine or two in one way each, so it counts as a free cell."""
        return sum(math.comb(cells, k) for k in (range(extra + 1) if cap else [extra]))

    expected = float(1 - Fraction(layouts(islands + free - 1), layouts(islands + free)))
    mines = deduce.at_most(islands + extra) if cap else islands + extra
    chances = deduce.probabilities(row, mines=mines)
    assert chances[0, [0, -1]] == pytest.approx([expected] * 2, abs=1e-11)


def test_a_chain_of_thousands_of_clues():
    view = np.array([[1, -1] * 1500])
    assert len(check_sums(view, 750).mines) == 750
    wire = np.array([[-1, 1] * 3000 + [-1]])
    assert deduce.probabilities(wire, mines=deduce.ANY)[0, ::2] == pytest.approx(0.5)
    assert len(deduce.explain(view[:, :600], (0, 599), mines=deduce.ANY).clues) == 300


def test_a_local_conflict_in_a_large_position_is_small():
    view, _ = workloads.midgame(100, 100, 2000, 0)
    cell = tuple(np.argwhere(view == 1)[500].tolist())
    view[cell] = 7
    with pytest.raises(deduce.Contradiction) as caught:
        deduce.classify(view, mines=2000)
    assert cell in caught.value.clues
    assert len(caught.value.clues) <= 2


def test_a_time_limit_reports_only_what_is_proven(monkeypatch):
    view, layout = workloads.scattered(40, 40, 320, 0, 0.4)
    ticks = itertools.count()
    monkeypatch.setattr("deduce.limits.time.monotonic", lambda: next(ticks))
    with pytest.raises(deduce.LimitReached, match="time limit") as caught:
        deduce.classify(view, mines=320, time_limit=8)
    stop = caught.value
    assert stop.mines and all(layout[cell] for cell in stop.mines)
    assert stop.safe and not any(layout[cell] for cell in stop.safe)
    assert len(stop.mines + stop.safe + stop.undecided) == (view == -1).sum()


def test_counting_refuses_past_its_memory_limit(monkeypatch):
    monkeypatch.setattr("deduce.counting.sweep.MEMORY_LIMIT", 1_000_000)
    with pytest.raises(deduce.LimitReached, match="memory"):
        deduce.probabilities(workloads.scattered(50, 50, 900, 0, 0.4)[0], mines=900)


@pytest.mark.parametrize("seed", range(2))
def test_walking_a_group_changes_no_verdict(seed, monkeypatch):
    view, _ = workloads.scattered(30, 35, 300, seed, 0.4)
    whole = deduce.classify(view, mines=deduce.ANY)
    monkeypatch.setattr("deduce.core.groups.VAST_SIZE", 0)
    walked = deduce.classify(view, mines=deduce.ANY)
    assert (walked.mines, walked.safe) == (whole.mines, whole.safe)


@pytest.fixture
def no_wide_counting(monkeypatch):
    """A lattice is too wide to count in good time, so its verdicts must come some other way."""
    monkeypatch.setattr("deduce.counting.sweep.MEMORY_LIMIT", 5_000_000)


@pytest.mark.usefixtures("no_wide_counting")
def test_witnesses_show_that_a_true_count_decides_nothing_in_a_lattice():
    view, layout = workloads.lattice(25, 0.33, 1)
    analysis = deduce.Analysis(view, layout.sum())
    verdicts = analysis.verdicts()
    assert verdicts.unknown == deduce.classify(view, mines=deduce.ANY).unknown
    reason = analysis.explain(verdicts.unknown[100])
    for witness in reason.with_mine, reason.without_mine:
        assert witness.sum() == layout.sum()
        assert np.array_equal(workloads.box_counts(witness)[view >= 0], view[view >= 0])


@pytest.mark.usefixtures("no_wide_counting")
@pytest.mark.parametrize(("mines", "fault"), [(5, "too low"), (90, "too low"), (300, "too high")])
def test_a_wrong_count_on_a_lattice_is_told_in_numbers(mines, fault):
    view, layout = workloads.lattice(25, 0.33, 1)
    with pytest.raises(deduce.Contradiction, match=fault) as caught:
        deduce.classify(view, mines=mines)
    bound = int(re.search(r"at (?:least|most) (\d+) mines", str(caught.value))[1])
    assert min(mines, layout.sum()) <= bound <= max(mines, layout.sum())
    assert len(str(caught.value)) < 350


def test_a_window_that_is_harder_than_its_group_is_given_up(monkeypatch):
    # Here one window, with its edge held still, stalls the solver.
    view, layout = workloads.lattice(41, 0.3, 5)
    slices = itertools.count()
    monkeypatch.setattr(
        "deduce.core.sat.checkpoint", lambda: next(slices) < 300 or pytest.fail("stalled")
    )
    assert not deduce.classify(view, mines=layout.sum()).by_count


def test_the_ends_of_the_range_that_a_wrong_count_is_told_are_exact():
    view, _ = workloads.scattered(16, 20, 95, 0, 0.35)
    with pytest.raises(deduce.Contradiction) as caught:
        deduce.classify(view, mines=320)
    fewest, most = map(int, re.search(r"from (\d+) to (\d+)", str(caught.value)).groups())
    for inside, outside in (fewest, fewest - 1), (most, most + 1):
        assert check_sums(view, inside).by_count
        with pytest.raises(deduce.Contradiction):
            deduce.probabilities(view, mines=outside)


@pytest.mark.parametrize("seed", range(6))
def test_the_two_clue_rule_and_batches_change_no_answer(seed, monkeypatch):
    make = workloads.midgame if seed % 2 else partial(workloads.scattered, share=0.5)
    view, layout = make(90, 12, 200, seed)
    options = {"cropped": ["left", "top"]} if seed > 3 else {"mines": int(layout.sum())}
    position = deduce.Position(view, **options)
    plain, alone = deduce.classify(position), Knowledge(position)
    alone.apply_rules()
    monkeypatch.setattr("deduce.core.knowledge.PAIRS_FROM_CELLS", 0)
    monkeypatch.setattr("deduce.core.knowledge.PAIRS_FROM_CLUES", 0)
    monkeypatch.setattr("deduce.core.knowledge._CLUES_PER_BATCH", 0)
    monkeypatch.setattr("deduce.core.pairs._CLUES_PER_BATCH", 100)
    quick, paired = deduce.classify(position), Knowledge(position)
    paired.apply_rules()
    assert (quick.mines, quick.safe, quick.by_count) == (plain.mines, plain.safe, plain.by_count)
    assert paired.undecided_count() < alone.undecided_count()
    in_turn, at_once = (
        sorted(sorted(group.cells) for group in groups)
        for groups in (alone.groups(), split(alone.constraints()))
    )
    assert in_turn == at_once


def test_a_clash_that_the_two_clue_rule_meets_is_still_found(monkeypatch):
    monkeypatch.setattr("deduce.core.knowledge.PAIRS_FROM_CELLS", 0)
    monkeypatch.setattr("deduce.core.knowledge.PAIRS_FROM_CLUES", 0)
    with pytest.raises(deduce.Contradiction) as clash:
        deduce.classify([[-1] * 7, [1, 2, 1, 2, 2, 1, 1]], mines=deduce.ANY)
    assert clash.value.clues


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_the_garbage_collector_is_left_as_it_was(switch):
    switch()
    was_on = gc.isenabled()
    try:
        with pytest.raises(deduce.Contradiction):
            deduce.classify(np.full((500, 500), 1), mines=deduce.ANY)
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
