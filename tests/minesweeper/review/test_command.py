import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from minesweeper import replays, review
from minesweeper.commands import processes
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


def test_pauses_over_one_step_give_its_proof_once(run, tmp_path):
    events = ["0 lc (0 32)", "0 lr (0 32)", "2 rc (0 0)", "2 rr (0 0)", "4 rc (0 0)"]
    layout = encoders.drawn("*.*", "...", "...")
    (path := tmp_path / "game").write_text(encoders.rawvf_text(layout, events))
    out = run(path)[1]
    assert out.count("Easiest step") == 1 and "the one told at move 2." in out


def test_a_loss_by_bad_luck_calls_the_best_guess_only_a_little_better():
    layout = np.zeros((9, 9), bool)
    layout[0, 1] = layout[4, :] = True
    report = review.review(replays.Replay(layout, [("open", (0, 0)), ("open", (4, 4))]))
    assert report.loss == "bad_luck"
    assert "A little better was" in review.sentences(report.moments[-1])[0]


@pytest.fixture
def folder(tmp_path):
    """A game and a set of many, with what else lies in such a folder."""
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "a.rawvf").write_bytes(Path(MISSED).read_bytes())
    games = [encoders.evf4(encoders.random_game(seed, 4, 5, 3)) for seed in range(21)]
    (tmp_path / "b.evfs").write_bytes(encoders.evfs(*games))
    (tmp_path / "notes.txt").write_text("practise 1-2-1")
    (tmp_path / "._a.avf").write_bytes(b"left by macOS")
    return tmp_path


def test_a_folder_gives_a_line_a_game_in_order_however_many_jobs(run, folder):
    code, out, err = run(folder, "--json", "--jobs=1")
    assert (code, out, err) == run(folder, "--json", "--jobs=2")
    games = [(Path(it["file"]).name, it["game"]) for it in map(json.loads, out.splitlines())]
    assert games == [*(("b.evfs", number) for number in range(1, 22)), ("a.rawvf", None)]
    assert code == 0 and err == f"minesweeper: skipped {folder / 'notes.txt'}: it is no replay\n"


def test_a_zip_in_a_folder_is_skipped_with_advice(run, folder):
    shutil.make_archive(folder / "packed", "zip", folder / "old")
    code, _, err = run(folder, "--jobs=1")
    assert code == 0 and "packed.zip: it is no replay; if it holds replays, unpack it\n" in err


def test_the_summary_of_a_folder_lists_the_cases_and_a_bad_replay_is_an_error(run, folder):
    (folder / "cut.avf").write_bytes(b"")
    code, out, err = run(folder, "--jobs=1")
    case = f"  {folder / 'old' / 'a.rawvf'}: move 18\n"
    assert code == 2 and "cut.avf: found an empty file" in err
    assert f"{folder / 'b.evfs'}, game 21: " in out and "22 games" in out
    for heading in "Missed 1-2 (", "Losses by a mistake (":
        assert case in out.partition(heading)[2].partition("\n\n")[0] + "\n"


def test_a_folder_without_a_replay_is_an_error(run, tmp_path):
    code, _, err = run(tmp_path)
    assert code == 2 and "holds no files" in err
    (tmp_path / "notes.txt").write_text("none")
    assert run(tmp_path)[0] == 2


def test_windows_is_asked_for_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    with processes.processes(64) as pool:
        assert pool._max_workers == 61


def test_a_path_in_place_of_a_replay_is_told_the_way_on():
    with pytest.raises(TypeError, match=r"replays\.read"):
        review.review(MISSED)
