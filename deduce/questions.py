"""One question about one position. For several, an `Analysis` shares the work between them."""

from typing import TYPE_CHECKING

from deduce.analysis import Analysis
from deduce.grid import Cell, Chances
from deduce.position import Grid, Mines
from deduce.results.move import Move
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts

if TYPE_CHECKING:
    from deduce.guessing.strategies import Strategy


def classify(position: Grid, *, mines: Mines = None, time_limit: float | None = None) -> Verdicts:
    """Prove each hidden cell a mine, safe or unknown.

    Raises Contradiction if no layout fits, and LimitReached after `time_limit` seconds.
    """
    return Analysis(position, mines).verdicts(time_limit=time_limit)


def probabilities(
    position: Grid, *, mines: Mines = None, time_limit: float | None = None
) -> Chances:
    """Each hidden cell's exact chance of a mine; NaN on revealed cells."""
    return Analysis(position, mines).probabilities(time_limit=time_limit)


def explain(
    position: Grid, cell: Cell, *, mines: Mines = None, time_limit: float | None = None
) -> Reason:
    """The reason for a hidden cell's verdict."""
    return Analysis(position, mines).explain(cell, time_limit=time_limit)


def hint(position: Grid, *, mines: Mines = None, time_limit: float | None = None) -> Reason | None:
    """The reason for an easiest proven cell that is not rightly flagged; None if there is none."""
    return Analysis(position, mines).hint(time_limit=time_limit)


def next_safe(
    position: Grid, *, mines: Mines = None, time_limit: float | None = None
) -> Reason | None:
    """The reason for the proven safe cell that takes the least thought; None if there is none."""
    return Analysis(position, mines).next_safe(time_limit=time_limit)


def best_move(
    position: Grid,
    *,
    strategy: "Strategy" = "strong",
    mines: Mines = None,
    time_limit: float | None = None,
) -> Move:
    """A proven safe cell if there is one, else the guess that the strategy likes best.

    "strong" looks ahead, and is optimal from 200 layouts down; "deep" looks further, for up to a
    second; "fast" takes the lowest risk.
    """
    return Analysis(position, mines).best_move(strategy, time_limit=time_limit)
