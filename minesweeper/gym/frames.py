"""A view as text or as pixels."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.neighbours import Numbers
from minesweeper.engine.rendering import lines_of

_SIDE = 16
# By view code, a 3x5 glyph with a row in each octal digit, and its colour. HIDDEN is last, as -1.
_GLYPHS = [
    ("00000", 0x000000),
    ("26227", 0x0000FF),
    ("71747", 0x007B00),
    ("71717", 0xE00000),
    ("55711", 0x00007B),
    ("74717", 0x7B0000),
    ("74757", 0x007B7B),
    ("71111", 0x000000),
    ("75757", 0x606060),
    ("52725", 0x000000),
    ("00000", 0x000000),
]
_PAPERS = [0xE4E4E4] * 9 + [0xFF875F, 0x949494]


def frame(view: Numbers, mode: str) -> str | NDArray[np.uint8]:
    if mode == "ansi":
        return "\n".join(lines_of(view))
    rows, cols = view.shape
    return _tiles()[view].swapaxes(1, 2).reshape(rows * _SIDE, cols * _SIDE, 3)


@cache
def _tiles() -> NDArray[np.uint8]:
    tiles = np.full((len(_GLYPHS), _SIDE, _SIDE, 3), 0x70, np.uint8)
    for tile, (rows, ink), paper in zip(tiles, _GLYPHS, _PAPERS, strict=True):
        glyph = np.array([[int(row) & bit for bit in (4, 2, 1)] for row in rows], bool)
        tile[1:, 1:] = list(paper.to_bytes(3))
        tile[3:13, 5:11][glyph.repeat(2, axis=0).repeat(2, axis=1)] = list(ink.to_bytes(3))
    return tiles
