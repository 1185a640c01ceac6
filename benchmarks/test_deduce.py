"""Every round starts with empty caches."""

import statistics
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from pysat.solvers import Minicard

import deduce
from benchmarks import other_grids, workloads
from benchmarks.peers import least_time, run_toollib, toollib_board
from deduce.core import groups
from deduce.counting import mine_count, sweep
from minesweeper import Minesweeper


def cold():
    counts = mine_count.cached_large_counts, sweep.cached_counts, sweep.cached_sweep
    for cache in (groups.cached_entailed, mine_count.cached_model, *counts):
        cache.cache_clear()
    return ()


def each_timed(race, function, views, mines, repeats):
    """Our least time and result for each view, measured as the peer's are."""

    def work(view):
        return function(view, mines=mines)

    return race.ours(lambda: [least_time(work, [view], repeats, cold) for view in views], rounds=1)


def midgames(size, seeds):
    return [workloads.midgame(*size, seed)[0] for seed in range(seeds)]


PROBABILITIES = {
    "16x30": (lambda: midgames((16, 30, 99), 50), 99, 5, statistics.median),
    "100x100": (lambda: midgames((100, 100, 2000), 9), 2000, 3, statistics.median),
    "200x200": (lambda: midgames((200, 200, 8000), 3), 8000, 1, statistics.median),
    "scattered": (
        lambda: [workloads.scattered(16, 30, 99, s, 0.3)[0] for s in range(20)],
        99,
        1,
        sum,
    ),
}


@pytest.mark.parametrize("work", PROBABILITIES)
def test_probabilities(race, small, work):
    make, mines, repeats, summary = PROBABILITIES["16x30" if small and work == "200x200" else work]
    views = make()[: 1 if small else None]
    ours = each_timed(race, deduce.probabilities, views, mines, repeats)
    calls = [(toollib_board(view), mines) for view in views]
    theirs = run_toollib("cal_probability_onboard", calls, repeats)
    race.compare("ms_toollib", summary(t for t, _ in theirs), summary(t for t, _ in ours))
    for view, (_, chances), (_, (expected, _)) in zip(views, ours, theirs, strict=True):
        np.testing.assert_allclose(chances[view < 0], np.array(expected)[view < 0], atol=1e-6)


def test_verdicts_100x100(race, small):
    views = midgames((100, 100, 2000), 1 if small else 9)
    ours = each_timed(race, deduce.classify, views, 2000, 3)
    theirs = run_toollib("get_all_not_and_is_mine_on_board", [[toollib_board(v)] for v in views], 3)
    race.compare("ms_toollib", *(statistics.median(t for t, _ in side) for side in (theirs, ours)))
    for (_, verdicts), (_, (_, safe, mines)) in zip(ours, theirs, strict=True):
        assert set(safe) <= set(verdicts.safe) and set(mines) <= set(verdicts.mines)


def plain_sat(view, mines):
    """One Minicard with the count, asked twice about each cell that touches a clue."""
    variables = np.cumsum(view < 0).reshape(view.shape) * (view < 0)
    asked = variables[workloads.touching(view >= 0) & (view < 0)].tolist()
    constraints = [(variables[view < 0].tolist(), mines)]
    for r, c in np.argwhere(view >= 0).tolist():
        box = variables[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2]
        constraints.append((box[box > 0].tolist(), int(view[r, c])))
    with Minicard() as solver:
        for literals, count in constraints:
            solver.add_atmost(literals, count)
            solver.add_atmost([-literal for literal in literals], len(literals) - count)
        proven = [[v for v in asked if not solver.solve([sign * v])] for sign in (-1, 1)]
    return [np.isin(variables, part) for part in proven]


def test_verdicts_scattered(race, small):
    side = 30 if small else 100
    mines = side * side // 5
    view, _ = workloads.scattered(side, side, mines, 0, 0.4)
    verdicts = race.ours(lambda: deduce.classify(view, mines=mines), cold)
    is_mine, is_safe = race.peer("plain SAT", lambda: plain_sat(view, mines), rounds=1)
    assert np.array_equal(verdicts.is_mine, is_mine) and np.array_equal(verdicts.is_safe, is_safe)


