"""A position: what a player sees, the flags, and what is known of the mine count."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from deduce.drawing.picture import Picture
from deduce.drawing.svg import for_notebook
from deduce.errors import FormatError, warn_of_count
from deduce.grid import HIDDEN, HOLE, SHOWN_MINE, Cell, Mask, View
from deduce.grid import SIDES as SIDES
from deduce.neighbours import NEIGHBOURS, checked_neighbours
from deduce.regions import Region, checked_regions
from deduce.wording import counted, listed

MAX_CELLS = 100_000_000

# The sides beyond which the board goes on. True is all four.
Cropped: TypeAlias = bool | Iterable[str]
# Where the cells lie in a picture, in pixels: left, top, right, bottom.
Box: TypeAlias = tuple[float, float, float, float]


@dataclass(frozen=True)
class MineLimits:
    """Bounds on the whole board's mines, shown ones included, or else a density."""

    min: int
    max: int | None
    assumed: bool = False
    density: float | None = None

    @property
    def has_count(self) -> bool:
        """Whether these rule out any layout."""
        return self.min > 0 or self.max is not None

    def __str__(self) -> str:
        if self.density:
            return f"density {self.density}"
        if self.max is None:
            return f"at least {self.min}" if self.min else "no limit"
        if self.min == self.max:
            return f"exactly {self.max}"
        return f"{self.min} to {self.max}" if self.min else f"at most {self.max}"

    def __repr__(self) -> str:
        return f"<mines: {self}{', assumed' if self.assumed else ''}>"


ANY = MineLimits(0, None)
DEFAULT_LIMITS = MineLimits(0, 3, assumed=True)
ASSUMED_ANY = MineLimits(0, None, assumed=True)
# For a part of a board: about an expert game's.
DEFAULT_DENSITY = 0.2

Mines: TypeAlias = SupportsIndex | MineLimits | None


def at_most(mines: SupportsIndex) -> MineLimits:
    """A cap on the mine count, for `mines=`."""
    return between(0, mines)


def between(least: SupportsIndex, most: SupportsIndex) -> MineLimits:
    """A range of mine counts with both ends included, for `mines=`."""
    low, high = _count(least), _count(most)
    if low > high:
        raise ValueError(f"the least mine count, {low}, is above the most, {high}")
    return MineLimits(low, high)


def density(chance: float) -> MineLimits:
    """No count, for `mines=`: before the clues are seen, each cell is a mine with this chance."""
    if isinstance(chance, bool) or not isinstance(chance, Real):
        raise TypeError(f"a density is a number such as 0.2, not {chance!r}")
    if not 0 < float(chance) < 1:
        raise ValueError(f"a density lies strictly between 0 and 1, such as 0.2, not {chance}")
    return MineLimits(0, None, density=float(chance))


def limits_of(mines: SupportsIndex | MineLimits) -> MineLimits:
    return mines if isinstance(mines, MineLimits) else between(mines, mines)


def sides_of(cropped: Cropped) -> tuple[str, ...]:
    """The sides that a `cropped=` argument names, in their order."""
    if not isinstance(cropped, Iterable):
        return SIDES if cropped else ()
    named = [cropped] if isinstance(cropped, str) else list(cropped)
    for side in named:
        if side not in SIDES:
            raise ValueError(f"a side is top, bottom, left or right, not {side!r}")
    return tuple(side for side in SIDES if side in named)


