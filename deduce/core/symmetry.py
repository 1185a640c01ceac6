"""Cells that lie under just the same clues and regions are interchangeable, and make a *bunch*.

To a solver, each way to place a region's mines within a bunch is a new case, and there can be
astronomically many. With the bunch's mines kept at its start, only their number is left to choose.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from deduce.grid import MOST_NEIGHBOURS

_Constraints: TypeAlias = Sequence[tuple[int, Sequence[int]]]


def has_large_region(constraints: _Constraints) -> bool:
    return any(len(cells) > MOST_NEIGHBOURS for _, cells in constraints)


def bunches_of(constraints: _Constraints) -> dict[tuple[int, ...], list[int]]:
    """The cells of each bunch in rising order, by the places of its constraints."""
    places_of: dict[int, tuple[int, ...]] = {}
    for place, (_, cells) in enumerate(constraints):
        for cell in cells:
            places_of[cell] = (*places_of[cell], place) if cell in places_of else (place,)
    bunches: dict[tuple[int, ...], list[int]] = {}
    for cell in sorted(places_of):
        bunches.setdefault(places_of[cell], []).append(cell)
    return bunches


def mines_first(bunch: Sequence[int]) -> Iterator[list[int]]:
    """Clauses by which a variable is a mine only if the one before it is."""
    return ([first, -second] for first, second in pairwise(bunch))
