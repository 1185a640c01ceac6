import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import stats

import deduce
from minesweeper import GameStatus, Minesweeper, bot
from tests.deduce.oracle import numbers


def outcome(result):
    return {key: value for key, value in result.items() if key != "games_per_second"}


@pytest.mark.parametrize("strategy", ["fast", "strong", "deep"])
def test_the_bot_guesses_as_best_move_does_and_only_when_it_must(strategy):
    def asking(position):
        assert not deduce.classify(position).safe
        return deduce.best_move(position, strategy=strategy).cell

    ours, theirs = (bot.study(9, 12, 20, 12, each, seed=1) for each in (strategy, asking))
    assert outcome(ours) == outcome(theirs)
    assert 0 < ours.wins < ours.games == 12


def test_remembered_first_moves_are_those_of_the_position():
    def asking(position):
        return deduce.best_move(position).cell

    ours, theirs = (bot.study(3, 4, 3, 60, each, seed=1) for each in ("strong", asking))
    assert outcome(ours) == outcome(theirs)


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


def first_hidden(position):
    return tuple(np.argwhere((position.view < 0) & ~position.flags)[0])


def last_hidden(position):
    return tuple(np.argwhere((position.view < 0) & ~position.flags)[-1])


def true_rate(shape, mines, strategy, assist=True):
    """Over every layout with a safe corner, by the engine and brute force alone."""
    places = combinations(range(1, shape[0] * shape[1]), mines)
    found = np.array([np.isin(np.arange(shape[0] * shape[1]), p).reshape(shape) for p in places])
    shown, wins = numbers(found), 0
    for layout in found:
        (game := Minesweeper.from_layout(layout)).open_cell(0, 0)
        while game.get_game_status() == GameStatus.IN_PROGRESS:
            view = game.view()
            fitting = found[((shown == view) | (view < 0)).all(axis=(1, 2))]
            safe = np.argwhere(~fitting.any(axis=0) & (view < 0) & assist)
            position = deduce.Position(view, flags=fitting.all(axis=0) & assist, mines=mines)
            game.open_cell(*(safe[0] if len(safe) else strategy(position)))
        wins += game.get_game_status() == GameStatus.VICTORY
    return wins / len(found)


def test_weighted_games_give_the_true_rate_with_a_narrower_interval():
    result = bot.study(3, 4, 3, 700, last_hidden, seed=0, weighted=True)
    low, high = result.interval
    assert low < true_rate((3, 4), 3, last_hidden) < high
    assert high - low < 0.7 * np.ptp(stats.binomtest(round(result.wins), 700).proportion_ci())


def test_a_comparison_gives_the_true_difference():
    rates = [true_rate((2, 6), 3, strategy) for strategy in (first_hidden, last_hidden)]
    result = bot.compare(2, 6, 3, first_hidden, last_hidden, games=400, seed=0)
    low, high = result.interval
    assert low < rates[0] - rates[1] < high < low + 0.08
    assert result.difference == pytest.approx(result.win_rates[0] - result.win_rates[1])
    assert pickle.loads(pickle.dumps(result)) == result


def test_each_side_of_a_comparison_plays_its_own_weighted_games_on_any_executor():
    with ThreadPoolExecutor(2) as executor:
        result = bot.compare(6, 8, 12, "fast", last_hidden, 30, 1, executor)
    alone = [bot.study(6, 8, 12, 30, each, seed=1, weighted=True) for each in ("fast", last_hidden)]
    assert result.win_rates == pytest.approx([study.win_rate for study in alone])


def test_a_few_equal_games_do_not_prove_two_strategies_equal():
    result = bot.compare(5, 5, 3, "fast", "fast", games=20, seed=0)
    assert result.difference == 0 and result.interval[0] < -0.1 and result.interval[1] > 0.1


def test_without_assistance_a_function_makes_every_move_and_sees_no_flags():
    def alone(position):
        assert not position.flags.any() and position.view[0, 0] >= 0
        return first_hidden(position)

    low, high = bot.study(3, 4, 2, 1000, alone, seed=0, assist=False).interval
    assert low < true_rate((3, 4), 2, alone, assist=False) < high
    assert high < true_rate((3, 4), 2, first_hidden) - 0.2
    with pytest.raises(ValueError, match="already open"):
        bot.study(3, 4, 5, 9, lambda position: (0, 0), assist=False)
    with pytest.raises(ValueError, match="assist=False"):
        bot.study(3, 4, 2, 9, alone, assist=False, weighted=True)


def test_a_whole_policy_meets_the_same_boards():
    def whole(position):
        return deduce.best_move(position, strategy="fast").cell

    ours, theirs = (bot.study(5, 5, 5, 30, each, seed=2, assist=False) for each in ("fast", whole))
    assert 0 < ours.wins == theirs.wins < 30


def test_a_comparison_without_assistance_is_that_of_two_plain_studies():
    result = bot.compare(5, 5, 3, "fast", first_hidden, games=40, seed=1, assist=False)
    rates = [
        bot.study(5, 5, 3, 40, s, seed=1, assist=False).win_rate for s in ("fast", first_hidden)
    ]
    assert result.win_rates == rates and result.difference == pytest.approx(rates[0] - rates[1])


def test_a_chosen_first_click_is_made_and_is_safe():
    seen = []

    def watching(position):
        seen.append(np.argwhere(position.view >= 0).tolist())
        return first_hidden(position)

    bot.study(3, 4, 10, games=30, strategy=watching, first_click=(1, 2), seed=0, assist=False)
    assert seen == [[[1, 2]]] * 30
    with pytest.raises(IndexError, match="off the 3x4 field"):
        bot.compare(3, 4, 2, "fast", "fast", first_click=(3, 0))
