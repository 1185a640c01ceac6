"""Make boards, and print them or write them to a file."""

import argparse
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
from minesweeper.layouts import game_ids, json_lines, mbf
from minesweeper.layouts.choosing import ENCODERS, encode, format_of

EXAMPLES = """\
  minesweeper generate --level expert --no-guess --seed 7 -o board.txt
  minesweeper generate --level expert --difficulty hard --count 1000 --format json
  minesweeper generate --difficulty medium --seed 2026-12-25 --format tatham"""

# Once a request has given a board, a search that gives up was only unlucky, and is tried again.
_RETRIES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_size(parser, "beginner")
    add("--no-guess", action="store_true", help="logic clears it from the start cell")
    add("--difficulty", choices=noguess.GRADES, help="a no-guess board of this grade")
    add("--count", type=count_argument, default=1, metavar="N", help="boards, as json or tatham")
    add("--start", type=console.cell_argument, metavar="ROW,COL", help="the middle if not given")
    add_seed(parser, "boards")
    add("--format", choices=ENCODERS, help="text, unless the file's suffix names another")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")


def run(options: argparse.Namespace) -> int:
    rows, cols, mines = size = size_of(options)
    rules.checked_shape(rows, cols)
    row, col = options.start or (rows // 2, cols // 2)
    start = rules.checked_cell(row, col, rows, cols)
    format = options.format or format_of(options.output or "")
    if options.count > 1 and format not in ("json", "tatham"):
        raise ValueError("--count needs a format of one line a board: add --format json or tatham")
    if format == "json":
        json_lines.check_fits(rows, cols)
    if format == "tatham":
        game_ids.check_fits(rows, cols, mines)
    if format == "mbf":
        mbf.check_fits(rows, cols)
        if not options.output and sys.stdout.isatty():
            raise ValueError("MBF is binary; name a file with -o")

    rng = np.random.default_rng(options.seed)
    if options.no_guess or options.difficulty:
        layouts = _no_guess_layouts(size, start, rng, options.difficulty)
    else:
        layouts = _uniform_layouts(size, start, rng)
    boards = (_encoded(layout, start, format) for layout in layouts)
    write_series(boards, options.count, options.output)
    if format == "mbf":
        note = f"MBF holds no first click: start at {start[0]},{start[1]} (row,col)"
        print(note, file=sys.stdout if options.output else sys.stderr)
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
    rules.checked_mine_count(mines, rows, cols, "safe")
    while True:
        layout = np.empty((rows, cols), bool)
        place_mines(layout, mines, rng, "safe", start)
        yield layout


def _encoded(layout: Mask, start: Cell, format: str) -> bytes:
    if format != "json":
        return encode(layout, start, format)
    facts = {"3bv": three_bv(layout), "difficulty": noguess.grade(layout, start)}
    return json_lines.encode(layout, start, facts)
