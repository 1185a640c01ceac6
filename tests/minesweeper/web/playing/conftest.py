import pytest

from tests.minesweeper.web.playing.player import Player


@pytest.fixture
def player(tab, address):
    with Player(tab, address) as player:
        yield player
