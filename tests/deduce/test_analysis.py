"""An Analysis does nothing twice, and a chain of reveals equals a fresh start."""

import itertools
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deduce
from benchmarks import workloads
from deduce.core import proof
from deduce.counting import odds
from deduce.limits import Stopped, watching
from tests.deduce.oracle import drawn, layouts, numbers, positions


def answers(analysis):
    """Everything that it says, in a form that compares."""
    try:
        verdicts = analysis.verdicts()
    except deduce.Contradiction as clash:
        return clash.clues, clash.uses_count, str(clash)
    lists = verdicts.mines, verdicts.safe, verdicts.unknown, verdicts.by_count, verdicts.wrong_flags
    if analysis.position.cropped:
        return *lists, str(analysis.hint())
    move = analysis.best_move() if verdicts.safe or verdicts.unknown else None
    chances = np.nan_to_num(analysis.probabilities()).round(9).tolist()
    return *lists, chances, str(analysis.hint()), str(analysis.next_safe()), move


@settings(max_examples=300)
@given(positions(), st.integers(0, 2**32))
def test_any_chain_of_reveals_equals_a_fresh_analysis(position, seed):
    rng, found = np.random.default_rng(seed), layouts(position)
    truth = numbers(found[:1])[0] if len(found) else rng.integers(0, 3, position.shape)
    if rng.random() < 0.15:
        position = deduce.Position(position.view, flags=position.flags, cropped=True)
    analysis, hidden = deduce.Analysis(position), rng.permutation(np.argwhere(position.view == -1))
    view, count = position.view.copy(), None if position.cropped else position.mine_limits
    for cells in np.array_split(hidden, rng.integers(2, 9)):
        for cell in map(tuple, cells):
            view[cell] = truth[cell] if rng.random() < 0.93 else rng.choice([0, 1, 2, 9])
        before = analysis, answers(analysis) if rng.random() < 0.7 else None
        analysis = analysis.reveal({cell: view[cell] for cell in map(tuple, cells)})
        fresh = deduce.Position(view, flags=position.flags, mines=count, cropped=position.cropped)
        assert analysis.position == fresh
        if rng.random() < 0.7:
            assert answers(analysis) == answers(deduce.Analysis(fresh))
        assert before[1] in (None, answers(before[0]))


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_click_by_click(seed):
    analysis = deduce.Analysis(np.full((16, 30), -1), 99)
    for number, shown in enumerate(workloads.clicks_of_a_game(16, 30, 99, seed)):
        analysis = analysis.reveal(shown)
        ours, fresh = analysis.verdicts(), deduce.classify(analysis.position)
        assert (ours.mines, ours.safe, ours.by_count) == (fresh.mines, fresh.safe, fresh.by_count)
        if not number % 10:
            later = analysis.reveal({})
            assert later.probabilities() == pytest.approx(
                deduce.probabilities(analysis.position), nan_ok=True
            )


@pytest.fixture
def solved():
    with mock.patch.object(proof, "backbone_of", wraps=proof.backbone_of) as spy:
        yield lambda: [tuple(call.args[0].cells) for call in spy.call_args_list]


def test_nothing_is_worked_out_until_asked_or_twice(solved):
    analysis = deduce.Analysis(workloads.midgame(30, 30, 180, 1)[0], 180)
    assert not solved()
    with mock.patch.object(odds, "counts_of", wraps=odds.counts_of) as counted:
        chances = analysis.probabilities()
        chances[:] = 0
        once = counted.call_count
        assert np.nansum(analysis.probabilities()) == pytest.approx(180)
        assert counted.call_count == once
    answers(analysis)
    assert len(solved()) == len(set(solved())) > 5
    assert analysis.hint() is analysis.hint()


