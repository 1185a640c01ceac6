import asyncio
import io
import signal
import subprocess
import sys

import numpy as np
import pytest

from minesweeper import GameStatus, Minesweeper, noguess
from minesweeper.commands.main import main
from minesweeper.play import coach
from minesweeper.play.app import MinesweeperApp
from minesweeper.play.session import Session

# From (2,0), the 1-2-1 proves the top row.
ONE_TWO_ONE = ["*.*", "...", "..."]


def session_on(rows, start):
    return Session(None, board=(np.array([[s == "*" for s in row] for row in rows]), start))


def drive(session, script):
    async def run():
        app = MinesweeperApp(session)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await script(app, pilot)

    asyncio.run(run())


async def until(pilot, condition):
    for _ in range(500):
        if condition():
            return
        await pilot.pause(0.02)
    raise AssertionError("the game never got there")


def drawn(app):
    return [app.board.render_line(y).text for y in range(app.board.size.height)]


def test_a_win_by_mouse_with_flags_and_a_chord():
    async def script(app, pilot):
        await pilot.click(app.board, (0, 0), button=3)
        await pilot.click(app.board, (5, 0), button=3)
        assert drawn(app) == [" ⚑ · ⚑", " 1 2 1", "      "]
        await pilot.click(app.board, (2, 1))
        assert app.session.game.get_game_status() is GameStatus.VICTORY
        assert "You won" in app.board.advice.text

    drive(session_on(ONE_TWO_ONE, (2, 0)), script)


def test_a_loss_by_keyboard_shows_the_mine_the_wrong_flag_and_the_safe_move():
    async def script(app, pilot):
        await pilot.press("l", "f", "left", "space")
        assert drawn(app)[0] == "** ✗ *"
        await until(pilot, lambda: "A safe move existed: (0,1)" in app.board.advice.text)
        await pilot.press("n")
        assert not app.session.over

    drive(session_on(ONE_TWO_ONE, (2, 0)), script)


def test_a_hint_marks_its_clues_and_odds_toggle():
    async def script(app, pilot):
        await pilot.press("t")
        await until(pilot, lambda: app.board.advice.clues)
        assert app.board.advice.cell == app.board.cursor
        assert len(app.board.advice.clues) == 2
        await pilot.press("p")
        await until(pilot, lambda: drawn(app)[0] == "!!ok!!")
        await pilot.press("p")
        assert "ok" not in drawn(app)[0]

    drive(session_on(ONE_TWO_ONE, (2, 0)), script)


def test_the_bot_clears_a_no_guess_board():
    async def script(app, pilot):
        await pilot.press("b")
        await until(pilot, lambda: app.session.over)
        assert app.session.game.get_game_status() is GameStatus.VICTORY

    drive(Session((6, 6, 6), seed=1, no_guess=True), script)


def test_expert_fits_and_a_huge_field_scrolls():
    async def script(app, pilot):
        await pilot.press("3")
        await pilot.pause()
        assert (app.board.size, app.board.max_scroll_x, app.board.max_scroll_y) == ((60, 16), 0, 0)
        await pilot.press("c", *"3 3 99", "enter")
        assert app.session.game.shape == (16, 30)
        app.screen.query_one("Input").value = "1000 1000 100000"
        await pilot.press("enter")
        await pilot.pause()
        await pilot.press(*"JJJLLLLLL", "space", "p")
        assert app.session.game.opened[30, 60]
        assert app.board.window()[0].start > 0 < app.board.window()[1].start
        assert app.board.advice.text == coach.NO_ODDS
        await pilot.resize_terminal(40, 12)
        await until(pilot, lambda: app.board.size == (40, 5))

    drive(Session((9, 9, 10), seed=1), script)


def test_a_resumed_game_goes_on(tmp_path):
    session_on(ONE_TWO_ONE, (2, 0)).game.save(tmp_path / "game")

    async def script(app, pilot):
        await pilot.press("right", "enter")
        assert app.session.game.get_game_status() is GameStatus.VICTORY

    drive(Session((9, 9, 10), resumed=Minesweeper.load(tmp_path / "game")), script)


def test_the_coach_names_field_cells_on_a_huge_field():
    session = Session((300, 300, 18000), seed=2)
    for cell in [(150, 150), *np.ndindex(8, 8)]:
        cell = cell if cell == (150, 150) else (146 + cell[0], 146 + cell[1])
        if not session.game.mines[cell]:
            session.open(cell)
    advice = coach.hint(session.sight(session.around((150, 150), 10, 10)))
    assert session.game.mines[advice.cell] == (advice.verdict == "mine")
    assert all(f"({r},{c})" in advice.text for r, c in [advice.cell, *advice.clues])


def test_a_forced_guess_is_bad_luck():
    session = session_on(["*.", "..", ".."], (2, 0))
    assert "50%" in coach.hint(session.sight(session.around((0, 0), 1, 1))).text
    session.open((0, 0))
    assert coach.post_mortem(session.before_loss, (0, 0)).text.startswith("Bad luck")


def test_no_guess_starts_wherever_the_player_clicks():
    session = Session((16, 30, 120), seed=1, no_guess=True)
    session.game.mark_cell(15, 0)
    session.open((3, 29))
    assert noguess.solvable(session.game.mines, (3, 29))
    assert session.game.flags[15, 0]


@pytest.fixture
def typed(monkeypatch, capsys):
    def typed(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        return main(["play", *map(str, arguments)]), *capsys.readouterr()

    return typed


def test_line_mode_survives_mistakes_and_resumes(typed, tmp_path):
    save = tmp_path / "game"
    code, out, _ = typed(
        b"opne\x1b\xff\nopen 9 9\nflag 0 0\nhint\nquit\n", "3x3:0,2,ua00", "--save", save
    )
    assert code == 0 and out.replace("\n", "").isprintable()
    assert all(
        part in out for part in ["Unknown command", "off the 3x3", "?--\n121\n...", "(0,1) is safe"]
    )
    assert "Victory" in typed(b"chord 1 0\n", "--save", save)[1]


def test_after_a_resumed_game_comes_the_one_asked_for(typed, tmp_path):
    Minesweeper(2, 3, 1).save(save := tmp_path / "game")
    out = typed(b"new\n", "--level", "expert", "--save", save)[1]
    assert out.index("\n---\n---\n") < out.index("-" * 30)


def test_an_unreadable_save_is_never_overwritten(typed, tmp_path):
    (save := tmp_path / "thesis.txt").write_text("years of work")
    code, _, err = typed(b"quit\n", "--save", save)
    assert (code, save.read_text()) == (2, "years of work")
    assert "not a saved game" in err


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_game_is_kept_on_any_exit(ending, tmp_path):
    command = [sys.executable, "-m", "minesweeper", "play", "--save", tmp_path / "game"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"flag 1 2\n")
        process.stdin.flush()
        next(line for line in process.stdout if line == b"Mines left: 9\n")
        process.send_signal(ending)
        assert process.wait() == 128 + ending
    assert Minesweeper.load(tmp_path / "game").flags[1, 2]
