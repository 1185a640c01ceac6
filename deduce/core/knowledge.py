"""What is proven about a position so far, as arrays."""

from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from deduce.core import rules
from deduce.core.groups import Budget, Group, NoLayout, split
from deduce.core.rules import NO_CLUE, OFF_BOARD, PROVEN_MINE, PROVEN_SAFE, UNDECIDED, Bytes
from deduce.core.sat import Constraint, Total
from deduce.grid import Cell, Mask
from deduce.limits import checkpoint
from deduce.position import Position, density_of, reach_of

Value = TypeVar("Value", bound=np.generic)

# By view code as a byte: 0-8 a clue, 9 a shown mine, 255 hidden.
_STATE_OF_CODE = bytes([PROVEN_SAFE] * 9 + [PROVEN_MINE] + [UNDECIDED] * 246)
_CLUE_OF_CODE = bytes([*range(9)] + [NO_CLUE] * 247)
_CLUES_PER_BATCH = 1 << 16
# A round of the rules costs about as much as leaving one cell in this many to the solver.
_CELLS_PER_FIND = 20_000


class Knowledge:
    """`state` and `clues` are laid out as `rules` wants, and an *index* is a cell's place in them.

    A cropped position gets a *ring* of undecided cells beyond its cut sides, inside the border.
    """

    def __init__(self, position: Position) -> None:
        self.limits, self.density = position.mine_limits, density_of(position)
        self.border = 2 if position.cropped else 1
        height, width = (side + 2 * self.border for side in position.shape)
        self.width, self._reach = width, reach_of(position)
        self.steps = [r + c for r in (-width, 0, width) for c in (-1, 0, 1) if r or c]
        self.state: Bytes = np.zeros(height * width, np.uint8)
        self.clues: Bytes = np.full(height * width, OFF_BOARD, np.uint8)
        if position.cropped:
            self.state[self.ring()] = UNDECIDED
        codes = position.view.tobytes()
        for array, table in (self.state, _STATE_OF_CODE), (self.clues, _CLUE_OF_CODE):
            values = np.frombuffer(codes.translate(table), np.uint8)
            self.on_board(array)[:] = values.reshape(position.shape)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), state=self.state.copy(), clues=self.clues.copy())
        return twin

    def on_board(self, flat: NDArray[Value]) -> NDArray[Value]:
        """The board's own cells of an array laid out like `state`, as a 2-D window."""
        border = self.border
        return flat.reshape(-1, self.width)[border:-border, border:-border]

    def ring(self) -> Mask:
        """The cells beyond the cut sides, laid out like `state`."""
        ring = np.zeros((self.state.size // self.width, self.width), bool)
        rows, cols = (slice(w.start + self.border, w.stop + self.border) for w in self._reach)
        ring[rows, cols] = True
        self.on_board(ring)[:] = False
        return ring.ravel()

    def where(self, state: int) -> Mask:
        mask: Mask = self.on_board(self.state) == state
        return mask

    def near(self, mask: Mask) -> Mask:
        """The cells of a mask laid out like `state`, and their neighbours."""
        near = np.zeros_like(mask)
        near[self.width + 1 : -self.width - 1] = rules.box_sums(mask.view(np.uint8), self.width)
        return near

    def index(self, cell: Cell) -> int:
        return (cell[0] + self.border) * self.width + cell[1] + self.border

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.width)
        return row - self.border, col - self.border

    def mark(self, is_mine: Mapping[int, bool]) -> None:
        state = self.state.data
        for index, mine in is_mine.items():
            state[index] = PROVEN_MINE if mine else PROVEN_SAFE

    def rule_rounds(self) -> Iterator[NDArray[np.intp]]:
        return rules.rounds(self.clues, self.state, self.width)

    def apply_rules(self) -> None:
        """Until a round finds too little to pay for itself: a long chain is left to the solver."""
        for found in self.rule_rounds():
            if found.size <= self.state.size // _CELLS_PER_FIND:
                break

    def open_clues(self) -> tuple[NDArray[np.intp], Bytes, Bytes]:
        """The index, need and number of undecided cells of each clue that is not finished."""
        need, undecided = rules.needs(self.clues, self.state, self.width)
        first = self.width + 1
        is_open = np.logical_and(need | undecided, self.clues[first:-first] < NO_CLUE)
        at = is_open.nonzero()[0]
        return at + first, need[at], undecided[at]

    def constraint(self, clue: int) -> Constraint:
        """What one clue says of its undecided cells."""
        state, need, cells = self.state.data, self.clues.data[clue], []
        for step in self.steps:
            if (value := state[clue + step]) == UNDECIDED:
                cells.append(clue + step)
            elif value == PROVEN_MINE:
                need -= 1
        return need, tuple(cells)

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
            cells = tuple(around[self.state[around] == UNDECIDED].tolist())
            ends = accumulate(undecided[batch].tolist(), initial=0)
            held = [cells[start:end] for start, end in pairwise(ends)]
            constraints += zip(need[batch].tolist(), held, strict=True)
        return constraints

    def groups(self) -> list[Group]:
        return split(self.constraints())

    def unopened_safe(self) -> NDArray[np.intp]:
        """The indices of the hidden cells that are proven safe."""
        is_safe: Mask = (self.state == PROVEN_SAFE) & (self.clues == NO_CLUE)
        return is_safe.nonzero()[0]

    def with_plain_mines(self) -> Self:
        """A copy that also knows the mines of each clue that has no cell to spare."""
        clues, need, undecided = self.open_clues()
        twin, around = self.copy(), clues[need == undecided, None] + self.steps
        twin.state[around[self.state[around] == UNDECIDED]] = PROVEN_MINE
        return twin

    def undecided_count(self) -> int:
        return int(np.count_nonzero(self.state == UNDECIDED))

    def mines_left(self) -> Total:
        """The least and the most mines that the undecided cells may hold."""
        found = int(np.count_nonzero(self.state == PROVEN_MINE))
        most = self.limits.min + self.state.size if self.limits.max is None else self.limits.max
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