class Position:
    """A copy of a view (-1 hidden, 0-8 a clue, 9 a shown mine), with flags and a mine count.

    `mines` is a number, `at_most(n)`, `between(a, b)`, `density(p)` or `ANY`; without it, at most
    3 is assumed. `flags` is a boolean array. A part of a larger board has no count, and `cropped`
    lists the sides beyond which the board goes on, or is True for all four. They are kept in `cut`.

    `neighbours` names the cells that a clue counts. `holes` is a boolean array of cells with no
    mine and no number, where `view` becomes -2. Each of the `regions` has a count of its own. With
    any of those, no limit on the count is assumed.

    A reader fills in `name` and `notes`, and for a picture `doubtful` and `box`. They say where
    the position came from, and take no part in its equality.
    """

    def __init__(
        self,
        view: ArrayLike,
        *,
        flags: ArrayLike | None = None,
        mines: Mines = None,
        cropped: Cropped = False,
        neighbours: str = "square",
        holes: ArrayLike | None = None,
        regions: Iterable[Region] = (),
    ) -> None:
        self.view = _checked_view(view, holes)
        self.neighbours = checked_neighbours(neighbours)
        self.regions = checked_regions(regions, self.shape)
        self._has_holes = holes is not None and bool(self.holes.any())
        self.flags = _checked_flags(flags, self.view)
        self.view.flags.writeable = self.flags.flags.writeable = False
        self.cut = sides_of(cropped)
        self.name: str | None = None
        self.notes: list[str] = []
        self.doubtful: list[Cell] = []
        self.box: Box | None = None
        self.unsure: tuple[str, ...] = ()  # the cut sides that a picture may as well show closed
        self.counter: Any = None  # what a picture's counter showed, as its reader records that
        if NEIGHBOURS[neighbours].wraps and self.cut:
            raise ValueError("a torus has no sides, so none can be cut")
        if NEIGHBOURS[neighbours].wraps and min(self.shape) < 3:
            raise ValueError("a torus has at least 3 rows and 3 columns, or cells would meet twice")
        default = ASSUMED_ANY if self.cut or variant_of(self) else DEFAULT_LIMITS
        limits = default if mines is None else limits_of(mines)
        # That a part has no count is a fact, and no assumption.
        self.mine_limits = ANY if self.cut and limits == ASSUMED_ANY else limits
        if self.cut and self.mine_limits.has_count:
            raise ValueError(
                "a cropped position has no mine count: the rest of the board is unseen"
            )

    @property
    def cropped(self) -> bool:
        return bool(self.cut)

    @property
    def holes(self) -> Mask:
        holes: Mask = self.view == HOLE
        return holes

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.view.shape
        return rows, cols

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and (self.mine_limits, self.cut) == (other.mine_limits, other.cut)
            and (self.neighbours, self.regions) == (other.neighbours, other.regions)
            and np.array_equal(self.view, other.view)
            and np.array_equal(self.flags, other.flags)
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Earlier pickles lack the later attributes, and knew only whether all four sides were cut.
        vars(self).update(vars(Position([[HIDDEN]], cropped=state.pop("cropped", False))) | state)
        self.view.flags.writeable = self.flags.flags.writeable = False

    def __hash__(self) -> int:
        return hash(self.view.tobytes())

    def __repr__(self) -> str:
        rows, cols = self.shape
        count = "cropped" if self.cropped else repr(self.mine_limits)[1:-1]
        facts = [f"{np.count_nonzero(self.view == HIDDEN)} hidden", *variant_of(self), count]
        return f"<Position {rows}x{cols}, {', '.join(facts)}>"

    def _repr_svg_(self) -> str | None:
        return for_notebook(picture_of(self))


Grid: TypeAlias = Position | ArrayLike


def as_position(grid: Grid, mines: Mines = None) -> Position:
    """The position that a caller means; `mines` replaces the position's own count."""
    if not isinstance(grid, Position):
        return Position(grid, mines=mines)
    return grid if mines is None else recounted(grid, mines)


def recounted(position: Position, mines: SupportsIndex | MineLimits) -> Position:
    """The position under a count that is given later.

    Whoever gives a count vouches for a whole board, which settles the sides that a picture left
    unsure. But where a side is seen to be cut, the count cannot be this part's.
    """
    limits = limits_of(mines)
    if not (limits.has_count and position.cut and position.box):
        return with_limits(position, limits, position.cut)
    if seen := [side for side in position.cut if side not in position.unsure]:
        note = (
            f"The mine count ({limits}) is set aside, as the board goes on at the {listed(seen)}. "
            "If it does not, use --whole (in Python, whole=True)."
        )
        warn_of_count(note)
        return with_limits(position, position.mine_limits, position.cut, note)
    note = f"As a mine count is given, the board is taken to end at the {listed(position.cut)}."
    return with_limits(position, limits, False, note)


def recut(position: Position, cropped: Cropped) -> Position:
    """The position with just these sides cut. A part keeps a density, but no count."""
    limits, cut = position.mine_limits, sides_of(cropped)
    other = with_limits(position, ANY if cut and limits.has_count else limits, cut)
    other.unsure = ()
    return other


