"""Sharing independent pieces of work on a huge field among the cores."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")

# A field gets n threads from n * n times this many cells, so their scratch arrays stay a small
# share of its memory.
THREAD_CELLS = 1 << 22


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(field_cells: int) -> int:
    """How many threads work on a field of this size, the caller's included."""
    most = math.isqrt(field_cells // THREAD_CELLS)
    return min(most, usable_cores()) if most > 1 else 1


def in_parallel(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], field_cells: int
) -> list[Result]:
    """The result for each piece, in order. When this returns or raises, no piece is under way.

    The caller works too, so unlike an executor this carries on where no thread can be started.
    """
    if len(pieces) < 2 or (threads := min(len(pieces), thread_count(field_cells))) < 2:
        return [work(piece) for piece in pieces]
    waiting = deque(enumerate(pieces))
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def take_pieces() -> None:
        while True:
            try:
                index, piece = waiting.popleft()
            except IndexError:
                return
            results[index] = work(piece)

    def assist(busy: threading.Lock) -> None:
        with busy:
            try:
                take_pieces()
            except BaseException as error:
                waiting.clear()
                errors.append(error)

    # Locks, since a `Thread.join` that Ctrl-C has cut short may not wait when it is called again.
    locks = [threading.Lock() for _ in range(threads - 1)]
    try:
        with suppress(RuntimeError):  # the system has no thread to spare
            for busy in locks:
                threading.Thread(target=assist, args=[busy]).start()
        take_pieces()
        _wait_for(locks)
        if errors:
            raise errors[0]
    finally:
        waiting.clear()
        _wait_for(locks)
        errors.clear()  # or their tracebacks would hold a failed game's memory in a cycle
    return [results[index] for index in range(len(pieces))]


def _wait_for(locks: list[threading.Lock]) -> None:
    for lock in locks:
        with lock:
            pass
