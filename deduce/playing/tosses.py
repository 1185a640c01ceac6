"""Whether a guess can wait, for a game that must know before it answers a click."""

from deduce.analysis import Analysis
from deduce.grid import Cell
from deduce.guessing.tosses import is_unavoidable


def is_toss(analysis: Analysis, cell: Cell) -> bool:
    """`analysis.guess(cell).unavoidable` for an unknown cell, without the endgame's search."""

    def work() -> bool:
        outlook = analysis._outlook()
        return is_unavoidable(outlook, outlook.knowledge.index(cell))

    return analysis._ask(("toss", cell), work, None)
