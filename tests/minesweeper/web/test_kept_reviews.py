"""The reviews that the browser keeps."""

import io

import numpy as np
from playwright.sync_api import expect

from minesweeper import Minesweeper
from minesweeper.engine.record import Record
from tests.minesweeper.web.user import User


def lost_at_once(other_mine):
    """Such games have the same moves and show the same cells, whatever the other mine."""
    layout = np.zeros((4, 4), bool)
    layout[0, 0] = layout[other_mine] = True
    game = Minesweeper.from_layout(layout, clock=lambda: 0.0)
    game.record = Record()
    game.open_cell(0, 0)
    game.save(file := io.BytesIO())
    return file.getvalue()


def test_reviews_outlast_their_tab_and_only_the_same_game_counts_once(browser, address):
    one, other = lost_at_once((3, 3)), lost_at_once((2, 2))
    with browser.new_context() as context:
        with User(context.new_page(), address) as user:
            user.visit("#review")
            user.send("drop", files=[("a.npz", one), ("<b>.npz", other), ("a.npz", one)])
            user.reads("#summary", "2 games: 0 won, 2 lost")
        with User(context.new_page(), address) as user:
            user.visit("#review")
            user.reads("#game-name", "<b>.npz")
            user.visit("#review&game=1&move=2")
            user.reads("#game-name", "a.npz")
            user.reads("#move", "After all")
            user.click("Remove all")
            user.click("Cancel")
            user.page.reload()
            user.reads("#summary", "2 games")
            user.click("Remove all")
            user.click("Remove$")
            expect(user.page.locator("#review-start")).to_be_visible()
