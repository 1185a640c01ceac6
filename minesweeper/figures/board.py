"""The figures of a layout."""

from typing import NamedTuple

import numpy as np

from minesweeper.engine.neighbours import Mask, patch_sum
from minesweeper.engine.ponds import Ponds
from minesweeper.engine.strips import Strips
from minesweeper.engine.tiles import NO_CELLS
from minesweeper.figures.zini import Units

MOST_ZINI_CELLS = 255 * 255


class BoardFigures(NamedTuple):
    """An opening is a group of zeros, and an island one of the safe cells that touch no zero."""

    zini: int | None
    human_zini: int | None
    openings: int
    islands: int


def figures_of(layout: Mask) -> BoardFigures:
    zeros, lone = zeros_and_lone_cells(layout)
    groups = _groups(zeros), _groups(lone)
    if layout.size > MOST_ZINI_CELLS:
        return BoardFigures(None, None, *groups)
    units = Units(layout, zeros, lone)
    return BoardFigures(units.zini(human=False), units.zini(human=True), *groups)


def zeros_and_lone_cells(layouts: Mask) -> tuple[Mask, Mask]:
    """Of one layout, or of many that are stacked along a third axis."""
    zeros = ~patch_sum(layouts)
    return zeros, ~(layouts | patch_sum(zeros))


def _groups(cells: Mask) -> int:
    return int(Ponds(Strips((~cells).view(np.int8)), NO_CELLS).count)
