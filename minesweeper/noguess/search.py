"""The search for a board that needs no guess, of any grade or of the one asked for."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from deduce.limits import checkpoint
from deduce.playing import Grade, Rule, check_grade
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask, box_around
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import Seed
from minesweeper.noguess.repairs import unstick
from minesweeper.referee import Referee

# The generator gives up after this many repairs, and so many more for each cell.
_REPAIRS, _REPAIRS_PER_CELL = 1500, 8
_PASSES_PER_DRAW = 40


class _Aim(NamedTuple):
    """The strongest rule that a board may take, and from `least` to `most` steps by it."""

    rule: Rule
    least: int
    most: float = math.inf


_AIMS: dict[Grade | None, _Aim] = {
    None: _Aim(Rule.ALL_CLUES, 0),
    "easy": _Aim(Rule.ONE_CLUE, 0),
    "medium": _Aim(Rule.TWO_CLUES, 1),
    "hard": _Aim(Rule.ALL_CLUES, 1, 2),
    "fiendish": _Aim(Rule.ALL_CLUES, 3),
}


def generate(
    rows: int,
    cols: int,
    mines: int,
    start: Cell,
    seed: Seed = None,
    *,
    difficulty: Grade | None = None,
) -> Mask:
    """A layout with exactly these mines and a zero at `start`, which needs no guess.

    With `difficulty`, it has that grade. Raises ValueError, with the reason, if there is no such
    layout or the search gives up.
    """
    rows, cols = rules.checked_shape(rows, cols)
    start = rules.checked_cell(*start, rows, cols)
    opening = box_around(*start, rows, cols)
    mines = rules.checked_mine_count(mines, rows, cols, "any")
    if mines > (room := rows * cols - len(opening)):
        raise ValueError(
            f"a no-guess start is a zero, which leaves a {rows}x{cols} field room for "
            f"{room} mines, not {mines}"
        )
    refuse_coin_toss(rows, cols, mines)
    check_grade(difficulty)
    aim = _AIMS[difficulty]
    rng = np.random.default_rng(seed)
    random = Random(int(rng.integers(2**63)))
    layout = np.empty((rows, cols), bool)
    repairs_left = _REPAIRS + _REPAIRS_PER_CELL * layout.size
    passes = 0
    while repairs_left > 0:
        if passes % _PASSES_PER_DRAW == 0:
            place_mines(layout, mines, rng, "opening", start)
        passes += 1
        referee = Referee(layout, start)
        playout = referee.playout
        repaired, free = False, None
        while repairs_left > 0 and not playout.advance(min(aim.rule, Rule.TWO_CLUES)):
            steps = playout.steps[Rule.ALL_CLUES]
            if aim.rule == Rule.ALL_CLUES and steps < (aim.least if repaired else aim.most):
                before = playout.free
                if playout.step_by_all_clues():
                    free = before if 4 * before.sum() > layout.size else free
                    continue
            repaired = True
            repairs_left -= 1
            checkpoint("repairing", playout.opened_count(), layout.size - mines)
            if not unstick(referee, opening, random):
                break
        layout = referee.layout
        if playout.steps[aim.rule] < aim.least:
            repairs_left -= 1
            if free is None:
                passes = 0
            else:
                layout[free] = rng.permutation(layout[free])
        elif not repaired:
            return layout
    raise ValueError(
        f"found no {rows}x{cols} layout of {mines} mines that logic clears from {start}; "
        "there may be none, so try fewer mines or a wider field"
    )


def refuse_coin_toss(rows: int, cols: int, mines: int) -> None:
    if min(rows, cols) == 2 and mines % 2:
        raise ValueError("on a field two cells across, an odd number of mines leaves a coin toss")
