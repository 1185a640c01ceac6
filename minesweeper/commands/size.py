"""The SIZE arguments."""

import argparse

from deduce.console import count_argument
from minesweeper.engine.rules import LEVELS


def add_size(parser: argparse.ArgumentParser, default: str, description: str = "") -> None:
    group = parser.add_argument_group(
        "size", description or f"a level, or all three numbers; {default} if neither"
    )
    group.add_argument("--level", choices=LEVELS, help="9x9/10, 16x16/40 or 16x30/99")
    for option in ("--rows", "--cols", "--mines"):
        group.add_argument(option, type=count_argument, metavar=option[2].upper())
    parser.set_defaults(default_level=default)


def is_given(options: argparse.Namespace) -> bool:
    return (options.level, options.rows, options.cols, options.mines) != (None,) * 4


def size_of(options: argparse.Namespace) -> tuple[int, int, int]:
    numbers = options.rows, options.cols, options.mines
    if numbers == (None, None, None):
        return LEVELS[options.level or options.default_level]
    if options.level or None in numbers:
        raise ValueError("give either --level, or all of --rows, --cols and --mines")
    return numbers
