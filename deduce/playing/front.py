"""The steps of one and two clues, kept up to date cell by cell as a game goes on.

`core.rules` sweeps a whole position at once. A game takes hundreds of rounds that each decide a
few cells, so here each decided cell tells its eight neighbours, and nothing else is looked at.
Only the wide rounds of a large board are left to the sweep.
"""

import copy
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from deduce.core.knowledge import Knowledge
from deduce.core.rules import NO_CLUE, PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.core.sat import Constraint
from deduce.grid import Bytes

# Opens the cell at a place, and returns its number: 9 for a mine, NO_CLUE if it shows none.
OpenCell: TypeAlias = Callable[[int], int]

# A cell's *tally* is one integer. Its low byte has a bit for each undecided neighbour, and the
# rest is the mines that it still needs, counted down from NO_CLUE if it is no clue.
_AROUND = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
_MINE = 256
_DECIDES_ALONE = [
    bits > 0 and need in (0, bits.bit_count()) for need in range(NO_CLUE + 1) for bits in range(256)
]
# A round of the sweep costs as much as telling the neighbours of so many cells, and of one more for
# so many on the board. To pay for counting the tallies again, it begins only well above that.
_SWEEP_COST, _CELLS_PER_SWEEP_COST, _SWEEP_MARGIN = 2, 5000, 16


class _Offsets(NamedTuple):
    """Where things lie in the arrays of a Knowledge of some width."""

    # For each low byte of a tally, the steps to those neighbours.
    neighbours: list[list[int]]
    # For a safe cell and for a mine, the step to each neighbour and what its tally loses.
    losses: tuple[list[tuple[int, int]], ...]
    # The step to each clue that can share cells, and the bits of either that the other lacks.
    partners: list[tuple[int, int, int]]


class Front:
    """Marks cells in `knowledge`, and opens the safe ones at once. Cells are its indices."""

    def __init__(self, shape: tuple[int, int], knowledge: Knowledge, open_cell: OpenCell) -> None:
        self.knowledge, self.open_cell = knowledge, open_cell
        self.mines_left = knowledge.mines_left()[1]
        self.safe_left = shape[0] * shape[1] - self.mines_left
        self._place_of, tallies = _empty_board(*shape)
        self._tallies, self._offsets = tallies.copy(), _offsets(knowledge.width)
        # Clues that have come to decide their cells alone.
        self._ready: list[int] = []
        # The clues that may be unfinished, each with its tally when it was last paired.
        self._paired: dict[int, int] = {}

    def fork(self, open_cell: OpenCell) -> Self:
        twin = copy.copy(self)
        twin.knowledge, twin.open_cell = self.knowledge.copy(), open_cell
        twin._tallies, twin._ready = self._tallies.copy(), self._ready.copy()
        twin._paired = self._paired.copy()
        return twin

    def constraints(self) -> list[Constraint]:
        """For each unfinished clue, the mines that it needs and the places that may hold them."""
        tallies, neighbours, place_of = self._tallies, self._offsets.neighbours, self._place_of
        return [
            (tally >> 8, tuple([place_of[clue + step] for step in neighbours[tally & 255]]))
            for clue in self._paired
            if (tally := tallies[clue]) & 255
        ]

    def decide(self, findings: Iterable[tuple[int, bool]]) -> bool:
        """Mark each cell that is still undecided as a mine or safe; say whether there was one."""
        state, clues = self.knowledge.state.data, self.knowledge.clues.data
        tallies, losses, ready = self._tallies, self._offsets.losses, self._ready
        open_cell, place_of, paired = self.open_cell, self._place_of, self._paired
        mines = safe = 0
        for cell, is_mine in findings:
            if state[cell] != UNDECIDED:
                continue
            for step, loss in losses[is_mine]:
                other = cell + step
                tallies[other] = tally = tallies[other] - loss
                if _DECIDES_ALONE[tally]:
                    ready.append(other)
            if is_mine:
                state[cell] = PROVEN_MINE
                mines += 1
                continue
            state[cell] = PROVEN_SAFE
            safe += 1
            if (number := open_cell(place_of[cell])) != NO_CLUE:
                clues[cell], paired[cell] = number, 0
                tallies[cell] = tally = tallies[cell] + (number - NO_CLUE) * _MINE
                if _DECIDES_ALONE[tally]:
                    ready.append(cell)
        self.mines_left -= mines
        self.safe_left -= safe
        return mines + safe > 0

    def by_one_clue(self) -> list[tuple[int, bool]]:
        """A clue with all its mines clears its cells; one with no cell to spare fills them."""
        if not self.mines_left:
            undecided = np.flatnonzero(self.knowledge.state == UNDECIDED).tolist()
            return [(cell, False) for cell in undecided]
        tallies, neighbours = self._tallies, self._offsets.neighbours
        ready, self._ready = set(self._ready), []
        return [
            (clue + step, tally >= _MINE)
            for clue in ready
            if _DECIDES_ALONE[tally := tallies[clue]]
            for step in neighbours[tally & 255]
        ]

    def sweep(self) -> int:
        """Take the rounds of single clues in bulk, for as long as they are wide; say how many."""
        state, clues, rounds = self.knowledge.state, self.knowledge.clues, 0
        cost = _SWEEP_COST + state.size // _CELLS_PER_SWEEP_COST
        if len(self._ready) < _SWEEP_MARGIN * cost or not self.mines_left:
            return 0
        places = np.asarray(self._place_of)
        for found in self.knowledge.rule_rounds():
            safe = found[state[found] == PROVEN_SAFE]
            clues[safe] = np.fromiter(map(self.open_cell, places[safe].tolist()), np.uint8)
            self.safe_left -= safe.size
            self.mines_left -= found.size - safe.size
            rounds += 1
            if found.size < cost or not (self.safe_left and self.mines_left):
                break
        self._tallies = _tallies(state, clues, self.knowledge.width)
        unfinished = self.knowledge.open_clues()[0].tolist()
        self._ready = [clue for clue in unfinished if _DECIDES_ALONE[self._tallies[clue]]]
        self._paired = {clue: self._paired.get(clue, 0) for clue in unfinished}
        return rounds

    def by_two_clues(self) -> list[tuple[int, bool]]:
        """A clue that needs more than another, by as many mines as it has cells of its own, fills
        those and clears the other's own. Two clues decide nothing else that one does not.

        A pair is tried again only when one of the two has changed.
        """
        tallies, (neighbours, _, partners) = self._tallies, self._offsets
        earlier = self._paired
        self._paired = now = {clue: tally for clue in earlier if (tally := tallies[clue]) & 255}
        findings = []
        untried = now.copy()
        for clue, tally in now.items():
            if tally == earlier[clue]:
                continue
            del untried[clue]
            for step, not_shared, other_not_shared in partners:
                if clue + step in untried:
                    other = untried[clue + step]
                    own, others_own = tally & not_shared, other & other_not_shared
                    more = (tally >> 8) - (other >> 8)
                    fills = more == own.bit_count()
                    if (own or others_own) and (fills or -more == others_own.bit_count()):
                        findings += [(clue + to, fills) for to in neighbours[own]]
                        findings += [(clue + step + to, not fills) for to in neighbours[others_own]]
        return findings

    def revise(self, cells: list[int]) -> None:
        """These cells were mines and now are not, or the reverse. Those decided stay decided."""
        state, clues, tallies = self.knowledge.state.data, self.knowledge.clues.data, self._tallies
        turned = [(cell, state[cell] == PROVEN_SAFE) for cell in cells if state[cell] != UNDECIDED]
        for cell, _ in turned:
            self._forget(cell)
        for other in {cell + step for cell in cells for step in self.knowledge.steps}:
            if (before := clues[other]) < NO_CLUE:
                clues[other] = self.open_cell(self._place_of[other])
                tallies[other] += (clues[other] - before) * _MINE
                self._ready.append(other)
        self.decide(turned)

    def _forget(self, cell: int) -> None:
        state, clues = self.knowledge.state.data, self.knowledge.clues.data
        was_mine = state[cell] == PROVEN_MINE
        for step, loss in self._offsets.losses[was_mine]:
            self._tallies[cell + step] += loss
        self._tallies[cell] += (NO_CLUE - clues[cell]) * _MINE
        self._paired.pop(cell, None)
        state[cell], clues[cell] = UNDECIDED, NO_CLUE
        self.mines_left += was_mine
        self.safe_left += not was_mine


