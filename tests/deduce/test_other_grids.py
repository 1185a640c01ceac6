"""Hexagons, tori, holes and regions."""

import math
import os
import pickle
from contextlib import ExitStack
from fractions import Fraction
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest

import deduce
from benchmarks.other_grids import mosaic, with_totals
from benchmarks.workloads import midgame
from deduce.working.certificate import certify
from deduce.working.queries import work_through
from tests.deduce.grids import BruteForce, random_position
from tests.deduce.oracle import is_minimal, verdict_lists
from tests.deduce.working.test_certificate import by_dratify
from tests.deduce.working.test_dimacs import models

# Set this to 20, say, to try that many times as many boards.
EFFORT = int(os.environ.get("TEST_EFFORT", "1"))
SHORT_CUTS = {
    "on": {},
    "off": {
        "deduce.core.rules.rounds": lambda *_: [],
        "deduce.counting.mine_count.SMALL_COUNT": 99,
    },
    "counted": {
        "deduce.counting.mine_count.SMALL_COUNT": -1,
        "deduce.counting.order.WIDE_REGION": 4,
    },
    "walked": {
        **dict.fromkeys(["deduce.core.groups.CACHED_SIZE", "deduce.core.groups.VAST_SIZE"], 0),
        **{f"deduce.counting.mine_count.{name}": -1 for name in ("CACHED_SIZE", "WIDE")},
        "deduce.core.walk.WINDOW": 3,
    },
}


def boards(seed, count, most_hidden=11):
    rng = np.random.default_rng(seed)
    for _ in range(count * EFFORT):
        position = random_position(rng, most_hidden)
        yield position, BruteForce(position)


def check_contradiction(position, truth, minimal):
    with pytest.raises(deduce.Contradiction) as caught:
        deduce.classify(position)
    clash = caught.value
    assert clash.uses_count == truth.fitting(use_count=False).any()

    def clashes(sources):
        return not truth.fitting(sources, clash.uses_count).any()

    sources = clash.clues + clash.regions
    assert is_minimal(sources, clashes) if minimal else clashes(sources)
    assert str(clash).startswith("No layout fits")


def check_reason(reason, truth, minimal):
    def proves(sources):
        found = truth.layouts(truth.fitting(sources, reason.uses_count))
        return set(found[:, *reason.cell]) == {reason.verdict == "mine"}

    sources = reason.clues + reason.regions
    assert is_minimal(sources, proves) if minimal else proves(sources)
    earlier = np.ones(len(truth.ways), bool)
    for step in reason.steps:
        fitting = earlier & truth.fitting(step.clues + step.regions, step.uses_count)
        for cell in step.mines + step.safe:
            holds = truth.ways[:, truth.cells.index(cell)] == (cell in step.mines)
            assert holds[fitting].all()
            earlier &= holds
    assert reason.cell in step.mines + step.safe and str(reason)


@pytest.mark.parametrize("short_cuts", SHORT_CUTS)
def test_verdicts_odds_and_reasons_equal_brute_force(short_cuts):
    with ExitStack() as stack:
        for name, value in SHORT_CUTS[short_cuts].items():
            stack.enter_context(mock.patch(name, value))
        for position, truth in boards(list(SHORT_CUTS).index(short_cuts), 120):
            minimal, fitting = short_cuts != "walked", truth.fitting()
            if not fitting.any():
                check_contradiction(position, truth, minimal)
                continue
            found, analysis = truth.layouts(fitting), deduce.Analysis(position)
            chances = np.tensordot(truth.weights(fitting), found, 1)
            expected = np.where(position.view == -1, chances, np.nan)
            np.testing.assert_allclose(analysis.probabilities(), expected, atol=1e-12)
            verdicts, (mines, safe, unknown) = analysis.verdicts(), verdict_lists(position, found)
            assert (verdicts.mines, verdicts.safe, verdicts.unknown) == (mines, safe, unknown)
            for cell in mines[:2] + safe[:2]:
                check_reason(analysis.explain(cell), truth, minimal)
            for cell in unknown[:1]:
                reason = analysis.explain(cell)
                assert reason.with_mine[cell] and not reason.without_mine[cell]
                for layout in reason.with_mine, reason.without_mine:
                    assert (found == layout).all(axis=(1, 2)).any()


