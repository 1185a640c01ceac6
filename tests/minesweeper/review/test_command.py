import json
from pathlib import Path

import numpy as np
import pytest

from minesweeper import replays, review
from minesweeper.commands.main import main
from tests.minesweeper.replays import encoders

DATA = Path(__file__).parents[3] / "data"
MISSED, POOR = str(DATA / "missed_pattern.rawvf"), str(DATA / "poor_guess.rawvf")


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["review", *map(str, arguments)]), *capsys.readouterr())


def test_the_json_has_the_fields_of_the_report(run):
    code, out, _ = run(MISSED, "--json")
    fields, report = json.loads(out), review.review(replays.read(MISSED))
    expected = {"file": MISSED, "status": "ok", "rows": 9, "cols": 9, "mine_count": 12, "3bv": 18}
    expected |= {"3bv_solved": 10, "won": False, "seconds": 18.19, "luck": pytest.approx(1 / 12)}
    assert code == 0
    assert {key: fields[key] for key in expected} == expected
    assert {key: getattr(report, key) for key in expected} == expected
    first, flag, *_, last = fields["moves"]
    assert first == {"kind": "open", "cell": [4, 4], "seconds": 0, "judgement": "first", "risk": 0}
    assert (flag["kind"], flag["judgement"], flag["risk"]) == ("flag", None, None)
    assert (last["judgement"], last["unavoidable"]) == ("needless_guess", False)
    (moment,) = fields["moments"]
    assert (moment["index"], moment["pattern"], moment["reason"]["cell"]) == (17, "1-2", [6, 7])


def test_a_bad_file_is_one_line_and_the_others_are_still_reviewed(run, tmp_path):
    (bad := tmp_path / "bad.avf").write_bytes(b"nonsense")
    code, out, err = run(bad, MISSED, tmp_path / "gone", POOR)
    assert code == 2 and len(err.splitlines()) == 2 and "bad.avf: found a foreign" in err
    assert "Losses: 1 by a mistake and 1 by a poor guess." in out
    assert "50% of the losses were avoidable." in out and "missed: 1-2 (1)" in out
    code, out, err = run(bad, MISSED, "--json")
    statuses = [json.loads(line)["status"] for line in out.splitlines()]
    assert (code, statuses, err) == (2, ["error", "ok"], "")


def test_a_limit_has_its_exit_code(run):
    code, out, _ = run(MISSED, "--time-limit", 0)
    assert code == 3 and "not judged" in out and "luck unknown" in out
    assert run(MISSED, "--time-limit", -1)[0] == 2


def test_names_stay_text(run, tmp_path):
    path = tmp_path / "\x1b[2J.avf"
    path.write_bytes(encoders.avf(encoders.random_game(3, 4, 5, 4), b"\x1b[31m[bold]Eve"))
    _, out, _ = run(path)
    assert "\x1b" not in out and r"\x1b[31m[bold]Eve" in out


def test_every_guess_is_listed_and_all_draws_each(run, tmp_path):
    (path := tmp_path / "game").write_bytes(encoders.evf4(encoders.random_game(0, 9, 40, 70, 0)))
    moments = review.review(replays.read(path)).moments
    short, full = run(path)[1], run(path, "--all")[1]
    assert sum(moment.move.is_mistake for moment in moments) > 5
    for moment in moments:
        assert review.title(moment) in short and f"\n{review.title(moment)}\n" in full
        assert all(sentence in full for sentence in review.sentences(moment))
    assert short.count("Missed: ") == 2


def test_pauses_over_one_step_give_its_proof_once(run, monkeypatch):
    moves = [("open", (2, 0), 0.0), ("flag", (0, 0), 2.0), ("unflag", (0, 0), 4.0)]
    replay = replays.Replay([[1, 0, 1], [0, 0, 0], [0, 0, 0]], moves)
    monkeypatch.setattr(replays, "read", lambda _: replay)
    out = run("game")[1]
    assert out.count("Easiest step") == 1 and "the one told at move 2." in out


def test_a_loss_by_bad_luck_calls_the_best_guess_only_a_little_better():
    layout = np.zeros((9, 9), bool)
    layout[0, 1] = layout[4, :] = True
    report = review.review(replays.Replay(layout, [("open", (0, 0)), ("open", (4, 4))]))
    assert report.loss == "bad_luck"
    assert "A little better was" in review.sentences(report.moments[-1])[0]


def test_a_path_in_place_of_a_replay_is_told_the_way_on():
    with pytest.raises(TypeError, match=r"replays\.read"):
        review.review(MISSED)
