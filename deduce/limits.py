"""The deadline, the progress callback and the stop signal.

They travel in a context variable, so that the functions which do the work stay pure and can
be cached. Long loops call `checkpoint`.
"""

import gc
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

from deduce.errors import LimitReached

# Called with what is being done, and how many of how many steps are finished.
Progress: TypeAlias = Callable[[str, int, int], None]
# Says whether the work is no longer wanted, as `threading.Event.is_set` does.
Stop: TypeAlias = Callable[[], bool]


class Stopped(Exception):
    """The work was called off. Whoever passed `stop` to `watching` catches this."""


class _Watch(NamedTuple):
    deadline: float = math.inf
    progress: Progress | None = None
    stop: Stop | None = None


_UNWATCHED = _Watch()
_watch = ContextVar("watch", default=_UNWATCHED)


@contextmanager
def watching(
    time_limit: float | None = None, progress: Progress | None = None, stop: Stop | None = None
) -> Iterator[None]:
    """Run under these. An outer deadline still holds, and so do callbacks that are not replaced."""
    outer = _watch.get()
    deadline = min(outer.deadline, time.monotonic() + checked_seconds(time_limit))
    token = _watch.set(_Watch(deadline, progress or outer.progress, stop or outer.stop))
    try:
        yield
    finally:
        _watch.reset(token)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes millions of tuples and no cycle: sweeping them would take a third."""
    if not gc.isenabled():  # if another thread paused it, that one will start it again
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()


def checked_seconds(time_limit: float | None) -> float:
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit must be zero or more seconds, not {time_limit!r}")
    return math.inf if time_limit is None else time_limit


def checkpoint(task: str = "", done: int = 0, total: int = 0) -> None:
    """Raise Stopped or LimitReached if one is due. Without a task, the last progress stands."""
    deadline, progress, stop = _watch.get()
    if stop and stop():
        raise Stopped
    if progress:
        progress(task, done, total)
    if deadline != math.inf and time.monotonic() >= deadline:
        raise LimitReached("the time limit was reached")