def test_a_reveal_solves_only_the_groups_that_it_touches(solved):
    view, layout = workloads.midgame(100, 100, 2000, 1)
    analysis = deduce.Analysis(view, 2000)
    cell = next(cell for cell in analysis.verdicts().unknown if not layout[cell])
    before = len(solved())
    analysis.reveal({cell: workloads.box_counts(layout)[cell]}).verdicts()
    assert len(solved()) - before < 4 < before / 5


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (IndexError, {(2, 0): 1}),
        (ValueError, {(0, 0): 10}),
        (ValueError, {(0, 0): -1}),
        (deduce.Contradiction, {(1, 0): 2}),
        (TypeError, {(0, 0): 1.5}),
        (deduce.Contradiction, {(0, 0): 1}),
        (deduce.Contradiction, {(0, 1): 9}),
        (deduce.Contradiction, {(0, 1): 3}),
    ],
)
def test_what_cannot_be_revealed(error, shown):
    analysis = deduce.Analysis(drawn("---", "121"))
    assert analysis.verdicts().safe == [(0, 1)]
    with pytest.raises(error):
        analysis.reveal(shown).verdicts()
    assert analysis.reveal({(1, 0): 1, (0, 1): 2}).verdicts().mines == [(0, 0), (0, 2)]


@pytest.mark.parametrize("question", ["verdicts", "probabilities", "next_safe"])
def test_a_question_can_be_asked_again_after_a_limit_wherever_it_fell(question, monkeypatch):
    view = workloads.scattered(12, 14, 40, 3, 0.4)[0]
    expected = answers(deduce.Analysis(view, 40))
    ticks = itertools.count()
    monkeypatch.setattr("deduce.limits.time.monotonic", lambda: next(ticks))
    monkeypatch.setattr("deduce.analysis.COUNTED_WHOLE", 10)
    for limit in itertools.count():
        analysis = deduce.Analysis(view, 40)
        try:
            getattr(analysis, question)(time_limit=limit**2)
        except deduce.LimitReached:
            assert answers(analysis) == expected
        else:
            break
    assert limit > 2


def test_a_limit_on_the_odds_keeps_finished_verdicts(monkeypatch):
    analysis = deduce.Analysis(drawn("-1-1--1-1--1-", "-" * 13, mines=3))
    verdicts = analysis.verdicts()
    out_of_memory = mock.Mock(side_effect=deduce.LimitReached("out of memory"))
    monkeypatch.setattr(odds, "counts_of", out_of_memory)
    with pytest.raises(deduce.LimitReached, match="memory") as caught:
        analysis.probabilities()
    for limit in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (limit.unknown, limit.by_count) == (verdicts.unknown, verdicts.by_count)
        assert limit.unknown and limit.by_count and not limit.undecided


def test_stopped_work_is_no_limit_and_can_go_on():
    analysis, stop = deduce.Analysis(drawn("---", "121")), threading.Event()
    with watching(stop=stop.is_set):
        stop.set()
        with pytest.raises(Stopped):
            analysis.verdicts()
    assert analysis.verdicts().safe == [(0, 1)]


def test_threads_share_one_analysis(solved):
    analysis = deduce.Analysis(workloads.midgame(100, 100, 2000, 1)[0], 2000)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: analysis.verdicts(), range(4)))
    assert all(verdicts is found[0] for verdicts in found)
    assert len(solved()) == len(set(solved()))


def test_it_pickles_has_a_short_repr_and_warns_at_the_callers_line():
    analysis = pickle.loads(pickle.dumps(deduce.Analysis([[-1, -1], [1, 1]])))
    assert repr(analysis) == "<Analysis of Position 2x2, 2 hidden, mines: at most 3, assumed>"
    with pytest.warns(deduce.AssumedCountWarning) as caught:
        analysis.probabilities()
    assert caught[0].filename == __file__


def test_a_position_stays_read_only():
    position = drawn("?-", "11")
    later = deduce.Analysis(position).reveal({(0, 0): 1}).position
    for each in (position, pickle.loads(pickle.dumps(position)), later):
        assert not each.view.flags.writeable and not each.flags.flags.writeable
    assert position.flags.any() and not later.flags.any()


def test_verdicts_say_that_they_are_no_list():
    with pytest.raises(TypeError, match=r"\.mines, \.safe"):
        list(deduce.classify(drawn("-1")))
