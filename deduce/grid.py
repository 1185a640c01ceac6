"""The types that every part of the package speaks in."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Mask: TypeAlias = NDArray[np.bool_]
View: TypeAlias = NDArray[np.int8]
Chances: TypeAlias = NDArray[np.float64]

HIDDEN = -1
SHOWN_MINE = 9


def cells_of(mask: Mask, most: int | None = None) -> list[Cell]:
    """The set cells in reading order, or the first `most` of them."""
    rows, cols = np.divmod(np.flatnonzero(mask)[:most], mask.shape[1])
    return list(zip(rows.tolist(), cols.tolist(), strict=True))
