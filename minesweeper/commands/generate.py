"""Make boards, and print them or write them to a file."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from deduce import console
from minesweeper import noguess
from minesweeper.commands.seed import add_seed
from minesweeper.commands.series import count_argument, write_series
from minesweeper.commands.size import add_size, size_of
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.placement import place_mines
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures import dealing
from minesweeper.layouts import game_ids, json_lines, mbf
from minesweeper.layouts.choosing import ENCODERS, encode, format_of

EXAMPLES = """\
  minesweeper generate --level expert --no-guess --seed 7 -o board.txt
  minesweeper generate --level expert --difficulty hard --count 1000 --format json
  minesweeper generate --level expert --3bv 100-130 -o board.mbf
  minesweeper generate --difficulty medium --seed 2026-12-25 --format tatham"""

# Once a request has given a board, a search that gives up was only unlucky, and is tried again.
_RETRIES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_size(parser, "beginner")
    add("--no-guess", action="store_true", help="logic clears it from the start cell")
    add("--difficulty", choices=noguess.GRADES, help="a no-guess board of this grade")
    add("--3bv", type=_range, dest="three_bv", metavar="LOW-HIGH", help="with a 3BV in this range")
    add("--count", type=count_argument, default=1, metavar="N", help="boards, as json or tatham")
    add("--start", type=console.cell_argument, metavar="ROW,COL", help="the middle if not given")
    add_seed(parser, "boards")
    add("--format", choices=ENCODERS, help="text, unless the file's suffix names another")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output (-)")


def _range(text: str) -> tuple[int, int]:
    ends = re.fullmatch(r"\s*([0-9]{1,12})\s*(?:-\s*([0-9]{1,12})\s*)?", text)
    if not ends or int(ends[1]) > int(ends[2] or ends[1]):
        raise argparse.ArgumentTypeError(f"expected LOW-HIGH such as 100-130, not {text!r}")
    return int(ends[1]), int(ends[2] or ends[1])


def run(options: argparse.Namespace) -> int:
    rows, cols, mines = size = size_of(options)
    rules.checked_shape(rows, cols)
    row, col = options.start or (rows // 2, cols // 2)
    start = rules.checked_cell(row, col, rows, cols)
    output = None if options.output == "-" else options.output
    format = options.format or format_of(output or "")
    if options.count > 1 and format not in ("json", "tatham"):
        raise ValueError("--count needs a format of one line a board: add --format json or tatham")
    if format == "json":
        json_lines.check_fits(rows, cols)
    if format == "tatham":
        game_ids.check_fits(rows, cols, mines)
    if format == "mbf":
        mbf.check_fits(rows, cols)
        if not output and sys.stdout.isatty():
            raise ValueError("MBF is binary; name a file with -o")

    rng = np.random.default_rng(options.seed)
    no_guess = options.no_guess or options.difficulty
    if no_guess:
        layouts = _no_guess_layouts(size, start, rng, options.difficulty)
    else:
        rules.checked_mine_count(mines, rows, cols, "safe")
        layouts = _uniform_layouts(size, start, rng)
    if options.three_bv:
        low, high = options.three_bv
        if mines < rows * cols and (high < 1 or low > rows * cols - mines):
            most = f"{rows * cols - mines}, its safe cells"
            raise ValueError(f"the 3BV of such a board is at least 1 and at most {most}")
        singly = (layout[..., None] for layout in layouts)
        draws = singly if no_guess else dealing.uniform_draws(size, start, rng)
        layouts = dealing.in_range(draws, low, high)
    boards = (_encoded(layout, start, format) for layout in layouts)
    write_series(boards, options.count, output)
    if format == "mbf":
        note = f"MBF holds no first click: start at {start[0]},{start[1]} (row,col)"
        print(note, file=sys.stdout if output else sys.stderr)
    return 0


def _no_guess_layouts(
    size: tuple[int, int, int],
    start: Cell,
    rng: np.random.Generator,
    difficulty: noguess.Grade | None,
) -> Iterator[Mask]:
    while True:
        yield noguess.generate(*size, start, rng, difficulty=difficulty)
        failures = 0
        while failures < _RETRIES:
            failures += 1
            with suppress(ValueError):
                yield noguess.generate(*size, start, rng, difficulty=difficulty)
                failures = 0


def _uniform_layouts(
    size: tuple[int, int, int], start: Cell, rng: np.random.Generator
) -> Iterator[Mask]:
    rows, cols, mines = size
    while True:
        layout = np.empty((rows, cols), bool)
        place_mines(layout, mines, rng, "safe", start)
        yield layout


def _encoded(layout: Mask, start: Cell, format: str) -> bytes:
    if format != "json":
        return encode(layout, start, format)
    facts = {"3bv": three_bv(layout), "difficulty": noguess.grade(layout, start)}
    return json_lines.encode(layout, start, facts)
