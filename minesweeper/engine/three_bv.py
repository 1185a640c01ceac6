"""3BV: the fewest clicks that clear a layout without flags."""

import numpy as np

from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Mask, box_sum


def three_bv(layout: Mask, opened: Mask | None = None) -> int:
    """One click for each opening, and one for each safe cell that borders no opening.

    Given `opened`, count only what is solved: the openings whose zeros are all open, and the lone
    cells that are open.
    """
    zeros = ~box_sum(layout)
    lone = ~box_sum(zeros) & ~layout
    game = Minesweeper.from_layout(layout)
    if opened is not None:
        lone &= opened
        for cell in np.argwhere(zeros & ~opened).tolist():
            game.open_cell(*cell)
    openings = sum(game.open_cell(*cell) > 0 for cell in np.argwhere(zeros).tolist())
    return openings + int(np.count_nonzero(lone))
