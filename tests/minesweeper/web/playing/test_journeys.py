"""Whole games in the browser, by mouse, keys and touch."""

import datetime

import numpy as np
import pytest
from playwright.sync_api import expect

import deduce
from minesweeper.web.playing import links
from tests.minesweeper.web.browser import chromium_only, server_only
from tests.minesweeper.web.playing.player import Player, link_to

BOARD = f"#play&link={link_to('-*-*-/-----/-----/--o--')}"
# Every event is sent in one task, so that no answer can come between them.
_BURST = """(places) => places.map(([clientX, clientY]) => {
  for (const until = performance.now() + 4; performance.now() < until; );
  const events = ["mousedown", "mouseup"].map((type, place) =>
    new MouseEvent(type, { clientX, clientY, buttons: 1 - place, bubbles: true }));
  for (const event of events) document.getElementById("field").dispatchEvent(event);
  return events[1].timeStamp / 1000;
})"""


def test_a_game_by_mouse_is_won_reviewed_and_shared(player):
    page, mouse = player.page, player.page.mouse
    player.start(BOARD, "4x5/2, classic, from a link")
    at = player.places()
    mouse.move(*at(0, 1))
    mouse.down()
    player.sees("-.---/...../...../.....", "field")
    mouse.move(*at(-3, 1))
    mouse.up()
    player.sees("-----/...../...../.....", "field")

    player.click_cells((0, 1), (0, 3), button="right")
    expect(page.locator("#mines-left")).to_have_text("0")
    mouse.move(*at(1, 0))
    mouse.down()
    mouse.down(button="right")
    mouse.up(button="right")
    mouse.move(*at(0, 2))
    mouse.up()  # the rest of the chord, and no click
    player.click_cells((1, 4), (0, 2))
    player.reads("#advice", "You wonNo mistakes and no luck")
    assert player.moves()[1:] == [
        *[("flag", (0, 1)), ("flag", (0, 3))],
        *[("chord", (1, 0)), ("chord", (1, 4)), ("open", (0, 2))],
    ]
    player.reads("#advice", "Efficiency67%")
    player.reads("#record", "1 of 1")

    player.click("Share")
    assert page.input_value("#link") == player.address + BOARD
    player.click("Close")
    player.click("Review")
    player.reads("#game", "efficiency 67%")
    player.start(BOARD, "Played with a board already seen")
    player.visit(BOARD[:-3])
    player.reads("#notice", "cut short")


def test_a_game_by_keys_takes_help_in_steps_and_is_read_aloud(player):
    player.start(BOARD, "from a link")
    player.press("ArrowDown")
    player.reads("#spoken", "1. Row 1, column 0.")
    player.press("a")
    player.reads("#spoken", "above hidden, above right hidden, right 1, below blank")
    player.press("h")
    player.reads("#advice", "A cell is proven safe")
    player.reads("#advice", "Played with hints")
    assert "(" not in player.page.inner_text("#advice")
    player.press("h")
    player.reads("#advice", "Look at the clues at (1,1) and (1,2)")
    player.press("h")
    player.reads("#advice", "(0,0) is safe")

    player.press("ArrowUp ArrowRight Space")
    player.reads("#advice", "A mistake: (0,1) was a proven mine")
    player.page.locator("#field").blur()
    player.sees("S*-M-/.cc../...../.....", "field")
    player.page.locator("#field").focus()
    player.press("u f")
    player.reads("#spoken", "flag. Row 0, column 1.")
    player.press("o Home Enter")
    player.sees(".MSMS/...../...../.....", "field")
    player.press("End Enter ArrowLeft ArrowLeft Enter")
    player.reads("#advice", "You won")
    player.reads("#advice", "Played with hints, the odds and undo")
    expect(player.page.locator("#record")).to_be_hidden()


def test_a_burst_of_clicks_keeps_its_order_and_times_through_a_reload(player):
    page = player.page
    player.start("#play&daily", "Board of the day")
    today = datetime.datetime.now(datetime.UTC).date()
    days = [links.board_of_the_day(today - datetime.timedelta(past)) for past in (0, 1)]
    game, at = player.game(), player.places()
    assert any(
        np.array_equal(game.mines, day.layout) for day in days
    )  # midnight may just have come

    numbers = game.mines.copy()
    numbers[1:] |= game.mines[:-1]
    cells = np.argwhere(numbers & ~game.mines & ~game.opened)[::-1][:25].tolist()
    times = page.evaluate(_BURST, [at(*cell) for cell in cells])
    page.reload()
    player.reads("#advice", "Board of the day")
    made = player.game().record.moves[1:]
    assert [list(move.cell) for move in made] == cells
    assert [move.seconds for move in made] == pytest.approx(np.subtract(times, times[0]), abs=0.002)
    expect(page.locator("#clock")).not_to_have_text("0")


