import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from minesweeper import GameStatus, Minesweeper
from minesweeper.engine.batch import Batch


@given(
    st.integers(1, 7), st.integers(1, 9), st.floats(0, 1), st.integers(1, 19), st.integers(0, 99)
)
def test_a_batch_plays_move_for_move_like_single_games(rows, cols, density, count, seed):
    rng = np.random.default_rng(seed)
    batch = Batch(count, rows, cols, int(density**3 * rows * cols), "any")
    games = [None] * count
    for _ in range(12):
        cells = rng.integers(rows * cols, size=count)
        opened, views = batch.open_cells(cells, rng), batch.view()
        for n in range(count):
            game = games[n] = games[n] or Minesweeper.from_layout(batch.mines[n])
            assert game.mine_count == batch.mine_count
            assert opened[n] == game.open_cell(*divmod(cells[n], cols))
            assert np.array_equal(views[n], game.view())
            assert batch.won[n] == (game.get_game_status() is GameStatus.VICTORY)
            assert batch.lost[n] == (game.get_game_status() is GameStatus.DEFEAT)
        assert np.array_equal(batch.all_open(), batch.opened.all(axis=(1, 2)))
        restart = rng.random(count) < 0.2
        batch.reset(restart)
        games = [None if again else game for again, game in zip(restart, games, strict=True)]


@pytest.mark.parametrize(("first_click", "room"), [("any", 10), ("safe", 9), ("opening", 6)])
@pytest.mark.parametrize("cell", [0, 9])
def test_every_allowed_layout_is_equally_likely(first_click, room, cell):
    batch = Batch(6000, 2, 5, 3, first_click)
    batch.open_cells(np.full(6000, cell), np.random.default_rng(0))
    seen = Counter(layout.tobytes() for layout in batch.mines)
    assert len(seen) == math.comb(room, 3)
    assert stats.chisquare(list(seen.values())).pvalue > 1e-4
    assert batch.lost.any() == (first_click == "any")
    assert (batch.view().reshape(6000, -1)[:, cell] == 0).all() == (first_click == "opening")
