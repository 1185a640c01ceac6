from unittest import mock

import numpy as np
import pytest

from benchmarks import workloads
from minesweeper import GameStatus, Minesweeper
from minesweeper.engine import bulk_flood


@pytest.fixture(params=[(5000, 1 << 18), (16, 64), (7, 200)], autouse=True)
def tile_sizes(request, monkeypatch):
    """Tiny strips and tiles put many seams in a small field."""
    strip_cols, block_cells = request.param
    monkeypatch.setattr("minesweeper.engine.bulk_flood.STRIP_COLS", strip_cols)
    monkeypatch.setattr("minesweeper.engine.bulk_flood.BLOCK_CELLS", block_cells)
    monkeypatch.setattr("minesweeper.engine.neighbours.BLOCK_CELLS", block_cells)
    monkeypatch.setattr("minesweeper.engine.flood.HANDOVER_CELLS", 10)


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


def test_the_flood_does_not_cross_zeros_that_are_already_open():
    game = Minesweeper(1, 200, [])
    for col in (99, 101):
        game.mark_cell(0, col)
    game.open_cell(0, 100)
    for col in (99, 101):
        game.mark_cell(0, col)
    assert game.open_cell(0, 0) == 100
    assert game.chord(0, 100) == 99


def test_counters_agree_with_the_arrays_after_ctrl_c():
    game = Minesweeper(40, 40, [(39, 39)])
    finish = bulk_flood._Strips.open_flooded

    def interrupted(strips):
        finish(strips)
        raise KeyboardInterrupt

    with (
        mock.patch.object(bulk_flood._Strips, "spread", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        game.open_cell(0, 0)
    assert game.get_game_status() is GameStatus.IN_PROGRESS
    assert game.opened.any()
    with (
        mock.patch.object(bulk_flood._Strips, "open_flooded", interrupted),
        pytest.raises(KeyboardInterrupt),
    ):
        game.open_cell(20, 20)
    for cell in np.argwhere(~game.opened & ~game.mines):
        game.open_cell(*cell)
    assert game.get_game_status() is GameStatus.VICTORY
