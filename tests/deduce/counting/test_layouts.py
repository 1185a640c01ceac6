"""Listed and drawn layouts, against brute force."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from scipy import stats

import deduce
from benchmarks import workloads
from deduce.core.sat import Formula
from deduce.counting.layouts import listed, one_with
from tests.deduce.oracle import drawn, layouts, positions


@pytest.mark.parametrize("total", [None, 2, 3, 4, 9])
def test_a_group_lists_each_of_its_layouts_once(total):
    clues = (1, (1, 2, 3)), (2, (2, 3, 4, 5, 6)), (2, (5, 6, 7, 8, 9))
    rows = np.arange(512)[:, None] >> np.arange(9) & 1
    for mines, variables in clues + ((total, range(1, 10)),) * (total is not None):
        rows = rows[rows[:, np.array(variables) - 1].sum(axis=1) == mines]
    assert sorted(listed(Formula(9, clues), total).tolist()) == sorted(rows.tolist())
    if total and len(rows):
        assert np.isin(range(1, 10), one_with(Formula(9, clues), total)).tolist() in rows.tolist()


@settings(max_examples=60)
@given(positions())
def test_a_sample_fits(position):
    found = layouts(position)
    assume(len(found))
    assert (found == deduce.Analysis(position).sample(0)).all(axis=(1, 2)).any()


@pytest.mark.parametrize("mines", [6, deduce.at_most(6), deduce.ANY])
def test_every_layout_is_equally_likely(mines):
    # Three groups, of which two can hold one mine or two, and two free cells.
    position = drawn("-1-1---1-1--1--", mines=mines)
    # One group, whose layouts with two mines come in a set of two and a set of six.
    wide = drawn("------**", "-1-1-3**", mines=mines)
    for each in position, wide:
        analysis, rng, found = deduce.Analysis(each), np.random.default_rng(0), layouts(each)
        seen = Counter(analysis.sample(rng).tobytes() for _ in range(20 * len(found)))
        assert seen.keys() == {layout.tobytes() for layout in found}
        assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_samples_of_a_large_position_fit_and_follow_the_probabilities():
    view, _ = workloads.midgame(100, 100, 2000, 0)
    analysis = deduce.Analysis(view, 2000)
    samples = [analysis.sample(seed) for seed in range(30)]
    for layout in samples:
        assert layout.sum() == 2000 and not layout[view >= 0].any()
        assert (workloads.box_counts(layout) == view)[view >= 0].all()
    chances = analysis.probabilities()
    doubtful = (chances > 0) & (chances < 1) & workloads.touching(view >= 0)
    errors = (np.mean(samples, axis=0) - chances)[doubtful]
    assert np.mean(errors**2 * 30 / (chances * (1 - chances))[doubtful]) == pytest.approx(
        1, abs=0.3
    )


def test_a_seed_gives_one_layout_and_a_sample_needs_a_true_position():
    analysis = deduce.Analysis(np.full((9, 9), -1), 10)
    assert np.array_equal(analysis.sample(1), analysis.sample(1))
    assert not np.array_equal(analysis.sample(), analysis.sample())
    with pytest.raises(deduce.Contradiction):
        deduce.Analysis([[-1, 2]], 1).sample()
