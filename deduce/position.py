"""A position: what a player sees, the flags, and what is known of the mine count."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from deduce.drawing.picture import Picture
from deduce.drawing.svg import for_notebook
from deduce.errors import FormatError
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View

MAX_CELLS = 100_000_000

# Where the cells lie in a picture, in pixels: left, top, right, bottom.
Box: TypeAlias = tuple[float, float, float, float]


@dataclass(frozen=True)
class MineLimits:
    """An exact count, a cap or no limit, on the whole board with its shown mines."""

    min: int
    max: int | None
    assumed: bool = False

    def __str__(self) -> str:
        if self.max is None:
            return "no limit"
        return f"{'exactly' if self.min == self.max else 'at most'} {self.max}"

    def __repr__(self) -> str:
        return f"<mines: {self}{', assumed' if self.assumed else ''}>"


ANY = MineLimits(0, None)
DEFAULT_LIMITS = MineLimits(0, 3, assumed=True)

Mines: TypeAlias = SupportsIndex | MineLimits | None


def at_most(mines: SupportsIndex) -> MineLimits:
    """A cap on the mine count, for `mines=`."""
    return MineLimits(0, _count(mines))


class Position:
    """A copy of a view (-1 hidden, 0-8 a clue, 9 a shown mine), with flags and a mine count.

    `mines` is a number, `at_most(n)` or `ANY`; without it, at most 3 is assumed. `flags` is a
    boolean array. A `cropped` position is a window of a larger board, and has no count.

    A reader fills in `name` and `notes`, and for a picture `doubtful` and `box`. They say where
    the position came from, and take no part in its equality.
    """

    def __init__(
        self,
        view: ArrayLike,
        *,
        flags: ArrayLike | None = None,
        mines: Mines = None,
        cropped: bool = False,
    ) -> None:
        self.view = _checked_view(view)
        self.flags = _checked_flags(flags, self.view)
        self.view.flags.writeable = self.flags.flags.writeable = False
        self.cropped = bool(cropped)
        self.name: str | None = None
        self.notes: list[str] = []
        self.doubtful: list[Cell] = []
        self.box: Box | None = None
        if mines is None:
            self.mine_limits = ANY if cropped else DEFAULT_LIMITS
        elif isinstance(mines, MineLimits):
            self.mine_limits = mines
        else:
            self.mine_limits = MineLimits(_count(mines), _count(mines))
        if cropped and self.mine_limits.max is not None:
            raise ValueError(
                "a cropped position has no mine count: the rest of the board is unseen"
            )

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.view.shape
        return rows, cols

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and (self.mine_limits, self.cropped) == (other.mine_limits, other.cropped)
            and np.array_equal(self.view, other.view)
            and np.array_equal(self.flags, other.flags)
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.view.flags.writeable = self.flags.flags.writeable = False

    def __hash__(self) -> int:
        return hash(self.view.tobytes())

    def __repr__(self) -> str:
        rows, cols = self.shape
        count = "cropped" if self.cropped else repr(self.mine_limits)[1:-1]
        return f"<Position {rows}x{cols}, {np.count_nonzero(self.view == HIDDEN)} hidden, {count}>"

    def _repr_svg_(self) -> str | None:
        return for_notebook(picture_of(self))


Grid: TypeAlias = Position | ArrayLike


def as_position(grid: Grid, mines: Mines = None) -> Position:
    """The position that a caller means; `mines` replaces the position's own count."""
    if not isinstance(grid, Position):
        return Position(grid, mines=mines)
    if mines is None:
        return grid
    return recounted(grid, mines, grid.cropped)


def recounted(position: Position, mines: Mines, cropped: bool = False) -> Position:
    """The same cells from the same source, under another count."""
    other = Position(position.view, flags=position.flags, mines=mines, cropped=cropped)
    return _from_the_source_of(position, other)


def with_mines_hidden(position: Position) -> Position:
    """A lost game's position without the mines that the loss has shown."""
    view = np.where(position.view == SHOWN_MINE, HIDDEN, position.view)
    other = Position(
        view, flags=position.flags, mines=position.mine_limits, cropped=position.cropped
    )
    note = "The shown mines are hidden again, to see what could be known without them."
    return _from_the_source_of(position, other, note)


