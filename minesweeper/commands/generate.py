"""Make a board, and print it or write it to a file."""

import argparse
import sys

import numpy as np

from deduce import console
from deduce.limits import watching
from minesweeper import noguess
from minesweeper.commands.size import add_size, size_of
from minesweeper.engine import rules
from minesweeper.engine.files import write_whole
from minesweeper.engine.placement import place_mines
from minesweeper.layouts import game_ids, mbf
from minesweeper.layouts.choosing import ENCODERS, encode, format_of

EXAMPLES = """\
  minesweeper generate --level expert --no-guess --seed 7 -o board.txt
  minesweeper generate --no-guess --format tatham"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_size(parser, "beginner")
    add("--no-guess", action="store_true", help="logic clears it from the start cell")
    add("--start", type=console.cell_argument, metavar="ROW,COL", help="the middle if not given")
    add("--seed", type=console.count_argument, metavar="S", help="repeats a board")
    add("--format", choices=ENCODERS, help="text, unless the file's suffix names another")
    add("-o", "--output", metavar="FILE", help="write here, not to standard output")


def run(options: argparse.Namespace) -> int:
    rows, cols, mines = size_of(options)
    rules.checked_shape(rows, cols)
    row, col = options.start or (rows // 2, cols // 2)
    start = rules.checked_cell(row, col, rows, cols)
    format = options.format or format_of(options.output or "")
    if format == "tatham":
        game_ids.check_fits(rows, cols, mines)
    if format == "mbf":
        mbf.check_fits(rows, cols)
        if not options.output and sys.stdout.isatty():
            raise ValueError("MBF is binary; name a file with -o")

    if options.no_guess:
        with console.progress_bar() as bar, watching(None, bar):
            layout = noguess.generate(rows, cols, mines, start, options.seed)
    else:
        rules.checked_mine_count(mines, rows, cols, "safe")
        layout = np.empty((rows, cols), bool)
        place_mines(layout, mines, np.random.default_rng(options.seed), "safe", start)

    data = encode(layout, start, format)
    if options.output:
        write_whole(options.output, data)
    else:
        sys.stdout.buffer.write(data)
    if format == "mbf":
        note = f"MBF holds no first click: start at {start[0]},{start[1]} (row,col)"
        print(note, file=sys.stdout if options.output else sys.stderr)
    return 0
