"""1,024 games of random legal moves, resets included. Choosing the moves is not timed."""

import time

import gymnasium
import numpy as np
import pytest

NAME = "minesweeper.gym:Minesweeper-v0"
GAMES = 1024


def seconds_in_step(step, closed, steps):
    """`step` takes a cell for each game, and returns the next mask of closed cells."""
    rng, seconds = np.random.default_rng(0), 0.0
    for _ in range(steps):
        cells = (rng.random(closed.shape, np.float32) * closed).argmax(axis=1)
        start = time.perf_counter()
        closed = step(cells)
        seconds += time.perf_counter() - start
    return seconds / steps


def time_ours(race, envs, seed, steps):
    closed = envs.reset(seed=seed)[1]["action_mask"]
    return race.ours(
        lambda: seconds_in_step(lambda cells: envs.step(cells)[4]["action_mask"], closed, steps),
        rounds=1,
    )


@pytest.mark.parametrize("size", [(10, 10, 10), (16, 30, 99)], ids=["10x10", "expert"])
def test_batch_step(race, small, size):
    envpool = pytest.importorskip("envpool")
    steps, options = 3 if small else 300, dict(zip(("rows", "cols", "mines"), size, strict=True))
    ours = time_ours(race, gymnasium.make_vec(NAME, GAMES, **options), 0, steps)
    pool = envpool.make("Minesweeper-v0", "gymnasium", num_envs=GAMES, num_threads=1, seed=0)

    def pool_step(cells):
        actions = np.stack(np.divmod(cells, 10), axis=1).astype(np.int32)
        return pool.step(actions)[0]["action_mask"].reshape(GAMES, -1)

    theirs = seconds_in_step(pool_step, pool.reset()[0]["action_mask"].reshape(GAMES, -1), steps)
    race.compare("EnvPool at 10x10", theirs, ours)
    race.note(f"{GAMES / ours:,.0f} steps a second; EnvPool {GAMES / theirs:,.0f}")


@pytest.mark.parametrize(
    ("options", "seed_each", "steps"),
    [
        pytest.param({"observation": "one_hot"}, False, 300, id="one_hot"),
        pytest.param({"autoreset_mode": "SameStep"}, False, 300, id="same_step"),
        pytest.param({}, True, 50, id="list_of_seeds"),
        pytest.param({"no_guess": True}, False, 10, id="no_guess"),
    ],
)
def test_batch_option(race, small, options, seed_each, steps):
    """At 10x10/10."""
    games = 8 if small else GAMES
    envs = gymnasium.make_vec(NAME, games, rows=10, cols=10, mines=10, **options)
    ours = time_ours(race, envs, [*range(games)] if seed_each else 0, 3 if small else steps)
    race.note(f"{games / ours:,.0f} steps a second")
