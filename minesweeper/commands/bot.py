"""Play many games, and report the win rate."""

import argparse
import ctypes
import json
import multiprocessing
import secrets
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from deduce import console
from deduce.limits import watching
from deduce.wording import counted
from minesweeper.bot import Study, study
from minesweeper.commands.size import add_size, size_of
from minesweeper.extras import MissingExtra

EXAMPLES = """\
  minesweeper bot --level expert --games 1000 --jobs 2
  minesweeper bot --games 1000000 --seed 1 --scheduler tcp://127.0.0.1:8786"""
CONNECT_SECONDS = 5
_MOST_JOBS = 1024
_WORKER_LIFETIME = ExitStack()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, console.count_argument
    add_size(parser, "expert")
    add("--games", type=number, default=1000, metavar="N", help="how many; 1000 if not given")
    add("--first-click", choices=["safe", "opening"], default="safe", help="no mine, or a zero")
    add("--strategy", choices=["fast", "strong"], default="strong", help="strong if not given")
    add("--seed", type=number, metavar="S", help="the same seed gives the same games")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=number, metavar="J", help="play in this many processes")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    size = size_of(options)
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    so_far: Study | None = None

    def report(result: Study) -> None:
        nonlocal so_far
        so_far = result
        if bar:
            bar(f"{result.win_rate:.1%} won", result.games, options.games)

    try:
        with _executor(options) as executor, console.progress_bar() as bar:
            rules = options.strategy, options.first_click
            study(*size, options.games, *rules, seed, executor, progress=report)
    except (BrokenExecutor, CancelledError) as error:
        raise OSError("the workers stopped before all the games were played") from error
    finally:
        if so_far:
            print(
                json.dumps(so_far) if options.json else _as_text(so_far, size, seed, options),
                flush=True,
            )
    return 0


def _as_text(
    result: Study, size: tuple[int, int, int], seed: int, options: argparse.Namespace
) -> str:
    low, high = result.interval
    stopped = f" (stopped short of {options.games:,})" * (result.games < options.games)
    return (
        f"{size[0]}x{size[1]} with {counted(size[2], 'mine')}, {options.strategy} strategy, "
        f"first click {options.first_click}, seed {seed}\n"
        f"Won {result.wins:,} of {counted(result.games, 'game')}{stopped}: {result.win_rate:.2%} "
        f"(95% interval {low:.2%} to {high:.2%})\n"
        f"{result.guesses_per_game:.2f} guesses a game, "
        f"{result.games_per_second:.1f} games a second"
    )


def _executor(options: argparse.Namespace) -> AbstractContextManager[Executor | None]:
    if options.scheduler is not None:
        return _cluster(options.scheduler)
    if options.jobs is not None and not 1 <= options.jobs <= _MOST_JOBS:
        raise ValueError(f"--jobs must be from 1 to {_MOST_JOBS}")
    return nullcontext() if options.jobs in (None, 1) else _processes(options.jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    stopped = multiprocessing.RawValue(ctypes.c_bool, False)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stopped,))
    try:
        yield pool
    finally:
        stopped.value = True
        pool.shutdown(cancel_futures=True)


def _start_worker(stopped: ctypes.c_bool) -> None:
    """Ctrl-C reaches the workers too. They ignore it, and drop their games when told to."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _WORKER_LIFETIME.enter_context(watching(stop=lambda: stopped.value))


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtra("--scheduler", "dask") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OSError(
            f"cannot reach a Dask scheduler at {address}; is `dask scheduler` running?"
        ) from error
    with client:
        if not client.nthreads():
            console.complain("minesweeper", f"waiting for a worker: dask worker {address}")
        yield client.get_executor(pure=False)
