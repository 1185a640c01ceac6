"""Does the board end at each of its sides? One strip of pixels along the side tells.

Where seams cross the strip in step with the cells, the side is cut. Where none do, and it holds a
line of pixels that no cell has so far in, that is a frame or margin, and the side is closed.
Anything else proves nothing: the picture may end there, or the page have the colour of a cell.
"""

from typing import Literal, TypeAlias

import numpy as np

from deduce.position import SIDES
from deduce.screenshots import looks
from deduce.screenshots.grid import Grid
from deduce.screenshots.looks import SIDE
from deduce.screenshots.pixels import Floats, Pixels, size_of

State: TypeAlias = Literal["closed", "cut", "unsure"]

_THINNEST, _DEEPEST = 2, 6  # the strip, in a tile's pixels: past the seam, and short of a glyph
_NOISE, _TIMES = 1.2, 2.5
_SOME, _MOST = 0.25, 0.6  # of the cells along a side


def states(image: Pixels, grid: Grid) -> dict[str, State]:
    upright = grid.widened(1).tiles(image, SIDE)
    turned = upright.transpose(1, 0, 3, 2, 4)
    facing_down = upright[::-1, :, ::-1], upright, turned[::-1, :, ::-1], turned
    depths = (grid.margins(size_of(image)).ravel() * SIDE).clip(0, _DEEPEST).astype(int)
    return {
        side: _state(tiles[1:, 1:-1, :depth].astype(np.float32))
        for side, tiles, depth in zip(SIDES, facing_down, depths, strict=True)
    }


def _state(tops: Floats) -> State:
    """From the tops of the board's tiles, line by line, and last of those beyond its bottom."""
    if tops.shape[1] < 2 or tops.shape[2] < _THINNEST:
        return "unsure"
    # From the middle of each tile to the middle of the next.
    spans = np.concatenate([tops[:, :-1, :, SIDE // 2 :], tops[:, 1:, :, : SIDE // 2]], axis=3)
    inside, strip = np.concatenate(spans[:-1]), spans[-1]
    depths = range(min(_THINNEST, strip.shape[1] - 1), strip.shape[1])
    seamed, framed = [], []
    for depth in depths:
        line, known = strip[:, depth], inside[:, depth - 1 : depth + 2].reshape(-1, SIDE, 3)
        middles = np.quantile(_unevenness(tops[-1, :, depth, 4:-4]), _SOME)
        usual = np.quantile(_unevenness(inside[:, depth, 4:-4]), _SOME)
        seamed.append(_unevenness(line[:, 4:-4]) > _NOISE + max(_TIMES * middles, _SOME * usual))
        framed.append(looks.nearest(line, known) > _NOISE + _TIMES * _unevenness(line))
    if np.mean(seamed) >= _MOST:
        return "cut"
    # One span more is counted against it, as the few of a short side may all be odd.
    is_framed = np.sum(framed, axis=1).max() >= _MOST * (len(strip) + 1)
    # Cells of a new look, whose seams are faint, still repeat along the side. A frame is even.
    typical = np.median(strip[:, depths], axis=0)
    repeats = _unevenness(typical) > _NOISE + _TIMES * np.median(
        _unevenness(strip[:, depths] - typical), axis=0
    )
    is_plain = np.mean(seamed) <= _SOME and repeats.mean() < _MOST
    return "closed" if is_framed and is_plain else "unsure"


def _unevenness(lines: Floats) -> Floats:
    """Along each line of pixels, in grey levels."""
    spread: Floats = np.sqrt(lines.var(axis=-2).mean(axis=-1))
    return spread
