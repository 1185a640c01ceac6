"""What does each tile of a board show, and how surely? Tiles that look alike vote together."""

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Mask
from deduce.screenshots import glyphs, looks
from deduce.screenshots.glyphs import BLANK, OTHER
from deduce.screenshots.pixels import Floats, Pixels

_SURE, CERTAIN = 0.85, 0.97  # chances of a glyph
_FLAT = glyphs.FAINTEST // 4
_TWINS, _STRANGERS = 0.27, 0.6  # distances between glyphs, as shares of their ink


class Cells:
    """By row and column: each glyph's `chances`, the likeliest `glyph`, and whether it is `sure`.

    Cells with the same mark share a `look`, which is -1 on blank ones. The glyph of a cell that is
    `clipped` by the picture's edge is never sure: a part of an 8 is a 3.
    """

    def __init__(self, tiles: Pixels, clipped: Mask) -> None:
        shape = clipped.shape
        flat = tiles.reshape(-1, *tiles.shape[2:])
        contrast = glyphs.contrast(flat)
        # Most tiles are of one colour in the middle, and need no network to call them blank.
        chances = np.tile(np.eye(glyphs.GLYPHS, dtype=np.float32)[BLANK], (len(flat), 1))
        chances[contrast > _FLAT] = glyphs.chances(flat[contrast > _FLAT])
        # A texture is half way between a blank and some other mark.
        is_blank = chances[:, BLANK] + 0.4 * chances[:, OTHER] >= 0.5
        # The ripples that a JPEG leaves beside strong glyphs have far less contrast than they.
        is_digit = chances.argmax(axis=1) < glyphs.MINE
        if is_digit.any():
            is_faint = contrast < 0.25 * np.median(contrast[is_digit])
            is_blank |= is_faint & ~is_digit & (chances.max(axis=1) < CERTAIN)
        chances[is_blank] = np.eye(glyphs.GLYPHS)[BLANK]
        inked = np.flatnonzero(~is_blank)
        apart = _glyph_distances(flat[inked])
        twins = apart < _TWINS
        own = chances[inked].argmax(axis=1)
        twins &= (own[:, None] == own) | (chances[inked].max(axis=1) < CERTAIN)[:, None]
        chances[inked] = twins @ chances[inked] / twins.sum(axis=1, keepdims=True)
        glyph = chances.argmax(axis=1)
        sure = chances.max(axis=1) >= _SURE
        sure[inked] &= (own == glyph[inked]) & ~_misfits(apart, glyph[inked])
        look = np.full(len(flat), -1)
        look[inked] = looks.joined(twins & (own[:, None] == own))

        self.soft, self.clipped = looks.softened(tiles), clipped
        self.chances = chances.reshape(*shape, -1)
        self.glyph, self.look = glyph.reshape(shape), np.where(clipped, -1, look.reshape(shape))
        self.sure: Mask = sure.reshape(shape) & ~clipped


def _glyph_distances(tiles: Pixels) -> Floats:
    if not len(tiles):
        return np.zeros((0, 0), np.float32)
    marks: Floats = glyphs.ink(tiles)[:, 4:-3, 6:-5, :3] * 6
    marks = marks[:, :-1:2] + marks[:, 1::2] * np.float32(2) + marks[:, 2::2]
    marks = marks[:, :, :-1:2] + marks[:, :, 1::2] * np.float32(2) + marks[:, :, 2::2]
    strength = np.sqrt((marks**2).mean(axis=(1, 2, 3))) + 1
    shares: Floats = looks.distances(marks, marks) / np.maximum.outer(strength, strength)
    return shares


def _misfits(apart: Floats, glyph: NDArray[np.intp]) -> Mask:
    """Tiles that are much more like another glyph's tiles than like any of their own glyph."""
    same = glyph[:, None] == glyph
    to_own = apart.min(axis=1, where=same & ~np.eye(len(apart), dtype=bool), initial=np.inf)
    to_other = apart.min(axis=1, where=~same, initial=np.inf)
    misfits: Mask = (to_own < np.inf) & (to_other < np.minimum(0.6 * to_own, _STRANGERS))
    return misfits
