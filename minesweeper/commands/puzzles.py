"""Make puzzles or exercises to solve on paper: as text, as a sheet to print, or as a data set."""

import argparse
import json
from pathlib import Path

import numpy as np

import deduce
from deduce.playing import GRADES
from minesweeper.commands.seed import add_seed
from minesweeper.commands.series import count_argument, with_progress, write_series
from minesweeper.commands.size import add_size, size_of
from minesweeper.engine.files import write_whole
from minesweeper.puzzles.making import Puzzle, make_puzzles
from minesweeper.puzzles.sheet import as_html

EXAMPLES = """\
  minesweeper puzzles --difficulty medium --count 6 -o sheet.html
  minesweeper puzzles --rows 10 --cols 10 --mines 20 --seed 2026-12-25
  minesweeper puzzles --exercises --count 1000 --json"""

_PUZZLE_SIZE, _EXERCISE_SIZE = (7, 7, 10), (4, 4, 3)
_ON_A_SHEET = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    sizes = "7x7/10, or 4x4/3 for exercises, if not given; without --mines, a fifth of the cells"
    add_size(parser, "", sizes)
    counts = f"how many: 1, or {_ON_A_SHEET} on a sheet, if not given"
    add("--count", type=count_argument, metavar="N", help=counts)
    add("--difficulty", choices=GRADES, help="a mixture if not given; none is fiendish")
    add("--exercises", action="store_true", help="positions with mines, safe and unknown cells")
    add_seed(parser, "puzzles")
    form = parser.add_mutually_exclusive_group().add_argument
    form("-o", "--output", metavar="SHEET.html", help="write a page to print, with an answer key")
    form("--json", action="store_true", help="print a line of JSON for each, with its answers")


def run(options: argparse.Namespace) -> int:
    sheet = options.output
    if sheet and Path(sheet).suffix.lower() not in ("", ".html", ".htm"):
        raise ValueError(
            f"a sheet is HTML, so end its name in .html, not {Path(sheet).suffix}; "
            "a browser prints it to PDF, and --json gives a data set"
        )
    rng = np.random.default_rng(options.seed)
    puzzles = make_puzzles(_size(options), options.difficulty, options.exercises, rng)
    if sheet:
        made = with_progress(puzzles, options.count or _ON_A_SHEET)
        easiest_first = sorted(made, key=lambda puzzle: GRADES.index(puzzle.difficulty))
        write_whole(sheet, as_html(easiest_first).encode())
    else:
        lines = map(_as_json if options.json else _as_text, puzzles)
        write_series((f"{text}\n".encode() for text in lines), options.count or 1, None)
    return 0


def _size(options: argparse.Namespace) -> tuple[int, int, int]:
    rows, cols, mines = _EXERCISE_SIZE if options.exercises else _PUZZLE_SIZE
    if options.level or (options.rows is None) != (options.cols is None):
        return size_of(options)
    if options.rows is not None:
        rows, cols = options.rows, options.cols
        mines = max(round(rows * cols / 5), 1)
    return rows, cols, mines if options.mines is None else options.mines


def _as_json(puzzle: Puzzle) -> str:
    facts = {"view": puzzle.view.tolist(), "mine_count": puzzle.mine_count}
    verdicts = {"mines": puzzle.mines, "safe": puzzle.safe, "unknown": puzzle.unknown}
    cells = {verdict: np.argwhere(mask).tolist() for verdict, mask in verdicts.items()}
    return json.dumps({**facts, "difficulty": puzzle.difficulty, **cells})


def _as_text(puzzle: Puzzle) -> str:
    """What `deduce` reads, and so solves."""
    return f"# {puzzle.difficulty}\n{deduce.to_text(puzzle.position(), 'symbols')}"
