"""Many games, summed up as a win rate or as the difference between two."""

import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np

from deduce import playing
from minesweeper.bot.games import Boards, Strategy, plain_game, plain_pair, usual_start
from minesweeper.bot.intervals import Sample, wilson
from minesweeper.bot.tasks import results_of
from minesweeper.bot.weighted import paired_game, weighted_game
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.rules import FirstClick, Seed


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
    first_click: FirstClick | Cell = "safe",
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
    makes the first click, so that all strategies meet the same boards. `first_click` is a rule, or
    a cell, which is then kept safe. `weighted` games outlive a mine, and give the same rate with a
    narrower interval. `progress` gets the result so far.
    """
    boards, games = _checked(rows, cols, mines, first_click, seed, games, strategy)
    if weighted and not assist and callable(strategy):
        raise ValueError("weighted games need the solver's help, so they cannot have assist=False")
    play = partial(weighted_game if weighted else partial(plain_game, assist), boards, strategy)
    start, wins, guesses = time.perf_counter(), Sample(), Sample()
    with closing(results_of(play, games, executor)) as tasks:
        for scores in tasks:
            for score in scores:
                wins.add(score.wins)
                guesses.add(score.guesses)
            result = Study(
                games=wins.size,
                wins=float(wins.total) if weighted else int(wins.total),
                win_rate=wins.mean,
                interval=wins.interval(0, 1) if weighted else wilson(int(wins.total), wins.size),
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
    first_click: FirstClick | Cell = "safe",
    progress: Callable[[Comparison], None] | None = None,
    assist: bool = True,
) -> Comparison:
    """How much more often `first` wins than `second`, from weighted games on the same boards.

    The strategies and the other arguments are as in `study`. With `assist=False` the games are
    plain ones, so the interval is wider.
    """
    boards, games = _checked(rows, cols, mines, first_click, seed, games, first, second)
    firsts, seconds, differences = Sample(), Sample(), Sample()
    play = partial(paired_game if assist else plain_pair, boards, first, second)
    with closing(results_of(play, games, executor)) as tasks:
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
    first_click: FirstClick | Cell,
    seed: Seed,
    games: int,
    *strategies: Strategy,
) -> tuple[Boards, int]:
    rows, cols = rules.checked_shape(rows, cols)
    if isinstance(first_click, str):
        rule, start = first_click, usual_start(rows, cols, first_click)
    elif np.shape(first_click) == (2,):
        rule, start = "safe", rules.checked_cell(*first_click, rows, cols)
    else:
        raise ValueError(f"first_click must be a rule or a cell (row, col), not {first_click!r}")
    mines = rules.checked_mine_count(mines, rows, cols, rule)
    if (games := rules.integer(games, "games")) < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    for strategy in strategies:
        if not callable(strategy):
            playing.check_strategy(strategy, "a function")
    root = int(np.random.default_rng(seed).integers(2**63))
    return Boards(rows, cols, mines, rule, start, root), games
