"""The one playing loop. The bot, the generator and the checker differ only when it sticks."""

import numpy as np

from deduce import Position
from deduce.core.knowledge import Knowledge
from deduce.core.rules import MINE, NO_CLUE, SAFE
from minesweeper.engine import neighbours
from minesweeper.engine.neighbours import Cell, Mask, Numbers, box_sum


class Playout:
    """Holds the layout, and shows `knowledge` the number of a cell only when it is opened.

    Cells are `Knowledge` indices.
    """

    def __init__(self, layout: Mask, start: Cell) -> None:
        self.mine_count = int(np.count_nonzero(layout))
        hidden = np.full(layout.shape, neighbours.HIDDEN, np.int8)
        self.knowledge = Knowledge(Position(hidden, mines=self.mine_count))
        self.is_mine = np.zeros(self.knowledge.state.size, bool)
        self.numbers = np.full(self.is_mine.size, NO_CLUE, np.uint8)
        self.knowledge.on_board(self.is_mine)[:] = layout
        self.count_mines()
        self.lost = False
        self.open(self.knowledge.index(start))

    @property
    def layout(self) -> Mask:
        return self.knowledge.on_board(self.is_mine).astype(bool)

    @property
    def won(self) -> bool:
        safe_cells = self.knowledge.on_board(self.is_mine).size - self.mine_count
        return self.opened_count() == safe_cells and not self.lost

    def opened_count(self) -> int:
        return int(np.count_nonzero(self.knowledge.clues != NO_CLUE))

    def count_mines(self) -> None:
        layout = self.layout
        numbers = np.where(layout, NO_CLUE, box_sum(layout.view(np.uint8)))
        self.knowledge.on_board(self.numbers)[:] = numbers

    def open(self, cell: int) -> None:
        self.lost |= bool(self.is_mine[cell])
        self.knowledge.state[cell] = SAFE
        self.knowledge.clues[cell] = self.numbers[cell]

    def open_proven(self) -> bool:
        """Open every cell marked safe; say whether any was closed."""
        knowledge = self.knowledge
        fresh = ((knowledge.state == SAFE) & (knowledge.clues != self.numbers)).nonzero()[0]
        knowledge.clues[fresh] = self.numbers[fresh]
        return bool(fresh.size)

    def follow_rules(self) -> None:
        """Play every move that one clue proves. A zero clears its neighbours, so this floods."""
        knowledge = self.knowledge
        for found in knowledge.rule_rounds():
            knowledge.clues[found] = self.numbers[found]

    def advance(self) -> bool:
        """Play every move that logic proves. True if the game is over, False if it is stuck."""
        while not self.lost:
            self.follow_rules()
            if self.won:
                break
            by_clues = self.knowledge.prove_groups(self.knowledge.groups())
            if not self.open_proven():
                self.knowledge.settle_count(*by_clues)
                if not self.open_proven():
                    return False
        return True

    def view(self, show_proven_mines: bool = False) -> Numbers:
        knowledge = self.knowledge
        view = np.where(
            knowledge.clues == NO_CLUE, neighbours.HIDDEN, knowledge.clues.view(np.int8)
        )
        if show_proven_mines:
            view[knowledge.state == MINE] = neighbours.MINE
        return knowledge.on_board(view).astype(np.int8)

    def position(self) -> Position:
        """What a player sees, with a flag on each proven mine."""
        return Position(self.view(), flags=self.knowledge.where(MINE), mines=self.mine_count)