@pytest.fixture(scope="module")
def huge(request):
    side = 100 if request.config.getoption("--small") else 1000
    return workloads.midgame(side, side, side * side // 5, 0)[0], side * side // 5


def test_huge_verdicts(race, huge):
    view, mines = huge
    tenth = workloads.midgame(316, 316, 20000, 0)[0]
    race.ours(lambda: deduce.classify(view, mines=mines), cold)
    race.peer("316x316", lambda: deduce.classify(tenth, mines=20000), cold)


@pytest.mark.parametrize("side", [3000, 10000], ids=["9 million", "100 million"])
def test_verdicts_on_a_vast_field(race, huge, small, side):
    side //= 20 if small else 1
    view, layout = workloads.midgame(side, side, mines := side * side // 5, 0)
    verdicts = race.ours(lambda: deduce.classify(view, mines=mines), cold, rounds=10000 // side)
    assert layout[verdicts.is_mine].all() and not layout[verdicts.is_safe].any()
    race.peer("1000x1000", lambda: deduce.classify(huge[0], mines=huge[1]), cold)
    del verdicts
    cold()
    tracemalloc.start()
    deduce.classify(view, mines=mines)
    race.note(f"peak {tracemalloc.get_traced_memory()[1] / view.size:.1f} bytes a cell")
    tracemalloc.stop()


@pytest.mark.parametrize("side", [100, 316, 1000])
def test_a_whole_game_by_logic(race, small, side):
    """The engine opens every cell that `deduce` proves safe, until it proves none."""
    side //= 5 if small else 1
    mines = side * side * 15 // 100
    layout = workloads.random_layout(side, side, mines, 0)
    zeros = np.argwhere(workloads.box_counts(layout) == 0)
    clicks = np.random.default_rng(0).choice(zeros, max(side * side // 400, 1)).tolist()

    def play():
        game, safe, rounds = Minesweeper.from_layout(layout), clicks, 0
        while safe:
            for cell in safe:
                game.open_cell(*cell)
            safe, rounds = deduce.classify(game.view(), mines=mines).safe, rounds + 1
        return game, rounds

    game, rounds = race.ours(play, cold, rounds=1)
    opened = np.count_nonzero(game.opened)
    assert game.exploded is None and opened > len(clicks)
    race.note(f"{opened:,} cells in {rounds} rounds, {opened / race.seconds:,.0f} a second")


def test_huge_probabilities(race, huge):
    view, mines = huge
    chances = race.ours(lambda: deduce.probabilities(view, mines=mines), cold)
    race.peer("verdicts", lambda: deduce.classify(view, mines=mines), cold)
    assert np.nansum(chances) == pytest.approx(mines, abs=1e-5)
    cold()
    tracemalloc.start()
    deduce.probabilities(view, mines=mines)
    race.note(f"peak {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()


def test_huge_reason(race, huge):
    view, mines = huge
    safe = deduce.classify(view, mines=mines).safe
    race.ours(lambda: deduce.explain(view, safe[len(safe) // 2], mines=mines), cold)
    race.peer("verdicts", lambda: deduce.classify(view, mines=mines), cold)


def test_huge_conflict(race, huge):
    view, mines = huge
    broken = view.copy()
    broken[tuple(np.argwhere(view == 1)[-99])] = 8

    def conflict():
        with pytest.raises(deduce.Contradiction):
            deduce.classify(broken, mines=mines)

    race.ours(conflict, cold)
    race.peer("verdicts", lambda: deduce.classify(view, mines=mines), cold)


def test_huge_reveal(race, huge):
    view, mines = huge
    counts = workloads.box_counts(workloads.random_layout(*view.shape, mines, 0))
    analysis = deduce.Analysis(view, mines)
    cells = iter(analysis.verdicts().safe[::7])

    def next_cell():
        cell = next(cells)
        return (*cold(), {cell: counts[cell]})

    race.ours(lambda shown: analysis.reveal(shown).verdicts(), next_cell, rounds=21)
    race.peer("from scratch", lambda: deduce.classify(view, mines=mines), cold)


def test_following_a_game(race, small):
    def follow(clicks):
        analysis = deduce.Analysis(np.full((16, 30), -1), 99)
        return [(analysis := analysis.reveal(shown)).verdicts() for shown in clicks]

    def classify_each(clicks):
        view, found = np.full((16, 30), -1), []
        for shown in clicks:
            for cell, number in shown.items():
                view[cell] = number
            found.append(deduce.classify(view, mines=99))
        return found

    def both_ways():
        games = [workloads.clicks_of_a_game(16, 30, 99, seed) for seed in range(1 if small else 10)]
        return [[least_time(way, [g], 5, cold) for way in (follow, classify_each)] for g in games]

    ours, theirs = zip(*race.ours(both_ways, rounds=1), strict=True)
    race.compare("classify", *(statistics.mean(t for t, _ in side) for side in (theirs, ours)))
    for (_, followed), (_, classified) in zip(ours, theirs, strict=True):
        assert [found.safe for found in followed] == [found.safe for found in classified]


def test_tight_count(race, small):
    islands = 100 if small else 2000
    row = [[-1, 1, -1, 1, -1] * islands]
    assert not race.ours(lambda: deduce.classify(row, mines=islands), cold).unknown
    race.note(f"{race.seconds * 1e3:.0f} ms")


@pytest.mark.parametrize(("side", "density"), [(21, 0.33), (41, 0.3)])
def test_lattice(race, small, side, density):
    lattices = [workloads.lattice(side, density, seed) for seed in range(1 if small else 10)]
    slowest_verdicts(race, [(view, int(layout.sum())) for view, layout in lattices])


def test_every_count(race, small):
    views = [workloads.scattered(30, 30, 280, seed, 0.35)[0] for seed in range(1 if small else 3)]
    counts = [100, 280] if small else [0, 100, *range(200, 380, 3), 600, 900]
    slowest_verdicts(race, [(view, mines) for view in views for mines in counts])


def test_one_vast_group(race, small):
    side = 80 if small else 300
    mines = side * side * 3 // 10
    view = workloads.scattered(side, side, mines, 1, 0.35)[0]
    slowest_verdicts(race, [(view, mines), (view, deduce.ANY)])


def slowest_verdicts(race, cases):
    def verdicts(view, mines):
        with suppress(deduce.Contradiction):
            deduce.classify(view, mines=mines)

    times = race.ours(lambda: [least_time(verdicts, case, 1, cold)[0] for case in cases], rounds=1)
    race.note(
        f"slowest {max(times):.2f} s, median {statistics.median(times):.2f} s of {len(times)}"
    )


@pytest.mark.parametrize(
    ("make", "size"),
    [(other_grids.with_totals, (12, 12)), (other_grids.mosaic, (40, 45))],
    ids=["totals", "mosaic"],
)
def test_verdicts_with_regions(race, make, size):
    position, layout = make(*size, 0)
    verdicts = race.ours(lambda: deduce.classify(position), setup=cold)
    assert verdicts.mines and layout[verdicts.is_mine].all() and not layout[verdicts.is_safe].any()


def test_verdicts_on_hexagons(race):
    square = deduce.Position(workloads.midgame(300, 300, 18_000, 0)[0], mines=18_000)
    hexagonal, layout = other_grids.hex_midgame(300, 18_000, 0)
    square_time, _ = least_time(deduce.classify, [square], 5, cold)
    hex_time, verdicts = race.ours(
        lambda: least_time(deduce.classify, [hexagonal], 5, cold), rounds=1
    )
    race.compare("a square board", square_time, hex_time)
    assert verdicts.mines and layout[verdicts.is_mine].all() and not layout[verdicts.is_safe].any()
