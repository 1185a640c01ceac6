import itertools
from collections import Counter

import numpy as np
import pytest

import deduce
from minesweeper import GameStatus, kind, review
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
    for seed in range(100):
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


@pytest.mark.parametrize(("strict", "loses"), [(False, False), (True, True)])
def test_a_guess_is_needless_if_only_the_mine_count_proves_a_cell_safe(strict, loses):
    game = pictured(".*-- ---- ----", strict=strict)
    game.open_cell(1, 1)
    assert (game.ruling.judgement, game.exploded is not None) == ("needless_guess", loses)
    assert not loses or game.ruling.reason.uses_count


@pytest.mark.parametrize("strict", [False, True])
def test_a_chord_that_no_layout_frees_loses_though_each_of_its_cells_is_unknown(strict):
    game = pictured("Ff* ..-", strict=strict)
    assert game.view().tolist() == [[-1, -1, -1], [1, 2, -1]]
    game.chord(1, 1)
    assert (game.ruling.judgement, game.exploded) == ("blunder", (0, 2))


@pytest.mark.parametrize(
    ("picture", "move", "cell", "targets", "loses"),
    [
        pytest.param("-.*-- -*--*", "open_cell", (0, 2), [2], False, id="spared beside a clue"),
        pytest.param("-.-*- -*--*", "open_cell", (1, 4), [9], False, id="spared far away"),
        pytest.param("f.*-- ---**", "chord", (0, 1), [2, 5, 6, 7], False, id="spared chord"),
        pytest.param(".*-- .--- ---*", "open_cell", (1, 1), [5], True, id="punished"),
        pytest.param("Ff*- -.--", "chord", (1, 1), [2, 4, 6], True, id="punished chord"),
    ],
)
def test_the_layouts_that_give_the_outcome_are_equally_likely(picture, move, cell, targets, loses):
    fits = oracle.fitting(pictured(picture))[0]
    hits = fits[:, targets].any(axis=1)
    allowed, others = fits[hits == loses], fits[hits != loses]
    drawn, each = Counter(), 400 // len(allowed)
    for seed in range(each * len(allowed)):
        game = pictured(picture, strict=True, seed=seed, mines=others[seed % len(others)].copy())
        getattr(game, move)(*cell)
        assert (game.exploded is not None) == loses
        drawn[game.mines.tobytes()] += 1
    assert set(drawn) == {layout.tobytes() for layout in allowed}
    # Pearson's chi-squared lies within four standard deviations of its mean.
    chi_squared, freedom = sum((n - each) ** 2 / each for n in drawn.values()), len(allowed) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("size", [(9, 9, 10), (6, 6, 16), (1, 12, 4), (4, 4, 15), (3, 3, 0)])
def test_whoever_takes_every_proven_cell_first_wins(size):
    for seed in range(8):
        rng, game = np.random.default_rng(seed), kind.Game(*size, seed=seed, strict=seed % 2)
        while not is_over(game):
            verdicts = deduce.classify(game.view(), mines=size[2])
            for cell in verdicts.safe or [rng.choice(verdicts.unknown)]:
                game.open_cell(*cell)
        assert game.get_game_status() is GameStatus.VICTORY
