import threading
import time

import numpy as np

from deduce.limits import checkpoint
from minesweeper import GameStatus, Minesweeper, noguess
from minesweeper.play import coach
from minesweeper.play.autosave import Autosave
from minesweeper.play.review_screen import ReviewScreen
from minesweeper.play.session import Session
from tests.minesweeper.play.games import (
    LONE_ONE,
    ONE_TWO_ONE,
    drawn,
    drive,
    resumed,
    session_on,
    until,
)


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
        assert not app.board.game.opened[0].any()
        await until(pilot, lambda: "(0,1) is safe" in app.board.advice.text)
        await pilot.press("u", "r")
        assert drawn(app)[0] == "[] ⚑ ·" and "assisted" in app.status.content
        await pilot.press("R")
        assert "⚑" not in drawn(app)[0] and "try 2" in app.status.content

    drive(session_on(ONE_TWO_ONE, (2, 0)), script)


def test_the_review_steps_through_the_boards_as_they_stood():
    async def script(app, pilot):
        await pilot.press("v")
        assert not isinstance(app.screen, ReviewScreen)
        await pilot.press("j", "space", "k", "l", "space", "v")
        await until(pilot, lambda: app.screen.pages)
        assert "Lost" in app.screen.board.advice.text
        app.screen.pages = [page for page in app.screen.pages if "pause" not in page.title]
        await pilot.press("right")
        assert "forced guess at (1,0), 33% risk" in app.screen.heading.content
        assert [row[:4] for row in drawn(app.screen)[:2]] == [" 1 ·", ">< ·"]
        await pilot.press("right", "right")
        assert "needless guess at (0,1)" in app.screen.heading.content
        assert [row[:4] for row in drawn(app.screen)[:2]] == [" 1><", " 1 ·"]
        await pilot.press("escape", "u")
        assert not app.session.over

    drive(session_on(LONE_ONE, (0, 0)), script)


def test_a_hint_marks_its_clues_and_odds_toggle():
    async def script(app, pilot):
        await pilot.press("t")
        await until(pilot, lambda: app.board.advice.clues)
        assert app.board.advice.cell == app.board.cursor
        assert len(app.board.advice.clues) == 3
        await pilot.press("p")
        await until(pilot, lambda: drawn(app)[0] == "!!ok!!")
        await pilot.press("p")
        assert "ok" not in drawn(app)[0]
        assert app.session.record.aids == {"hints", "odds"}

    drive(session_on(ONE_TWO_ONE, (2, 0)), script)


def test_the_bot_clears_a_no_guess_board():
    async def script(app, pilot):
        await pilot.press("b")
        await until(pilot, lambda: app.session.over)
        assert app.session.game.get_game_status() is GameStatus.VICTORY
        assert "assisted by the bot" in app.board.advice.text
        assert "You won" not in app.board.advice.text

    drive(Session((6, 6, 6), seed=1, no_guess=True), script)


def test_expert_fits_and_a_huge_field_scrolls():
    async def script(app, pilot):
        await pilot.press("3")
        await pilot.pause()
        assert (app.board.size, app.board.max_scroll_x, app.board.max_scroll_y) == ((60, 16), 0, 0)
        assert (app.notes.region.bottom, app.screen.max_scroll_y) == (23, 0)
        await pilot.press("c", *"3 3 99", "enter")
        assert app.session.game.shape == (16, 30)
        app.screen.query_one("Input").value = "1000 1000 100000"
        await pilot.press("enter")
        await pilot.pause()
        await pilot.press(*"JJJLLLLLL", "space", "p")
        assert app.session.game.opened[30, 60]
        assert app.board.window()[0].start > 0 < app.board.window()[1].start
        assert app.board.advice.text == coach.NO_ODDS
        await pilot.resize_terminal(41, 12)
        await until(pilot, lambda: app.board.size == (37, 4))
        await pilot.pause()
        # The rulers name the cursor's cell where it is drawn.
        x, y = app.board.scroll_offset
        assert app.ruled.left.content.plain.split()[30 - y] == "30"
        assert app.ruled.top.content.plain[4 + 120 - x :].startswith("60 ")

    drive(Session((9, 9, 10), seed=1), script)


def test_a_resumed_loss_shows_its_label_and_verdict():
    session = Session((9, 9, 10), seed=1, no_guess=True)
    session.open((4, 4))
    session.open(tuple(np.argwhere(session.game.mines)[0].tolist()))

    async def script(app, pilot):
        assert "9x9 no-guess" in app.status.content
        await until(pilot, lambda: "is safe" in app.board.advice.text)

    drive(resumed(session), script)


def test_a_hard_first_click_leaves_the_screen_alive_and_can_be_called_off(monkeypatch):
    searching, ended = threading.Event(), threading.Event()

    def endless(*_, **__):
        searching.set()
        try:
            while True:
                time.sleep(0.005)
                checkpoint()
        finally:
            ended.set()

    async def script(app, pilot):
        await pilot.press("space")
        await until(pilot, searching.is_set)
        await pilot.press("l")
        assert app.board.cursor == (0, 1) and not ended.is_set()
        await pilot.press("n")
        await until(pilot, ended.is_set)
        assert app.board.advice.text == ""

    monkeypatch.setattr(noguess, "generate", endless)
    drive(Session((9, 9, 10), no_guess=True), script)


def test_a_save_that_fails_midway_shows_until_one_succeeds(tmp_path):
    async def script(app, pilot):
        save.chmod(0o444)
        await pilot.press("f")
        await until(pilot, lambda: app.unsaved.display)
        assert "read-only" in app.unsaved.content
        save.chmod(0o644)
        await pilot.press("l", "f")
        await until(pilot, lambda: not app.unsaved.display)
        await until(pilot, lambda: Minesweeper.load(save).flag_count == 2)

    session, save = Session((9, 9, 10)), tmp_path / "game"
    with Autosave(session, save) as autosave:
        drive(session, script, autosave=autosave)
