from unittest import mock

import numpy as np
import pytest

from benchmarks import workloads
from minesweeper import GameStatus, Minesweeper
from minesweeper.engine import tile_flood, tiles

pytestmark = pytest.mark.usefixtures("tilings")


def check_flood(layout, flags, cell):
    game = Minesweeper.from_layout(layout)
    for flag in np.argwhere(flags):
        game.mark_cell(*flag)
    counts = workloads.box_counts(layout)
    expected = workloads.opening(counts, cell, flags)
    assert game.open_cell(*cell) == expected.sum()
    assert np.array_equal(game.view(), np.where(expected, counts.astype(int), -1))


@pytest.mark.parametrize("shape", [(64, 64), (61, 113), (1, 900), (900, 1), (2, 257), (300, 3)])
@pytest.mark.parametrize("density", [0, 0.01, 0.05, 0.09])
def test_random_fields_open_as_scipy_labels_them(shape, density):
    layout = workloads.random_layout(*shape, int(density * np.prod(shape)), seed=1)
    flags = np.random.default_rng(2).random(shape) < density
    cell = workloads.in_largest_opening(layout)
    flags[cell] = False
    check_flood(layout, flags, cell)


@pytest.mark.parametrize("walls", [workloads.corridor, workloads.spiral, workloads.maze])
def test_winding_openings(walls):
    nothing = np.zeros((60, 60), bool)
    check_flood(walls(60, 4), nothing, (0, 0))
    check_flood(walls(60, 4).T, nothing, (0, 0))
    check_flood(nothing, walls(60, 2), (0, 0))


def test_a_line_of_flags_holds_wherever_the_tiles_meet():
    layout = workloads.random_layout(50, 50, 60, seed=0)
    layout[:2, :2] = False
    for line in range(1, 50):
        flags = np.zeros_like(layout)
        flags[line] = True
        check_flood(layout, flags, (0, 0))
        check_flood(layout, flags.T, (0, 0))


def test_the_flood_does_not_cross_zeros_that_are_already_open():
    game = Minesweeper(1, 200, [])
    for col in (99, 101):
        game.mark_cell(0, col)
    game.open_cell(0, 100)
    for col in (99, 101):
        game.mark_cell(0, col)
    assert game.open_cell(0, 0) == 100
    assert game.chord(0, 100) == 99


@pytest.mark.parametrize("density", [0.08, 0.12])
def test_click_after_click_among_flags_that_come_and_go(density):
    rng, shape = np.random.default_rng(0), (45, 70)
    layout = rng.random(shape) < density
    game, counts = Minesweeper.from_layout(layout), workloads.box_counts(layout)
    for cell in map(tuple, rng.permutation(np.argwhere(counts == 0))):
        if not (game.opened[cell] or game.flags[cell]):
            blocked = game.opened | game.flags
            fresh = workloads.opening(counts, cell, blocked)
            expected = game.opened | fresh
            assert game.open_cell(*cell) == fresh.sum()
            assert np.array_equal(game.opened, expected)
        game.mark_cell(*rng.integers(shape))


def test_tiles_far_from_the_opening_are_not_labelled():
    game = Minesweeper(3, 10 * tiles.TILE_CELLS // 3, [(1, 200)])
    with mock.patch.object(tile_flood, "Tile", wraps=tile_flood.Tile) as tile:
        assert game.open_cell(0, 0) == 600
    labelled = sum(game.opened[call.args[0]].size for call in tile.call_args_list)
    assert 0 < labelled < game.opened.size / 2


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_a_flood_cut_short_while_it_spreads_can_be_clicked_again(error):
    game = Minesweeper(40, 1100, [(39, 39)])
    with mock.patch.object(tile_flood, "Tile", side_effect=error), pytest.raises(error):
        game.open_cell(0, 0)
    assert game.get_game_status() is GameStatus.IN_PROGRESS
    game.open_cell(0, 0)
    assert game.get_game_status() is GameStatus.VICTORY


def test_counters_agree_with_the_arrays_after_ctrl_c():
    game = Minesweeper(40, 1100, [(39, 39)])
    finish = tile_flood._open

    def interrupted(*share):
        finish(*share)
        raise KeyboardInterrupt

    with (
        mock.patch.object(tile_flood, "_open", interrupted),
        pytest.raises(KeyboardInterrupt),
    ):
        game.open_cell(20, 20)
    assert game.opened.any()
    for cell in np.argwhere(~game.opened & ~game.mines):
        game.open_cell(*cell)
    assert game.get_game_status() is GameStatus.VICTORY
