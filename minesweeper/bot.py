"""A referee for guessing strategies: plays many games, and reports the win rate."""

import math
import time
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from deduce import Position, playing
from deduce.limits import checkpoint
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import FirstClick, Seed
from minesweeper.referee import Referee

__all__ = ["Study", "study"]

Strategy: TypeAlias = playing.Strategy | Callable[[Position], Cell]

_MOST_GAMES_PER_TASK = 50
_MOST_WAITING_TASKS = 2000
_Z_95 = 1.959963984540054


class Study(dict[str, Any]):
    """`games`, `wins`, `win_rate`, `interval`, `guesses_per_game` and `games_per_second`.

    Each is a key and an attribute. The interval is Wilson's, at 95%.
    """

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class _Setup(NamedTuple):
    rows: int
    cols: int
    mines: int
    strategy: Strategy
    first_click: FirstClick
    seed: int


def study(
    rows: int,
    cols: int,
    mines: int,
    games: int = 1000,
    strategy: Strategy = "strong",
    first_click: FirstClick = "safe",
    seed: Seed = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[Study], None] | None = None,
) -> Study:
    """Play `games` games. Game i depends only on the seed and i, whoever plays it and where.

    A function as `strategy` gets a Position and returns a hidden cell. It is asked only when no
    cell is proven safe, and never for the first click, so that all strategies meet the same
    boards. `progress` is called with the result so far.
    """
    rows, cols = rules.checked_shape(rows, cols)
    mines = rules.checked_mine_count(mines, rows, cols, first_click)
    if (games := rules.integer(games, "games")) < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    if not callable(strategy):
        playing.check_strategy(strategy, "a function")
    root = int(np.random.default_rng(seed).integers(2**63))
    setup = _Setup(rows, cols, mines, strategy, first_click, root)
    start, totals = time.perf_counter(), [0, 0, 0]
    with closing(_tallies(setup, games, executor)) as tallies:
        for tally in tallies:
            totals = [total + more for total, more in zip(totals, tally, strict=True)]
            result = _summary(*totals, seconds=time.perf_counter() - start)
            if progress:
                progress(result)
    return result


def _tallies(
    setup: _Setup, games: int, executor: Executor | None
) -> Generator[tuple[int, int, int], None, None]:
    if executor is None:
        yield from (_play(setup, number, number + 1) for number in range(games))
        return
    size = min(max(games // 2000, 1), _MOST_GAMES_PER_TASK)
    first = 0
    waiting: set[Future[Any]] = set()
    finished: SimpleQueue[Future[Any]] = SimpleQueue()
    try:
        while first < games or waiting:
            checkpoint()  # also while nothing finishes, so that a stalled study can be stopped
            if first < games and len(waiting) < _MOST_WAITING_TASKS and finished.empty():
                waiting.add(
                    future := executor.submit(_play, setup, first, min(first + size, games))
                )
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


def _play(setup: _Setup, first: int, stop: int) -> tuple[int, int, int]:
    """Games, wins and guesses. The first click is not counted as a guess."""
    rows, cols, mines, strategy, first_click, seed = setup
    # A corner is likeliest to be a zero; a promised zero opens most a few cells further in.
    start = (
        (min(3, (rows - 1) // 3), min(3, (cols - 1) // 3)) if first_click == "opening" else (0, 0)
    )
    layout = np.empty((rows, cols), bool)
    wins = guesses = 0
    for number in range(first, stop):
        place_mines(layout, mines, np.random.default_rng([seed, number]), first_click, start)
        playout = Referee(layout, start).playout
        while not playout.advance():
            playout.guess(strategy)
            guesses += 1
        wins += playout.won
    return stop - first, wins, guesses


def _summary(games: int, wins: int, guesses: int, *, seconds: float) -> Study:
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    low, high = ((wins + _Z_95**2 / 2 + side) / (games + _Z_95**2) for side in (-spread, spread))
    return Study(
        games=games,
        wins=wins,
        win_rate=wins / games,
        interval=[low if wins else 0.0, high if wins < games else 1.0],
        guesses_per_game=guesses / games,
        games_per_second=games / seconds,
    )
