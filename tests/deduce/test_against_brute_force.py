import itertools
import re
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import deduce
from deduce.core import sat
from tests.deduce.oracle import is_minimal, layouts, positions, verdict_lists


def check_wrong_count(words, position):
    totals, limits = layouts(position, use_count=False).sum(axis=(1, 2)), position.mine_limits
    assert ("too low" in words) == (limits.max is not None and limits.max < totals.min())
    assert ("too high" in words) == (limits.min > totals.max())
    if bound := re.search(r"need at least (\d+)", words):
        assert limits.max < int(bound[1]) <= totals.min()
    elif bound := re.search(r"room for at most (\d+)", words):
        assert limits.min > int(bound[1]) >= totals.max()
    else:
        span = re.search(r"allow (?:only|from) (\d+)(?: to (\d+))?", words)
        assert (int(span[1]), int(span[2] or span[1])) == (totals.min(), totals.max())


def check_verdicts(position, minimal=True):
    found = layouts(position)
    if not len(found):
        with pytest.raises(deduce.Contradiction) as caught:
            deduce.classify(position)
        clash = caught.value
        assert clash.uses_count == bool(len(layouts(position, use_count=False)))

        def clashes(clues):
            return not len(layouts(position, clues, clash.uses_count))

        assert is_minimal(clash.clues, clashes) if minimal else clashes(clash.clues)
        assert str(clash).startswith("No layout fits")
        if clash.uses_count:
            check_wrong_count(str(clash), position)
        return
    verdicts = deduce.classify(position)
    mines, safe, unknown = verdict_lists(position, found)
    assert (verdicts.mines, verdicts.safe, verdicts.unknown) == (mines, safe, unknown)
    unknown_by_clues = verdict_lists(position, layouts(position, use_count=False))[2]
    assert verdicts.by_count == [cell for cell in unknown_by_clues if cell not in unknown]
    assert verdicts.wrong_flags == [cell for cell in safe if position.flags[cell]]


@pytest.mark.parametrize("small_count", [-1, 6, 99], ids=["outside", "default", "inside"])
@settings(max_examples=400)
@given(positions())
def test_verdicts_and_conflicts_wherever_the_count_is_combined(small_count, position):
    with mock.patch("deduce.counting.mine_count.SMALL_COUNT", small_count):
        check_verdicts(position)


@settings(max_examples=400)
@given(positions(most_hidden=13), st.sampled_from([1, 3, 40]))
def test_verdicts_and_layouts_with_every_group_walked(position, window):
    with (
        mock.patch.multiple("deduce.core.groups", CACHED_SIZE=0, VAST_SIZE=0),
        mock.patch.multiple("deduce.counting.mine_count", CACHED_SIZE=0, WIDE=-1, SMALL_COUNT=-1),
        mock.patch("deduce.core.walk.WINDOW", window),
        mock.patch("deduce.core.rules.rounds", return_value=[]),
    ):
        check_verdicts(position, minimal=False)
        found = layouts(position)
        for cell in deduce.classify(position).unknown[:2] if len(found) else []:
            reason = deduce.explain(position, cell)
            assert reason.with_mine[cell] and (found == reason.with_mine).all(axis=(1, 2)).any()


@given(positions())
def test_verdicts_with_the_single_clue_rules_off(position):
    with mock.patch("deduce.core.rules.rounds", return_value=[]):
        check_verdicts(position)


@given(positions())
def test_pysat_alone(position):
    view, limits = position.view, position.mine_limits
    cells = [tuple(cell) for cell in np.argwhere(view == -1).tolist()]
    clues = []
    for r, c in np.argwhere((view >= 0) & (view < 9)).tolist():
        shown = int((view[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2] == 9).sum())
        near = [n for n, (y, x) in enumerate(cells, 1) if abs(y - r) < 2 and abs(x - c) < 2]
        clues.append((int(view[r, c]) - shown, tuple(near)))
    shown = int((view == 9).sum())
    total = limits.min - shown, len(cells) if limits.max is None else limits.max - shown
    backbone, found = sat.entailed(sat.Formula(len(cells), tuple(clues)), total), layouts(position)
    assert (backbone is None) == (not len(found))
    if backbone:
        mines = sorted(cells[literal - 1] for literal in backbone.proven if literal > 0)
        safe = sorted(cells[-literal - 1] for literal in backbone.proven if literal < 0)
        assert (mines, safe) == verdict_lists(position, found)[:2]


@given(st.sampled_from([(1, 2), (1, 3), (2, 1)]), st.data())
def test_cropped_verdicts(shape, data):
    codes = st.tuples(*[st.integers(-1, 9)] * (shape[0] * shape[1]))
    check_verdicts(deduce.Position(np.reshape(data.draw(codes), shape), cropped=True))


@pytest.mark.parametrize("safe_log", [300, 0], ids=["plain", "tilted"])
@settings(max_examples=400)
@given(positions())
def test_probabilities(safe_log, position):
    found = layouts(position)
    with (
        mock.patch("deduce.counting.odds._SAFE_LOG", safe_log),
        mock.patch("deduce.analysis.SMALL_COUNT", -1 if safe_log else 1),
        mock.patch("deduce.counting.small_odds.small_chances", return_value=None),
    ):
        if not len(found):
            with pytest.raises(deduce.Contradiction) as caught:
                deduce.probabilities(position)
            assert caught.value.uses_count == bool(len(layouts(position, use_count=False)))
            return
        chances = deduce.probabilities(position)
    expected = np.where(position.view == -1, found.mean(axis=0), np.nan)
    np.testing.assert_allclose(chances, expected, atol=1e-12)
    assert np.array_equal(chances == 0, expected == 0)
    assert np.array_equal(chances == 1, expected == 1)


def proves(position, cell, clues, use_count):
    return len(set(layouts(position, clues, use_count)[:, cell[0], cell[1]])) == 1


def shortest_reason(position, cell):
    """1 or 2 if so few clues prove the cell, else 3."""
    clues = np.argwhere((position.view >= 0) & (position.view < 9)).tolist()
    for size in (1, 2):
        if any(proves(position, cell, c, False) for c in itertools.combinations(clues, size)):
            return size
    return 3


@given(positions(most_hidden=10))
def test_reasons(position):
    found = layouts(position)
    assume(len(found))
    verdicts = deduce.classify(position)
    for cell in verdicts.mines + verdicts.safe:
        reason = deduce.explain(position, cell)
        assert (reason.verdict, reason.uses_count) == (verdicts[cell], cell in verdicts.by_count)
        assert is_minimal(reason.clues, lambda c: proves(position, cell, c, reason.uses_count))  # noqa: B023
        assert f"({cell[0]},{cell[1]})" in str(reason)
    for cell in verdicts.unknown:
        reason = deduce.explain(position, cell)
        assert reason.with_mine[cell] and not reason.without_mine[cell]
        for layout in (reason.with_mine, reason.without_mine):
            assert (found == layout).all(axis=(1, 2)).any()


@given(positions(most_hidden=9))
def test_a_hint_is_an_easiest_step(position):
    assume(len(layouts(position)))
    verdicts, hint = deduce.classify(position), deduce.hint(position)
    wanted = verdicts.safe + [cell for cell in verdicts.mines if not position.flags[cell]]
    assert (hint is None) == (not wanted)
    if hint:
        assert hint.cell in wanted
        steps = 3 if hint.uses_count else min(len(hint.clues), 3)
        assert not any(shortest_reason(position, cell) < steps for cell in wanted)
        assert proves(position, hint.cell, hint.clues, hint.uses_count)
