"""What is proven about a position so far. Shared with `minesweeper`, but not public."""

from collections.abc import Mapping
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from deduce.cells import Cell, Mask
from deduce.core import rules
from deduce.core.groups import Group, NoLayout, backbone_of, facts, split
from deduce.core.rules import MINE, NO_CLUE, SAFE, UNDECIDED, Bytes
from deduce.core.sat import Backbone, Constraint, Total
from deduce.core.sums import Budget
from deduce.core.total import Solved, forced_by_count
from deduce.limits import OverBudget, checkpoint
from deduce.position import Position

# By view code: 0-8, a shown mine, and last (as index -1) a hidden cell.
_STATE_OF_CODE = np.array([SAFE] * 9 + [MINE, UNDECIDED], np.uint8)
_CLUE_OF_CODE = np.array([*range(9), NO_CLUE, NO_CLUE], np.uint8)
_CLUES_PER_BATCH = 1 << 16


class Knowledge:
    """`state` and `clues` are laid out as `rules` wants, and an *index* is a cell's place in them.

    A cropped position gets a ring of undecided cells inside the blank border.
    """

    def __init__(self, position: Position) -> None:
        self.limits = position.mine_limits
        self.border = 2 if position.cropped else 1
        height, width = (side + 2 * self.border for side in position.shape)
        self.width = width
        self.steps = [r + c for r in (-width, 0, width) for c in (-1, 0, 1) if r or c]
        self.state: Bytes = np.zeros(height * width, np.uint8)
        self.clues: Bytes = np.full(height * width, NO_CLUE, np.uint8)
        if position.cropped:
            self.state.reshape(height, width)[1:-1, 1:-1] = UNDECIDED
        self.on_board(self.state)[:] = _STATE_OF_CODE[position.view]
        self.on_board(self.clues)[:] = _CLUE_OF_CODE[position.view]

    def on_board(self, flat: NDArray[np.generic]) -> NDArray[np.generic]:
        """The board's own cells of an array laid out like `state`, as a 2-D window."""
        border = self.border
        return flat.reshape(-1, self.width)[border:-border, border:-border]

    def where(self, state: int) -> Mask:
        mask: Mask = self.on_board(self.state) == state
        return mask

    def index(self, cell: Cell) -> int:
        return (cell[0] + self.border) * self.width + cell[1] + self.border

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.width)
        return row - self.border, col - self.border

    def mark(self, is_mine: Mapping[int, bool]) -> None:
        state = self.state.data
        for index, mine in is_mine.items():
            state[index] = MINE if mine else SAFE

    def apply_rules(self) -> None:
        rules.apply_rules(self.clues, self.state, self.width)

    def open_clues(self) -> tuple[NDArray[np.intp], Bytes, Bytes]:
        """The index, need and number of undecided cells of each clue that is not finished."""
        need, undecided = rules.needs(self.clues, self.state, self.width)
        first = self.width + 1
        is_open = np.logical_and(need | undecided, self.clues[first:-first] != NO_CLUE)
        at = is_open.nonzero()[0]
        return at + first, need[at], undecided[at]

    def constraints(self) -> list[Constraint]:
        """What each open clue says of its undecided cells."""
        clues, need, undecided = self.open_clues()
        if (broken := need > undecided).any():
            raise NoLayout(clues[broken][:1].tolist())
        constraints: list[Constraint] = []
        for first in range(0, clues.size, _CLUES_PER_BATCH):
            checkpoint()
            batch = slice(first, first + _CLUES_PER_BATCH)
            around = clues[batch, None] + self.steps
            cells = iter(around[self.state[around] == UNDECIDED].tolist())
            held = [tuple(islice(cells, count)) for count in undecided[batch].tolist()]
            constraints += zip(need[batch].tolist(), held, strict=True)
        return constraints

    def groups(self) -> list[Group]:
        return split(self.constraints())

    def undecided_count(self) -> int:
        return int(np.count_nonzero(self.state == UNDECIDED))

    def mines_left(self) -> Total:
        """The least and the most mines that the undecided cells may hold."""
        found = int(np.count_nonzero(self.state == MINE))
        most = self.state.size if self.limits.max is None else self.limits.max
        return self.limits.min - found, most - found

    def budget(self, groups: list[Group]) -> Budget:
        """The budget of all the groups, none of whose cells is marked yet."""
        in_groups = sum([len(group.cells) for group in groups])
        return Budget(self.undecided_count() - in_groups, *self.mines_left())

    def free_cells(self, groups: list[Group]) -> Mask:
        """Undecided cells in none of the groups, laid out like `state`."""
        free: Mask = self.state == UNDECIDED
        free[list(chain.from_iterable(group.cells for group in groups))] = False
        return free

    def prove(self, group: Group) -> Backbone:
        """Mark what the group's clues entail, or as much of it as time allows."""
        try:
            backbone = backbone_of(group)
        except OverBudget as stop:
            self.mark(facts(group, stop.proven))
            raise
        if backbone.proven:
            self.mark(facts(group, backbone.proven))
        return backbone

    def settle_clues(self) -> tuple[Solved, Budget]:
        """Mark all that the clues alone decide. The result is for `settle_count`."""
        self.apply_rules()
        groups = sorted(self.groups(), key=lambda group: len(group.cells))
        budget = self.budget(groups)
        solved: Solved = []
        for group in groups:
            checkpoint("proving cells", len(solved), len(groups))
            solved.append((group, self.prove(group)))
        return solved, budget

    def settle_count(self, solved: Solved, budget: Budget) -> None:
        if self.limits.max is None:
            return
        if self.mines_left()[1] < 0:
            raise NoLayout
        forced = forced_by_count(solved, budget)
        if forced.free_is_mine is not None:
            free = self.free_cells([group for group, _ in solved])
            self.state[free] = MINE if forced.free_is_mine else SAFE
        self.mark(forced.is_mine)

    def settle(self) -> Mask:
        """Mark every cell that is decided. Return those that only the count decides."""
        by_clues = self.settle_clues()
        unknown = self.where(UNDECIDED)
        self.settle_count(*by_clues)
        return unknown > self.where(UNDECIDED)