def test_hints_moves_samples_and_reveals_equal_brute_force():
    for position, truth in boards(10, 200):
        if not (fitting := truth.fitting()).any():
            continue
        found, analysis = truth.layouts(fitting), deduce.Analysis(position)
        mines, safe, unknown = verdict_lists(position, found)
        for reason, cells in (analysis.hint(), mines + safe), (analysis.next_safe(), safe):
            assert bool(reason) == bool(cells)
            if reason:
                check_reason(reason, truth, minimal=False)
        assert (found == analysis.sample(0)).all(axis=(1, 2)).any()
        if not safe + unknown:
            continue
        move = analysis.best_move("fast")
        assert move.risk == pytest.approx(np.nanmin(analysis.probabilities()), abs=1e-12)
        cell, progress = (unknown + safe)[0], 0
        shown = np.where(found[:, *cell], 9, truth.numbers(cell)[fitting])
        for number in set(shown.tolist()):
            later = analysis.reveal({cell: number}).verdicts()
            assert (later.mines, later.safe, later.unknown) == verdict_lists(
                later.position, found[shown == number]
            )
            progress += (number < 9 and bool(later.safe)) * truth.weights(fitting)[
                shown == number
            ].sum()
        assert analysis.guess(cell).progress == pytest.approx(progress)


def test_dimacs_queries_and_certificates_equal_brute_force():
    for number, (position, truth) in enumerate(boards(20, 60, most_hidden=10)):
        fitting = truth.fitting()
        with mock.patch("deduce.working.dimacs.MOST_DIRECT_CLAUSES", 5000 * (number % 2)):
            assert len(list(models(deduce.to_dimacs(position)))) == fitting.sum()
            finding = work_through(position).finding
            certificate = certify(finding)
        if fitting.any():
            lists = finding.mines, finding.safe, finding.unknown
            assert lists == verdict_lists(position, truth.layouts(fitting))
            assert bool(certificate) == bool(finding.mines + finding.safe)
        assert not certificate or by_dratify(certificate.cnf, certificate.drat)


@pytest.mark.parametrize("mines", [2, 40, 700, 2998])
def test_a_region_of_thousands_of_cells_is_exact(mines):
    """(0,2) is a mine and 3,000 free cells hold the rest, or else (0,0) and (0,4) are mines."""
    view = np.array([[-1, 1, -1, 1, -1] + [-1] * 3000])
    position = deduce.Position(
        view, mines=deduce.ANY, regions=[deduce.Region(np.ndindex(view.shape), mines)]
    )
    analysis = deduce.Analysis(position)
    one, two = math.comb(3000, mines - 1), math.comb(3000, mines - 2)
    assert analysis.probabilities()[0, 2] == pytest.approx(float(Fraction(one, one + two)))
    assert len(analysis.verdicts().unknown) == 3003 and analysis.sample(0).sum() == mines


def test_large_regions_within_each_other_are_proven_and_explained():
    cells = list(np.ndindex(30, 30))
    parts = (cells[:300], 70), (cells[300:600], 80), (cells[:800], 150)
    regions = [deduce.Region(*part) for part in parts]
    analysis = deduce.Analysis(deduce.Position(np.full((30, 30), -1), regions=regions))
    assert analysis.verdicts().safe == cells[600:800]
    assert analysis.next_safe().regions == [0, 1, 2]


def test_a_region_of_the_whole_board_is_a_mine_count():
    view = midgame(16, 30, 99, 2)[0]
    whole = deduce.Region(np.ndindex(view.shape), 99)
    by_region = deduce.Analysis(deduce.Position(view, mines=deduce.ANY, regions=[whole]))
    by_count = deduce.Analysis(view, 99)
    assert by_region.verdicts().safe == by_count.verdicts().safe
    np.testing.assert_allclose(by_region.probabilities(), by_count.probabilities(), atol=1e-9)


