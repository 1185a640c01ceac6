import itertools
import math
import pickle
from collections import Counter

import numpy as np
import pytest

import deduce
from deduce.limits import Stopped, watching
from minesweeper import Minesweeper, review
from minesweeper.engine.record import Earlier, Record
from minesweeper.replays import Replay
from tests.minesweeper.replays.encoders import drawn

ROWS, COLS, MINES = 3, 5, 3
CELLS = list(np.ndindex(ROWS, COLS))
NEAR = np.array([[max(abs(a - c), abs(b - d)) <= 1 for a, b in CELLS] for c, d in CELLS])
LAYOUTS = np.array(
    [
        np.isin(range(len(CELLS)), mines)
        for mines in itertools.combinations(range(len(CELLS)), MINES)
    ]
)
COUNTS = LAYOUTS.astype(int) @ NEAR


def by_brute_force(view, targets):
    """The judgement and the risk, from every layout that fits."""
    seen = view >= 0
    if not seen.any():
        return "first", 0
    fit = LAYOUTS[(COUNTS[:, seen] == view[seen]).all(axis=1) & ~LAYOUTS[:, seen].any(axis=1)]
    risk = fit[:, targets].any(axis=1).mean()
    if risk in (0, 1):
        return "blunder" if risk else "proven", risk
    return "needless_guess" if (~fit.any(axis=0) & ~seen).any() else "forced_guess", risk


def play_at_random(seed):
    """A game with many chords, some on wrong flags, and what brute force says of each move."""
    rng = np.random.default_rng(seed)
    game = Minesweeper(ROWS, COLS, MINES, seed=seed, first_click="safe")
    game.record, expected = Record(), []
    while not game.exploded and game.opened.sum() < len(CELLS) - MINES:
        index, view = rng.integers(len(CELLS)), game.view().ravel()
        hidden, flags = view < 0, game.flags.ravel()
        if hidden[index] and not flags[index] and rng.random() < (1 if hidden.all() else 0.1):
            expected.append(by_brute_force(view, [index]))
            game.open_cell(*CELLS[index])
        elif (
            not hidden[index]
            and (around := np.flatnonzero(NEAR[index] & hidden)).size > view[index]
        ):
            likely = np.argsort(rng.random(around.size) - 0.8 * game.mines.ravel()[around])
            wanted = around[likely[: view[index]]]
            for other in around:
                if flags[other] != (other in wanted):
                    expected.append((None, None))
                    game.mark_cell(*CELLS[other])
            expected.append(by_brute_force(view, np.setdiff1d(around, wanted)))
            game.chord(*CELLS[index])
        elif flags[index]:
            expected.append((None, None))
            game.mark_cell(*CELLS[index])
    return game, expected


def test_judgements_and_risks_are_those_of_brute_force():
    seen = Counter()
    for seed in range(150):
        game, expected = play_at_random(seed)
        report = review.review(Replay.from_game(game))
        assert [move.judgement for move in report.moves] == [word for word, _ in expected]
        assert [move.risk for move in report.moves] == pytest.approx([r for _, r in expected])
        assert report.luck == pytest.approx(math.prod(1 - (risk or 0) for _, risk in expected))
        for moment in report.moments:
            assert moment.position == report.position(moment.index)
            assert all(review.sentences(moment)) and review.in_brief(moment)
            if moment.move.judgement == "needless_guess":
                safe = CELLS.index(moment.reason.cell)
                assert by_brute_force(moment.position.view.ravel(), [safe]) == ("proven", 0)
        seen.update((move.kind, move.judgement) for move in report.moves)
    words = ["proven", "forced_guess", "needless_guess", "blunder"]
    assert set(itertools.product(["open", "chord"], words)) <= set(seen)


def reviewed(picture, *moves, **options):
    """From a picture: `*` a mine, `F` a flagged one, `f` a wrong flag, `-` safe, `.` open."""
    signs = np.array([list(row) for row in picture.split()])
    earlier = Earlier(signs == ".", np.isin(signs, ["F", "f"]))
    return review.review(Replay(np.isin(signs, ["*", "F"]), moves, earlier=earlier), **options)


def test_a_chord_on_flags_that_cannot_all_be_right_is_a_blunder():
    # The 1 in the corner allows one of the two flags, though either could be the one.
    report = reviewed(".F-- f.-- --*- ----", ("chord", (1, 1)))
    assert (report.moves[0].judgement, report.moves[0].risk, report.luck) == ("blunder", 1, 0)
    assert "could not all be right" in review.sentences(report.moments[0])[0]


