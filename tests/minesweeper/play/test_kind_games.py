import io
import json
import sys

import numpy as np
import pytest

from minesweeper import Minesweeper, kind
from minesweeper.commands.main import main
from minesweeper.play import outcome
from minesweeper.play.session import Session
from tests.minesweeper.kind import oracle
from tests.minesweeper.kind.oracle import pictured
from tests.minesweeper.play.games import drive, resumed, until

# (2,0) and (2,1) are proven safe, and (0,4) is safe too, but nothing says so.
GAMBLE = ".*--- .---- ----- *---*"
STUCK = ".*-- ---- *---"


@pytest.fixture
def play(monkeypatch, capsys):
    def play(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        code = main(["play", *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return play


@pytest.mark.parametrize("mode", ["kind", "strict"])
def test_undo_retry_and_resuming_keep_the_rules_and_every_number_that_stays_shown(mode):
    rng, session = np.random.default_rng(1), Session((3, 4, 3), seed=1, mode=mode)
    views, undone = [], 0
    for step in range(250):
        game = session.game
        if step % 25 == 0:
            session = resumed(session, seed=step)
        elif views and rng.random() < (0.7 if game.exploded else 0 if session.over else 0.3):
            session.undo()
            undone += 1
            assert np.array_equal(session.game.view(), views.pop())
        elif session.over:
            (session.retry if step % 2 else session.new_game)()
            views = []
        else:
            place = rng.choice(np.flatnonzero(~game.opened))
            word, _ = oracle.judged(game, [place])
            views.append(game.view())
            session.open(divmod(int(place), 4))
            assert game.ruling.judgement == word
            assert not (game.exploded and word in ("first", "proven", "forced_guess"))
        assert isinstance(session.game, kind.Game) and session.record.mode == mode
    assert undone > 30


def test_the_first_click_is_safe_again_after_it_is_undone():
    session = Session((3, 3, 7), seed=0, mode="strict")
    for cell in np.ndindex(3, 3):
        session.open(cell)
        assert session.game.opened.sum() == 1
        session.undo()


def test_a_session_takes_every_time_from_its_clock():
    now = [50.0]
    session = Session((5, 5, 12), seed=0, mode="kind", clock=lambda: now[0])
    session.open((2, 2))
    for change, seconds in (lambda: None, 2), (session.undo, 4), (session.retry, 2):
        change()
        now[0] += 2
        session.flag((0, 0))
        assert session.record.moves[-1].seconds == seconds


def test_a_strict_loss_in_lines_names_the_safe_cell_and_is_reviewed(play, tmp_path, capsys):
    pictured(GAMBLE, strict=True).save(file := tmp_path / "game.npz")
    code, told = play("open 0 4\n", "--save", file)
    assert code == 0 and "you hit the mine at (0,4)" in told
    assert "a needless guess always loses. (2,0) is safe" in told
    assert main(["review", "--json", str(file)]) == 0
    answer = json.loads(capsys.readouterr().out)
    facts = [answer[key] for key in ("mode", "status", "luck", "loss")]
    assert facts == ["strict", "ok", None, "avoidable"] and answer["moments"][0]["punished"]
    play("undo\nopen 2 0\n", "--save", file)
    assert not Minesweeper.load(file).exploded


def test_a_spared_guess_is_told_once_and_is_no_luck(play, tmp_path, capsys):
    pictured(STUCK).save(file := tmp_path / "game.npz")
    assert play("open 0 1\nopen 0 1\n", "--save", file)[1].count("the guess was spared") == 1
    main(["review", str(file)])
    told = capsys.readouterr().out
    assert "in kind mode" in told and "spared 1 guess" in told
    assert "luck" not in told and "etter" not in told


@pytest.mark.parametrize("cell", ["0 1", "1 1"])
def test_a_move_that_is_not_judged_in_time_says_so(cell, play, tmp_path):
    pictured(STUCK, time_limit=0.0).save(file := tmp_path / "game.npz")
    told = play(f"open {cell}\n", "--save", file)[1]
    assert "not judged in time" in told and ("Defeat" in told) == (cell == "0 1")
    assert Minesweeper.load(file).record.unjudged == {0}
    play("undo\n", "--save", file)
    assert Minesweeper.load(file).record.unjudged == set()


@pytest.mark.parametrize("mode", ["kind", "strict"])
def test_the_mode_is_for_new_games_and_a_saved_one_keeps_its_own(mode, play, tmp_path):
    file = tmp_path / "game.npz"
    play("open 4 4\n", "--save", file)
    assert "A new game will be" in play("", f"--{mode}", "--save", file)[1]
    assert Minesweeper.load(file).record.mode == "standard"
    play("new\n", f"--{mode}", "--save", file)
    assert f"In this {mode} game" in play("", "--no-guess", "--save", file)[1]
    assert outcome.label(Minesweeper.load(file)) == f"9x9 {mode}"
    play("new\n", "--save", file)
    assert Minesweeper.load(file).record.mode == mode


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--kind --no-guess", "takes no BOARD"),
        ("--strict --difficulty hard", "takes no BOARD"),
        ("--kind data/poor_guess.rawvf", "takes no BOARD"),
        ("--kind --rows 101 --cols 100 --mines 5", "up to 10,000 cells"),
    ],
)
def test_what_cannot_be_a_kind_game_is_refused(arguments, cause, play):
    code, told = play("", *arguments.split())
    assert code == 2 and cause in told


def test_the_full_screen_tells_a_spared_guess_and_marks_the_safe_cell_after_a_strict_loss():
    async def spared(app, pilot):
        await pilot.press("l", "space")
        assert "the guess was spared" in app.board.advice.text
        assert "3x4 kind" in app.status.content

    async def punished(app, pilot):
        await pilot.press("L", "space")
        await until(pilot, lambda: app.board.advice.cell == (2, 0))
        assert "a needless guess always loses" in app.board.advice.text

    drive(Session(None, resumed=pictured(STUCK)), spared)
    drive(Session(None, resumed=pictured(GAMBLE, strict=True)), punished)
