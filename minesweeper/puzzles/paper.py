"""From a layout to a paper puzzle, with one solution, or to an exercise, with unknown cells."""

import numpy as np

from deduce.limits import checkpoint
from deduce.playing import GRADES, Grade, Playout, Rule
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import HIDDEN, Mask, Numbers, patch_sum
from minesweeper.puzzles.task import Task

_STRONGEST: dict[str, Rule] = dict(zip(GRADES, Rule, strict=False))


def puzzle(layout: Mask, difficulty: str, rng: np.random.Generator) -> Task | None:
    """From all the clues, take out in turn each that the rules of this grade can do without.

    Taking a clue out never makes another needless, so one round leaves none that could go.
    """
    mines, counts = int(layout.sum()), patch_sum(layout.view(np.int8))
    view = np.where(layout, np.int8(HIDDEN), counts)
    grade: Grade = "easy"
    clues = rng.permutation(np.flatnonzero(~layout)).tolist()
    for done, clue in enumerate(clues):
        checkpoint("taking clues out", done, len(clues))
        view.flat[clue] = HIDDEN
        playout = Playout.on_paper(view, mines)
        if playout.advance(_STRONGEST[difficulty]):
            grade = playout.grade
        else:
            view.flat[clue] = counts.flat[clue]
    # A play ends at the last safe cell, so it never takes the step to a mine beside no clue.
    if grade != difficulty or (layout & ~patch_sum(view != HIDDEN)).any():
        return None
    return Task("puzzle", view, mines, grade)


def after_lucky_clicks(layout: Mask, rng: np.random.Generator) -> Numbers:
    game = Minesweeper.from_layout(layout)
    clicks = rng.integers(1, 2 + layout.size // 4)
    for row, col in rng.permutation(np.argwhere(~layout))[:clicks].tolist():
        game.open_cell(row, col)
    return np.where(layout, np.int8(HIDDEN), game.view())


def exercise(view: Numbers, mines: int, difficulty: str) -> Task | None:
    """The view as an exercise, if it has this grade and cells of all three verdicts."""
    playout = Playout.on_paper(view, mines)
    playout.advance()
    verdicts = playout.proven_mines, playout.opened & (view == HIDDEN), playout.undecided
    if playout.won or playout.grade != difficulty or not all(cells.any() for cells in verdicts):
        return None
    # The answers must be the same whether the count is taken as exact or as a limit.
    task = Task("exercise", view, mines, playout.grade)
    return task if (task.verdicts.is_unknown == playout.undecided).all() else None
