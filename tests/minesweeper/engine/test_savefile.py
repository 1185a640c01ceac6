import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from minesweeper import GameStatus, Minesweeper
from tests.minesweeper.engine.test_game import games

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "saved-v1.npz"


def reloaded(game, **options):
    game.save(file := io.BytesIO())
    return Minesweeper.load(io.BytesIO(file.getvalue()), **options)


def state(game):
    arrays = [array.tolist() for array in (game.mines, game.opened, game.flags, game.view())]
    return arrays, game.get_game_status(), game.mine_count, game.flag_count, game.exploded


@given(games())
def test_a_game_saved_midway_plays_on_the_same(case):
    rows, cols, mines, moves = case
    game = twin = Minesweeper(rows, cols, mines)
    for number, (move, cell) in enumerate(moves):
        twin = reloaded(twin) if number % 5 == 0 else twin
        assert getattr(game, move)(*cell) == getattr(twin, move)(*cell)
    assert state(reloaded(twin)) == state(game)


def test_version_1_opens_whole():
    now = [1000.0]
    game = Minesweeper.load(VERSION_1, clock=lambda: now[0])
    now[0] += 2
    assert game.render_field() == ["...1-", "11.2-", "?1.1-"]
    assert (game.get_game_status(), game.get_game_time()) == (GameStatus.IN_PROGRESS, 14.5)


def test_the_clock_and_a_pending_first_click_are_kept():
    now = [0.0]
    game = Minesweeper(5, 5, 16, first_click="opening", clock=lambda: now[0])
    game.mark_cell(0, 0)
    now[0] = 7
    twin = reloaded(game, clock=lambda: 500 + now[0])
    now[0] = 9
    assert twin.get_game_time() == 9
    assert twin.open_cell(2, 2) == game.open_cell(2, 2) == 9


def test_a_path_is_used_as_given(tmp_path):
    Minesweeper(2, 2, 1).save(tmp_path / "game")
    assert [file.name for file in tmp_path.iterdir()] == ["game"]


def test_every_cut_is_refused_and_no_changed_byte_gives_another_game():
    data, expected = VERSION_1.read_bytes(), state(Minesweeper.load(VERSION_1))
    for at in range(0, len(data), 7):
        with pytest.raises(ValueError, match="saved game"):
            Minesweeper.load(io.BytesIO(data[:at]))
        try:
            game = Minesweeper.load(io.BytesIO(data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]))
        except ValueError:
            continue
        assert state(game) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"format": "other"}, "not a saved game"),
        ({"mine_count": 4}, "disagree"),
        ({"status": "DEFEAT"}, "disagree"),
        ({"shape": [40000, 40000]}, "damaged"),
        ({"mines": np.zeros(10**6, np.uint8)}, "damaged"),
        ({"status": np.array(print, object)}, "damaged"),
    ],
)
def test_foreign_newer_and_inconsistent_files_are_refused(change, cause, tmp_path):
    with np.load(VERSION_1) as archive:
        np.savez_compressed(tmp_path / "game.npz", **{**archive, **change})
    with pytest.raises(ValueError, match=cause):
        Minesweeper.load(tmp_path / "game.npz")
