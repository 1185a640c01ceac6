import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import stats

import deduce
from minesweeper import bot
from minesweeper.commands.main import main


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


BEGINNER = ["bot", "--level", "beginner", "--seed", "5", "--json"]


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_gives_the_same_result(capsys):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        assert main([*BEGINNER, "--games", "40", "--scheduler", cluster.scheduler_address]) == 0
    assert outcome(json.loads(capsys.readouterr().out)) == outcome(bot.study(9, 9, 10, 40, seed=5))


@pytest.mark.filterwarnings("ignore")
def test_an_unreachable_scheduler_gives_one_line(capsys, monkeypatch):
    monkeypatch.setattr("minesweeper.commands.bot.CONNECT_SECONDS", 0.3)
    assert main(["bot", "--scheduler", "tcp://127.0.0.1:1"]) == 2
    assert capsys.readouterr().err.count("\n") == 1


INTERRUPTED = """
import signal, sys
from minesweeper import bot
from minesweeper.commands import main as cli
summary = bot._summary
def interrupting(games, *totals, **time):
    if games > 100:
        signal.raise_signal(signal.SIGINT)
    return summary(games, *totals, **time)
bot._summary = interrupting
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_the_result_so_far(jobs):
    command = [sys.executable, "-c", INTERRUPTED, *BEGINNER, "--games", "100000", "--jobs", jobs]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")
    assert json.loads(done.stdout)["games"] == 100
