"""Puzzles as one HTML page that prints on A4 and on Letter, with an answer key on later pages."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import product

import numpy as np

from deduce.playing import solution
from deduce.wording import counted, listed, name
from minesweeper.engine.neighbours import HIDDEN, Cell
from minesweeper.puzzles.making import Puzzle

# What fits between the margins of both papers below the instructions, and what a grid's rulers,
# heading and gaps take of that.
_WIDTH_MM, _HEIGHT_MM = 180, 210
_BESIDE_MM, _ABOVE_MM = 9, 16
_LEAST_FOR_A_PENCIL_MM, _LARGEST_CELL_MM, _KEY_CELL_MM = 7.5, 12, 6
_MOST_ACROSS, _MOST_DOWN = 3, 4
# The key calls more unknown cells than this "the rest".
_MOST_NAMED = 16
# The steps of a larger grid than this run in two columns, and on over the page.
_MOST_BESIDE_STEPS = 81

_STYLE = """
@page { margin: 14mm; }
body { width: 180mm; margin: 0 auto; font: 10.5pt/1.35 system-ui, sans-serif; color: #000;
  background: #fff; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
header { display: flex; justify-content: space-between; align-items: baseline; }
h1 { font-size: 17pt; margin: 0; }
h2 { font-size: 10.5pt; margin: 0 0 1mm; }
h2 span { font-weight: normal; }
p { margin: 2mm 0 4mm; }
figure { display: inline-block; margin: 0 0 5mm; text-align: center; break-inside: avoid; }
figure h2 { padding-left: 5mm; }
table { border-collapse: collapse; margin: auto; font-size: calc(var(--cell) * 0.55); }
td, th { box-sizing: border-box; padding: 0; text-align: center; line-height: 1; }
td { width: var(--cell); height: var(--cell); border: 1px solid #333; }
th { height: 4mm; font-size: 7pt; font-weight: normal; color: #555; }
th:first-child { width: 5mm; }
.clue { font-weight: bold; background: #e4e4e4; }
.key { break-before: page; }
.key article { display: flow-root; padding: 3mm 0; border-top: 1px solid #999;
  font-size: 8.5pt; break-inside: avoid; }
.key table { float: left; margin: 0 5mm 1mm 0; }
.key .long { columns: 2; break-inside: auto; }
.key .long h2, .key .wide table { column-span: all; break-after: avoid; }
.key .long table { float: none; margin: 0 0 3mm; break-inside: avoid; }
.key .short div { display: flow-root; }
.key ol { margin: 0; padding-left: 7mm; }
.key li { break-inside: avoid; margin-bottom: 0.4mm; }
.key div p { margin: 1mm 0 0 7mm; }
@media screen { body { margin: 14mm auto; } .key { margin-top: 14mm; } }
"""
_NUMBERS = (
    "A number tells how many of the cells that touch it, by a side or a corner, hold a mine. "
    "A cell with a number holds none."
)
_PUZZLE_TASK = (
    f"Find all the mines. {_NUMBERS} Draw ● on each mine. "
    "Each puzzle has one solution, and needs no guess."
)
_EXERCISE_TASK = (
    f"{_NUMBERS} In each empty cell write <b>M</b> if it must be a mine, <b>S</b> if it must be "
    "safe, and <b>?</b> if it could be either."
)


def as_html(puzzles: Sequence[Puzzle]) -> str:
    """The puzzles must be of one size and kind."""
    is_exercise, (rows, cols) = puzzles[0].is_exercise, puzzles[0].view.shape
    title = f"Minesweeper {'exercises' if is_exercise else 'puzzles'}"
    across, cell = _arrangement(rows, cols, len(puzzles))
    figures = "".join(
        f'<figure style="width: {100 // across}%">{_heading(number, puzzle)}'
        f"{_grid(puzzle, cell, lambda _: '')}</figure>"
        for number, puzzle in enumerate(puzzles, 1)
    )
    answers = "\n".join(
        _answer(number, puzzle, min(cell, _KEY_CELL_MM)) for number, puzzle in enumerate(puzzles, 1)
    )
    signs = "M is a mine, S is safe and ? is unknown" if is_exercise else "● is a mine"
    return f"""<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style></head>
<body>
<header><h1>{title}</h1><span>Name: {"_" * 32}</span></header>
<p>{_EXERCISE_TASK if is_exercise else _PUZZLE_TASK}</p>
{figures}
<section class="key">
<h1>Answer key</h1>
<p>{signs}. Cells are named (row,column). Each step takes the earlier ones as known.</p>
{answers}
</section>
</body>
</html>
"""


def _arrangement(rows: int, cols: int, count: int) -> tuple[int, float]:
    """Grids side by side, and a cell's size: as many on a page as a pencil allows, then large."""
    options = []
    for across, down in product(range(1, _MOST_ACROSS + 1), range(1, _MOST_DOWN + 1)):
        width, height = _WIDTH_MM / across - _BESIDE_MM, _HEIGHT_MM / down - _ABOVE_MM
        cell = min(width / cols, height / rows, _LARGEST_CELL_MM)
        on_a_page = min(across * down, count) if cell >= _LEAST_FOR_A_PENCIL_MM else 0
        options.append((on_a_page, cell, -down, -across))
    _, cell, _, minus_across = max(options)
    return -minus_across, cell


def _heading(number: int, puzzle: Puzzle) -> str:
    count = f"{'at most ' * puzzle.is_exercise}{counted(puzzle.mine_count, 'mine')}"
    return f"<h2>{number}. <span>{puzzle.difficulty.capitalize()}, {count}</span></h2>"


def _grid(puzzle: Puzzle, cell_mm: float, mark: Callable[[Cell], str]) -> str:
    def square(cell: Cell) -> str:
        if puzzle.view[cell] == HIDDEN:
            return f"<td>{mark(cell)}</td>"
        return f'<td class="clue">{puzzle.view[cell]}</td>'

    rows, cols = map(range, puzzle.view.shape)
    lines = ["<th></th>" + "".join(f"<th>{col}</th>" for col in cols)]
    lines += [f"<th>{row}</th>" + "".join(square((row, col)) for col in cols) for row in rows]
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<table style="--cell: {cell_mm:.1f}mm">\n{body}</table>'


def _answer(number: int, puzzle: Puzzle, cell_mm: float) -> str:
    mine, safe = ("M", "S") if puzzle.is_exercise else ("●", "·")

    def mark(cell: Cell) -> str:
        return mine if puzzle.mines[cell] else safe if puzzle.safe[cell] else "?"

    steps = "".join(f"<li>{escape(step.words)}</li>\n" for step in solution(puzzle.position()))
    unknown = ""
    if cells := [name((row, col)) for row, col in np.argwhere(puzzle.unknown).tolist()]:
        which = listed(cells) if len(cells) <= _MOST_NAMED else "The rest"
        unknown = (
            f"<p>{which}: unknown. Each is a mine in one layout that fits, and safe in another.</p>"
        )
    kind = "short" if puzzle.view.size <= _MOST_BESIDE_STEPS else "long"
    if puzzle.view.shape[1] * cell_mm + _BESIDE_MM > _WIDTH_MM / 2:
        kind = "long wide"
    return (
        f'<article class="{kind}">{_heading(number, puzzle)}'
        f"{_grid(puzzle, cell_mm, mark)}<div><ol>\n{steps}</ol>{unknown}</div></article>"
    )
