import io
import signal
import subprocess
import sys
import time

import pytest

from minesweeper import Minesweeper, noguess
from minesweeper.commands.main import main

BOARD = "3x3:0,2,ua00"  # the 1-2-1


@pytest.fixture
def typed(monkeypatch, capsys):
    def typed(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        return main(["play", *map(str, arguments)]), *capsys.readouterr()

    return typed


def test_line_mode_survives_mistakes_and_resumes(typed, tmp_path):
    save = tmp_path / "game"
    code, out, _ = typed(b"opne\x1b\xff\nopen 9 9\nflag 0 0\nhint\nquit\n", BOARD, "--save", save)
    assert code == 0 and out.replace("\n", "").isprintable()
    assert all(
        part in out for part in ["Unknown command", "off the 3x3", "?--\n121\n...", "(0,1) is safe"]
    )
    assert "Victory" in typed(b"chord 1 0\n", "--save", save)[1]


def test_after_a_resumed_game_comes_the_one_asked_for(typed, tmp_path):
    Minesweeper(2, 3, 1).save(save := tmp_path / "game")
    out = typed(b"new\n", "--level", "expert", "--save", save)[1]
    assert out.index("\n---\n---\n") < out.index("-" * 30)


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_boards_have_the_difficulty_asked_for_even_after_resuming(typed, tmp_path, difficulty):
    save = tmp_path / "game"
    typed(b"", "--level", "intermediate", "--difficulty", difficulty, "--save", save)
    for lines in (b"open 4 4\n", b"new\nopen 4 4\n"):
        typed(lines, "--seed", len(lines), "--save", save)
        game = Minesweeper.load(save)
        assert noguess.grade(game.mines, (4, 4)) == game.record.difficulty == difficulty


def test_a_difficulty_that_cannot_be_had_is_refused(typed):
    assert typed(b"", BOARD, "--difficulty", "easy")[0] == 2
    out = typed(b"open 0 0\n", "--rows=1", "--cols=4", "--mines=1", "--difficulty=hard")[1]
    assert "Sorry" in out


def test_an_unreadable_save_is_never_overwritten(typed, tmp_path):
    (save := tmp_path / "thesis.txt").write_text("years of work")
    code, _, err = typed(b"quit\n", "--save", save)
    assert (code, save.read_text()) == (2, "years of work")
    assert "not a saved game" in err


def test_a_save_that_cannot_be_written_is_refused_before_the_game(typed, tmp_path):
    Minesweeper(2, 3, 1).save(kept := tmp_path / "game")
    kept.chmod(0o444)
    before = kept.read_bytes()
    for save, cause in [(kept, "read-only"), (tmp_path / "nowhere" / "game", "No such file")]:
        code, out, err = typed(b"flag 0 0\n", "--save", save)
        assert (code, out) == (2, "") and cause in err and str(save) in err
    assert kept.read_bytes() == before


def test_a_resumed_loss_keeps_its_verdict_and_can_be_undone(typed, tmp_path):
    lost = typed(b"open 0 0\n", BOARD, "--save", save := tmp_path / "game")[1]
    verdict = lost[lost.index("Defeat") :]
    assert "(0,1)" in verdict
    out = typed(b"undo\nopen 0 1\n", "--save", save)[1]
    assert verdict + "---\n121\n...\n" in out
    assert "assisted by undo" in out and "You won" not in out


def test_a_review_comes_only_after_the_game_and_shows_the_board(typed):
    during, after = typed(b"review\nopen 0 0\nreview\n", BOARD)[1].split("The whole game")
    assert "once it is over" in during
    assert "a blunder at (0,0), hit a mine\n---\n121\n...\n" in after


def test_a_hint_makes_a_win_assisted_and_a_retry_says_so(typed):
    first, second = typed(b"hint\nopen 0 1\nretry\nopen 0 1\n", BOARD)[1].split("Victory!")[1:]
    assert "assisted by hints" in first and "You won" not in first
    assert "You won" in second and "on try 2" in second


def started(save):
    command = [sys.executable, "-m", "minesweeper", "play", "--save", save]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdin.write(b"flag 1 2\n")
    process.stdin.flush()
    next(line for line in process.stdout if line.strip() == b"Mines left: 9")
    return process


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_game_is_kept_on_any_exit(name, tmp_path):
    ending = getattr(signal, name)
    with started(tmp_path / "game") as process:
        process.send_signal(ending)
        assert process.wait() == 128 + ending
    assert Minesweeper.load(tmp_path / "game").flags[1, 2]


def test_a_killed_game_has_its_last_move(tmp_path):
    with started(save := tmp_path / "game") as process:
        for _ in range(200):
            if Minesweeper.load(save).flags.any():
                break
            time.sleep(0.05)
        process.kill()
    assert [move[:2] for move in Minesweeper.load(save).record.moves] == [("flag", (1, 2))]
