"""Parts of a board, densities and ranges of counts."""

import itertools
import math
import pickle
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest

import deduce
from benchmarks.workloads import box_counts
from deduce.position import SIDES
from tests.deduce.oracle import drawn, layouts_with_ring, verdict_lists
from tests.deduce.test_against_brute_force import check_verdicts

CUTS = [cut for size in range(5) for cut in itertools.combinations(SIDES, size)]


def parts(cut, count):
    """Windows of random games under a density, with at most 15 cells hidden or beyond the cuts."""
    rng = np.random.default_rng(CUTS.index(cut))
    top, bottom, left, right = (int(side in cut) for side in SIDES)
    while count:
        rows, cols = rng.integers(1, 5, 2)
        layout = rng.random((top + rows + bottom, left + cols + right)) < 0.3
        view = box_counts(layout).astype(np.int8)
        view[layout | (rng.random(layout.shape) < 0.4)] = -1
        view = view[top : top + rows, left : left + cols]
        if (view == -1).any() and layout.size - (view >= 0).sum() <= 15:
            count -= 1
            chance = rng.choice([0.01, 0.2, 0.5, 0.9])
            yield deduce.Position(view, mines=deduce.density(chance), cropped=cut)


def weighed(position):
    """The layouts with their ring, the chance of each, and the position's place in them."""
    found, (top, left) = layouts_with_ring(position)
    chance = position.mine_limits.density
    weights = np.where(found, chance, 1 - chance).prod(axis=(1, 2))
    rows, cols = position.shape
    return found, weights / weights.sum(), np.s_[..., top : top + rows, left : left + cols]


@pytest.mark.parametrize("cut", CUTS, ids="-".join)
def test_verdicts_odds_and_guesses_equal_brute_force(cut):
    for number, position in enumerate(parts(cut, 8)):
        check_verdicts(position)
        found, weights, window = weighed(position)
        expected = np.where(position.view == -1, np.tensordot(weights, found[window], 1), np.nan)
        with mock.patch("deduce.counting.odds._SAFE_LOG", 300 * (number % 2)):
            np.testing.assert_allclose(deduce.probabilities(position), expected, atol=1e-12)
        mines, safe, unknown = verdict_lists(position, found[window])
        for cell in mines + safe:
            assert deduce.explain(position, cell).steps
        if safe or unknown:
            move = deduce.best_move(position, strategy=["strong", "deep", "fast"][number % 3])
            assert move.cell in safe + unknown and move.win_chance is None
            assert move.risk == pytest.approx(np.nanmin(expected), abs=1e-12)


@pytest.mark.parametrize(
    ("mines", "cut"), [(deduce.density(0.15), ["top"]), (deduce.between(4, 5), [])]
)
def test_samples_follow_the_odds(mines, cut):
    analysis = deduce.Analysis(drawn("-1-2----", mines=mines, cropped=cut))
    rng = np.random.default_rng(0)
    samples = np.array([analysis.sample(rng) for _ in range(1500)])
    np.testing.assert_allclose(
        samples.mean(axis=0), np.nan_to_num(analysis.probabilities()), atol=0.05
    )
    assert cut or set(samples.sum(axis=(1, 2))) == {4, 5}


@pytest.mark.parametrize(("least", "most"), [(390, 410), (900, 1200), (1900, 1990), (1, 4)])
def test_a_range_over_thousands_of_cells_is_exact(least, most):
    """(0,2) is a mine and 2,000 free cells hold the rest, or else (0,0) and (0,4) are mines."""
    view = [[-1, 1, -1, 1, -1] + [-1] * 2000]
    one, two = (
        sum(math.comb(2000, total - held) for total in range(max(least, held), most + 1))
        for held in (1, 2)
    )
    chances = deduce.probabilities(view, mines=deduce.between(least, most))
    assert chances[0, 2] == pytest.approx(float(Fraction(one, one + two)), abs=1e-9)


def test_a_toss_is_unavoidable_only_away_from_a_cut():
    sealed = drawn("-2*1", "-211", mines=deduce.density(0.2), cropped=["right"])
    assert deduce.best_move(sealed).unavoidable
    exposed = drawn("--", "11", "00", mines=deduce.density(0.2), cropped=["top"])
    assert not deduce.best_move(exposed).unavoidable


def test_only_the_odds_of_a_part_warn_of_the_assumed_density():
    part = deduce.Position([[1, -1, -1]], cropped=["right", "top"])
    assert (part.cut, part.cropped, part.mine_limits) == (("top", "right"), True, deduce.ANY)
    assert pickle.loads(pickle.dumps(part)) == part != deduce.Position(part.view, cropped=True)
    analysis = deduce.Analysis(part)
    assert analysis.verdicts().unknown == [(0, 1), (0, 2)]
    for ask in analysis.probabilities, analysis.best_move, analysis.sample:
        with pytest.warns(deduce.AssumedCountWarning, match="0.2") as warned:
            ask()
        assert warned[0].filename == __file__
    assert deduce.probabilities(part, mines=deduce.density(0.4))[0, 2] == pytest.approx(0.4)
    with pytest.raises(ValueError, match="no mine count"):
        deduce.classify(part, mines=2)


def test_a_later_count_closes_a_picture_s_unsure_sides_unless_one_is_cut():
    picture = deduce.Position([[1, -1, -1]], cropped=["top", "right"])
    picture.box, picture.unsure = (0, 0, 30, 10), ("top", "right")
    closed = deduce.classify(picture, mines=1)
    assert (closed.position.cut, closed.safe) == ((), [(0, 2)])
    assert "top and right" in closed.position.notes[-1]
    assert deduce.classify(picture, mines=deduce.density(0.1)).position.unsure == picture.unsure
    picture.unsure = ("top",)
    with pytest.warns(deduce.AssumedCountWarning, match="set aside"):
        still_cut = deduce.classify(picture, mines=deduce.at_most(1))
    assert (still_cut.position.cut, still_cut.safe, still_cut.mines) == (picture.cut, [], [])
