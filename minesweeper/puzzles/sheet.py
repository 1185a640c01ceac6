"""Tasks as one HTML page that prints on A4 and on Letter, with an answer key on later pages."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import product
from typing import NamedTuple

from deduce.wording import counted
from minesweeper.engine.neighbours import HIDDEN, Cell
from minesweeper.puzzles.task import RULES, Kind, Task

# What fits between the margins of both papers below the instructions, and what a grid's rulers,
# heading and gaps take of that.
_WIDTH_MM, _HEIGHT_MM = 180, 210
_BESIDE_MM, _ABOVE_MM = 9, 16
_LEAST_FOR_A_PENCIL_MM, _LARGEST_CELL_MM, _KEY_CELL_MM = 7.5, 12, 6
_MOST_ACROSS, _MOST_DOWN = 3, 4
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
@media screen { body { margin: 14mm auto; } .key { margin-top: 14mm; } }
"""


class _Words(NamedTuple):
    title: str
    instructions: str
    marks: str  # for a mine, a safe cell and an unknown one
    legend: str


_LETTERS = "MS?", "M is a mine, S is safe and ? is unknown"
_WORDS: dict[Kind, _Words] = {
    "puzzle": _Words(
        "Minesweeper puzzles",
        f"Find all the mines. {RULES} Draw ● on each mine. "
        "Each puzzle has one solution, and needs no guess.",
        "●·?",
        "● is a mine",
    ),
    "exercise": _Words(
        "Minesweeper exercises",
        f"{RULES} In each empty cell write <b>M</b> if it must be a mine, <b>S</b> if it must be "
        "safe, and <b>?</b> if it could be either.",
        *_LETTERS,
    ),
    "next_safe": _Words(
        "Minesweeper drills",
        f"{RULES} On each board, find an empty cell that must be safe, and write <b>S</b> in it.",
        *_LETTERS,
    ),
}


def as_html(tasks: Sequence[Task]) -> str:
    """The tasks must be of one kind."""
    title, instructions, _, signs = _WORDS[tasks[0].kind]
    rows, cols = (max(task.position.shape[axis] for task in tasks) for axis in (0, 1))
    across, cell = _arrangement(rows, cols, len(tasks))
    figures = "".join(
        f'<figure style="width: {100 // across}%">{_heading(number, task)}'
        f"{_grid(task, cell, lambda _: '')}</figure>"
        for number, task in enumerate(tasks, 1)
    )
    answers = "\n".join(
        _answer(number, task, min(cell, _KEY_CELL_MM)) for number, task in enumerate(tasks, 1)
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style></head>
<body>
<header><h1>{title}</h1><span>Name: {"_" * 32}</span></header>
<p>{instructions}</p>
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


def _heading(number: int, task: Task) -> str:
    count = f"{'at most ' * (task.kind == 'exercise')}{counted(task.mine_count, 'mine')}"
    return f"<h2>{number}. <span>{task.difficulty.capitalize()}, {count}</span></h2>"


def _grid(task: Task, cell_mm: float, mark: Callable[[Cell], str]) -> str:
    view = task.position.view

    def square(cell: Cell) -> str:
        if view[cell] == HIDDEN:
            return f"<td>{mark(cell)}</td>"
        return f'<td class="clue">{view[cell]}</td>'

    rows, cols = map(range, view.shape)
    lines = ["<th></th>" + "".join(f"<th>{col}</th>" for col in cols)]
    lines += [f"<th>{row}</th>" + "".join(square((row, col)) for col in cols) for row in rows]
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<table style="--cell: {cell_mm:.1f}mm">\n{body}</table>'


def _answer(number: int, task: Task, cell_mm: float) -> str:
    mine, safe, unknown = tuple(_WORDS[task.kind].marks)
    verdicts, (rows, cols) = task.verdicts, task.position.shape

    def mark(cell: Cell) -> str:
        return mine if verdicts.is_mine[cell] else safe if verdicts.is_safe[cell] else unknown

    steps = "".join(f"<li>{escape(step)}</li>\n" for step in task.steps)
    form = "short" if rows * cols <= _MOST_BESIDE_STEPS else "long"
    if cols * cell_mm + _BESIDE_MM > _WIDTH_MM / 2:
        form = "long wide"
    return (
        f'<article class="{form}">{_heading(number, task)}'
        f"{_grid(task, cell_mm, mark)}<div><ol>\n{steps}</ol></div></article>"
    )