def test_a_toss_taken_early_is_no_mistake():
    report = reviewed("*.... -.... FF... ....-", ("open", (0, 0)))
    (moment,) = report.moments
    assert (moment.move.judgement, moment.move.unavoidable) == ("needless_guess", True)
    assert (report.loss, review.summarise([report]).mistakes) == ("bad_luck", 0)
    told = " ".join([review.title(moment), *review.sentences(moment), *review.sentences(report)])
    assert "unavoidable toss" in told and "needless" not in told and "Missed" not in told


def test_a_forced_guess_is_set_beside_the_best():
    picture = ".*------ -------- -------- -------- -------- *-*-*--*"
    poor = reviewed(picture, ("open", (0, 1)))
    (moment,) = poor.moments
    assert (moment.move.risk, moment.best.risk) == pytest.approx((1 / 3, 4 / 44))
    assert poor.loss == "poor_guess" and "at 9% risk: it is safer" in review.sentences(moment)[0]
    best = reviewed(picture, ("open", moment.best.cell))
    assert "was the best guess" in review.sentences(best.moments[0])[0]
    assert reviewed(picture, ("open", (5, 7))).loss == "bad_luck"


@pytest.mark.parametrize(
    ("picture", "pattern"),
    [
        ("..... .*... ....- ...-- ----* --*--", "one clue"),
        (".*--- .---- ----- *---*", "1-1"),
        ("--...-- ---**-- ------- *-----*", "1-2"),
        ("--...-- --*-*-- ------- *-----*", "1-2-1"),
        ("--....-- ---**--- -------- *------*", "1-2-2-1"),
        (".*-- ---- ----", "mine counting"),
    ],
)
def test_a_missed_step_has_the_name_that_players_use(picture, pattern):
    corner = (len(picture.split()) - 1, 0)
    (pause,) = reviewed(picture, ("flag", corner, 0.0), ("unflag", corner, 9.0)).pauses
    assert pause.pattern == pattern


def test_the_longest_pauses_come_with_the_easiest_step():
    times = [0, 0.5, 4, 4.2, 6, 16, 18.5]
    moves = [("unflag" if i % 2 else "flag", (3, 3), time) for i, time in enumerate(times)]
    pauses = reviewed(".*--- .---- ----- *---*", *moves).pauses
    assert [(pause.index, pause.pause) for pause in pauses] == [(2, 3.5), (5, 10), (6, 2.5)]
    assert {pause.reason.cell for pause in pauses} <= {(2, 0), (2, 1)}


GAME = Replay(drawn("*...", "....", "..*."), [("open", (0, 1)), ("open", (2, 2))])


def test_a_move_past_the_time_limit_is_not_judged():
    with watching(0):
        late = review.review(GAME, time_limit=None)
    for report in late, review.review(GAME, time_limit=0):
        assert [(m.judgement, m.risk) for m in report.moves] == [("first", 0), ("unjudged", None)]
        assert (report.luck, report.status, report.loss) == (None, "incomplete", "unjudged")
        assert review.summarise([report]).avoidable_share is None


def test_what_was_proven_before_the_limit_still_counts(monkeypatch):
    finished = deduce.Analysis.verdicts

    def cut_short(analysis):
        verdicts = finished(analysis)
        raise deduce.LimitReached("late", verdicts.is_mine, verdicts.is_safe, verdicts.is_unknown)

    monkeypatch.setattr(deduce.Analysis, "verdicts", cut_short)
    report = reviewed(".*--- .---- ----- *---*", ("open", (2, 0)), ("open", (0, 4)))
    assert [move.judgement for move in report.moves] == ["proven", "unjudged"]


def test_a_review_can_be_stopped():
    with pytest.raises(Stopped), watching(stop=lambda: True):
        review.review(GAME)


def test_a_report_gives_every_position_and_pickles():
    report = pickle.loads(pickle.dumps(review.review(GAME)))
    assert repr(report) == "<Report: 3x4, 2 moves, lost, 0 mistakes>"
    assert report.moves[0].shown == {(0, 1): 1}
    assert report.position(0) == deduce.Position(np.full((3, 4), -1), mines=2)
    assert report.position(2).view[[0, 2], [1, 2]].tolist() == [1, 9]
    with pytest.raises(IndexError):
        report.position(3)


def test_a_first_click_on_a_mine_is_bad_luck():
    report = review.review(Replay(GAME.layout, [("open", (0, 0))]))
    assert (report.moves[0].judgement, report.luck, report.loss) == ("first", None, "bad_luck")
    assert "luck" not in review.sentences(report)[1]
