import copy
import pickle
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import GameStatus, Minesweeper
from tests.minesweeper.engine.reference import NaiveGame

CODES = {"-": -1, "?": -1, "*": 9, ".": 0} | {str(n): n for n in range(1, 9)}


def drawn(*rows, **options):
    return Minesweeper.from_layout([[symbol == "*" for symbol in row] for row in rows], **options)


def cells_of(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@st.composite
def games(draw):
    rows, cols = draw(st.integers(1, 7)), draw(st.integers(1, 9))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    moves = st.tuples(st.sampled_from(["open_cell", "mark_cell", "chord"]), cells)
    return rows, cols, draw(st.lists(cells, max_size=6)), draw(st.lists(moves, max_size=30))


@pytest.mark.parametrize("handover", [1000, 0])
@given(games())
def test_any_moves_match_the_naive_game(handover, case):
    rows, cols, mines, moves = case
    game, naive = Minesweeper(rows, cols, mines), NaiveGame(rows, cols, mines)
    with mock.patch("minesweeper.engine.flood.HANDOVER_CELLS", handover):
        for move, cell in moves:
            assert getattr(game, move)(*cell) == getattr(naive, move)(*cell)
            assert game.render_field() == naive.render_field()
            assert game.view().tolist() == [[CODES[s] for s in row] for row in naive.render_field()]
            assert game.get_game_status().name == naive.status
            assert (cells_of(game.flags), game.flag_count) == (naive.flags, len(naive.flags))
            assert (cells_of(game.mines), game.mine_count) == (naive.mines, len(naive.mines))


def test_flood_goes_round_a_wrong_flag():
    game = drawn("....*", ".....")
    game.mark_cell(0, 1)
    assert game.open_cell(0, 0) == 7
    assert game.render_field() == [".?.1-", "...1-"]


def test_chord_with_a_wrong_flag_loses_even_if_it_opens_the_last_unflagged_safe_cell():
    game = drawn("..", ".*")
    game.open_cell(0, 0)
    game.mark_cell(0, 1)
    assert game.chord(0, 0) == 3
    assert (game.get_game_status(), game.exploded) == (GameStatus.DEFEAT, (1, 1))
    assert game.render_field() == ["11", "1*"]
    assert cells_of(game.flags) == {(0, 1)}


def test_a_field_of_only_mines_loses_at_once():
    game = Minesweeper(2, 3, 6)
    assert game.get_game_status() is GameStatus.NOT_STARTED
    assert game.open_cell(1, 2) == 6
    assert game.get_game_status() is GameStatus.DEFEAT


def test_clock_runs_from_the_first_move_to_the_end():
    now = [100.0]
    game = drawn("*.", clock=lambda: now[0])
    now[0] = 105
    assert game.get_game_time() == 0
    game.mark_cell(0, 0)
    now[0] = 107.5
    assert game.get_game_time() == 2.5
    game.open_cell(0, 1)
    now[0] = 200
    assert game.get_game_time() == 2.5
    game.new_game(2, 2, 1)
    assert game.get_game_time() == 0
    game.mark_cell(0, 0)
    now[0] = 201
    assert game.get_game_time() == 1


@given(st.slices(6), st.slices(9))
def test_windows_are_slices_of_the_whole(rows, cols):
    game = Minesweeper(6, 9, 8, seed=1, first_click="opening")
    game.mark_cell(5, 8)
    game.open_cell(2, 2)
    whole = game.render_field()
    with mock.patch("minesweeper.engine.rendering.BLOCK_CELLS", 20):
        assert game.render_field(rows=rows, cols=cols) == [line[cols] for line in whole[rows]]
    assert np.array_equal(game.view(rows=rows, cols=cols), game.view()[rows, cols])


@pytest.mark.parametrize(
    ("error", "arguments", "options"),
    [
        (ValueError, (0, 3, 1), {}),
        (ValueError, (3, 3, 10), {}),
        (ValueError, (3, 3, -1), {}),
        (ValueError, (3, 3, 9), {"first_click": "safe"}),
        (ValueError, (4, 4, 8), {"first_click": "opening"}),
        (ValueError, (3, 3, [(0, 0)]), {"first_click": "safe"}),
        (ValueError, (3, 3, 1), {"first_click": "lucky"}),
        (ValueError, (3, 3, 1), {"seed": -1}),
        (ValueError, (50_000, 40_001, 1), {}),
        (ValueError, (np.int32(65536), np.int32(65536), 1), {}),
        (TypeError, (3.0, 3, 1), {}),
        (TypeError, (3, 3, 0.2), {}),
        (TypeError, (3, 3, "2"), {}),
        (TypeError, (3, 3, (1, 2)), {}),
        (TypeError, (2, 2, np.eye(2, dtype=bool)), {}),
        (TypeError, (3, 3, 1), {"clock": 5}),
        (IndexError, (3, 3, [(0, 3)]), {}),
        (IndexError, (3, 3, [(-1, 0)]), {}),
    ],
)
def test_a_refused_new_game_leaves_the_old_one(error, arguments, options):
    game = drawn("*..*")
    game.open_cell(0, 1)
    with pytest.raises(error):
        game.new_game(*arguments, **options)
    assert game.render_field() == ["-1--"]
    assert game.get_game_status() is GameStatus.IN_PROGRESS


def test_running_out_of_memory_leaves_the_old_game():
    game = drawn("*.")
    with (
        mock.patch("minesweeper.engine.field.write_counts", side_effect=MemoryError),
        pytest.raises(MemoryError),
    ):
        game.new_game(9, 9, 10)
    assert (game.shape, game.mine_count, game.open_cell(0, 1)) == ((1, 2), 1, 1)


@pytest.mark.parametrize("move", ["open_cell", "mark_cell", "chord"])
def test_bad_cells_are_refused(move):
    game = drawn("*..", "...")
    for cell in [(-1, 0), (0, -1), (2, 0), (0, 3)]:
        with pytest.raises(IndexError, match="off the 2x3 field"):
            getattr(game, move)(*cell)
    for cell in [(0.0, 0), (0, "1"), (None, 0), (np.zeros(2), 0)]:
        with pytest.raises(TypeError):
            getattr(game, move)(*cell)
    assert game.get_game_status() is GameStatus.NOT_STARTED


def test_small_numpy_integers_do_not_overflow():
    game = Minesweeper(np.uint8(200), np.uint8(200), np.array([[199, 199]], np.uint8))
    assert game.open_cell(np.uint8(199), np.uint8(198)) == 1
    assert game.view()[199, 198] == 1


@pytest.mark.parametrize("layout", [[True], [[2, 0]], np.zeros((0, 3), bool)])
def test_bad_layouts_are_refused(layout):
    with pytest.raises(ValueError):
        Minesweeper.from_layout(layout)


def test_arrays_cannot_be_changed_from_outside():
    layout = np.eye(3, dtype=bool).T
    game = Minesweeper.from_layout(layout)
    layout[:] = False
    game.view()[:] = 5
    assert game.mines.sum() == 3
    assert (game.view() == -1).all()
    for array in (game.mines, game.opened, game.flags):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = True


@pytest.mark.parametrize(
    "clone",
    [copy.copy, copy.deepcopy, *(lambda g, p=p: pickle.loads(pickle.dumps(g, p)) for p in (2, 5))],
)
def test_a_copy_plays_on_alone(clone):
    game = Minesweeper(9, 12, 10, first_click="opening")
    game.mark_cell(8, 8)
    twin = clone(game)
    twin.open_cell(4, 4)
    assert not game.opened.any()
    game.open_cell(4, 4)
    assert game.render_field() == twin.render_field() == clone(twin).render_field()
    assert repr(Minesweeper(9, 12, 10)) == "<Minesweeper 9x12, 10 mines, not started>"
