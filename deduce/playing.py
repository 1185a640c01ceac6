"""The one playing loop. It is handed a function that opens cells, and never sees a layout.

The bot, the generator and the checker differ only in what they do when it sticks. For speed it
changes its arrays in place, and names cells by their *place*: row * cols + col.
"""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce.analysis import Analysis
from deduce.core.groups import Group, split_checked
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof
from deduce.core.rules import NO_CLUE, PROVEN_MINE, PROVEN_SAFE, UNDECIDED, Bytes
from deduce.counting.mine_count import settle
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.strategies import STRATEGIES, Strategy, check_strategy
from deduce.position import Position, checked_cell
from deduce.results.reason import Reason

__all__ = ["STRATEGIES", "Group", "Playout", "Strategy", "check_strategy"]

# Opens the cells at these places, and returns their numbers, with 9 for a mine.
OpenCells: TypeAlias = Callable[[NDArray[np.intp]], Bytes]


class Playout:
    """One game, from the first click on."""

    def __init__(self, shape: tuple[int, int], mines: int, open_cells: OpenCells) -> None:
        self.shape, self.mine_count, self.lost = shape, mines, False
        self._open_cells = open_cells
        self._knowledge = Knowledge(Position(np.full(shape, HIDDEN, np.int8), mines=mines))
        self._place_of = np.zeros(self._knowledge.state.size, np.intp)
        self._knowledge.on_board(self._place_of)[:] = np.arange(shape[0] * shape[1]).reshape(shape)

    @property
    def won(self) -> bool:
        safe_cells = self.shape[0] * self.shape[1] - self.mine_count
        return self.opened_count() == safe_cells and not self.lost

    @property
    def opened(self) -> Mask:
        opened: Mask = self._knowledge.on_board(self._knowledge.clues) != NO_CLUE
        return opened

    @property
    def proven_mines(self) -> Mask:
        return self._knowledge.where(PROVEN_MINE)

    @property
    def undecided(self) -> Mask:
        return self._knowledge.where(UNDECIDED)

    def opened_count(self) -> int:
        return int(np.count_nonzero(self._knowledge.clues < NO_CLUE))

    def position(self) -> Position:
        """What a player sees, with a flag on each proven mine."""
        return Position(self._view(), flags=self.proven_mines, mines=self.mine_count)

    def groups(self) -> list[Group]:
        """The clues that are not finished, by group, on places."""
        groups = self._knowledge.groups()
        return [Group(self._place_of[cells].tolist(), formula) for cells, formula in groups]

    def outlook(self) -> Outlook:
        """The odds of a stuck game."""
        return Outlook(self._knowledge)

    def fork(self, open_cells: OpenCells) -> Self:
        """A copy that goes on with another function, which must agree with what is open."""
        twin = copy.copy(self)
        twin._knowledge, twin._open_cells = self._knowledge.copy(), open_cells
        return twin

    def open(self, cell: Cell) -> None:
        index = self._knowledge.index(cell)
        number = self._open_cells(self._place_of[index : index + 1])[0]
        if number == SHOWN_MINE:
            self.lost = True
        else:
            self._knowledge.state[index], self._knowledge.clues[index] = PROVEN_SAFE, number

    def guess(self, strategy: Strategy | Callable[[Position], Cell]) -> None:
        """Open the cell that the strategy chooses. The game must be stuck."""
        if not callable(strategy):
            return self.open(self._knowledge.cell(STRATEGIES[strategy](self.outlook())))
        position = self.position()
        cell = checked_cell(position, strategy(position))
        if position.view[cell] != HIDDEN:
            raise ValueError(f"the strategy chose {cell}, which is already open")
        return self.open(cell)

    def advance(self) -> bool:
        """Play every move that logic proves. True if the game is over, False if it is stuck."""
        while not self.lost:
            self._follow_rules()
            if self.won:
                break
            proof = self._prove(self._knowledge.groups())
            if not self._open_proven():
                self._knowledge = settle(proof)
                if not self._open_proven():
                    return False
        return True

    def hard_steps(self) -> Iterator[Reason]:
        """Play as far as logic goes, yielding the easiest step wherever single clues run out."""
        while not self.lost:
            self._follow_rules()
            # Mines proven earlier are shown, so that no step proves them again.
            view = np.where(self.proven_mines, SHOWN_MINE, self._view())
            if self.won or not (reason := Analysis(view, self.mine_count).hint()):
                return
            yield reason
            knowledge = self._knowledge
            if reason.uses_count:  # which tends to decide many cells, all for this one reason
                self._knowledge = settle(self._prove(knowledge.groups()))
            else:
                clues = map(knowledge.index, reason.clues)
                self._prove(split_checked([knowledge.constraint(clue) for clue in clues]))
            self._open_proven()

    def revise(self, changed: Iterable[int]) -> None:
        """Carry on after mines were moved to or from these places, keeping what is decided."""
        knowledge = self._knowledge
        for place in changed:
            index = knowledge.index(divmod(place, self.shape[1]))
            if (state := knowledge.state[index]) != UNDECIDED:
                knowledge.state[index] = PROVEN_MINE if state == PROVEN_SAFE else PROVEN_SAFE
        knowledge.on_board(knowledge.clues)[:] = NO_CLUE
        self._open_proven()

    def _follow_rules(self) -> None:
        """Play every move that one clue proves. A zero clears its neighbours, so this floods."""
        state, clues = self._knowledge.state, self._knowledge.clues
        for found in self._knowledge.rule_rounds():
            safe = found[state[found] == PROVEN_SAFE]
            clues[safe] = self._open_cells(self._place_of[safe])

    def _prove(self, groups: list[Group]) -> Proof:
        proof = Proof(self._knowledge, groups, self._knowledge.budget(groups))
        proof.prove()
        return proof

    def _open_proven(self) -> bool:
        """Open every cell that is proven safe; say whether there was one."""
        safe = self._knowledge.unopened_safe()
        if safe.size:
            self._knowledge.clues[safe] = self._open_cells(self._place_of[safe])
        return bool(safe.size)

    def _view(self) -> View:
        clues = self._knowledge.on_board(self._knowledge.clues)
        return np.where(clues == NO_CLUE, np.int8(HIDDEN), clues.view(np.int8))
