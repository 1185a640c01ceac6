"""What a move is worth beyond its risk: progress, the chance to win, and whether it can wait."""

from collections.abc import Callable
from contextlib import suppress

from deduce.core.groups import CACHED_SIZE
from deduce.core.knowledge import Knowledge
from deduce.grid import Cell
from deduce.guessing.endgame import MANY, OutOfWork
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.tosses import is_unavoidable
from deduce.results.move import Move, Prospects, move_with

# With more undecided cells than this, a proven safe move is not worth an endgame search.
_FEW_CELLS = 24


def appraised(outlook: Outlook, cell: Cell, chosen: bool = False) -> Move:
    index = outlook.knowledge.index(cell)
    risk, to_open = float(outlook.risk[index]), outlook.unopened_safe
    if risk == 1:
        return move_with(cell, risk, Prospects(0.0, 0.0))
    progress = 1 - risk if set(to_open) - {index} else outlook.progress(index)
    lowest_risk = 0.0 if to_open else float(outlook.risk[outlook.is_playable].min())
    win_chance = None
    with suppress(OutOfWork):
        if endgame := outlook.endgame(MANY):
            win_chance = endgame.wins(index) / endgame.layouts
    unavoidable = risk > 0 and is_unavoidable(outlook, index)
    return move_with(cell, risk, Prospects(progress, win_chance, unavoidable, lowest_risk, chosen))


def safe_move(settled: Knowledge, cell: Cell, outlook: Callable[[], Outlook]) -> Move:
    """A proven safe cell needs no odds, so it gets only the prospects that are cheap to know."""
    if settled.undecided_count() > _FEW_CELLS:
        if len(settled.unopened_safe()) > 1:
            return move_with(cell, 0.0, Prospects(progress=1.0))
        if settled.regions or any(len(group.cells) > CACHED_SIZE for group in settled.groups()):
            return Move(cell, 0.0)
    return appraised(outlook(), cell)
