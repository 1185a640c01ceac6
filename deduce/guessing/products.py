"""Matrix products that stay on the calling thread.

BLAS shares a large product among its threads, which then spin. At our sizes that gains nothing,
and where the other cores are busy, as in a study, it makes a game several times slower.
"""

import numpy as np

from deduce.grid import Chances

_MOST_MULTIPLICATIONS = 200_000  # OpenBLAS starts its threads at 262,144


def product(left: Chances, right: Chances) -> Chances:
    """`left @ right`, where `right` is one matrix, taken in slices along the longest side."""
    rows, (inner, cols) = left.shape[-2], right.shape
    longest = max(rows, inner, cols)
    if rows * inner * cols <= _MOST_MULTIPLICATIONS:
        return left @ right
    step = max(_MOST_MULTIPLICATIONS * longest // (rows * inner * cols), 1)
    parts = [slice(first, first + step) for first in range(0, longest, step)]
    if longest == rows:
        return np.concatenate([left[..., part, :] @ right for part in parts], axis=-2)
    if longest == cols:
        return np.concatenate([left @ right[:, part] for part in parts], axis=-1)
    total = np.zeros((*left.shape[:-1], cols))
    for part in parts:
        total += left[..., part] @ right[part]
    return total
