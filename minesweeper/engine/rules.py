"""What a game may be asked for: sizes, mine counts, cells and first-click rules."""

import operator
from collections.abc import Iterable
from enum import Enum
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from minesweeper.engine.neighbours import Cell, Mask, Window

MAX_CELLS = 2_000_000_000

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}

FirstClick: TypeAlias = Literal["any", "safe", "opening"]
Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | None

# The side of the mine-free square that each rule centres on the first click.
CLEARED_SIDE = {"any": 0, "safe": 1, "opening": 3}


class GameStatus(Enum):
    NOT_STARTED = "not started"
    IN_PROGRESS = "in progress"
    VICTORY = "victory"
    DEFEAT = "defeat"


class Pending(NamedTuple):
    """Mines that wait for the first click."""

    first_click: FirstClick
    seed: int


def integer(value: SupportsIndex, name: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    return operator.index(value)


def checked_shape(rows: SupportsIndex, cols: SupportsIndex) -> tuple[int, int]:
    rows, cols = integer(rows, "rows"), integer(cols, "cols")
    if rows < 1 or cols < 1:
        raise ValueError(f"a field needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise ValueError(f"a {rows}x{cols} field is past the limit of {MAX_CELLS:,} cells")
    return rows, cols


def checked_mine_count(mines: SupportsIndex, rows: int, cols: int, first_click: str) -> int:
    """The count, if the rule can be honoured wherever the first click falls."""
    mines = integer(mines, "mines")
    if first_click not in CLEARED_SIDE:
        raise ValueError(f"first_click must be 'any', 'safe' or 'opening', not {first_click!r}")
    side = CLEARED_SIDE[first_click]
    room = rows * cols - min(side, rows) * min(side, cols)
    if not 0 <= mines <= room:
        rule = f" with first_click={first_click!r}" if side else ""
        raise ValueError(f"a {rows}x{cols} field{rule} holds 0 to {room} mines, not {mines}")
    return mines


def checked_cell(row: SupportsIndex, col: SupportsIndex, rows: int, cols: int) -> Cell:
    row, col = integer(row, "row"), integer(col, "col")
    if not (0 <= row < rows and 0 <= col < cols):
        raise IndexError(f"cell ({row}, {col}) is off the {rows}x{cols} field")
    return row, col


def checked_window(rows: slice, cols: slice) -> Window:
    if not (isinstance(rows, slice) and isinstance(cols, slice)):
        raise TypeError(f"a window is two slices, such as slice(0, 50), not {rows!r} and {cols!r}")
    return rows, cols


def checked_layout(layout: ArrayLike) -> Mask:
    """A boolean, row-major copy of the layout."""
    array = np.asarray(layout)
    if array.ndim != 2:
        raise ValueError(f"a layout has two dimensions, not {array.ndim}")
    checked_shape(*array.shape)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a layout holds booleans, not {array.dtype}")
    if array.dtype != bool and not ((array == 0) | (array == 1)).all():
        raise ValueError("a layout holds only True (or 1) for a mine and False (or 0) for none")
    mines: Mask = np.not_equal(array, False, order="C")
    return mines


def layout_of_cells(cells: Iterable[Any], rows: int, cols: int) -> Mask:
    indices = []
    for cell in cells:
        if isinstance(cell, str) or not isinstance(cell, Iterable) or len(pair := [*cell]) != 2:
            raise TypeError(
                f"mines must be a count or (row, col) pairs, but holds {cell!r:.40}; "
                "for a boolean array, use Minesweeper.from_layout"
            )
        row, col = checked_cell(pair[0], pair[1], rows, cols)
        indices.append(row * cols + col)
    layout = np.zeros((rows, cols), bool)
    layout.put(indices, True)
    return layout
