"""Mine, safe or unknown, for every hidden cell."""

from enum import StrEnum
from functools import cached_property

from deduce.core.knowledge import Knowledge
from deduce.core.rules import MINE, SAFE, UNDECIDED
from deduce.grid import HIDDEN, Cell, Mask, cells_of
from deduce.inquiry import inquiry, warn_if_assumed
from deduce.position import Grid, Mines, Position, as_position, checked_cell


class Verdict(StrEnum):
    MINE = "mine"
    SAFE = "safe"
    UNKNOWN = "unknown"


class Verdicts:
    """The `is_` arrays are False on revealed cells. The lists are sorted, and built on demand."""

    def __init__(self, position: Position, settled: Knowledge, by_count: Mask) -> None:
        hidden = position.view == HIDDEN
        self.position = position
        self.is_mine: Mask = settled.where(MINE) & hidden
        self.is_safe: Mask = settled.where(SAFE) & hidden
        self.is_unknown = settled.where(UNDECIDED)
        self.is_by_count = by_count

    @cached_property
    def mines(self) -> list[Cell]:
        return cells_of(self.is_mine)

    @cached_property
    def safe(self) -> list[Cell]:
        return cells_of(self.is_safe)

    @cached_property
    def unknown(self) -> list[Cell]:
        return cells_of(self.is_unknown)

    @cached_property
    def by_count(self) -> list[Cell]:
        """The cells decided here that would be unknown with no limit on the count."""
        return cells_of(self.is_by_count)

    @cached_property
    def wrong_flags(self) -> list[Cell]:
        """Flags on cells proven safe."""
        return cells_of(self.is_safe & self.position.flags)

    def __getitem__(self, cell: Cell) -> Verdict | None:
        cell = checked_cell(self.position, cell)
        if self.is_unknown[cell]:
            return Verdict.UNKNOWN
        return Verdict.MINE if self.is_mine[cell] else Verdict.SAFE if self.is_safe[cell] else None

    def __repr__(self) -> str:
        mines, safe, unknown = self.is_mine.sum(), self.is_safe.sum(), self.is_unknown.sum()
        return f"<Verdicts: {mines} mine, {safe} safe, {unknown} unknown>"

    def __str__(self) -> str:
        from deduce.report.text import verdicts_as_text

        return verdicts_as_text(self)

    def _repr_svg_(self) -> str | None:
        from deduce.report.svg import notebook_picture

        return notebook_picture(self.position, self)


def classify(position: Grid, *, mines: Mines = None, time_limit: float | None = None) -> Verdicts:
    """Prove each hidden cell a mine, safe or unknown.

    Raises Contradiction if no layout fits, and LimitReached after `time_limit` seconds.
    """
    position = as_position(position, mines)
    with inquiry(position, time_limit) as knowledge:
        by_count = knowledge.settle()
    if by_count.any():
        warn_if_assumed(position)
    return Verdicts(position, knowledge, by_count)
