"""The engine beside SciPy and other peers.

`-k billion` selects the billion cells, which need 5 GB, and `-k "not billion"` the rest.
"""

import copy
import functools
import os
import time
import tracemalloc
from collections import deque

import numpy as np
import pytest
from scipy import ndimage

from benchmarks import workloads
from benchmarks.peers import least_time
from minesweeper import GameStatus, Minesweeper
from minesweeper.engine.neighbours import patch_sum
from minesweeper.engine.rules import LEVELS
from minesweeper.engine.threads import usable_cores
from minesweeper.engine.three_bv import three_bv

DENSITIES = [0.001, 0.01, 0.05, 0.08, 0.095, 0.1]


@pytest.fixture(params=[1, 2], ids=["one core", "two cores"])
def cores(request):
    """Confines the process to so many cores, which the engine then sizes its threads by."""
    if not hasattr(os, "sched_setaffinity") or usable_cores() < request.param:
        pytest.skip(f"cannot choose {request.param} cores here")
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[: request.param])
    yield
    os.sched_setaffinity(0, allowed)


def sized(side, density, small):
    side = side // 20 if small else side
    return side, side, int(side * side * density)


@functools.cache
def best_click(size):
    return workloads.in_largest_opening(Minesweeper(*size, seed=1).mines)


@pytest.mark.parametrize("density", [0.2, 0.5, 0.999])
def test_new_game(race, small, density, cores):
    size = sized(5000, density, small)
    game = race.ours(lambda: Minesweeper(*size, seed=1), rounds=15)
    race.peer("choice + convolve", lambda: workloads.box_counts(workloads.random_layout(*size, 1)))
    assert game.mines.sum() == size[2]


