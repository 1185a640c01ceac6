"""What does each cell mean? Among the readings that the pixels allow, the one that is legal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Mask, View
from deduce.screenshots import blanks, glyphs, looks, rules
from deduce.screenshots.glyphs import BLANK, FLAG, MINE, OTHER, Floats, Pixels

_SURE, _POSSIBLE = 0.85, 0.04  # chances of a glyph
_TWINS, _STRANGERS = 0.27, 0.6  # distances between glyphs, as shares of their ink
_REPAIRS = 4


class Reading(NamedTuple):
    view: View
    flags: Mask
    doubtful: Mask
    cropped: bool
    clash: list[Cell] | None  # clues that make it illegal


class Cells:
    """The tiles of a board: the glyph that each most likely bears, and how sure that is."""

    def __init__(self, tiles: Pixels) -> None:
        self.shape = tiles.shape[:2]
        self.soft = looks.softened(tiles)
        flat = tiles.reshape(-1, *tiles.shape[2:])
        chances = glyphs.chances(flat)
        inked = np.flatnonzero(chances[:, BLANK] < 0.5)
        apart = _glyph_distances(flat[inked])
        twins = apart < _TWINS
        own = chances[inked].argmax(axis=1)
        chances[inked] = twins @ chances[inked] / twins.sum(axis=1, keepdims=True)
        chances[chances[:, BLANK] >= 0.5] = np.eye(glyphs.GLYPHS)[BLANK]
        glyph = chances.argmax(axis=1)
        sure = chances.max(axis=1) >= _SURE
        sure[inked] &= (own == glyph[inked]) & ~_misfits(apart, glyph[inked])
        look = np.full(len(flat), -1)
        look[inked] = looks.joined(twins & (own[:, None] == own))
        self.chances = chances.reshape(*self.shape, -1)
        self.glyph, self.sure, self.look = (a.reshape(self.shape) for a in (glyph, sure, look))

    def reading(self, cropped: bool) -> Reading:
        sure = self.sure.copy()
        for _ in range(_REPAIRS):
            reading = self._from_sure(sure, cropped)
            suspect = self._suspect(reading.clash or [], sure)
            if suspect is None:
                break
            sure &= self.look != suspect
        return reading if reading.clash is not None else self._completed(reading, sure)

    def _from_sure(self, sure: Mask, cropped: bool) -> Reading:
        view = np.where(sure & (self.glyph <= MINE), self.glyph, HIDDEN).astype(np.int8)
        flags, marked = sure & (self.glyph == FLAG), self.glyph == OTHER
        plain = marked | (self.glyph == BLANK)
        hidden, zeros = blanks.hidden_and_zeros(self.soft, view, plain, marked, flags, cropped)
        view[zeros] = 0
        view[self._on_cover(view, hidden) & (view != SHOWN_MINE)] = HIDDEN
        doubtful = (view == HIDDEN) & ~hidden & ~flags
        return Reading(view, flags, doubtful, cropped, rules.clash(view, cropped))

    def _on_cover(self, view: View, hidden: Mask) -> Mask:
        """Cells that have the background of a hidden cell, and not that of most clues."""
        rims = looks.rims(self.soft).reshape(view.size, -1)
        to_hidden = looks.nearest(rims, rims[hidden.ravel()], 200)
        is_clue = ((view >= 0) & (view < SHOWN_MINE)).ravel()
        usual = np.median(to_hidden[is_clue]) if is_clue.any() else 0
        covered: Mask = (to_hidden < 0.25 * usual).reshape(view.shape)
        return covered

    def _suspect(self, clash: list[Cell], sure: Mask) -> int | None:
        """The look likeliest to be misread in or beside a clash, unless all are beyond doubt."""
        among = np.zeros(self.shape, bool)
        for cell in clash:
            among[cell] = True
        among |= (rules.around(among) > 0) & (self.glyph <= MINE)
        certainty = np.where(among & sure & (self.look >= 0), self.chances.max(axis=2), 1)
        return int(self.look.flat[certainty.argmin()]) if certainty.min() < 0.97 else None

    def _completed(self, reading: Reading, sure: Mask) -> Reading:
        """With each unsure look read, where the rules leave it a single likely meaning."""
        view, flags, doubtful = reading.view.copy(), reading.flags.copy(), reading.doubtful.copy()
        covered = self._on_cover(view, (view == HIDDEN) & ~doubtful & ~flags)
        unsure, sizes = np.unique(self.look[doubtful & (self.look >= 0)], return_counts=True)
        for look in unsure[np.argsort(-sizes)][:40]:
            cells = doubtful & (self.look == look)
            chances = self.chances[cells].mean(axis=0)
            if covered[cells].all():
                chances[:MINE] = 0
            options = [
                glyph
                for glyph in np.flatnonzero(chances > _POSSIBLE)
                if glyph > MINE
                or rules.clash(np.where(cells, np.int8(glyph), view), reading.cropped) is None
            ]
            named = [glyph for glyph in options if glyph <= FLAG]
            # Each further cell that fits is evidence that the look is no stray mark.
            if (
                len(named) == 1
                and chances[named[0]] * min(cells.sum(), 8) > 2 * chances[FLAG + 1 :].sum()
            ):
                if named[0] == FLAG:
                    flags |= cells
                else:
                    view[cells] = named[0]
                doubtful &= ~cells
        # A cell beside a zero is safe, and a zero itself if all its neighbours are open.
        while (
            flooded := doubtful
            & (rules.around(view == 0) > 0)
            & (_covered_around(view, reading.cropped) == 0)
        ).any():
            view[flooded], doubtful[flooded] = 0, False
        return reading._replace(view=view, flags=flags, doubtful=doubtful)


def _covered_around(view: View, cropped: bool) -> NDArray[np.int8]:
    is_open = (view != HIDDEN) & (view != SHOWN_MINE)
    return 8 - rules.around(is_open) if cropped else rules.around(~is_open)


def _glyph_distances(tiles: Pixels) -> Floats:
    if not len(tiles):
        return np.zeros((0, 0), np.float32)
    marks = looks.softened(glyphs.ink(tiles)[..., :3] * 100)[:, 2:-2, 3:-3]
    strength = np.sqrt((marks**2).mean(axis=(1, 2, 3))) + 1
    shares: Floats = looks.distances(marks, marks) / np.maximum.outer(strength, strength)
    return shares


def _misfits(apart: Floats, glyph: NDArray[np.intp]) -> Mask:
    """Tiles that are much more like another glyph's tiles than like any of their own glyph."""
    apart = apart + 9 * np.eye(len(apart), dtype=np.float32)
    same = glyph[:, None] == glyph
    to_own = np.where(same, apart, 9).min(axis=1, initial=9)
    to_other = np.where(same, 9, apart).min(axis=1, initial=9)
    misfits: Mask = (same.sum(axis=1) > 1) & (to_other < 0.6 * to_own) & (to_other < _STRANGERS)
    return misfits
