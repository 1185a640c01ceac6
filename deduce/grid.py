"""The types that every part of the package speaks in."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Mask: TypeAlias = NDArray[np.bool_]
View: TypeAlias = NDArray[np.int8]
Chances: TypeAlias = NDArray[np.float64]
Bytes: TypeAlias = NDArray[np.uint8]
# Where a constraint comes from: a clue's cell, or a region's place in the position's list.
Source: TypeAlias = Cell | int

HIDDEN = -1
SHOWN_MINE = 9
MOST_NEIGHBOURS = 8  # on any grid: only a region counts more cells
HOLE = -2  # only in a position's own copy of a view
SIDES = ("top", "bottom", "left", "right")


def cells_of(mask: Mask, most: int | None = None) -> list[Cell]:
    """The set cells in reading order, or the first `most` of them."""
    rows, cols = np.divmod(np.flatnonzero(mask)[:most], mask.shape[1])
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def clues_and_regions(sources: Iterable[Source]) -> tuple[list[Cell], list[int]]:
    """The two kinds apart, each sorted."""
    distinct = dict.fromkeys(sources)  # they come nearly in order, which a set would lose
    regions = {source for source in distinct if isinstance(source, int)}
    return sorted(cell for cell in distinct if isinstance(cell, tuple)), sorted(regions)


class CellLists:
    """The cells of each verdict's mask as a sorted list, which is built on demand."""

    is_mine: Mask
    is_safe: Mask
    is_unknown: Mask
    is_by_count: Mask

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
