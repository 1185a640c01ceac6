"""Mine, safe or unknown, for every hidden cell."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import NoReturn

from deduce.drawing.page import MINE_STYLE, SAFE_STYLE, WARNING_STYLE, Page, verdict_mark
from deduce.drawing.picture import Picture
from deduce.drawing.svg import for_notebook
from deduce.drawing.text import Mark, Screen, as_text
from deduce.grid import SHOWN_MINE, Cell, CellLists, Mask, cells_of
from deduce.position import (
    DEFAULT_DENSITY,
    Position,
    assumes_density,
    checked_cell,
    picture_of,
)
from deduce.regions import cells_in


class Verdict(StrEnum):
    MINE = "mine"
    SAFE = "safe"
    UNKNOWN = "unknown"


class Verdicts(CellLists):
    """The `is_` arrays are False on revealed cells. The lists are sorted, and built on demand."""

    def __init__(
        self, position: Position, is_mine: Mask, is_safe: Mask, is_unknown: Mask, is_by_count: Mask
    ) -> None:
        self.position = position
        self.is_mine, self.is_safe, self.is_unknown = is_mine, is_safe, is_unknown
        self.is_by_count = is_by_count

    @cached_property
    def wrong_flags(self) -> list[Cell]:
        """Flags on cells proven safe."""
        return cells_of(self.is_safe & self.position.flags)

    def __getitem__(self, cell: Cell) -> Verdict | None:
        cell = checked_cell(self.position, cell)
        if self.is_unknown[cell]:
            return Verdict.UNKNOWN
        return Verdict.MINE if self.is_mine[cell] else Verdict.SAFE if self.is_safe[cell] else None

    def __iter__(self) -> NoReturn:
        raise TypeError("verdicts are not one list: use .mines, .safe, .unknown or [row, col]")

    def __repr__(self) -> str:
        mines, safe, unknown = self.is_mine.sum(), self.is_safe.sum(), self.is_unknown.sum()
        return f"<Verdicts: {mines} mine, {safe} safe, {unknown} unknown>"

    def __str__(self) -> str:
        page = Page(picture_of(self.position), Screen())
        add_verdicts(page, self)
        add_count(page, self.position, by_count=bool(self.is_by_count.any()))
        return as_text(page.lines)

    def _picture(self) -> Picture:
        return picture_of(self.position)._replace(
            mines=self.is_mine,
            safe=self.is_safe,
            unknown=self.is_unknown,
            by_count=self.is_by_count,
        )

    def _repr_svg_(self) -> str | None:
        return for_notebook(self._picture())


def add_verdicts(
    page: Page,
    verdicts: Verdicts,
    explained: Cell | None = None,
    clues: Sequence[Cell] = (),
    regions: Sequence[int] = (),
) -> None:
    by_count, wrong = verdicts.is_by_count, verdicts.is_safe & verdicts.position.flags

    def hidden(cell: Cell) -> Mark:
        mark = verdict_mark(verdicts.is_mine[cell], verdicts.is_safe[cell], "?")
        if cell == explained:
            return Mark(mark.text, f"{mark.style} reverse", "(", ")")
        return mark._replace(right="!" if wrong[cell] else "#" if by_count[cell] else " ")

    page.add_grid(hidden, clues, explained or (0, 0), cells_in(verdicts.position.regions, regions))
    legend = ["M mine", "S safe", "? unknown", "0-8 clue"]
    legend += ["* shown mine"] * bool((page.view == SHOWN_MINE).any())
    legend += ["# rests on the mine count"] * bool(by_count.any())
    legend += ["! wrong flag"] * bool(wrong.any())
    legend += ["( ) the cell explained"] * bool(explained)
    legend += ["[ ] its clues"] * bool(clues) + ["{ } its regions"] * bool(regions)
    page.add_legend(legend)
    warnings = ("By the count", by_count), ("Wrong flags", wrong)
    page.add_lists(
        ("Mines", verdicts.is_mine, MINE_STYLE),
        ("Safe", verdicts.is_safe, SAFE_STYLE),
        ("Unknown", verdicts.is_unknown, ""),
        *((title, cells, WARNING_STYLE) for title, cells in warnings if cells.any()),
    )


def add_count(page: Page, position: Position, by_count: bool, odds: bool = False) -> None:
    """The mine count, with a warning if it is assumed and verdicts or odds rest on it."""
    page.paragraph(picture_of(position).caption)
    if assumes_density(position) and odds:
        page.say(
            f"Warning: the odds assume that {DEFAULT_DENSITY:.0%} of all cells are mines. "
            "Give another share with --density P.",
            WARNING_STYLE,
        )
    if position.mine_limits.assumed and (by_count or odds):
        resting = " and ".join(["the verdicts marked #"] * by_count + ["the odds"] * odds)
        page.say(
            f"Warning: {resting} rest on that assumption, and on a real game may be wrong. "
            f"Give the count with --mines N{', or lift it with --max-mines any' * by_count}.",
            WARNING_STYLE,
        )
