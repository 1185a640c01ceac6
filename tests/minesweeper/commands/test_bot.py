"""The command as a user meets it: real processes, real signals and a real Dask cluster."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from minesweeper import bot
from minesweeper.commands import bot as command
from minesweeper.commands import cluster
from minesweeper.commands.main import main

BEGINNER = ["bot", "--level", "beginner", "--seed", "5", "--json"]
ENDLESS = [*BEGINNER, "--games", "1000000000"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups and signals")

# Says on its standard output how far it has come, so that no test has to guess by the clock.
PROGRAM = """
import multiprocessing, os, sys, time
method, moment = sys.argv[1:3]
if __name__ != "__main__" and moment == "starting":
    os.write(1, b"starting\\n")
    time.sleep(60)
if __name__ == "__main__":
    from minesweeper.commands import bot, main
    def study(*arguments, progress, real=bot.study, **options):
        def report(result):
            progress(result)
            if not said:
                said.append(os.write(1, b"playing\\n"))
        real(*arguments, progress=report, **options)
    bot.study, said = study, []
    multiprocessing.set_start_method(method)
    sys.exit(main.main(sys.argv[3:]))
"""


@pytest.fixture
def start():
    """Starts Python in a process group of its own, as a shell does."""
    started = []

    def start(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
        started.append(psutil.Popen([sys.executable, *arguments], start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def study_at(start, tmp_path):
    def study_at(moment, method, jobs=2):
        if method not in multiprocessing.get_all_start_methods():
            pytest.skip(f"this system cannot {method}")
        (program := tmp_path / "program.py").write_text(PROGRAM)
        process = start(program, method, moment, *ENDLESS, "--jobs", str(jobs))
        assert process.stdout.readline().decode().strip() == moment
        return process

    return study_at


def ending(process):
    """Workers hold the pipes too, so this returns only when none of them is left."""
    out, err = process.communicate(timeout=30)
    return process.returncode, err.decode(), out.decode().replace("starting\n", "")


@posix
@pytest.mark.parametrize(
    ("method", "jobs", "send", "name"),
    [
        ("fork", 1, "kill", "SIGTERM"),
        ("fork", 2, "kill", "SIGTERM"),
        ("fork", 2, "killpg", "SIGINT"),
        ("spawn", 2, "killpg", "SIGTERM"),
    ],
)
def test_an_interrupt_prints_the_result_so_far(study_at, method, jobs, send, name):
    process = study_at("playing", method, jobs)
    getattr(os, send)(process.pid, getattr(signal, name))
    code, err, out = ending(process)
    assert (code, err) == (130, "")
    assert 0 < json.loads(out)["wins"] <= json.loads(out)["games"]


@posix
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_held_down_while_workers_start(study_at, method):
    process = study_at("starting", method)
    for _ in range(6000):
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(0.005)
        if process.poll() is not None:
            break
    assert ending(process) == (130, "", "")


@posix
def test_workers_do_not_outlive_a_killed_command(study_at):
    process = study_at("playing", "fork")
    process.kill()
    assert ending(process)[1:] == ("", "")


@posix
def test_a_killed_worker_gives_one_line_and_the_result_so_far(study_at):
    process = study_at("playing", "fork")
    process.children()[0].kill()
    code, err, out = ending(process)
    assert (code, err.count("\n"), "worker process was killed" in err) == (2, 1, True)
    assert json.loads(out)["games"] > 0


def test_the_command_runs_on_any_thread_and_puts_the_handlers_back():
    before, codes = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)], []
    thread = threading.Thread(target=lambda: codes.append(main([*BEGINNER, "--games", "2"])))
    thread.start()
    thread.join()
    assert [*codes, main([*BEGINNER, "--games", "2"])] == [0, 0]
    assert [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)] == before


def after_first_result(monkeypatch, act):
    def study(*arguments, progress, **options):
        def report(result):
            progress(result)
            while acts:
                acts.pop()()

        bot.study(*arguments, progress=report, **options)

    acts = [act]
    monkeypatch.setattr(command, "study", study)


def test_the_memory_limit_gives_one_line_and_the_result_so_far(capsys, monkeypatch):
    limit = "deduce.counting.sweep.MEMORY_LIMIT"
    after_first_result(monkeypatch, lambda: monkeypatch.setattr(limit, 0))
    assert main(["bot", "--seed", "5"]) == 3
    out, err = capsys.readouterr()
    assert "stopped short of 1,000" in out
    assert (err.count("\n"), "memory" in err) == (1, True)


def serve(address, has_package, pipe):
    import asyncio
    import logging

    from distributed import Scheduler, Worker

    async def run():
        options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
        part = Worker(address, nthreads=1, **options) if address else Scheduler(port=0, **options)
        async with part:
            pipe.send(part.address)
            await part.finished()

    logging.disable()
    if not has_package:
        names = [name for name in sys.modules if name.startswith("minesweeper")]
        sys.modules.update(dict.fromkeys(names))
    asyncio.run(run())


class Dask:
    """A scheduler and workers on 127.0.0.1. Forking saves each a second of imports."""

    def __init__(self):
        self.parts, self.address = [], None

    def add(self, has_package=True):
        """The first part is the scheduler, and the rest are workers."""
        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe()
        part = context.Process(target=serve, args=(self.address, has_package, theirs))
        part.start()
        self.parts.append(part)
        with ours, theirs:
            assert ours.poll(60)
            address = ours.recv()
        self.address = self.address or address
        return part

    def study(self, arguments=(*BEGINNER, "--games", "250")):
        return main([*arguments, "--scheduler", self.address])


@pytest.fixture
def dask(monkeypatch):
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("this system cannot fork")
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.2)
    yield (dask := Dask())
    for part in dask.parts:
        part.kill()
        part.join()


def one_line(capsys, words):
    out, err = capsys.readouterr()
    assert (err.count("\n"), words in err) == (1, True), err
    return json.loads(out)["games"] if out else 0


@pytest.mark.filterwarnings("ignore")
class TestDask:
    def test_the_result_is_the_same(self, dask, capsys):
        dask.add(), dask.add(), dask.add()
        assert dask.study([*BEGINNER, "--games", "40"]) == 0
        theirs, ours = json.loads(capsys.readouterr().out), bot.study(9, 9, 10, 40, seed=5)
        assert theirs | {"games_per_second": 0} == ours | {"games_per_second": 0}

    @pytest.mark.parametrize("lacking", ["scheduler", "worker"])
    def test_a_part_without_the_package(self, dask, capsys, lacking):
        for role in ("scheduler", "worker"):
            dask.add(has_package=role != lacking)
        assert dask.study() == 2
        assert one_line(capsys, f"Dask {lacking} cannot import the bot") == 0

    def test_a_late_worker_without_the_package(self, dask, capsys, monkeypatch):
        def join():
            os.kill(worker.pid, signal.SIGSTOP)  # or it could finish the study alone
            dask.add(has_package=False)

        _, worker = dask.add(), dask.add()
        after_first_result(monkeypatch, join)
        assert dask.study() == 2
        assert one_line(capsys, "cannot import the bot") > 0

    @pytest.mark.parametrize(
        ("role", "name", "words"),
        [
            ("scheduler", "SIGKILL", "has stopped answering"),
            ("scheduler", "SIGSTOP", "has stopped answering"),
            ("worker", "SIGKILL", "has lost its last worker"),
        ],
    )
    def test_a_part_that_is_lost(self, dask, capsys, monkeypatch, role, name, words):
        def lose():
            monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.3 if name == "SIGSTOP" else 30)
            os.kill(parts[role].pid, getattr(signal, name))

        parts = {role: dask.add() for role in ("scheduler", "worker")}
        after_first_result(monkeypatch, lose)
        assert dask.study() == 2
        assert one_line(capsys, words) > 0

    def test_the_memory_limit_on_a_worker(self, dask, capsys, monkeypatch):
        monkeypatch.setattr("deduce.counting.sweep.MEMORY_LIMIT", 0)
        dask.add(), dask.add()
        assert dask.study(["bot", "--json", "--seed", "5", "--games", "40"]) == 3
        one_line(capsys, "memory")

    def test_ctrl_c_while_waiting_for_a_worker(self, dask, start):
        dask.add()
        process = start("-m", "minesweeper", "bot", "--scheduler", dask.address)
        assert b"waiting for a worker" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert ending(process) == (130, "", "")

    def test_an_unreachable_scheduler(self, dask, capsys, monkeypatch):
        scheduler = dask.add()
        scheduler.kill()
        scheduler.join()
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
        assert dask.study() == 2
        assert one_line(capsys, "cannot reach") == 0


def test_weighted_games_and_the_deep_strategy(capsys):
    assert (
        main(["bot", "--level=beginner", "--games=9", "--seed=1", "--weighted", "--strategy=deep"])
        == 0
    )
    rate = bot.study(9, 9, 10, 9, "deep", seed=1, weighted=True).win_rate
    assert f"of 9 weighted games: {rate:.2%}" in capsys.readouterr().out


def test_a_strategy_is_loaded_from_a_module_in_the_current_folder(tmp_path, monkeypatch, capsys):
    source = "def choose(p):\n    return divmod(((p.view < 0) & ~p.flags).argmax(), 9)"
    (tmp_path / "my_bot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    options = [*BEGINNER, "--games", "30", "--first-click", "4,4", "--strategy"]
    assert main([*options, "my_bot:choose"]) == 0
    expected = bot.study(9, 9, 10, 30, sys.modules.pop("my_bot").choose, (4, 4), 5)
    assert json.loads(capsys.readouterr().out)["guesses_per_game"] == expected.guesses_per_game
    assert main([*options, "my_bot:chose"]) == 2
    assert "cannot load the strategy my_bot:chose" in capsys.readouterr().err
    assert main([*options, "my_bot.choose"]) == 2
    assert "module:function, not 'my_bot.choose'" in capsys.readouterr().err
