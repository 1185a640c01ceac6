"""Which of the cells with no clue are hidden, and which are zeros?

No colour means the same in every program. But a zero has the background of the clues, and a look
is hidden if the clues need mines under it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import SHOWN_MINE, Mask, View
from deduce.screenshots import looks, rules
from deduce.screenshots.pixels import Floats

# Distances between tiles.
_TWINS = 2.5  # one look, up to noise
_SHADES = 22  # one look at most, as under a gradient
_USUAL_GAP = 14  # between hidden and open, where no hidden cell is there to measure it

_FEW = 4  # cells, which a stray mark may cover


class _Look(NamedTuple):
    tiles: Mask  # among the plain tiles
    cells: Mask
    size: int
    gap: float  # from its rim to the clues'
    need: int  # the clues, flags and mines that speak against its being zeros
    is_marked: bool
    is_suspect: bool  # of being something other than hidden cells, however much it is needed


class Blanks:
    """The `plain` cells of a board, sorted into looks. Those that are `marked` bear a picture."""

    def __init__(
        self, soft: Floats, view: View, plain: Mask, marked: Mask, flags: Mask, cut: rules.Cut
    ) -> None:
        self._tiles, self._view, self._cut = soft[plain], view, cut
        self._plain, self._marked, self._flags = plain, marked, flags
        rims, clues = looks.rims(soft), rules.is_clue(view)
        rims = rims[..., looks.steady(rims[clues])]
        self._gaps = looks.nearest(rims[plain], rims[clues])
        self._to_flags = looks.nearest(rims[plain], rims[flags])
        self._flag_gap = np.median(looks.nearest(rims[flags], rims[clues])) if flags.any() else 0
        labels = self._labels()
        groups = [labels == label for label in np.unique(labels)]
        self._looks = [self._look(tiles) for tiles in groups if not self._is_dialog(tiles)]
        self._closest = min((look.gap for look in self._looks), default=0)

    def hidden_and_zeros(self) -> tuple[Mask, Mask]:
        """The cells that are surely hidden, and those that are surely zeros."""
        cover = self._cover()
        hidden = cover.tiles.copy() if cover else np.zeros(len(self._tiles), bool)
        zeros, unclear = np.zeros_like(hidden), []
        cover_gap = cover.gap if cover else max(_USUAL_GAP, self._flag_gap / 2)
        for look in sorted(self._looks, key=lambda look: self._between(look, hidden)):
            to_hidden = self._between(look, hidden)
            could_be_zeros = not look.need and not self._touches(look, hidden)
            leeway = 2 * _TWINS if look.is_marked else np.clip(0.45 * look.gap, _SHADES, 40)
            widest = self._closest + (_TWINS if look.need else self._closest + 8)
            if to_hidden < min(0.6 * look.gap, leeway):
                # A wide look that no clue needs may as well be zeros that resemble hidden cells.
                if not could_be_zeros or look.size < _FEW or to_hidden < _TWINS:
                    hidden |= look.tiles
            elif look.gap < min(widest, 0.45 * cover_gap, 0.45 * to_hidden) and not look.is_marked:
                zeros |= look.tiles
            elif could_be_zeros:
                unclear.append(look)
        if self._cut and not cover:  # the clues may count mines beyond a side, or under these
            unclear = []
        for look in sorted(unclear, key=lambda look: -look.size):
            # Where each clue has a colour of its own, zeros are like none of them.
            is_first = zeros.sum() < min(3, look.size) and look.size >= (6 if look.is_marked else 2)
            near = min(0.4 * self._between(look, hidden), _SHADES / 2)
            is_near = self._between(look, zeros) < near * (1 + self._touches(look, zeros))
            is_close = look.size >= _FEW and look.gap < min(1.3 * self._closest, 0.8 * cover_gap)
            if is_first or ((is_near or is_close) and not look.is_marked):
                zeros |= look.tiles
        return _parted(self._unblemished(hidden), self._unblemished(zeros))

    def _is_dialog(self, tiles: Mask) -> bool:
        """Whether these are the flat inside of something whose edges cut through cells."""
        cells = self._cells(tiles)
        border = self._marked[(rules.around(cells) > 0) & ~cells]
        is_flat = np.ptp(self._tiles[tiles], axis=(1, 2)).max(axis=1) < 4
        return bool(is_flat.mean() > 0.8 and border.sum() > max(2, 0.3 * len(border)))

    def _look(self, tiles: Mask) -> _Look:
        view, cells, size = self._view, self._cells(tiles), int(tiles.sum())
        clues, claimed = rules.is_clue(view), self._flags | (view == SHOWN_MINE)
        gap, is_marked = float(np.median(self._gaps[tiles])), bool(self._marked[cells].mean() > 0.5)
        beside = rules.around(cells) > 0
        # If these are zeros, their neighbours are open, and so is all that is more like a clue.
        opened = cells | (beside & ~clues) | (self._cells(self._gaps < 0.3 * gap) & ~self._marked)
        as_zeros = np.where(opened, np.int8(0), view)
        starved = rules.starved(as_zeros, self._cut)
        # Beside a cut side each clue may have room by itself, and yet not all of them together.
        is_wide = size >= _FEW and gap > _TWINS
        if self._cut and is_wide and not starved.any() and rules.clash(as_zeros, self._cut):
            starved = clues
        need = int((beside & (starved | claimed)).sum())

        # A picture on the mines and on nothing else is a flag or a mine that has no name here.
        is_mines = is_marked and (rules.around(cells | claimed) == view)[clues].all()
        is_unlike_flags = self._flags.any() and np.median(self._to_flags[tiles]) >= 0.6 * gap
        is_paint = size < _FEW and (is_marked or is_unlike_flags)
        # Most that borders on hidden cells needs them. A few such are only a misread neighbour.
        is_spare = 0 < need < 0.15 * (beside & ~self._plain).sum()
        return _Look(
            tiles, cells, size, gap, need, is_marked, bool(is_mines or is_paint or is_spare)
        )

    def _labels(self) -> NDArray[np.intp]:
        """The same number for tiles that are twins, or neighbours that do not differ sharply."""
        gaps, marked = self._gaps, self._marked[self._plain]
        apart = looks.distances(self._tiles, self._tiles)
        links = apart < _TWINS
        one, other = np.nonzero(looks.touching(np.argwhere(self._plain)))
        alike = apart[one, other] < np.minimum(0.6 * np.maximum(gaps[one], gaps[other]), _SHADES)
        links[one, other] |= alike & (marked[one] == marked[other])
        return looks.joined(links)

    def _cover(self) -> _Look | None:
        """The commonest look that cannot be zeros: it is needed, or it touches one that is."""
        least_gap = min(max(_TWINS, 0.2 * self._flag_gap), 2 * _TWINS)
        distinct = [look for look in self._looks if look.gap > least_gap]
        most_need = max((look.need for look in distinct), default=0)
        needed = [look for look in distinct if look.need >= max(1, most_need / 4)]
        wide = [look.cells for look in needed if look.size >= _FEW]
        beside = rules.around(sum(wide, np.zeros_like(self._plain)))
        far = [look for look in distinct if look.gap > 2 * self._closest]
        covers = needed + [look for look in far if beside[look.cells].sum() > 8]
        covers = [look for look in covers if not look.is_suspect]
        if all(look.gap == looks.FARTHEST for look in distinct):  # a board with no clue yet
            covers = distinct
        return max(
            covers,
            key=lambda look: look.size * min(look.gap, 12) ** 2 / (1 + 9 * look.is_marked),
            default=None,
        )

    def _cells(self, tiles: Mask) -> Mask:
        cells = np.zeros_like(self._plain)
        cells[self._plain] = tiles
        return cells

    def _touches(self, look: _Look, tiles: Mask) -> bool:
        return bool(rules.around(self._cells(tiles))[look.cells].any())

    def _between(self, look: _Look, tiles: Mask) -> float:
        sample = np.flatnonzero(look.tiles)[:: look.size // 30 + 1]
        return float(np.median(looks.nearest(self._tiles[sample], self._tiles[tiles])))

    def _unblemished(self, tiles: Mask) -> Mask:
        """Their cells, less any whose middle is unlike the rest: a faint digit, or paint."""
        cells = self._cells(tiles)
        if tiles.sum() >= _FEW:
            middles = self._tiles[tiles][:, 5:-5, 5:-5]
            contrast = np.ptp(middles, axis=(1, 2)).max(axis=1)
            colours = middles.mean(axis=(1, 2))
            oddness = np.partition(looks.distances(colours, colours), 1)[:, 1]
            cells[cells] = (contrast < 2 * np.median(contrast) + 24) & (
                oddness < 4 * np.quantile(oddness, 0.7) + 10
            )
        return cells


def _parted(hidden: Mask, zeros: Mask) -> tuple[Mask, Mask]:
    """Without the cells to blame where a zero touches a hidden cell, as under a pressed button."""
    for _ in range(3):
        clashes = hidden * rules.around(zeros) + zeros * rules.around(hidden)
        if not clashes.any():
            return hidden, zeros
        blamed = clashes == clashes.max()
        hidden, zeros = hidden & ~blamed, zeros & ~blamed
        if blamed.sum() > _FEW:
            break
    # With so many, one of the looks is not what it seems.
    return np.zeros_like(hidden), np.zeros_like(zeros)
