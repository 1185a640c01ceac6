"""Plays a given board."""

from numpy.typing import ArrayLike

from deduce.playing import Grade
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell
from minesweeper.referee import Referee


def grade(layout: ArrayLike, start: Cell | None) -> Grade | None:
    """How hard the board is from that click, or None if a guess is needed.

    It is "easy" if single clues clear it, and "medium" if it takes two clues together. It is
    "hard" if it takes all the clues and the count once or twice, and "fiendish" if more often.
    """
    layout = rules.checked_layout(layout)
    if start is None:
        raise TypeError("a start cell is needed, and this board has none: pass (row, col)")
    playout = Referee(layout, rules.checked_cell(*start, *layout.shape)).playout
    return playout.grade if playout.advance() and playout.won else None


def solvable(layout: ArrayLike, start: Cell | None) -> bool:
    """Whether logic and the mine count clear the board from that click."""
    return grade(layout, start) is not None
