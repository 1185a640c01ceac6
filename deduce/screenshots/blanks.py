"""Which of the cells with no clue are hidden, and which are zeros?

No colour means the same in every program. But a zero has the background of the clues, and a look
is hidden if the clues need mines under it.
"""

import numpy as np

from deduce.grid import Mask, View
from deduce.screenshots import looks, rules
from deduce.screenshots.glyphs import Floats

_TWINS = 2.5  # the distance within which two tiles have one look


def hidden_and_zeros(
    soft: Floats, view: View, plain: Mask, marked: Mask, flags: Mask, cropped: bool
) -> tuple[Mask, Mask]:
    """The `plain` cells that are surely hidden, and surely zeros. `marked` ones bear a picture."""
    hidden, zeros = np.zeros_like(plain), np.zeros_like(plain)
    if not plain.any():
        return hidden, zeros
    tiles, is_marked = soft[plain], marked[plain]
    is_clue = (view >= 0) & (view <= 8)
    apart = looks.distances(tiles, tiles)
    unlike_clues = looks.nearest(looks.rims(tiles), looks.rims(soft[is_clue]))
    # A zero never touches a hidden cell, so neighbours are of a kind unless they differ sharply.
    leeway = np.minimum(0.6 * np.maximum.outer(unlike_clues, unlike_clues), 22)
    links = (apart < _TWINS) | (looks.touching(np.argwhere(plain)) & (apart < leeway))
    labels = looks.joined(links & (is_marked[:, None] == is_marked))
    groups = [labels == label for label in np.unique(labels)]

    def cells(group: Mask) -> Mask:
        mask = np.zeros_like(plain)
        mask[plain] = group
        return mask

    def is_needed(group: Mask) -> bool:
        mask = cells(group)
        opened = np.where(mask, np.int8(0), view)
        by_mines = mask & (rules.around(flags | (view == 9)) > 0)
        return bool(
            by_mines.any() or (rules.starved(opened, cropped) & (rules.around(mask) > 0)).any()
        )

    def between(group: Mask, others: Mask) -> float:
        return float(np.median(apart[group][:, others].min(axis=1, initial=255)))

    gaps = [float(np.median(unlike_clues[group])) for group in groups]
    needed = [is_needed(group) for group in groups]
    weights = [
        need * group.sum() ** 0.5 * gap * (0.2 if is_marked[group].any() else 1)
        for need, group, gap in zip(needed, groups, gaps, strict=True)
    ]
    main = int(np.argmax(weights))
    is_hidden = groups[main] & (weights[main] > 0) & (gaps[main] > _TWINS)
    if flags.any():
        flag_gap = float(
            np.median(looks.nearest(looks.rims(soft[flags]), looks.rims(soft[is_clue])))
        )
        if gaps[main] < 0.2 * flag_gap and gaps[main] < 2 * _TWINS:
            is_hidden[:] = False
    gap = gaps[main] if is_hidden.any() else 14
    if not is_hidden.any() and not is_clue.any():
        is_hidden = max(groups, key=np.sum).copy()
    is_zero = np.zeros_like(is_hidden)
    unclear = []
    for at in np.argsort([between(group, is_hidden) for group in groups]):
        group = groups[at]
        to_hidden = between(group, is_hidden)
        if is_marked[group].any() and to_hidden > _TWINS:
            unclear += [] if needed[at] else [group]
        elif to_hidden < min(0.6 * gaps[at], 22) or to_hidden < 0.1:
            is_hidden |= group
        elif gaps[at] < 0.45 * min(gap, to_hidden):
            is_zero |= group
        elif not needed[at]:
            unclear.append(group)
    # Where each clue has a colour of its own, zeros are like none of them.
    if (
        unclear
        and is_zero.sum() < (largest := max(unclear, key=np.sum)).sum()
        and largest.sum() >= 3
        and (rules.around(cells(is_hidden))[cells(largest)] > 0).mean() < 0.1
    ):
        is_zero |= largest
    for group in unclear:
        if between(group, is_zero) < 0.4 * between(group, is_hidden) and not is_marked[group].any():
            is_zero |= group if between(group, is_zero) < 12 else False
    return _parted(cells(is_hidden), cells(is_zero))


def _parted(hidden: Mask, zeros: Mask) -> tuple[Mask, Mask]:
    """Without the cells to blame where a zero touches a hidden cell, as under a pressed button."""
    while (clashes := hidden * rules.around(zeros) + zeros * rules.around(hidden)).any():
        blamed = clashes == clashes.max()
        hidden, zeros = hidden & ~blamed, zeros & ~blamed
    return hidden, zeros
