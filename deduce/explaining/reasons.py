"""The reason for a cell, the easiest reason on the board, and the reason why nothing fits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deduce.core.groups import given
from deduce.core.knowledge import Knowledge
from deduce.core.proof import Proof
from deduce.core.rules import PROVEN_MINE, PROVEN_SAFE, UNDECIDED
from deduce.counting.mine_count import find_layout, mines_allowed
from deduce.explaining.clashes import minimal_clash
from deduce.explaining.needed_clues import ClueFinder
from deduce.explaining.steps import knowing, named_clues, prove, read_clues, refute
from deduce.grid import HIDDEN, Cell, Mask, cells_of, clues_and_regions
from deduce.limits import checkpoint
from deduce.position import Position
from deduce.results.arguments import Deduction, Miss, PlainMines
from deduce.results.contradiction import Allowed, Contradiction
from deduce.results.reason import Reason, steps_of
from deduce.results.verdicts import Verdict

# With no step of one or two clues, the easiest reason is sought among this many cells.
CANDIDATES = 40
# More clues than this would not help to see why a count is wrong, so they go unnamed.
FEW_CLUES = 6


class _Basis(NamedTuple):
    """A proven cell and the clues that prove it, by index."""

    target: int
    clues: list[int]
    miss: Miss | None = None


class Explainer:
    """Finds the reasons for what is proven: `by_clues` without the count, and `settled` with it."""

    def __init__(self, position: Position, by_clues: Knowledge, settled: Knowledge) -> None:
        self.position, self.by_clues, self.settled = position, by_clues, settled
        self.finder = ClueFinder(Knowledge(position))

    def explain(self, cell: Cell) -> Reason:
        index = self.settled.index(cell)
        if self.settled.state[index] != UNDECIDED:
            return self._reason(self._basis(self.finder, index))
        with_mine, without_mine = (self._layout(index, is_mine) for is_mine in (True, False))
        return Reason(self.position, cell, Verdict.UNKNOWN, [], with_mine, without_mine)

    def hint(self) -> Reason | None:
        unflagged = self.settled.where(PROVEN_MINE) & ~self.position.flags
        easiest = self._easiest(self.finder, self.settled.where(PROVEN_SAFE) | unflagged)
        return self._reason(easiest[0]) if easiest else None

    def next_safe(self) -> Reason | None:
        """The easiest safe cell for a player who takes the plain mines as read."""
        seen, finder = self.finder.known, ClueFinder(self.finder.known.with_plain_mines())
        easiest = self._easiest(finder, self.settled.where(PROVEN_SAFE), CANDIDATES)
        if not easiest:
            return None
        plain = (finder.known.state != seen.state).data

        def mines_beside(clues: list[int]) -> list[int]:
            return sorted(
                {cell for clue in clues for cell in seen.constraint(clue)[1] if plain[cell]}
            )

        basis = min(easiest, key=lambda basis: len(mines_beside(basis.clues)))
        if basis.miss:  # every mine found counts towards the total
            return self._reason(basis, self._showing(np.flatnonzero(plain).tolist()))
        showing = self._showing(mines_beside(basis.clues))
        for clue in showing[::-1]:
            fewer = [other for other in showing if other != clue]
            constraints = map(seen.constraint, fewer + basis.clues)
            if minimal_clash(given(constraints, self._opposite(basis.target))):
                showing = fewer
        return self._reason(basis, showing)

    def _easiest(self, finder: ClueFinder, wanted: Mask, most: int = 1) -> list[_Basis]:
        """Up to `most` of the wanted cells that are easiest: by fewest clues, then by the count."""
        wanted = wanted & (self.position.view == HIDDEN)
        by_clues = wanted & ~self.by_clues.where(UNDECIDED)
        if not by_clues.any():
            return [self._basis(finder, index) for index in self._safe_first(wanted, 1)]
        if one_clue := self._safe_first(by_clues & finder.decided_by_one_clue(), most):
            return [self._basis(finder, index) for index in one_clue[:most]]
        indices, two_clues = self._safe_first(by_clues), []
        for index in finder.unlike(indices):
            if clues := finder.short_clash(index, self._opposite(index)):
                two_clues.append(_Basis(index, clues))
                if len(two_clues) == most:
                    break
        found = two_clues or [self._basis(finder, i) for i in finder.unlike(indices[:CANDIDATES])]
        fewest = min(len(basis.clues) for basis in found)
        return [basis for basis in found if len(basis.clues) == fewest]

    def _safe_first(self, wanted: Mask, most: int | None = None) -> list[int]:
        """A cell to open helps more than one to flag."""
        safe = wanted & self.settled.where(PROVEN_SAFE)
        cells = cells_of(safe, most) + cells_of(wanted & ~safe, most)
        return list(map(self.settled.index, cells[:most]))

    def _basis(self, finder: ClueFinder, index: int) -> _Basis:
        opposite = self._opposite(index)
        if self.by_clues.state[index] == UNDECIDED:
            return _Basis(index, *finder.count_clash(opposite))
        return _Basis(
            index, finder.short_clash(index, opposite) or finder.local_clash(index, opposite)
        )

    def _opposite(self, index: int) -> dict[int, bool]:
        return {index: bool(self.settled.state[index] == PROVEN_SAFE)}

    def _showing(self, mines: list[int]) -> list[int]:
        """A few clues with no cell to spare, which between them show all these plain mines."""
        seen, unshown, showing = self.finder.known, set(mines), []
        for mine in mines:
            if mine in unshown:
                checkpoint()
                around = {clue: seen.constraint(clue) for clue in self.finder.touching(mine)}
                full = {clue: cells for clue, (need, cells) in around.items() if need == len(cells)}
                best = max(full, key=lambda c: (len(unshown.intersection(full[c])), -len(full[c])))
                showing.append(best)
                unshown.difference_update(full[best])
        return showing

    def _reason(self, basis: _Basis, showing: Sequence[int] = ()) -> Reason:
        """The steps: first the plain mines of the `showing` clues, if any, and then the basis."""
        position, cell = self.position, self.settled.cell(basis.target)
        is_mine = bool(self.settled.state[basis.target] == PROVEN_MINE)
        seen = self.finder.known
        clues = (named_clues if basis.miss else read_clues)(position, seen, basis.clues)
        plain = read_clues(position, seen, showing)
        deductions: list[Deduction] = []
        if plain:
            mines = frozenset(mine for clue in plain for mine in clue.cells)
            if not basis.miss:
                mines &= {other for clue in clues for other in clue.cells}
            deductions.append(PlainMines(tuple(plain), mines))
            clues = knowing(clues, mines, frozenset())
        deductions += prove(position, clues, cell, is_mine, basis.miss)
        cells, regions = clues_and_regions(clue.source for clue in clues + plain)
        return Reason(
            position,
            cell,
            Verdict.MINE if is_mine else Verdict.SAFE,
            cells,
            steps=steps_of(deductions, position.shape),
            regions=regions,
        )

    def _layout(self, index: int, is_mine: bool) -> Mask:
        """A whole layout with this value in an unknown cell."""
        settled = self.settled
        constraints = given(settled.constraints(), {index: is_mine})
        low, high = (bound - is_mine for bound in settled.mines_left())
        mines = find_layout(constraints, settled.undecided_count() - 1, (low, high))
        layout, free = settled.state == PROVEN_MINE, settled.state == UNDECIDED
        free[[index, *(other for _, cells in constraints for other in cells)]] = False
        layout[mines] = True
        layout[index] = is_mine
        layout[np.flatnonzero(free)[: max(low - len(mines), 0)]] = True
        return settled.on_board(layout).astype(bool)


def clash_of_clues(position: Position, near: int) -> Contradiction:
    """The clues that clash, among those linked to this index."""
    finder = ClueFinder(Knowledge(position))
    clues = read_clues(position, finder.known, finder.local_clash(near, {}))
    return Contradiction(position, [clue.source for clue in clues], refute(position, clues, None))


def wrong_count(position: Position, proof: Proof) -> Contradiction:
    """For clues that agree with each other, and not with the count."""
    allowed, finder = Allowed(*mines_allowed(proof)), ClueFinder(Knowledge(position))
    (clues, miss), seen = finder.count_clash({}), finder.known
    is_few = len(clues) <= FEW_CLUES
    told = refute(position, named_clues(position, seen, clues), miss) if is_few else None
    return Contradiction(position, list(map(seen.source, clues)), told, allowed)