def with_shown(position: Position, shown: Mapping[Cell, int]) -> Position:
    """The position once these hidden cells show these codes, which the caller has checked."""
    later = Position.__new__(Position)
    view, flags = position.view.copy(), position.flags
    for cell, code in shown.items():
        view[cell] = code
    view.setflags(write=False)
    if any(map(flags.item, shown)):
        flags = flags & (view == HIDDEN)
        flags.setflags(write=False)
    doubtful = [cell for cell in position.doubtful if cell not in shown]
    vars(later).update(vars(position), view=view, flags=flags, doubtful=doubtful)
    return later


def picture_of(position: Position) -> Picture:
    return Picture(position.view, position.flags, count_in_words(position), position.doubtful)


def count_in_words(position: Position) -> str:
    limits = position.mine_limits
    note = " (cropped)" if position.cropped else " (assumed)" if limits.assumed else ""
    return f"Mine count: {limits}{note}"


def refuse_cropped(position: Position, wanted: str) -> None:
    if position.cropped:
        raise ValueError(f"a cropped position has no {wanted}: that takes the whole board")


def checked_cell(position: Position, cell: tuple[SupportsIndex, SupportsIndex]) -> Cell:
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is two integers, (row, col), not {cell!r}") from None
    rows, cols = position.shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise IndexError(f"cell ({row},{col}) is off the {rows}x{cols} board; cells count from 0")
    return row, col


def checked_hidden_cell(position: Position, cell: Cell) -> Cell:
    row, col = checked_cell(position, cell)
    if position.view[row, col] != HIDDEN:
        raise ValueError(f"cell ({row},{col}) is already revealed; ask about a hidden one")
    return row, col


def _from_the_source_of(position: Position, other: Position, *notes: str) -> Position:
    other.name, other.box = position.name, position.box
    other.notes, other.doubtful = [*position.notes, *notes], [*position.doubtful]
    return other


def _count(mines: SupportsIndex) -> int:
    if isinstance(mines, bool) or not hasattr(mines, "__index__"):
        raise TypeError(f"mines must be an integer, deduce.at_most(n) or deduce.ANY, not {mines!r}")
    if (count := operator.index(mines)) < 0:
        raise ValueError(f"the mine count cannot be negative: {count}")
    return count


def _checked_view(view: ArrayLike) -> View:
    try:
        array = np.asarray(view)
    except ValueError:
        raise FormatError("rows of different lengths or depths", "a rectangular grid") from None
    if array.dtype.kind in "US":
        raise FormatError("text", "a grid of integers (deduce.read and deduce.parse take text)")
    if array.ndim != 2 or not array.size:
        raise FormatError(f"an array of shape {array.shape}", "rows of one or more cells")
    if array.size > MAX_CELLS:
        raise FormatError(f"{array.size:,} cells", f"at most {MAX_CELLS:,}")
    if array.dtype == bool:
        raise FormatError("booleans, as in a layout", "a view: what the player sees")
    if array.dtype.kind not in "iu" or array.min() < HIDDEN or array.max() > SHOWN_MINE:
        bad = ~np.isin(array, range(HIDDEN, SHOWN_MINE + 1))
        if bad.any():
            row, col = np.argwhere(bad)[0]
            found = f"{array.item(row, col)!r} at ({row},{col})"
            raise FormatError(found, "-1 (hidden), a clue 0-8 or 9 (a shown mine)")
    return array.astype(np.int8, order="C")


def _checked_flags(flags: ArrayLike | None, view: View) -> Mask:
    if flags is None:
        return np.zeros(view.shape, bool)
    array = np.asarray(flags)
    if array.shape != view.shape or not np.array_equal(array, array.astype(bool)):
        raise ValueError(f"flags must be a boolean array of the view's shape, {view.shape}")
    # A lost game keeps its flags on cells that are now revealed.
    kept: Mask = array.astype(bool) & (view == HIDDEN)
    return kept
