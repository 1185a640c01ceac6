import pytest

from minesweeper import review
from minesweeper.replays import Replay
from tests.minesweeper.replays.encoders import drawn

# After the first two cells, (2,0) and (2,1) are proven safe. So the second is forced, and any
# move far from them is needless.
LAYOUT = drawn(".*...", ".....", ".....", "*...*", "..*..")
FORCED, NEEDLESS, FATAL = [(0, 0), (1, 0)], (4, 0), (3, 4)


def reviewed(mode, *cells):
    return review.review(Replay(LAYOUT, [("open", cell) for cell in cells], mode=mode))


def told(report):
    moments = [[review.title(it), *review.sentences(it)] for it in report.moments]
    return " ".join(sum(moments, review.sentences(report)))


@pytest.mark.parametrize("mode", ["standard", "density", "win7", "no_guess"])
def test_where_mines_stay_put_and_hidden_a_guess_runs_its_risk(mode):
    report = reviewed(mode, *FORCED, NEEDLESS)
    assert [it.move.judgement for it in report.moments] == ["forced_guess", "needless_guess"]
    assert report.luck == reviewed("standard", *FORCED, NEEDLESS).luck < 1
    assert report.moments[1].mistake and "% risk" in told(report)
    assert ("needs no guess" in told(report)) == (mode == "no_guess")


@pytest.mark.parametrize("mode", ["upk", "cheat", "mode_9", "mode_10", "mode_65535"])
def test_a_guess_that_may_have_run_no_risk_is_given_none(mode):
    report = reviewed(mode, *FORCED, NEEDLESS)
    assert (report.luck, review.as_json(report)["mode"]) == (None, mode)
    assert review.summarise([report]).mistakes == 0
    assert not any(word in told(report) for word in ("% risk", "luck", "etter", "solver"))
    assert "mode" in review.sentences(report)[0]


@pytest.mark.parametrize(
    ("mode", "spared", "punished"),
    [("mode_6", False, True), ("mode_7", True, True), ("mode_8", True, False)],
)
def test_a_mode_spares_and_punishes_as_its_rules_say(mode, spared, punished):
    report = reviewed(mode, *FORCED, FATAL)
    forced, fatal = report.moments
    assert (forced.spared, forced.best, fatal.punished) == (spared, None, punished)
    assert (report.loss, report.luck, "strict" in told(report)) == ("avoidable", None, False)
    assert ("% risk" in review.title(fatal)) != punished


def test_a_loss_on_a_known_layout_is_not_put_down_to_luck():
    assert reviewed("standard", (0, 0), FATAL).loss == "bad_luck"
    assert reviewed("upk", (0, 0), FATAL).loss == "unjudged"
    assert reviewed("upk", *FORCED, FATAL).loss == "avoidable"
