"""A region: any set of cells with a count of its own, as a row total or a coloured area has."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

from deduce.grid import Cell
from deduce.wording import counted, printable

_LONGEST_NAME = 60


@dataclass(frozen=True, init=False, repr=False)
class Region:
    """Exactly `mines` of these cells are mines, shown ones included. `cells` is kept sorted."""

    cells: tuple[Cell, ...]
    mines: int
    name: str | None

    def __init__(
        self,
        cells: Iterable[Iterable[SupportsIndex]],
        mines: SupportsIndex,
        name: str | None = None,
    ) -> None:
        try:
            distinct = {(_integer(row), _integer(col)) for row, col in cells}
        except (TypeError, ValueError):
            raise TypeError("a region's cells are pairs of integers, (row, col)") from None
        try:
            count = _integer(mines)
        except TypeError:
            raise TypeError(f"a region's mines are a whole number, not {mines!r}") from None
        if count < 0:
            raise ValueError(f"a region's mines cannot be negative: {count}")
        if not isinstance(name, str | None):
            raise TypeError(f"a region's name is text or None, not {name!r}")
        vars(self).update(cells=tuple(sorted(distinct)), mines=count, name=name)

    def __repr__(self) -> str:
        named = "" if self.name is None else f" {self.name!r}"
        return (
            f"<Region{named}: {counted(self.mines, 'mine')} in {counted(len(self.cells), 'cell')}>"
        )


def checked_regions(regions: Iterable[Region], shape: tuple[int, int]) -> tuple[Region, ...]:
    (rows, cols), regions = shape, tuple(regions)
    for place, region in enumerate(regions):
        if not isinstance(region, Region):
            raise TypeError(f"region {place} must be a deduce.Region, not {type(region).__name__}")
        for row, col in region.cells:
            if not (0 <= row < rows and 0 <= col < cols):
                raise ValueError(
                    f"region {place} holds ({row},{col}), which is off the {rows}x{cols} board"
                )
    return regions


def title_of(regions: tuple[Region, ...], place: int) -> str:
    """What a sentence calls a region."""
    if not (name := regions[place].name):
        return f"region {place}"
    return f"the {printable(name[:_LONGEST_NAME])}{'...' * (len(name) > _LONGEST_NAME)} region"


def cells_in(regions: tuple[Region, ...], places: Iterable[int]) -> set[Cell]:
    return {cell for place in places for cell in regions[place].cells}


def titled(
    regions: tuple[Region, ...], places: Iterable[int]
) -> list[tuple[str, tuple[Cell, ...]]]:
    """The title and the cells of each of these, as a picture takes them."""
    return [(title_of(regions, place), regions[place].cells) for place in places]


def _integer(value: SupportsIndex) -> int:
    if isinstance(value, bool):
        raise TypeError
    return operator.index(value)
