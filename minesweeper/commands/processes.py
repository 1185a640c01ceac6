"""Worker processes on this machine, which never outlive the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from minesweeper.commands.signals import INTERRUPTS, interrupts_blocked


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    """On leaving, the workers are killed wherever they are: they hold nothing worth saving."""
    others = set(multiprocessing.active_children())
    pool = _Pool(jobs, initializer=_start_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise OSError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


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