@pytest.mark.parametrize("make", [with_totals, mosaic])
def test_a_puzzle_s_verdicts_agree_with_its_layout(make):
    position, layout = make(12, 12, 0)
    verdicts = deduce.classify(position)
    assert verdicts.mines and layout[verdicts.is_mine].all() and not layout[verdicts.is_safe].any()


def test_odds_out_of_reach_meet_the_time_limit():
    rows = [deduce.Region([(n, col) for col in range(14)], 6) for n in range(14)]
    cols = [deduce.Region([(row, n) for row in range(14)], 6) for n in range(14)]
    position = deduce.Position(np.full((14, 14), -1), mines=84, regions=rows + cols)
    assert len(deduce.classify(position).unknown) == 196
    with pytest.raises(deduce.LimitReached, match="time"):
        deduce.probabilities(position, time_limit=0.2)


def test_words_name_a_region_and_cut_a_long_list_short():
    green = deduce.Region([(0, col) for col in range(40)], 40, "green")
    position = deduce.Position([[9] * 2 + [-1] * 38], regions=[green])
    words = str(deduce.explain(position, (0, 5)))
    assert "The green region needs 38 more mines" in words and "and 22 more cells" in words
    with pytest.raises(deduce.Contradiction, match=r"Region 1 needs 1,000,000,000,000,000,000,000"):
        deduce.classify(
            deduce.Position([[-1]], regions=[deduce.Region([], 0), deduce.Region([(0, 0)], 10**21)])
        )


def test_pictures_show_hexagons_gaps_and_a_region_s_name_as_text():
    name = "<b>\x1b[31m"
    position = deduce.Position(
        [[-1, -1, -1], [1, 77, -1]],
        neighbours="hex",
        holes=[[0, 0, 0], [0, 1, 0]],
        regions=[deduce.Region([(0, 2), (1, 2)], 2, name)],
    )
    assert str(deduce.classify(position)).splitlines()[1:3] == ["0   ?   ?   M", "1     1       M"]
    svg = ElementTree.fromstring(deduce.to_svg(position, deduce.explain(position, (0, 2))))
    polygons = [each for each in svg if each.tag.endswith("polygon")]
    assert {len(each.get("points").split()) for each in polygons} == {6}
    assert sum(each.get("fill") == "none" for each in polygons) == 2 + 1  # and in the legend
    assert r"the <b>\x1b[31m region" in [each.text for each in svg]
    bare = ElementTree.fromstring(deduce.to_svg(position))
    assert sum(each.tag.endswith("polygon") for each in bare) == 5 + 1


@pytest.mark.parametrize(
    "options",
    [{"neighbours": "knight"}, {"holes": [[0, 1]]}, {"regions": [deduce.Region([(0, 0)], 1)]}],
)
def test_no_count_means_no_limit_and_the_grid_is_kept(options):
    position = deduce.Position([[-1, -1]], **options)
    assert repr(position.mine_limits) == "<mines: no limit, assumed>"
    assert pickle.loads(pickle.dumps(position)) == position
    recounted = deduce.Analysis(position, 1).position
    assert recounted == deduce.Position([[-1, -1]], mines=1, **options)
    assert recounted != deduce.Position([[-1, -1]], mines=1)


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        (
            "none can be cut",
            lambda: deduce.Position([[-1] * 3] * 3, neighbours="torus", cropped=True),
        ),
        ("at least 3", lambda: deduce.Position([[-1] * 3] * 2, neighbours="torus")),
        ("one of square", lambda: deduce.Position([[-1]], neighbours="hexagon")),
        ("holes must be", lambda: deduce.Position([[-1, -1, -1]], holes=[(0, 1)])),
        ("region 0 holds", lambda: deduce.Position([[-1]], regions=[deduce.Region([(0, -1)], 0)])),
        ("negative", lambda: deduce.Region([(0, 0)], -1)),
        ("pairs of integers", lambda: deduce.Region([(0.5, 0)], 1)),
        ("is a hole", lambda: deduce.explain(deduce.Position([[-1]], holes=[[1]]), (0, 0))),
        (
            "is a hole",
            lambda: deduce.Analysis(deduce.Position([[0]], holes=[[1]])).reveal({(0, 0): 0}),
        ),
    ],
)
def test_what_makes_no_sense_is_refused(cause, call):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
