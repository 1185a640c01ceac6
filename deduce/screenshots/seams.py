"""Does an edge part two neighbouring tiles? Tiles are looks.SIDE square, by row and column."""

import numpy as np

from deduce.grid import Mask
from deduce.screenshots.looks import SIDE
from deduce.screenshots.pixels import Floats

_FAINTEST = 0.9  # grey levels: a checkerboard's shades may differ by only three


def across(tiles: Floats) -> Floats:
    """The strength of any edge that runs all the way between each tile and the next in its row."""
    return _shared(_crossings(tiles, 3, 7), _crossings(tiles, 9, 13))


def crisp(line: Floats) -> Mask:
    """Whether each seam in a row of tiles stands out; a photograph changes as much in a tile."""
    clear_of_glyphs = line[:, [1, SIDE - 2], 5:11]
    texture = np.sqrt(clear_of_glyphs.var(axis=2).max(axis=2)).mean(axis=1)
    stands_out: Mask = across(line[None])[0] > _FAINTEST + 2 * np.minimum(texture[1:], texture[:-1])
    return stands_out


def faintest(known: Floats) -> float:
    """The least strength that counts on a board with these seams; less is the noise of a JPEG."""
    return float(np.clip(0.2 * np.quantile(known, 0.1), _FAINTEST, 4)) if len(known) else _FAINTEST


def go_on(lines: Floats) -> bool:
    """Whether the seams of one row of tiles run on into the top third of the next row."""
    inner, outer = _crossings(lines[:1], 9, 13), _crossings(lines[1:], 3, 5)
    strength = np.maximum(_shared(inner, inner), 0.7 * _shared(outer, outer)).clip(2 * _FAINTEST)
    # A checkerboard's seams change sign from one row to the next.
    shared = (_shared(inner, outer), _shared(inner, -outer))
    return bool(max((one > 0.6 * strength).sum() for one in shared) > max(1, strength.size / 2))


def _crossings(tiles: Floats, top: int, bottom: int) -> Floats:
    """The changes of colour from each tile into the next, between two of their pixel rows."""
    strip = tiles[:, :, top:bottom]
    sides = np.concatenate([strip[:, :-1, :, SIDE - 3 :], strip[:, 1:, :, :3]], axis=3)
    profiles = sides.mean(axis=2)
    changes: Floats = profiles - profiles.mean(axis=2, keepdims=True)
    return changes


def _shared(one: Floats, other: Floats) -> Floats:
    """The strength of what two crossings have in common, in their clearest colour."""
    strength: Floats = np.sqrt(np.maximum((one * other).mean(axis=2).max(axis=2), 0))
    return strength