def _tallies(state: Bytes, clues: Bytes, width: int) -> list[int]:
    tallies = np.minimum(clues, NO_CLUE).astype(np.uint16) * np.uint16(_MINE)
    margin = width + 1
    undecided, mines = (np.pad(state == kind, margin) for kind in (UNDECIDED, PROVEN_MINE))
    for bit, (row, col) in enumerate(_AROUND):
        beside = slice(first := margin + row * width + col, first + state.size)
        tallies += undecided[beside] * np.uint16(1 << bit)
        tallies -= mines[beside] * np.uint16(_MINE)
    as_list: list[int] = tallies.tolist()
    return as_list


@lru_cache(maxsize=2)
def _empty_board(rows: int, cols: int) -> tuple[memoryview, list[int]]:
    """The place and the tally of each index, before any cell is decided."""
    places = np.pad(np.arange(rows * cols).reshape(rows, cols), 1).ravel()
    state = np.pad(np.full((rows, cols), UNDECIDED, np.uint8), 1).ravel()
    return places.data, _tallies(state, np.full_like(state, NO_CLUE), cols + 2)


@lru_cache(maxsize=16)
def _offsets(width: int) -> _Offsets:
    def not_touching(row: int, col: int) -> int:
        return sum((max(abs(r - row), abs(c - col)) > 1) << n for n, (r, c) in enumerate(_AROUND))

    steps = [row * width + col for row, col in _AROUND]
    near = [(row, col) for row in range(-2, 3) for col in range(-2, 3) if row or col]
    return _Offsets(
        [[step for n, step in enumerate(steps) if bits >> n & 1] for bits in range(256)],
        tuple([(-step, (1 << n) + need) for n, step in enumerate(steps)] for need in (0, _MINE)),
        [
            (row * width + col, not_touching(row, col), not_touching(-row, -col))
            for row, col in near
        ],
    )
