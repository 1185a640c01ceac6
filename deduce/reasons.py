"""Why a cell is what it is, and which cell to look at next."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from deduce.core.cores import easy_clash
from deduce.core.groups import given
from deduce.core.knowledge import Knowledge
from deduce.core.rules import MINE, SAFE, UNDECIDED
from deduce.core.total import find_layout
from deduce.errors import Miss
from deduce.evidence import Evidence
from deduce.grid import HIDDEN, Cell, Mask, cells_of
from deduce.inquiry import inquiry, warn_if_assumed
from deduce.position import Grid, Mines, Position, as_position, checked_hidden_cell
from deduce.verdicts import Verdict

# With no step of one or two clues, a hint compares the reasons of this many cells.
HINT_CANDIDATES = 40
# A cell touches 8 clues, and the clues that share a cell with those lie in a 7x7 box.
_TWO_CLUES_AWAY = 48


@dataclass(frozen=True, eq=False, repr=False)
class Reason:
    """`clues` prove the verdict, with the count if `uses_count`, and none can be dropped.

    An unknown cell has no clues, but two whole layouts that fit and differ on it.
    """

    position: Position
    cell: Cell
    verdict: Verdict
    clues: list[Cell]
    with_mine: Mask | None = None
    without_mine: Mask | None = None
    _miss: Miss | None = None

    @property
    def uses_count(self) -> bool:
        return self._miss is not None

    def __repr__(self) -> str:
        count = " and the count" if self.uses_count else ""
        basis = f" by {len(self.clues)} clue{'' if len(self.clues) == 1 else 's'}{count}"
        return f"<Reason: {self.cell} {self.verdict}{'' if self.with_mine is not None else basis}>"

    def __str__(self) -> str:
        from deduce.report.words import reason_in_words

        return reason_in_words(self.position, self.cell, self.verdict, self.clues, self._miss)

    def _repr_svg_(self) -> str | None:
        from deduce.report.svg import notebook_picture

        return notebook_picture(self.position, self)


def explain(
    position: Grid, cell: Cell, *, mines: Mines = None, time_limit: float | None = None
) -> Reason:
    """The reason for a hidden cell's verdict: a small set of clues, and a nearby one."""
    position = as_position(position, mines)
    cell = checked_hidden_cell(position, cell)
    with inquiry(position, time_limit) as knowledge:
        by_count = knowledge.settle()
        if knowledge.state[knowledge.index(cell)] == UNDECIDED:
            with_mine, without_mine = (
                _layout(knowledge, cell, is_mine) for is_mine in (True, False)
            )
            return Reason(position, cell, Verdict.UNKNOWN, [], with_mine, without_mine)
        reason = _Prover(position, knowledge).reason(cell, bool(by_count[cell]))
    if reason.uses_count:
        warn_if_assumed(position)
    return reason


def hint(position: Grid, *, mines: Mines = None, time_limit: float | None = None) -> Reason | None:
    """The reason for an easiest proven cell that is not rightly flagged; None if there is none."""
    position = as_position(position, mines)
    with inquiry(position, time_limit) as knowledge:
        by_count = knowledge.settle()
        proven = knowledge.where(SAFE) | (knowledge.where(MINE) > position.flags)
        wanted = proven & (position.view == HIDDEN)
        if not wanted.any():
            return None
        prover = _Prover(position, knowledge)
        if (wanted > by_count).any():
            return prover.easiest(wanted > by_count)
        reason = prover.reason(prover.safe_first(wanted, 1)[0], by_count=True)
    warn_if_assumed(position)
    return reason


class _Prover:
    """Finds the reasons for what settled knowledge holds."""

    def __init__(self, position: Position, settled: Knowledge) -> None:
        self.position, self.settled, self.evidence = position, settled, Evidence(position)

    def reason(self, cell: Cell, by_count: bool = False) -> Reason:
        index = self.settled.index(cell)
        opposite = self._opposite(index)
        if by_count:
            clues, miss = self.evidence.count_clash(opposite)
        else:
            clues, miss = self._short(index) or self.evidence.local_clash(index, opposite), None
        verdict = Verdict.SAFE if opposite[index] else Verdict.MINE
        return Reason(self.position, cell, verdict, self.evidence.cells(clues), _miss=miss)

    def easiest(self, wanted: Mask) -> Reason:
        if one_clue := self.safe_first(wanted & self._decided_by_one_clue(), 1):
            return self.reason(one_clue[0])
        cells = self.safe_first(wanted)
        if two_clues := next((c for c in cells if self._short(self.settled.index(c))), None):
            return self.reason(two_clues)
        return min(map(self.reason, cells[:HINT_CANDIDATES]), key=lambda found: len(found.clues))

    def safe_first(self, wanted: Mask, most: int | None = None) -> list[Cell]:
        """A cell to open helps more than one to flag."""
        safe = wanted & self.settled.where(SAFE)
        return cells_of(safe, most) + cells_of(wanted > safe, most)

    def _opposite(self, index: int) -> dict[int, bool]:
        return {index: bool(self.settled.state[index] == SAFE)}

    def _short(self, index: int) -> list[int] | None:
        """A reason of one or two clues, if there is one."""
        near = dict(islice(self.evidence.outward(index), _TWO_CLUES_AWAY))
        clash = easy_clash(given(near.values(), self._opposite(index)))
        return clash and [list(near)[place] for place in clash]

    def _decided_by_one_clue(self) -> Mask:
        seen = self.evidence.seen
        clues, need, hidden = seen.open_clues()
        decisive = np.zeros(seen.state.size, bool)
        decisive[clues[(need == 0) | (need == hidden)]] = True
        return seen.on_board(seen.near(decisive)).astype(bool)


def _layout(settled: Knowledge, cell: Cell, is_mine: bool) -> Mask:
    """A whole layout with this value in an unknown cell."""
    index = settled.index(cell)
    constraints = given(settled.constraints(), {index: is_mine})
    low, high = (bound - is_mine for bound in settled.mines_left())
    mines = find_layout(constraints, settled.undecided_count() - 1, (low, high))
    assert mines is not None, "an unknown cell can be either"
    layout, free = settled.state == MINE, settled.state == UNDECIDED
    free[[index, *(other for _, cells in constraints for other in cells)]] = False
    layout[mines] = True
    layout[index] = is_mine
    layout[np.flatnonzero(free)[: max(low - len(mines), 0)]] = True
    return settled.on_board(layout).astype(bool)
