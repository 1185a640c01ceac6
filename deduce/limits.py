"""The deadline and the progress callback.

They travel in a context variable, so that the functions which do the work stay pure and can
be cached. Long loops call `checkpoint`.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

# Called with what is being done, and how many of how many steps are finished.
Progress: TypeAlias = Callable[[str, int, int], None]

_watch: ContextVar[tuple[float, Progress | None]] = ContextVar("watch", default=(math.inf, None))


class OverBudget(Exception):
    """Becomes a LimitReached. `proven` holds the literals of an unfinished backbone."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.proven: list[int] = []


@contextmanager
def watching(time_limit: float | None, progress: Progress | None = None) -> Iterator[None]:
    """Run under a time limit, and under any limit and callback already in force."""
    deadline, outer_progress = _watch.get()
    if time_limit is not None:
        if not time_limit >= 0:
            raise ValueError(f"time_limit must be zero or more seconds, not {time_limit!r}")
        deadline = min(deadline, time.monotonic() + time_limit)
    token = _watch.set((deadline, progress or outer_progress))
    try:
        yield
    finally:
        _watch.reset(token)


def checkpoint(task: str = "", done: int = 0, total: int = 0) -> None:
    """Stop if time is up. Without a task, the progress last reported still stands."""
    deadline, progress = _watch.get()
    if progress:
        progress(task, done, total)
    if deadline != math.inf and time.monotonic() >= deadline:
        raise OverBudget("the time limit was reached")
