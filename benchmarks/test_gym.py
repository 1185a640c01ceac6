"""1,024 games of random legal moves, resets included. Choosing the moves is not timed."""

import time

import gymnasium
import numpy as np
import pytest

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


@pytest.mark.parametrize("size", [(10, 10, 10), (16, 30, 99)], ids=["10x10", "expert"])
def test_batch_step(race, small, size):
    envpool = pytest.importorskip("envpool")
    steps, options = 3 if small else 300, dict(zip(("rows", "cols", "mines"), size, strict=True))
    envs = gymnasium.make_vec("minesweeper.gym:Minesweeper-v0", num_envs=GAMES, **options)
    closed = envs.reset(seed=0)[1]["action_mask"]
    ours = race.ours(
        lambda: seconds_in_step(lambda cells: envs.step(cells)[4]["action_mask"], closed, steps),
        rounds=1,
    )
    pool = envpool.make("Minesweeper-v0", "gymnasium", num_envs=GAMES, num_threads=1, seed=0)

    def pool_step(cells):
        actions = np.stack(np.divmod(cells, 10), axis=1).astype(np.int32)
        return pool.step(actions)[0]["action_mask"].reshape(GAMES, -1)

    theirs = seconds_in_step(pool_step, pool.reset()[0]["action_mask"].reshape(GAMES, -1), steps)
    race.compare("EnvPool at 10x10", theirs, ours)
    race.note(f"{GAMES / ours:,.0f} steps a second; EnvPool {GAMES / theirs:,.0f}")
