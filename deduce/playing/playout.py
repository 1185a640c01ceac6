"""The one playing loop. It is handed a function that opens a cell, and never sees a layout.

The bot, the generator, the grader and the checker differ only in what they do when it sticks.
For speed it changes its arrays in place, and names cells by their *place*: row * cols + col.
"""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Self

import numpy as np

from deduce.analysis import Analysis
from deduce.core.groups import Group, split_checked
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof
from deduce.core.rules import NO_CLUE, PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.core.sat import Constraint
from deduce.counting.mine_count import settle
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View, cells_of
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.strategies import STRATEGIES, Strategy
from deduce.limits import checkpoint
from deduce.playing.front import Front, OpenCell
from deduce.playing.grades import Grade, Rule, grade_of
from deduce.position import Position, checked_cell
from deduce.results.reason import Reason


def asked(strategy: Callable[[Position], Cell], position: Position) -> Cell:
    """The hidden cell that a user's function chooses."""
    cell = checked_cell(position, strategy(position))
    if position.view[cell] != HIDDEN:
        raise ValueError(f"the strategy chose {cell}, which is already open")
    return cell


class Playout:
    """One game, from the first click on. `steps` counts the steps taken by each rule."""

    def __init__(self, shape: tuple[int, int], mines: int, open_cell: OpenCell) -> None:
        self.shape, self.mine_count, self.lost = shape, mines, False
        self.steps = dict.fromkeys(Rule, 0)
        knowledge = Knowledge(Position(np.full(shape, HIDDEN, np.int8), mines=mines))
        self._front = Front(shape, knowledge, open_cell)
        self._outlook: Outlook | None = None  # until the next cell is opened

    @classmethod
    def on_paper(cls, view: View, mines: int) -> Self:
        """A game that begins with the clues of this view, and in which no other cell shows one."""
        numbers = np.where(view == HIDDEN, NO_CLUE, view).ravel().tolist()
        playout = cls((view.shape[0], view.shape[1]), mines, numbers.__getitem__)
        index = playout._knowledge.index
        playout._front.decide([(index(clue), False) for clue in cells_of(view != HIDDEN)])
        return playout

    @property
    def won(self) -> bool:
        return not self._front.safe_left and not self.lost

    @property
    def grade(self) -> Grade:
        """The grade of the steps so far."""
        return grade_of(self.steps)

    @property
    def opened(self) -> Mask:
        return self._knowledge.where(PROVEN_SAFE)

    @property
    def proven_mines(self) -> Mask:
        return self._knowledge.where(PROVEN_MINE)

    @property
    def undecided(self) -> Mask:
        return self._knowledge.where(UNDECIDED)

    def opened_count(self) -> int:
        return self.shape[0] * self.shape[1] - self.mine_count - self._front.safe_left

    def position(self) -> Position:
        """What a player sees, with a flag on each proven mine."""
        return Position(self._view(), flags=self.proven_mines, mines=self.mine_count)

    def constraints(self) -> list[Constraint]:
        """For each unfinished clue, the mines that it needs and the places that may hold them."""
        return self._front.constraints()

    def outlook(self) -> Outlook:
        """The odds of a stuck game."""
        self._outlook = self._outlook or Outlook(self._knowledge)
        return self._outlook

    def fork(self, open_cell: OpenCell) -> Self:
        """A copy that goes on with another function, which must agree with what is open."""
        twin = copy.copy(self)
        twin._front, twin.steps = self._front.fork(open_cell), self.steps.copy()
        twin._outlook = None
        return twin

    def open(self, cell: Cell) -> None:
        self._outlook = None
        if self._front.open_cell(cell[0] * self.shape[1] + cell[1]) == SHOWN_MINE:
            self.lost = True
        else:
            self._front.decide([(self._knowledge.index(cell), False)])

    def choice(self, strategy: Strategy | Callable[[Position], Cell]) -> Cell:
        """The cell that the strategy would open. The game must be stuck."""
        if callable(strategy):
            return asked(strategy, self.position())
        return self._knowledge.cell(STRATEGIES[strategy](self.outlook()))

    def advance(self, strongest: Rule = Rule.ALL_CLUES) -> bool:
        """Play every move that rules up to this one prove. True if the game is over, else stuck."""
        while self._front.safe_left and not self.lost:
            checkpoint()
            if rounds := self._front.sweep():
                self.steps[Rule.ONE_CLUE] += rounds
            elif not self.step(strongest):
                return False
        return True

    def step(self, strongest: Rule = Rule.ALL_CLUES) -> bool:
        """Take one step, by the weakest rule that decides a cell. False if none does."""
        front = self._front
        if front.decide(front.by_one_clue()):
            rule = Rule.ONE_CLUE
        elif strongest >= Rule.TWO_CLUES and front.decide(front.by_two_clues()):
            rule = Rule.TWO_CLUES
        elif strongest >= Rule.ALL_CLUES and self._take(self._settled()):
            rule = Rule.ALL_CLUES
        else:
            return False
        self.steps[rule] += 1
        return True

    def hard_steps(self) -> Iterator[Reason]:
        """Play as far as logic goes, yielding the easiest step wherever single clues run out."""
        while not self.advance(Rule.ONE_CLUE):
            # Mines proven earlier are shown, so that no step proves them again.
            view = np.where(self.proven_mines, SHOWN_MINE, self._view())
            if not (reason := Analysis(view, self.mine_count).hint()):
                return
            yield reason
            if reason.uses_count:  # which tends to decide many cells, all for this one reason
                self._take(self._settled())
            else:
                clues = map(self._knowledge.index, reason.clues)
                proof = self._proof(split_checked(list(map(self._knowledge.constraint, clues))))
                self._take(proof.knowledge)

    def revise(self, changed: Iterable[int]) -> None:
        """Carry on after mines were moved to or from these places, keeping what is decided."""
        self._outlook = None
        index, cols = self._knowledge.index, self.shape[1]
        self._front.revise([index(divmod(place, cols)) for place in changed])

    @property
    def _knowledge(self) -> Knowledge:
        return self._front.knowledge

    def _settled(self) -> Knowledge:
        return settle(self._proof(self._knowledge.groups()))

    def _proof(self, groups: list[Group]) -> Proof:
        """What these groups prove, marked in a copy of the knowledge."""
        proof = Proof(self._knowledge.copy(), groups, self._knowledge.budget(groups))
        proof.prove()
        return proof

    def _take(self, proven: Knowledge) -> bool:
        """Decide the cells that this copy of the knowledge has; say whether there was one."""
        cells = np.flatnonzero(proven.state != self._knowledge.state)
        is_mine = proven.state[cells] == PROVEN_MINE
        return self._front.decide(zip(cells.tolist(), is_mine.tolist(), strict=True))

    def _view(self) -> View:
        clues = self._knowledge.on_board(self._knowledge.clues)
        return np.where(clues == NO_CLUE, np.int8(HIDDEN), clues.view(np.int8))
