import json
import signal
import subprocess
import sys

import pytest

from minesweeper import bot
from minesweeper.commands.main import main


def outcome(result):
    return {key: value for key, value in result.items() if key != "games_per_second"}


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
