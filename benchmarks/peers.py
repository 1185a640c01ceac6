"""`ms_toollib` can hang or abort the interpreter, so it runs in a child process, with caps."""

import multiprocessing
import resource
import time

import numpy as np

MEMORY_CAP = 6 << 30


def toollib_board(view):
    return np.where(view < 0, 10, view).tolist()


def run_toollib(function, calls, repeats=1, seconds=120):
    """The least time and the result of each call; None if they do not all finish in time."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(_timed, (function, calls, repeats)).get(seconds)
        except multiprocessing.TimeoutError:
            return None


def _timed(function, calls, repeats):
    import ms_toollib

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    return [least_time(getattr(ms_toollib, function), call, repeats) for call in calls]


def least_time(work, arguments, repeats, before=tuple):
    times = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        result = work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), result
