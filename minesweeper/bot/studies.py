"""Many games, summed up as a win rate or as the difference between two."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from deduce import playing
from minesweeper.bot.games import Boards, Strategy, assisted_game, unassisted_game
from minesweeper.bot.tasks import results_of
from minesweeper.bot.weighted import paired_game, weighted_game
from minesweeper.engine import rules
from minesweeper.engine.rules import FirstClick, Seed

_Z_95 = 1.959963984540054


class _Figures(dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Study(_Figures):
    """`games`, `wins`, `win_rate`, its 95% `interval`, `guesses_per_game` and `games_per_second`.

    Each is a key and an attribute.
    """


class Comparison(_Figures):
    """`games`, `difference` (first less second), its 95% `interval`, and the two `win_rates`.

    Each is a key and an attribute.
    """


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
    assist: bool = True,
    weighted: bool = False,
) -> Study:
    """Play `games` games. Game i depends only on the seed and i, whoever plays it and where.

    A function as `strategy` gets a Position and returns a hidden cell. It is asked only when no
    cell is proven safe, or with `assist=False` for every move, and then it sees no flags. It never
    makes the first click, so that all strategies meet the same boards. `weighted` games outlive a
    mine, and give the same rate with a narrower interval. `progress` gets the result so far.
    """
    boards, games = _checked(rows, cols, mines, first_click, seed, games, strategy)
    if assist or not callable(strategy):  # our own strategies play the proven moves themselves
        play = partial(weighted_game if weighted else assisted_game, boards, strategy)
    elif weighted:
        raise ValueError("weighted games need the solver's help, so they cannot have assist=False")
    else:
        play = partial(unassisted_game, boards, strategy)
    start, wins, guesses = time.perf_counter(), _Sample(), _Sample()
    with closing(results_of(play, games, executor)) as tasks:
        for scores in tasks:
            for score in scores:
                wins.add(score.wins)
                guesses.add(score.guesses)
            result = Study(
                games=wins.size,
                wins=float(wins.total) if weighted else int(wins.total),
                win_rate=wins.mean,
                interval=wins.interval(0, 1) if weighted else _wilson(int(wins.total), wins.size),
                guesses_per_game=guesses.mean,
                games_per_second=wins.size / (time.perf_counter() - start),
            )
            if progress:
                progress(result)
    return result


def compare(
    rows: int,
    cols: int,
    mines: int,
    first: Strategy,
    second: Strategy,
    games: int = 1000,
    seed: Seed = None,
    executor: Executor | None = None,
    *,
    first_click: FirstClick = "safe",
    progress: Callable[[Comparison], None] | None = None,
) -> Comparison:
    """How much more often `first` wins than `second`, from weighted games on the same boards.

    The strategies and the other arguments are as in `study`, and the solver assists both.
    """
    boards, games = _checked(rows, cols, mines, first_click, seed, games, first, second)
    firsts, seconds, differences = _Sample(), _Sample(), _Sample()
    with closing(results_of(partial(paired_game, boards, first, second), games, executor)) as tasks:
        for pairs in tasks:
            for ours, theirs in pairs:
                firsts.add(ours)
                seconds.add(theirs)
                differences.add(ours - theirs)
            result = Comparison(
                games=differences.size,
                difference=differences.mean,
                interval=differences.interval(-1, 1),
                win_rates=[firsts.mean, seconds.mean],
            )
            if progress:
                progress(result)
    return result


def _checked(
    rows: int,
    cols: int,
    mines: int,
    first_click: FirstClick,
    seed: Seed,
    games: int,
    *strategies: Strategy,
) -> tuple[Boards, int]:
    rows, cols = rules.checked_shape(rows, cols)
    mines = rules.checked_mine_count(mines, rows, cols, first_click)
    if (games := rules.integer(games, "games")) < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    for strategy in strategies:
        if not callable(strategy):
            playing.check_strategy(strategy, "a function")
    root = int(np.random.default_rng(seed).integers(2**63))
    return Boards(rows, cols, mines, first_click, root), games


class _Sample:
    """The sums are exact, so the order in which games finish changes no digit."""

    def __init__(self) -> None:
        self.size, self.total, self.squares = 0, Fraction(0), Fraction(0)

    def add(self, value: float) -> None:
        self.size += 1
        self.total += Fraction(value)
        self.squares += Fraction(value * value)

    @property
    def mean(self) -> float:
        return float(self.total / self.size)

    def interval(self, least: float, most: float) -> list[float]:
        """The normal interval, after adding two made-up games at each extreme (Agresti and Coull).

        Without them, a sample that has not yet met a rare large value would look certain.
        """
        size = self.size + 4
        centre = (float(self.total) + 2 * (least + most)) / size
        variance = (float(self.squares) + 2 * (least**2 + most**2)) / size - centre**2
        spread = _Z_95 * math.sqrt(variance / size)
        low, high = min(centre - spread, self.mean), max(centre + spread, self.mean)
        return [max(low, float(least)), min(high, float(most))]


def _wilson(wins: int, games: int) -> list[float]:
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    low, high = ((wins + _Z_95**2 / 2 + side) / (games + _Z_95**2) for side in (-spread, spread))
    return [low if wins else 0.0, high if wins < games else 1.0]
