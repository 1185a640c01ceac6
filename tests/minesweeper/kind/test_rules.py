import itertools
from collections import Counter

import numpy as np
import pytest

from minesweeper import kind, review
from minesweeper.replays import Replay
from tests.minesweeper.kind import oracle
from tests.minesweeper.kind.oracle import is_over, pictured

# The two cells on the left are a toss for good, while the corner is proven safe.
SEALED = "*.... -.... FF... ....-"


def random_move(game, rng):
    """Set the flags for a move, often wrongly. Give the move, its cell and what it opens."""
    near = oracle.everything(*game.shape, game.mine_count)[2]
    view, cols = game.view().ravel(), game.shape[1]
    place = rng.integers(view.size)
    around, wanted = np.array([place]), []
    if view[place] >= 0:
        around = np.flatnonzero(near[place] & (view < 0))
        likely = np.argsort(rng.random(around.size) - 0.5 * game.mines.ravel()[around])
        wanted = around[likely[: view[place]]]
    for other in around:
        if game.flags.ravel()[other] != (other in wanted):
            game.mark_cell(*divmod(other, cols))
    move = game.chord if view[place] >= 0 else game.open_cell
    return move, divmod(place, cols), np.setdiff1d(around, wanted).astype(int)


@pytest.mark.parametrize("strict", [False, True])
def test_every_row_of_the_table_against_brute_force(strict):
    seen = Counter()
    for seed in range(160):
        rng, views, rulings = np.random.default_rng(seed), {}, {}
        size = (3, 4, 3) if seed % 2 else (2, 6, 3)
        game = kind.Game(*size, seed=seed, strict=strict)
        while not is_over(game):
            move, cell, targets = random_move(game, rng)
            if not targets.size:
                continue
            word, risk = oracle.judged(game, targets)
            view, layout, safe = game.view(), game.mines.copy(), oracle.proven_safe(game)
            fits = oracle.fitting(game)[0]
            if word == "needless_guess":
                riskiest = targets[fits[:, targets].mean(axis=0).argmax()]
                could_wait = oracle.can_be_settled(game, riskiest)
            would_lose = layout.ravel()[targets].any()
            move(*cell)
            ruling, lost = game.ruling, game.exploded is not None
            assert (ruling.judgement, ruling.risk) == (word, pytest.approx(risk))
            if word == "needless_guess" and ruling.unavoidable:
                assert not could_wait
                word = "toss"
            expected = {"needless_guess": strict or would_lose, "blunder": True}.get(word, False)
            assert lost == expected
            assert (fits == game.mines.ravel()).all(axis=1).any()
            assert np.array_equal(game.view()[view >= 0], view[view >= 0])
            if word != "first":
                assert np.array_equal(game.mines, layout) == (would_lose == lost)
            if lost and safe:
                assert np.ravel_multi_index(ruling.reason.cell, game.shape) in safe
            seen[move.__name__, word] += 1
            seen[move.__name__, "moved"] += would_lose != lost
            views[len(game.record.moves) - 1], rulings[len(game.record.moves) - 1] = view, ruling
        report = review.review(Replay.from_game(game))
        for index, ruling in rulings.items():
            move = report.moves[index]
            assert np.array_equal(report.position(index).view, views[index])
            assert (move.judgement, move.spared) == (ruling.judgement, ruling.spared)
    words = ["proven", "forced_guess", "needless_guess", "blunder", "moved"]
    assert set(itertools.product(["open_cell", "chord"], words)) <= set(+seen)


@pytest.mark.parametrize("strict", [False, True])
def test_a_sealed_toss_is_spared_though_a_cell_is_proven_safe(strict):
    game = pictured(SEALED, strict=strict)
    game.open_cell(0, 0)
    assert (game.exploded, game.ruling.judgement) == (None, "needless_guess")
    assert game.mines[1, 0] and "No later move" in str(game.ruling)
