import numpy as np

from deduce.guessing import scoring
from minesweeper import bot
from minesweeper.bot.games import Boards
from tools import fit_weights


def test_the_fit_finds_the_weights_behind_made_up_results():
    rng, truth, trials = np.random.default_rng(0), scoring.WEIGHTS * 2 - np.eye(9)[0], []
    for undecided in rng.random(2000):
        terms = rng.random((4, 9)) / 10 + np.eye(9)[0]
        wins = (1 - undecided / 2) * terms @ truth + rng.normal(0, 0.01, 4) + rng.normal(0, 0.1)
        trials.append(fit_weights.Trial(terms, wins, undecided))
    weights, errors = fit_weights.fitted(trials)
    assert np.allclose(weights, truth, atol=0.03) and (errors > 0).all() and errors.max() < 0.02


def test_trials_are_of_rival_guesses_best_first():
    boards = Boards(12, 12, 30, "safe", (0, 0), 0)
    trials = [trial for number in range(4) for trial in fit_weights.trials_of(boards, number)]
    assert trials and all((np.diff(it.terms @ scoring.WEIGHTS) < 1e-12).all() for it in trials)


def test_with_the_weights_in_use_the_rival_is_strong_itself():
    def rates(weights):
        def rival(position):
            return fit_weights.strong_with(weights, position)

        return bot.compare(12, 12, 30, rival, "strong", games=15, seed=0).win_rates

    assert len(set(rates(scoring.WEIGHTS))) == 1
    assert len(set(rates(-scoring.WEIGHTS))) == 2
