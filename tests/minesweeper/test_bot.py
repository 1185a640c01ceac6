import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import stats

import deduce
from minesweeper import bot


def outcome(result):
    return {key: value for key, value in result.items() if key != "games_per_second"}


@pytest.mark.parametrize("strategy", ["fast", "strong"])
def test_the_bot_guesses_as_best_move_does_and_only_when_it_must(strategy):
    def asking(position):
        assert not deduce.classify(position).safe
        return deduce.best_move(position, strategy=strategy).cell

    ours, theirs = (bot.study(9, 12, 20, 25, each, seed=1) for each in (strategy, asking))
    assert outcome(ours) == outcome(theirs)
    assert 0 < ours.wins < ours.games == 25


def test_the_win_rate_is_the_true_one_where_that_is_known():
    # 2x2 with one mine: two guesses, won in one layout of three whatever is played.
    result = bot.study(2, 2, 1, games=900, seed=0)
    interval = stats.binomtest(result.wins, 900).proportion_ci(method="wilson")
    assert result["interval"] == pytest.approx(list(interval))
    assert abs(result.win_rate - 1 / 3) < 0.05
    assert result.guesses_per_game == pytest.approx(5 / 3, abs=0.05)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))]
)
def test_any_executor_gives_the_same_result(pool):
    with pool(2) as executor:
        shared = bot.study(6, 6, 6, 450, "fast", "opening", 3, executor)
    assert outcome(shared) == outcome(bot.study(6, 6, 6, 450, "fast", "opening", 3))


@pytest.mark.parametrize(
    ("error", "strategy"),
    [
        (ValueError, "best"),
        (ValueError, lambda position: tuple(np.argwhere(position.view >= 0)[0])),
        (IndexError, lambda position: (-1, 0)),
        (TypeError, lambda position: None),
    ],
)
def test_a_bad_strategy_is_an_error(error, strategy):
    with pytest.raises(error):
        bot.study(2, 2, 1, games=1, strategy=strategy)
