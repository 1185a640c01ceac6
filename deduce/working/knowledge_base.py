"""A position as it is first written down, before anything is deduced from it."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from deduce.core.knowledge import Knowledge
from deduce.core.rules import UNDECIDED
from deduce.core.sat import Constraint, Total
from deduce.grid import Cell, Mask, Source
from deduce.limits import checkpoint
from deduce.position import Position
from deduce.regions import title_of
from deduce.wording import name


class KnowledgeBase(NamedTuple):
    """Variable v is `cells[v - 1]`. Clues and `total` leave out the mines that are shown.

    The cells are the hidden ones in reading order, with those just outside a cropped position.
    """

    position: Position
    cells: list[Cell]
    clues: dict[Source, Constraint]  # with the regions last
    total: Total

    def name(self, source: Source) -> str:
        return (
            name(source) if isinstance(source, tuple) else title_of(self.position.regions, source)
        )

    def stated(self, source: Source) -> tuple[str, int]:
        """What a clue or a region says, and its number."""
        if isinstance(source, tuple):
            number = self.position.view.item(source)
            return f"{self.name(source)} shows {number}", number
        number = self.position.regions[source].mines
        return f"{self.name(source)} holds {number}", number

    def total_in_words(self) -> str:
        low, high = self.total
        if self.position.mine_limits.max is None:
            return f"at least {low}"
        return (
            f"exactly {high}"
            if low == high
            else f"{low} to {high}"
            if low > 0
            else f"at most {high}"
        )

    def literals(self, is_mine: Mask, is_safe: Mask) -> list[int]:
        """Verdicts as literals, in the order of the variables."""
        rows, cols = self.position.shape
        return [
            variable if is_mine[row, col] else -variable
            for variable, (row, col) in enumerate(self.cells, 1)
            if 0 <= row < rows and 0 <= col < cols and (is_mine[row, col] or is_safe[row, col])
        ]


def knowledge_base(position: Position) -> KnowledgeBase:
    """A clue with no hidden neighbour says nothing, and is left out unless it is false."""
    seen = Knowledge(position)
    cells: list[Cell] = []
    variable_of: dict[int, int] = {}
    for index in np.flatnonzero(seen.state == UNDECIDED).data:
        if not len(cells) % 4096:
            checkpoint()
        cells.append(seen.cell(index))
        variable_of[index] = len(cells)
    clues = {}
    for clue in chain(seen.open_clues()[0].data, seen.open_regions()):
        checkpoint()
        need, around = seen.constraint(clue)
        clues[seen.source(clue)] = need, tuple([variable_of[index] for index in around])
    return KnowledgeBase(position, cells, clues, seen.mines_left())
