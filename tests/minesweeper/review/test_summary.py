import json
import subprocess
import sys

import pytest

import deduce
from minesweeper import replays, review
from minesweeper.commands import stories
from minesweeper.replays import Replay
from minesweeper.review.findings import JudgedMove, Moment
from minesweeper.review.summary import Case
from tests.minesweeper.replays import encoders
from tests.minesweeper.replays.encoders import drawn, random_game
from tests.minesweeper.review.test_judging import reviewed


def opened(layout, *cells):
    return review.review(Replay(layout, [("open", cell) for cell in cells], file="a"))


def test_a_deduction_that_stays_overlooked_counts_once_under_one_name():
    # The 1 and the 3 prove (1,0) safe. Once the 4 is open, the 3 reads as a 1.
    layout = drawn(".*.*.*..", "...*.*..", ".....*..", "*..*..*.", "........")
    report = opened(layout, (0, 0), (0, 2), (1, 2), (0, 4), (1, 4), (0, 6))
    mistakes = [moment for moment in report.moments if moment.mistake]
    assert len({str(moment.reason) for moment in mistakes}) == 1 < len(mistakes)
    assert [(it.pattern, it.repeats) for it in mistakes] == [("1-2", None), ("1-2", 3), ("1-2", 3)]
    summary = review.summarise([report, report])
    assert (summary.mistakes, summary.patterns) == (2, {"1-2": 2})
    assert summary.pattern_cases == {"1-2": [(place, "a", None, [3, 4, 5]) for place in (0, 1)]}


def test_the_counts_add_up_and_each_case_leads_to_its_move():
    games = [random_game(seed, 6, 7, 8, slips=0.1) for seed in range(8)]
    reports = [review.review(Replay.from_game(game.engine)) for game in games]
    reports.append(reviewed("Ff* ..-", ("chord", (1, 1))))
    summary = review.summarise(reports)
    assert summary.mistakes == sum(summary.patterns.values()) and summary.patterns["wrong flags"]
    assert summary.patterns == {key: len(cases) for key, cases in summary.pattern_cases.items()}
    assert summary.losses == {key: len(cases) for key, cases in summary.loss_cases.items()}
    cases = [case for cases in summary.pattern_cases.values() for case in cases]
    mistakes = [(at, m.index) for at, it in enumerate(reports) for m in it.moments if m.mistake]
    assert sorted((case.report, move) for case in cases for move in case.moves) == mistakes
    for loss, cases in review.as_json(summary)["loss_cases"].items():
        for case in cases:
            report = reports[case["report"]]
            assert (report.loss, [report.moments[-1].index]) == (loss, case["moves"])
            assert len(report.mines) == report.mine_count and report.replay.exploded in report.mines
    assert all(
        f"{key} ({n})" in review.sentences(summary)[-1] for key, n in summary.patterns.items()
    )


def test_a_summary_spells_all_its_thousands_alike():
    cases = {"1-2": [Case(0, "a", None, [1])] * 1004}
    summary = review.Summary(6006, 2001, {"avoidable": 1002}, 1004, {"1-2": 1004}, {}, cases)
    assert "Missed 1-2 (1,004)" in str(stories.of_summary(summary))
    told = " ".join(review.sentences(summary))
    assert "6,006 games: 2,001 won, 1,002 lost, 3,003 unfinished. Losses: 1,002 " in told
    assert "1,004 mistakes in all. Most often missed: 1-2 (1,004)." in told


def test_of_two_guesses_that_mirror_each_other_neither_is_better():
    picture = "---.--- --*---- ------- ------- *-*-*-* -*---*- *--*--*"
    best = reviewed(picture, ("open", (1, 3))).moments[0].best.cell
    mirrored = best[0], 6 - best[1]
    told = review.sentences(reviewed(picture, ("open", mirrored)).moments[0])[0]
    assert mirrored != best and "as good as" in told and "etter" not in told


@pytest.mark.parametrize(
    ("risk", "words"),
    [(0.25, "for the sake of later moves. But the guess that was made is safer."), (0.1, "Better")],
)
def test_a_riskier_choice_of_the_solver_is_called_that(risk, words):
    move = JudgedMove("open", (0, 0), None, "forced_guess", 0.2)
    played, best = deduce.Move((0, 0), 0.2), deduce.Move((0, 1), risk)
    moment = Moment(1, move, deduce.Position([[-1, -1]]), [(0, 0)], played=played, best=best)
    assert words in review.sentences(moment)[0]


TOOLLIB = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    video.analyse()
    video.current_time = 1e6
    names = "left lce right rce double dce thrp corr stnb".split()
    print(json.dumps([getattr(video, name) for name in names]))
"""


def test_the_figures_of_the_play_are_those_of_ms_toollib(tmp_path, monkeypatch):
    pytest.importorskip("ms_toollib")
    monkeypatch.setattr(encoders, "CHORDS", encoders.CHORDS[:2] * 2)  # it has no middle button
    paths = [tmp_path / f"{seed}.evf" for seed in range(5)]
    for seed, path in enumerate(paths):
        path.write_bytes(encoders.evf3(random_game(seed, 8, 8, 10, slips=0.05)))
    printed = subprocess.check_output([sys.executable, "-c", TOOLLIB, *paths], text=True)
    for path, line in zip(paths, printed.splitlines(), strict=True):
        ours = review.as_json(review.review(replays.read(path), time_limit=0))
        clicks = [count for counts in ours["click_kinds"].values() for count in counts]
        figures = [ours[key] for key in ("throughput", "correctness", "stnb")]
        assert clicks + figures == pytest.approx(json.loads(line))


def test_wasted_clicks_are_told_with_their_places():
    moves = [("open", (0, 1), 0.0), ("open", (0, 1), 1.5), ("flag", (1, 1), 2.0)]
    fields = review.as_json(review.review(Replay(drawn("*...", "....", "..*."), moves)))
    assert fields["click_kinds"] == {"left": [2, 1], "right": [1, 0], "chord": [0, 0]}
    assert (fields["stnb"], fields["mines"], fields["wasted"][0]["index"]) == (None, None, 1)
    assert fields["waste_sentences"] == [
        "1 left click that opened nothing: (0,1) at 1.5 s.",
        "1 flag on a safe cell: (1,1) at 2.0 s.",
    ]