def with_limits(position: Position, mines: Mines, cropped: Cropped, *notes: str) -> Position:
    """The same cells from the same source, under another count and other sides."""
    return _remade(position, position.view, mines, cropped, *notes)


def with_mines_hidden(position: Position) -> Position:
    """A lost game's position without the mines that the loss has shown."""
    view = np.where(position.view == SHOWN_MINE, HIDDEN, position.view)
    note = "The shown mines are hidden again, to see what could be known without them."
    return _remade(position, view, position.mine_limits, position.cut, note)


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
    caption, shifted = count_in_words(position), NEIGHBOURS[position.neighbours].shifted
    if variant := variant_of(position):
        caption += f", with {listed(variant)}"
    return Picture(position.view, position.flags, caption, position.doubtful, shifted)


def count_in_words(position: Position) -> str:
    limits, cut = position.mine_limits, position.cut
    if cut:
        return f"Mine count: {limits} ({'cropped' if cut == SIDES else 'cut: ' + ', '.join(cut)})"
    return f"Mine count: {limits}{' (assumed)' * limits.assumed}"


def density_of(position: Position) -> float | None:
    """What weighs the layouts that fit, or None if they are equally likely."""
    return position.mine_limits.density or (DEFAULT_DENSITY if position.cut else None)


def assumes_density(position: Position) -> bool:
    return position.cropped and not position.mine_limits.density


def variant_of(position: Position) -> list[str]:
    """In words, all that sets it apart from the usual square grid."""
    variant = [] if position.neighbours == "square" else [f"{position.neighbours} neighbours"]
    if position._has_holes:
        variant.append(counted(int(np.count_nonzero(position.holes)), "hole"))
    if position.regions:
        variant.append(counted(len(position.regions), "region"))
    return variant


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
    if position.view[row, col] == HOLE:
        raise ValueError(f"cell ({row},{col}) is a hole; ask about a hidden one")
    if position.view[row, col] != HIDDEN:
        raise ValueError(f"cell ({row},{col}) is already revealed; ask about a hidden one")
    return row, col


def _remade(
    position: Position, view: View, mines: Mines, cropped: Cropped, *notes: str
) -> Position:
    """On the same grid, and from the same source."""
    other = Position(
        view,
        flags=position.flags,
        mines=mines,
        cropped=cropped,
        neighbours=position.neighbours,
        holes=position.holes if position._has_holes else None,
        regions=position.regions,
    )
    other.name, other.box, other.counter = position.name, position.box, position.counter
    other.unsure = tuple(side for side in position.unsure if side in other.cut)
    other.notes, other.doubtful = [*position.notes, *notes], [*position.doubtful]
    return other


def _count(mines: SupportsIndex) -> int:
    if isinstance(mines, bool) or not hasattr(mines, "__index__"):
        raise TypeError(f"mines must be an integer, deduce.at_most(n) or deduce.ANY, not {mines!r}")
    if (count := operator.index(mines)) < 0:
        raise ValueError(f"the mine count cannot be negative: {count}")
    return count


def _checked_view(view: ArrayLike, holes: ArrayLike | None) -> View:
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
    if holes is not None:
        holes = _checked_mask(holes, array.shape, "holes")
        array = np.where(holes, 0, array)
    if array.dtype.kind not in "iu" or array.min() < HIDDEN or array.max() > SHOWN_MINE:
        bad = ~np.isin(array, range(HIDDEN, SHOWN_MINE + 1))
        if bad.any():
            row, col = np.argwhere(bad)[0]
            found = f"{array.item(row, col)!r} at ({row},{col})"
            raise FormatError(found, "-1 (hidden), a clue 0-8 or 9 (a shown mine)")
    codes = array.astype(np.int8, order="C")
    if holes is not None:
        codes[holes] = HOLE
    return codes


def _checked_flags(flags: ArrayLike | None, view: View) -> Mask:
    if flags is None:
        return np.zeros(view.shape, bool)
    # A lost game keeps its flags on cells that are now revealed.
    kept: Mask = _checked_mask(flags, view.shape, "flags") & (view == HIDDEN)
    return kept


def _checked_mask(mask: ArrayLike, shape: tuple[int, ...], name: str) -> Mask:
    array = np.asarray(mask)
    if array.shape != shape or not np.array_equal(array, array.astype(bool)):
        raise ValueError(f"{name} must be a boolean array of the view's shape, {shape}")
    return array.astype(bool)
