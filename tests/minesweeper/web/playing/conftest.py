import pytest

from tests.minesweeper.web.playing.player import Player


@pytest.fixture
def player(browser, address):
    """In a browser that has kept nothing yet."""
    context = browser.new_context(viewport={"width": 1366, "height": 650})
    with context, Player(context.new_page(), address) as player:
        yield player
