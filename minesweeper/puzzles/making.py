"""A new task, and the tasks in a player's own mistakes."""

import numpy as np

import deduce
from deduce.playing import Grade
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Numbers
from minesweeper.engine.rules import Seed
from minesweeper.puzzles.identity import Split
from minesweeper.puzzles.orders import checked_order, grade_of
from minesweeper.puzzles.task import Kind, Task
from minesweeper.review.findings import Report
from minesweeper.review.patterns import pattern_of


def make(
    kind: Kind,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    difficulty: Grade | None = None,
    pattern: str | None = None,
    split: Split | None = None,
    seed: Seed = None,
) -> Task:
    """A new task. Raises ValueError, with the reason, if there is none such.

    With `rows` and `cols` alone, a fifth of the cells are mines.
    """
    order = checked_order(kind, rows, cols, mines, difficulty, pattern, split)
    rng = np.random.default_rng(seed)
    _, task = order.search(int(rng.integers(len(order.aims))), rng)
    if not task:
        raise order.shortfall(0)
    return task


def from_report(report: Report) -> list[Task]:
    """A drill, on the game's own board, for each safe cell that a mistake overlooked."""
    tasks: dict[Cell, Task] = {}
    for moment in report.moments:
        if moment.mistake and moment.reason and moment.reason.cell not in tasks:
            view: Numbers = np.where(moment.position.view == MINE, HIDDEN, moment.position.view)
            if easiest := deduce.next_safe(view, mines=report.mine_count):
                grade = grade_of(pattern_of(easiest))
                tasks[moment.reason.cell] = Task("next_safe", view, report.mine_count, grade)
    return list(tasks.values())
