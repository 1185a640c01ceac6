"""Worker processes on this machine, which never outlive the command."""

import argparse
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from minesweeper.commands.series import count_argument
from minesweeper.commands.signals import INTERRUPTS, interrupts_blocked

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # Python refuses more there
_MOST_JOBS = 1024


def add_jobs(parser: argparse.ArgumentParser, when: str) -> None:
    text = f"work in this many processes (default: one a core, {when})"
    parser.add_argument("--jobs", type=count_argument, metavar="J", help=text)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    """On leaving, the workers are killed wherever they are: they hold nothing worth saving."""
    if not 1 <= jobs <= _MOST_JOBS:
        raise ValueError(f"--jobs must be from 1 to {_MOST_JOBS}")
    others = set(multiprocessing.active_children())
    workers = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = _Pool(workers, initializer=_start_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise OSError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


def in_order(
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Iterator[Result]:
    """As `pool.map`, but it holds only so many items at a time."""
    waiting: deque[Future[Result]] = deque()
    for item in items:
        waiting.append(pool.submit(work, item))
        while waiting and (len(waiting) >= ahead or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Workers start here, and a spawned one imports for a while before it can ignore signals.
        with interrupts_blocked():
            future = super().submit(fn, *args, **kwargs)
        # Python 3.11 prints a traceback if a worker dies while a cancelled task is in the queue.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def _start_worker() -> None:
    """A terminal signals the workers too, but it is for the command to stop them."""
    for number in INTERRUPTS:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
