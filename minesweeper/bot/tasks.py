"""Numbered games, played here or shared out through an executor, a few to each of its tasks."""

from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from deduce.limits import checkpoint

Result = TypeVar("Result")

_MOST_GAMES_PER_TASK = 50
_MOST_WAITING_TASKS = 2000


def results_of(
    play: Callable[[int], Result], games: int, executor: Executor | None
) -> Generator[list[Result], None, None]:
    """The results of each task as it finishes. Closing this cancels the tasks that wait."""
    if executor is None:
        yield from ([play(number)] for number in range(games))
        return
    size = min(max(games // 2000, 1), _MOST_GAMES_PER_TASK)
    first = 0
    waiting: set[Future[list[Result]]] = set()
    finished: SimpleQueue[Future[list[Result]]] = SimpleQueue()
    try:
        while first < games or waiting:
            checkpoint()  # also while nothing finishes, so that a stalled study can be stopped
            if first < games and len(waiting) < _MOST_WAITING_TASKS and finished.empty():
                future = executor.submit(_play, play, range(first, min(first + size, games)))
                waiting.add(future)
                future.add_done_callback(finished.put)
                first += size
                continue
            try:
                future = finished.get(timeout=0.1)
            except Empty:
                continue
            waiting.remove(future)
            yield future.result()
    finally:
        for future in waiting:
            future.cancel()


def _play(play: Callable[[int], Result], numbers: range) -> list[Result]:
    return [play(number) for number in numbers]
