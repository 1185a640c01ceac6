import copy
import gc
import time

import numpy as np
import pytest

import deduce
from benchmarks.test_deduce import cold
from minesweeper import GameStatus, kind


def planned(size, seed):
    """The moves of a player who opens each proven cell, and any unknown one when stuck.

    Those marked False are needless guesses, to be tried on a copy of the game.
    """
    rng, game = np.random.default_rng(seed), kind.Game(*size, seed=seed, strict=True)
    plan, cells = [], [(0, 0)]
    while True:
        plan += [(cell, True) for cell in cells if game.open_cell(*cell)]
        if game.get_game_status() is not GameStatus.IN_PROGRESS:
            return plan
        verdicts = deduce.classify(game.view(), mines=size[2])
        guess = [verdicts.unknown[rng.integers(len(verdicts.unknown))]] if verdicts.unknown else []
        if verdicts.safe and guess and rng.random() < 0.2:
            plan.append((guess[0], False))
        cells = rng.permutation(verdicts.safe).tolist() if verdicts.safe else guess


@pytest.mark.parametrize(
    ("size", "games"), [((16, 30, 99), 40), ((100, 100, 2000), 1)], ids=["expert", "100x100-2000"]
)
def test_kind_move(race, small, size, games):
    size, games = ((9, 9, 10), 1) if small else (size, games)
    plans, times = [planned(size, seed) for seed in range(games)], {}

    def play():
        for seed, plan in enumerate(plans):
            game = kind.Game(*size, seed=seed, strict=True)
            for cell, for_good in plan:
                played = game if for_good else copy.deepcopy(game)
                start = time.process_time()
                played.open_cell(*cell)
                seconds = time.process_time() - start
                times.setdefault(played.ruling.judgement, []).append(seconds * 1e3)
            assert game.get_game_status() is GameStatus.VICTORY

    gc.freeze()  # or a move would pay for a collection of all that pytest and the peers hold
    race.ours(play, setup=cold, rounds=1)
    gc.unfreeze()
    for judgement, ms in times.items():
        median, most, worst = np.percentile(ms, [50, 99, 100])
        figures = f"median {median:.2g} ms, 99% {most:.3g} ms, worst {worst:.3g} ms"
        race.note(f"{len(ms):,} {judgement}: {figures} of processor time")
