"""Play many games, and report the win rate."""

import argparse
import json
import os
import pkgutil
import secrets
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from typing import cast

from deduce import console, playing
from deduce.limits import checkpoint
from deduce.wording import counted
from minesweeper.bot import Strategy, Study, study
from minesweeper.commands.processes import processes
from minesweeper.commands.signals import interrupts_at_checkpoints
from minesweeper.commands.size import add_size, size_of
from minesweeper.engine.neighbours import Cell

EXAMPLES = """\
  minesweeper bot --level expert --games 1000 --jobs 2
  minesweeper bot --level beginner --strategy my_bot:choose --first-click 4,4
  minesweeper bot --games 1000000 --seed 1 --scheduler tcp://127.0.0.1:8786"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, console.count_argument
    add_size(parser, "expert")
    add("--games", type=number, default=1000, metavar="N", help="how many; 1000 if not given")
    add(
        "--first-click",
        type=_first_click_argument,
        default="safe",
        metavar="{safe,opening,ROW,COL}",
        help="no mine, a zero, or this cell with no mine",
    )
    add(
        "--strategy",
        default="strong",
        metavar="NAME",
        help="fast, strong, deep, or your own as module:function; strong if not given",
    )
    add("--weighted", action="store_true", help="outlive each mine, for a narrower interval")
    add("--seed", type=number, metavar="S", help="the same seed gives the same games")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=number, metavar="J", help="play in this many processes")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    size = size_of(options)
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    strategy = _strategy(options.strategy)
    so_far: Study | None = None

    def report(result: Study) -> None:
        nonlocal so_far
        so_far = result
        if bar:
            bar(f"{result.win_rate:.1%} won", result.games, options.games)
        checkpoint()

    with interrupts_at_checkpoints():
        try:
            with _executor(options) as executor, console.progress_bar() as bar:
                rules = strategy, options.first_click
                study(
                    *size,
                    options.games,
                    *rules,
                    seed,
                    executor,
                    progress=report,
                    weighted=options.weighted,
                )
        finally:
            if so_far:
                text = json.dumps(so_far) if options.json else _as_text(so_far, size, seed, options)
                print(text, flush=True)
    return 0


def _first_click_argument(text: str) -> str | Cell:
    if text in ("safe", "opening"):
        return text
    if "," not in text:
        raise argparse.ArgumentTypeError(f"expected safe, opening or ROW,COL, not {text!r}")
    return console.cell_argument(text)


def _strategy(name: str) -> Strategy:
    if ":" not in name:
        playing.check_strategy(name, "your own as module:function")
        return cast(Strategy, name)
    sys.path.append(os.getcwd())  # last, so that a user's file never hides a module of ours
    try:
        function: Strategy = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise ValueError(f"cannot load the strategy {name}: {error}") from None
    if not callable(function):
        raise ValueError(f"the strategy {name} is no function")
    return function


def _as_text(
    result: Study, size: tuple[int, int, int], seed: int, options: argparse.Namespace
) -> str:
    low, high = result.interval
    game = "weighted game" if options.weighted else "game"
    stopped = f" (stopped short of {options.games:,})" * (result.games < options.games)
    return (
        f"{size[0]}x{size[1]} with {counted(size[2], 'mine')}, {options.strategy} strategy, "
        f"first click {options.first_click}, seed {seed}\n"
        f"Won {result.wins:,.0f} of {counted(result.games, game)}{stopped}: {result.win_rate:.2%} "
        f"(95% interval {low:.2%} to {high:.2%})\n"
        f"{result.guesses_per_game:.2f} guesses a game, "
        f"{result.games_per_second:.1f} games a second"
    )


def _executor(options: argparse.Namespace) -> AbstractContextManager[Executor | None]:
    if options.scheduler is not None:
        from minesweeper.commands.cluster import cluster  # Dask is an extra, and slow to import

        return cluster(options.scheduler)
    return nullcontext() if options.jobs in (None, 1) else processes(options.jobs)