@pytest.mark.parametrize("density", DENSITIES)
@pytest.mark.parametrize("side", [5000, 10000])
def test_new_game_and_first_click(race, small, side, density, cores):
    size = sized(side, density, small)
    layout, cell = Minesweeper(*size, seed=1).mines, best_click(size)

    def scipy_pipeline():
        workloads.random_layout(*size, 1)  # timed, but both sides then flood the same layout
        return workloads.opening(workloads.box_counts(layout), cell)

    opened = race.ours(lambda: click(Minesweeper(*size, seed=1), cell))
    assert np.array_equal(opened, race.peer("SciPy", scipy_pipeline, rounds=15000 // side))


SMALL_FIELDS = [*LEVELS.values()] + [
    (side, side, round(side * side * density))
    for side in (16, 30, 60, 100, 200, 600)
    for density in (0.01, 0.09)
]


@pytest.mark.parametrize("size", SMALL_FIELDS, ids=lambda size: "{}x{}/{}".format(*size))
def test_small_game_and_first_click(race, small, size):
    """The mean over five layouts of the least time, as one opening is unlike the next."""

    def both_ways(seed):
        layout = Minesweeper(*size, seed=seed).mines
        cell, repeats = workloads.in_largest_opening(layout), 1 if small else 30

        def scipy_pipeline():
            workloads.random_layout(*size, seed)
            return workloads.opening(workloads.box_counts(layout), cell)

        ours, opened = least_time(lambda: click(Minesweeper(*size, seed=seed), cell), (), repeats)
        theirs, expected = least_time(scipy_pipeline, (), repeats)
        assert np.array_equal(opened, expected)
        return theirs, ours

    race.compare("SciPy", *race.ours(lambda: np.mean([*map(both_ways, range(5))], 0), rounds=1))


def click(game, cell):
    game.open_cell(*cell)
    return game.opened


@pytest.mark.parametrize("density", DENSITIES)
def test_flood_alone(race, small, density, cores):
    size = sized(5000, density, small)
    layout, cell = Minesweeper(*size, seed=1).mines, best_click(size)
    counts = workloads.box_counts(layout)
    opened = race.ours(click, lambda: (Minesweeper.from_layout(layout), cell))
    assert np.array_equal(opened, race.peer("SciPy", lambda: workloads.opening(counts, cell)))


def scipy_three_bv(layout):
    labels, openings = ndimage.label(workloads.box_counts(layout) == 0, workloads.BOX)
    return openings + np.count_nonzero(~workloads.touching(labels) & ~layout)


@pytest.mark.parametrize("density", [0.095, 0.2])
def test_three_bv(race, small, density, cores):
    layout = Minesweeper(*sized(5000, density, small), seed=1).mines
    ours = race.ours(lambda: three_bv(layout))
    assert ours == race.peer("SciPy", lambda: scipy_three_bv(layout), rounds=1)


def test_three_bv_at_expert(race):
    layout = workloads.random_layout(16, 30, 99, 1)
    ours = race.ours(lambda: three_bv(layout), rounds=201)
    assert ours == race.peer("SciPy", lambda: scipy_three_bv(layout), rounds=201)


def plain_deque(counts, flags):
    rows, cols = len(counts), len(counts[0])
    opened = [[False] * cols for _ in range(rows)]
    opened[0][0] = True
    frontier = deque([(0, 0)])
    while frontier:
        row, col = frontier.popleft()
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < rows and 0 <= c < cols and not opened[r][c] and not flags[r][c]:
                    opened[r][c] = True
                    if not counts[r][c]:
                        frontier.append((r, c))
    return opened


def slanting_corridors(side, pitch):
    """Lanes one zero wide between walls that water cannot cross at a corner, open at both ends."""
    walls = np.zeros((side, side), bool)
    across = np.indices((side - 8, side - 8)).sum(axis=0)
    walls[4:-4, 4:-4] = across % 3 > 0 if pitch == 2 else across % 6 == 0
    return walls


WALLS = {
    "corridor": workloads.corridor,
    "upright corridor": lambda side, pitch: workloads.corridor(side, pitch).T,
    "slanting corridors": slanting_corridors,
    "spiral": workloads.spiral,
    "maze": workloads.maze,
    "one row": lambda side, _: np.zeros((1, side * side), bool),
    "one column": lambda side, _: np.zeros((side * side, 1), bool),
}


@pytest.mark.parametrize("material", ["mines", "flags"])
@pytest.mark.parametrize("shape", WALLS)
def test_winding_flood(race, small, shape, material):
    walls = WALLS[shape](60 if small else 1000, 4 if material == "mines" else 2)
    layout, flags = walls & (material == "mines"), walls & (material == "flags")
    fresh = Minesweeper.from_layout(layout)
    for cell in np.argwhere(flags).tolist():
        fresh.mark_cell(*cell)
    counts = workloads.box_counts(layout)
    lists = counts.tolist(), flags.tolist()
    opened = race.ours(click, lambda: (copy.deepcopy(fresh), (0, 0)), rounds=9)
    assert np.array_equal(opened, race.peer("plain deque", plain_deque, lambda: lists, rounds=1))
    assert np.array_equal(
        opened, race.peer("SciPy", lambda: workloads.opening(counts, (0, 0), flags), rounds=9)
    )


SMALL_MOVES = {
    "number": lambda game: game.open_cell(10, 10),
    "flag": lambda game: game.mark_cell(10, 10),
    "opening": lambda game: game.open_cell(15, 15),
    "render window": lambda game: game.render_field(slice(50), slice(200)),
    "view window": lambda game: game.view(slice(50), slice(200)),
}


@pytest.mark.parametrize("move", SMALL_MOVES)
def test_small_move_on_a_huge_field(race, small, move):
    fence = [(r, c) for r in range(9, 22) for c in range(9, 22) if {r, c} & {9, 21}]

    def closing_again(game):
        def setup():
            game._field.opened[9:22, 9:22] = False
            game._closed = game.opened.size
            return (game,)

        return setup

    side = 300 if small else 10000
    huge, modest = Minesweeper(side, side, fence), Minesweeper(100, 200, fence)
    ours = race.ours(SMALL_MOVES[move], closing_again(huge), rounds=1001)
    theirs = race.peer("100x200", SMALL_MOVES[move], closing_again(modest), rounds=1001)
    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("side", [50, 100, 300, 600])
def test_modest_opening_on_a_huge_field(race, small, side):
    def fenced(field_side):
        """A square without mines in the middle of a field that has 20% of them."""
        layout = Minesweeper(field_side, field_side, field_side**2 // 5, seed=1).mines.copy()
        first = (field_side - side) // 2
        square = slice(first, first + side), slice(first, first + side)
        layout[first - 1 : first + side + 1, first - 1 : first + side + 1] = True
        layout[square] = False
        game = Minesweeper.from_layout(layout)

        def closed_again():
            game._field.opened[square] = False
            game._closed = layout.size
            return game, field_side // 2, field_side // 2

        return closed_again

    ours = race.ours(Minesweeper.open_cell, fenced(700 if small else 4000), rounds=21)
    assert ours == race.peer("700x700", Minesweeper.open_cell, fenced(700), rounds=21) == side**2


@pytest.mark.parametrize("side", [1000, 5000])
def test_render(race, small, side):
    game = Minesweeper(*sized(side, 0.05, small), seed=1)
    game.open_cell(*workloads.in_largest_opening(game.mines))
    view, symbols = game.view().tolist(), ".12345678*-"

    def per_cell():
        return ["".join([symbols[code] for code in row]) for row in view]

    assert race.ours(game.render_field) == race.peer("per-cell join", per_cell)


def test_clearing_expert_click_by_click(race):
    ms_toollib = pytest.importorskip("ms_toollib")
    boards = []
    for seed in range(20):
        layout = workloads.random_layout(16, 30, 99, seed)
        game = Minesweeper.from_layout(layout)
        clicks = [(r, c) for r, c in np.argwhere(~layout).tolist() if game.open_cell(r, c)]
        boards.append(
            (layout, np.where(layout, -1, patch_sum(layout.view(np.int8))).tolist(), clicks)
        )

    def ours(*games):
        for game, (_, _, clicks) in zip(games, boards, strict=True):
            for row, col in clicks:
                game.open_cell(row, col)
        return games

    def theirs(*games):
        for game, (_, _, clicks) in zip(games, boards, strict=True):
            for cell in clicks:
                game.step("lc", cell)
                game.step("lr", cell)
        return games

    games = race.ours(ours, lambda: [Minesweeper.from_layout(b[0]) for b in boards], 21)
    peers = race.peer(
        "ms_toollib", theirs, lambda: [ms_toollib.MinesweeperBoard(b[1]) for b in boards], 21
    )
    for game, peer in zip(games, peers, strict=True):
        assert game.get_game_status() is GameStatus.VICTORY
        assert np.array_equal(game.view()[game.opened], np.array(peer.game_board)[game.opened])


def play_and_lose(rows, cols, mines):
    game = Minesweeper(rows, cols, mines, seed=1, first_click="opening")
    opened = game.open_cell(rows // 2, cols // 2)
    game.open_cell(*divmod(int(game._field.mines.argmax()), cols))
    assert game.get_game_status() is GameStatus.DEFEAT
    return opened


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("density", [0.001, 0.012, 0.09, 0.5, 0.99])
def test_peak_memory(race, small, density, cores):
    size = sized(10000, density, small)
    peak = race.ours(lambda: peak_bytes(lambda: play_and_lose(*size)), rounds=1)
    race.note(f"{peak / size[0] ** 2:.2f} bytes a cell")


@pytest.mark.parametrize("density", [0.01, 0.05, 0.2])
def test_ten_times_the_cells(race, small, density):
    race.ours(lambda: play_and_lose(*sized(10000, density, small)))
    race.peer("3162x3162", lambda: play_and_lose(*sized(3162, density, small)), rounds=5)


def test_a_billion_cells(race, small, cores):
    size = sized(31623 // (5 if small else 1), 0.01, small)
    start = time.perf_counter()
    opened = race.ours(lambda: play_and_lose(*size), rounds=1)
    seconds = time.perf_counter() - start
    peak = peak_bytes(lambda: play_and_lose(*size))
    race.note(f"{seconds:.1f} s, {opened:,} cells in one click, peak {peak / 1e9:.2f} GB")
