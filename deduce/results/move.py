"""A cell to open, with what can be said for and against it."""

from dataclasses import dataclass
from typing import NamedTuple

from deduce.grid import Cell
from deduce.wording import name, percent


class Prospects(NamedTuple):
    progress: float | None = None
    win_chance: float | None = None
    unavoidable: bool = False
    lowest_risk: float | None = None  # of any hidden cell
    chosen: bool = False  # by a strategy


@dataclass(frozen=True)
class Move:
    """`risk` is the exact chance that the cell is a mine. `str()` says what speaks for the move."""

    cell: Cell
    risk: float
    _prospects = Prospects()  # not a field: a move is its cell and risk

    @property
    def progress(self) -> float | None:
        """The chance to survive and then have a proven safe cell."""
        return self._prospects.progress

    @property
    def win_chance(self) -> float | None:
        """The exact chance to win with perfect play from this move, or None if it is not known."""
        return self._prospects.win_chance

    @property
    def unavoidable(self) -> bool:
        """Whether this is a toss that no later move can settle."""
        return self._prospects.unavoidable

    def __str__(self) -> str:
        if self.risk == 0:
            return f"Open {name(self.cell)}, which is proven safe."
        if self.risk == 1:
            return f"Leave {name(self.cell)}, which is a proven mine."
        told = [f"Guess {name(self.cell)}. Its chance of a mine is {percent(self.risk)}."]
        told += filter(None, [self._beside_the_others()])
        if self.progress:
            told.append(f"It leads to a proven safe cell {percent(self.progress)} of the time.")
        if self.win_chance is not None:
            told.append(f"With perfect play it wins {percent(self.win_chance)} of the time.")
        return " ".join(told)

    def _beside_the_others(self) -> str | None:
        lowest = self._prospects.lowest_risk
        if self.unavoidable:
            return "No later move can settle this toss, so waiting gains nothing."
        if lowest is None:
            return None
        if lowest > self.risk - 1e-9:
            return "No cell is safer."
        if not lowest:
            return "Another cell is proven safe."
        same = percent(lowest) == percent(self.risk)
        safer = "Another cell is slightly safer" if same else f"The lowest is {percent(lowest)}"
        return (
            safer + ", but this one does more for the moves after it" * self._prospects.chosen + "."
        )


def move_with(cell: Cell, risk: float, prospects: Prospects) -> Move:
    move = Move(cell, risk)
    object.__setattr__(move, "_prospects", prospects)
    return move
