"""The move to play."""

from dataclasses import dataclass
from typing import Literal

from deduce.core.rules import SAFE
from deduce.grid import HIDDEN, Cell, cells_of
from deduce.guessing.guess import STRATEGIES
from deduce.guessing.outlook import Outlook
from deduce.inquiry import inquiry, refuse_cropped, warn_if_assumed
from deduce.position import Grid, Mines, as_position


@dataclass(frozen=True)
class Move:
    """`risk` is the exact chance that the cell is a mine."""

    cell: Cell
    risk: float


def best_move(
    position: Grid,
    *,
    strategy: Literal["strong", "fast"] = "strong",
    mines: Mines = None,
    time_limit: float | None = None,
) -> Move:
    """A proven safe cell if there is one, else the guess that the strategy likes best.

    "strong" looks ahead, and is optimal from 200 layouts down; "fast" takes the lowest risk.
    Raises ValueError if no hidden cell can be safe.
    """
    if strategy not in STRATEGIES:
        raise ValueError(f"strategy must be 'strong' or 'fast', not {strategy!r}")
    position = as_position(position, mines)
    refuse_cropped(position, "best move")
    with inquiry(position, time_limit) as knowledge:
        by_count = knowledge.settle()
        safe = knowledge.where(SAFE) & (position.view == HIDDEN)
        if by_clues := cells_of(safe > by_count, 1):
            return Move(by_clues[0], 0.0)
        if safe.any():
            move = Move(cells_of(safe, 1)[0], 0.0)
        elif not knowledge.undecided_count():
            raise ValueError("there is no move left: no hidden cell can be safe")
        else:
            outlook = Outlook(knowledge)
            index = STRATEGIES[strategy](outlook)
            move = Move(knowledge.cell(index), float(outlook.risk[index]))
    warn_if_assumed(position)
    return move
