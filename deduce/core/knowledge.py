"""What is proven about a position so far, as arrays."""

from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from deduce.core import rules
from deduce.core.groups import Budget, Group, NoLayout, split, split_in_turn
from deduce.core.rules import NO_CLUE, OFF_BOARD, PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.core.sat import Constraint, Total
from deduce.grid import Bytes, Cell, Mask, Source
from deduce.limits import checkpoint
from deduce.neighbours import neighbourhood_of
from deduce.position import Position, density_of, variant_of

Value = TypeVar("Value", bound=np.generic)

# By view code as a byte: 0-8 a clue, 9 a shown mine, 254 a hole, 255 hidden.
_STATE_OF_CODE = bytes([PROVEN_SAFE] * 9 + [PROVEN_MINE] + [PROVEN_SAFE] * 245 + [UNDECIDED])
_CLUE_OF_CODE = bytes([*range(9)] + [NO_CLUE] + [OFF_BOARD] * 245 + [NO_CLUE])
_CLUES_PER_BATCH = 1 << 13
# A round of the rules costs about as much as leaving one cell in this many to the solver.
_CELLS_PER_FIND = 10_000
# From so many cells and open clues on, the two-clue rule saves the solver more than it costs.
PAIRS_FROM_CELLS, PAIRS_FROM_CLUES = 20_000, 500


class Knowledge:
    """`state` and `clues` are laid out as `rules` wants, and a cell's *index* is where it lies.

    A cropped position gets a *ring* of undecided cells beyond its cut sides. A region counts as one
    more clue, whose index lies past the end of the arrays.
    """

    def __init__(self, position: Position) -> None:
        self.limits, self.density = position.mine_limits, density_of(position)
        self.neighbourhood = near = neighbourhood_of(
            position.neighbours, position.shape, position.cut
        )
        self.border, self.width, self.steps = near.border, near.width, near.steps
        self.is_usual = not variant_of(position)
        self.regions = {
            index: (region.mines, np.array([*map(self.index, region.cells)], np.intp))
            for index, region in enumerate(position.regions, near.size)
        }
        self.state: Bytes = np.zeros(near.size, np.uint8)
        self.clues: Bytes = np.full(near.size, OFF_BOARD, np.uint8)
        if position.cut:
            self.state[near.ring()] = UNDECIDED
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

    def where(self, state: int) -> Mask:
        mask: Mask = self.on_board(self.state) == state
        return mask

    def index(self, cell: Cell) -> int:
        return (cell[0] + self.border) * self.width + cell[1] + self.border

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.width)
        return row - self.border, col - self.border

    def source(self, clue: int) -> Source:
        return clue - self.state.size if clue in self.regions else self.cell(clue)

    def mark(self, is_mine: Mapping[int, bool]) -> None:
        state = self.state.data
        for index, mine in is_mine.items():
            state[index] = PROVEN_MINE if mine else PROVEN_SAFE

    def rule_rounds(self) -> Iterator[NDArray[np.intp]]:
        return rules.rounds(self.clues, self.state, self.neighbourhood)

    def apply_rules(self) -> None:
        """The one-clue rules, and on a large board then the two-clue rule.

        They stop when a round finds too little to pay for itself, so the solver gets long chains.
        """
        for found in self.rule_rounds():
            if found.size <= self.state.size // _CELLS_PER_FIND:
                break
        if self.state.size < PAIRS_FROM_CELLS or not self.is_usual:
            return
        if (clues := self._possible_clues()[0]).size >= PAIRS_FROM_CLUES:
            from deduce.core.pairs import apply_pairs  # small boards start sooner without it

            apply_pairs(self.clues, self.state, self.neighbourhood, clues)

    def open_clues(self) -> tuple[NDArray[np.intp], Bytes, Bytes]:
        """The index, need and number of undecided cells of each clue that is not finished."""
        need, undecided = rules.needs(self.clues, self.state, self.neighbourhood)
        first = self.neighbourhood.margin
        is_open = np.logical_and(need | undecided, self.clues[first:-first] < NO_CLUE)
        at = is_open.nonzero()[0]
        return at + first, need[at], undecided[at]

    def open_regions(self) -> dict[int, Constraint]:
        """The regions that are not finished, by index."""
        regions = {}
        for region in self.regions:
            checkpoint()
            if (constraint := self.constraint(region)) != (0, ()):
                regions[region] = constraint
        return regions

    def constraint(self, clue: int) -> Constraint:
        """What one clue or region says of its undecided cells."""
        if clue in self.regions:
            mines, members = self.regions[clue]
            found = int(np.count_nonzero(self.state[members] == PROVEN_MINE))
            return mines - found, tuple(members[self.state[members] == UNDECIDED].tolist())
        state, need, cells = self.state.data, self.clues.data[clue], []
        for step in self.neighbourhood.steps_at(clue):
            if (value := state[clue + step]) == UNDECIDED:
                cells.append(clue + step)
            elif value == PROVEN_MINE:
                need -= 1
        return need, tuple(cells)

    def constraints(self) -> list[Constraint]:
        """What each open clue and region says of its undecided cells."""
        constraints = [constraint for _, batch in self._batches() for constraint in batch]
        for region, (mines, members) in self.open_regions().items():
            if not 0 <= mines <= len(members):
                raise NoLayout([region])
            constraints.append((mines, members))
        return constraints

    def groups(self) -> list[Group]:
        is_local = self.is_usual and self.state.size > _CLUES_PER_BATCH
        return split_in_turn(self._batches()) if is_local else split(self.constraints())

    def _possible_clues(self) -> tuple[NDArray[np.intp], Bytes, Bytes]:
        """`open_clues`, or NoLayout if one of them cannot be met."""
        clues, need, undecided = self.open_clues()
        if (broken := need > undecided).any():
            raise NoLayout(clues[broken][:1].tolist())
        return clues, need, undecided

    def _batches(self) -> Iterator[tuple[int, list[Constraint]]]:
        """The open clues in order. Each batch comes with the least cell of the later ones."""
        clues, need, undecided = self._possible_clues()
        # A batch spans enough rows that few groups run on into the next.
        size = max(_CLUES_PER_BATCH, 8 * self.width)
        for first in range(0, clues.size, size):
            checkpoint("grouping clues", first, clues.size)
            batch = slice(first, stop := first + size)
            around = self.neighbourhood.around(clues[batch])
            cells = tuple(around[self.state[around] == UNDECIDED].tolist())
            ends = accumulate(undecided[batch].tolist(), initial=0)
            held = [cells[start:end] for start, end in pairwise(ends)]
            later = clues.item(stop) + self.steps[0] if stop < clues.size else self.state.size
            yield later, list(zip(need[batch].tolist(), held, strict=True))

    def unopened_safe(self) -> NDArray[np.intp]:
        """The indices of the hidden cells that are proven safe."""
        is_safe: Mask = (self.state == PROVEN_SAFE) & (self.clues == NO_CLUE)
        return is_safe.nonzero()[0]

    def with_plain_mines(self) -> Self:
        """A copy that also knows the mines of each clue that has no cell to spare."""
        clues, need, undecided = self.open_clues()
        twin, around = self.copy(), self.neighbourhood.around(clues[need == undecided])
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