def test_levels_modes_and_sizes_are_chosen(player):
    page = player.page
    player.start("#play", "Beginner, classic")
    page.select_option("#level", label="Custom…")
    for name, value in {"Rows": 5, "Columns": 6, "Mines": 30}.items():
        player.enter(page.locator("#size-form").get_by_label(name), value)
    player.click("Start")
    player.reads("#size-error", "mines")
    player.enter(page.locator("#size-form").get_by_label("Mines"), 9)
    player.click("Start")
    player.reads("#advice", "5x6/9, classic")
    page.select_option("#mode", label="Strict")
    player.click_cells((2, 2))
    assert (player.game().shape, player.game().record.mode) == ((5, 6), "strict")
    page.select_option("#level", label="Beginner")
    page.select_option("#mode", label="Medium no-guess")
    player.click_cells((4, 4))
    assert (player.game().record.difficulty, player.game().view()[4, 4]) == ("medium", 0)


def test_who_takes_every_proven_cell_first_wins_a_kind_game(player):
    """On a board so dense that most games would be lost to a guess."""
    player.start_custom("Kind", 3, 4, 5)
    while (game := player.game()).opened.sum() < 7:
        assert not game.exploded
        verdicts = deduce.classify(game.view(), mines=5)
        player.click_cells((verdicts.safe or verdicts.unknown)[0])
    player.reads("#advice", "You wonNo mistakes")
    player.click("Review")
    player.reads("#game", "in kind mode")


def test_a_strict_loss_shows_the_cell_that_was_safe(player):
    player.start_custom("Strict", 9, 9, 25)
    while not (verdicts := deduce.classify(player.game().view(), mines=25)).safe:
        player.click_cells(verdicts.unknown[0])
    player.click_cells(verdicts.unknown[-1])
    player.reads("#advice", "You hit a mineA mistake")
    told = player.page.inner_text("#advice .verdict")
    assert any(f"({row},{col}) was proven safe" in told for row, col in verdicts.safe)
    expect(player.page.locator("#advice .steps li").last).to_contain_text("safe")


@server_only
def test_a_hint_that_never_ends_holds_up_no_click(player, endless, monkeypatch):
    from minesweeper.web.playing import advice

    monkeypatch.setattr(advice, "hint", lambda board: endless.work(board, None))
    player.start(BOARD, "from a link")
    player.click("Hint")
    assert endless.started.wait(10)
    player.click_cells((0, 0))
    player.sees(".----/...../...../.....", "field")
    assert endless.stopped.wait(10)
    assert not player.game().record.aids


@chromium_only
def test_a_game_by_touch_in_which_zoom_and_pan_open_nothing(browser, address):
    size = {"width": 360, "height": 664}
    phone = browser.new_page(viewport=size, has_touch=True, is_mobile=True, color_scheme="dark")
    with phone, Player(phone, address) as player:
        session = phone.context.new_cdp_session(phone)

        def touch(kind, *places):
            points = [{"x": x, "y": y} for x, y in places]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        def gesture(*steps):
            touch("touchStart", *steps[0])
            for places in steps[1:]:
                touch("touchMove", *places)
            touch("touchEnd")

        player.start(BOARD, "from a link")
        at, sheet = player.places(), phone.locator("#field .sheet")
        width = sheet.bounding_box()["width"]
        gesture([at(0, 1), at(0, 3)])
        gesture([at(0, 1), at(0, 3)], [at(0, 0.7), at(0, 3.3)], [at(0, 0.4), at(0, 3.6)])
        assert sheet.bounding_box()["width"] > 1.4 * width
        gesture([at(0, 1)], [at(0, 2)], [at(0, 3)], [at(0, 4)])
        phone.wait_for_function("() => document.getElementById('field').scrollLeft === 0")
        gesture([at(0, 0.4), at(0, 3.6)], [at(0, 0.8), at(0, 3.2)], [at(0, 1.2), at(0, 2.8)])
        phone.wait_for_timeout(400)  # for the board to come to rest
        assert player.moves()[1:] == []

        at = player.places()
        touch("touchStart", at(0, 1))
        expect(phone.locator("#mines-left")).to_have_text("1")
        touch("touchEnd")
        phone.touchscreen.tap(*at(0, 0))
        phone.get_by_role("checkbox", name="Flag").tap()
        for cell in (0, 3), (1, 3):
            phone.touchscreen.tap(*at(*cell))
        player.reads("#advice", "You won")
        assert [kind for kind, _ in player.moves()[1:]] == ["flag", "open", "flag", "chord"]
        expect(phone.locator("#advice").get_by_text("Review")).to_be_in_viewport()
        assert phone.evaluate("document.documentElement.scrollWidth") == size["width"]
        player.visit("#history")
        player.reads("#game-list", "Won in")
        assert phone.evaluate("document.documentElement.scrollWidth") == size["width"]
