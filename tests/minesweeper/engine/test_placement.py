import math
import zlib
from collections import Counter
from unittest import mock

import numpy as np
import pytest
from scipy import stats

from minesweeper import Minesweeper
from minesweeper.engine import placement

UNLIKELY = 1e-4


def layout_after(start, *size, **options):
    game = Minesweeper(*size, **options)
    game.open_cell(*start)
    return game.mines


@pytest.mark.parametrize("start", [(0, 0), (1, 4)])
@pytest.mark.parametrize(
    ("first_click", "mines", "room"),
    [
        ("any", 2, 10),
        ("any", 8, 10),
        ("safe", 2, 9),
        ("safe", 7, 9),
        ("opening", 1, 6),
        ("opening", 4, 6),
    ],
)
def test_every_allowed_layout_is_equally_likely(first_click, mines, room, start):
    rng = np.random.default_rng(0)
    seen = Counter(
        layout_after(start, 2, 5, mines, seed=rng, first_click=first_click).tobytes()
        for _ in range(1000)
    )
    assert len(seen) == math.comb(room, mines)
    assert stats.chisquare(list(seen.values())).pvalue > UNLIKELY


@pytest.mark.parametrize("mines", [12, 120, 300, 480, 585])
@pytest.mark.parametrize(("first_click", "reach"), [("any", -1), ("safe", 0), ("opening", 1)])
def test_every_allowed_cell_is_equally_likely(first_click, reach, mines):
    rng, games = np.random.default_rng(0), 500
    layouts = np.array(
        [
            layout_after((18, 5), 20, 30, mines, seed=rng, first_click=first_click)
            for _ in range(games)
        ]
    )
    allowed = np.ones((20, 30), bool)
    allowed[18 - reach : 19 + reach, 5 - reach : 6 + reach] = False
    assert (layouts.sum(axis=(1, 2)) == mines).all()
    assert not layouts[:, ~allowed].any()
    chance = mines / allowed.sum()
    spread = (layouts.sum(axis=0)[allowed] - games * chance) ** 2 / (games * chance * (1 - chance))
    assert UNLIKELY < stats.chi2.sf(spread.sum(), allowed.sum() - 1) < 1 - UNLIKELY


@pytest.mark.parametrize("mines", [0, 1, 3000, 300_000, 599_999, 600_000])
def test_the_count_is_exact_across_blocks(mines):
    rng = np.random.Generator(np.random.MT19937(1))
    assert Minesweeper(600, 1000, mines, seed=rng).mines.sum() == mines


@pytest.mark.parametrize("mines", [0, 5, 300, 595])
def test_placement_does_not_depend_on_what_the_array_held(mines):
    clean, used = np.zeros((20, 30), bool), np.ones((20, 30), bool)
    for layout in (clean, used):
        placement.place_mines(layout, mines, np.random.default_rng(0), "any", (0, 0))
    assert np.array_equal(clean, used)
    assert used.sum() == mines


def test_no_two_threads_are_given_the_same_cell(monkeypatch):
    monkeypatch.setattr(placement, "BATCH_DRAWS", 3)
    drawn = np.random.default_rng(0).integers(20, size=100, dtype=np.int32)
    with mock.patch.object(placement, "in_parallel", wraps=placement.in_parallel) as shared:
        placed = placement._top_up(np.zeros(20, bool), True, drawn)
    cells_of_batches = [set(batch.tolist()) for batch in shared.call_args.args[1]]
    assert placed == sum(map(len, cells_of_batches)) == len(set(drawn.tolist()))


def test_a_seed_repeats_its_layout():
    first, again, other = (Minesweeper(16, 30, 99, seed=seed).mines for seed in (7, 7, 8))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    ("size", "first_click", "checksum"),
    [
        ((9, 9, 10), "any", 1417767209),
        ((16, 30, 99), "opening", 3555687623),
        ((16, 30, 470), "any", 1019798763),
        ((2048, 2048, 800_000), "opening", 959363588),
        ((2500, 2500, 60_000), "any", 37697782),
    ],
)
def test_a_seed_keeps_the_layout_that_it_gave_in_the_first_release(size, first_click, checksum):
    assert zlib.crc32(layout_after((3, 3), *size, seed=7, first_click=first_click)) == checksum


def test_mines_wait_for_a_click_that_opens_something():
    game = Minesweeper(3, 3, 8, first_click="safe")
    game.mark_cell(0, 0)
    game.open_cell(0, 0)
    assert (game.mines.any(), game.mine_count) == (False, 8)
    game.open_cell(1, 1)
    assert game.render_field() == ["?--", "-8-", "---"]
