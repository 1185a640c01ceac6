"""A view with its marks: all that a picture shows, whatever its file format."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.grid import Cell, Chances, Mask, View

MOST_CELLS = 40_000
# Stands at the head of our PNG files, so that one may be replaced where a screenshot may not.
SIGNATURE = "drawn by minesweeper-deduce"


class Picture(NamedTuple):
    view: View
    flags: Mask
    caption: str = ""
    doubtful: Sequence[Cell] = ()
    shifted: int | None = None  # of hexagons: the parity of the rows that lie further right
    mines: Mask | None = None
    safe: Mask | None = None
    unknown: Mask | None = None
    by_count: Mask | None = None
    chances: Chances | None = None
    outlined: Sequence[Cell] = ()
    outline_means: str = ""
    regions: Sequence[tuple[str, Sequence[Cell]]] = ()  # each with its title


def check_drawable(view: View) -> None:
    if view.size > MOST_CELLS:
        raise ValueError(
            f"a picture holds at most {MOST_CELLS:,} cells, and this position has "
            f"{view.size:,}; draw a cropped part"
        )
