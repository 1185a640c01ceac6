"""Board links of LlamaSweeper and PTTA: `b=` gives the size, and `m=` five cells a character."""

import re

import numpy as np

from deduce import FormatError
from deduce.wording import counted
from minesweeper.engine.neighbours import Mask

_SIZE = re.compile(r"(?:^\s*+|[?&])b=(\w*)", re.MULTILINE)
_MINES = re.compile(r"(?:^\s*+|[?&;])m=(\w*)", re.MULTILINE)
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}


def is_in(text: str) -> bool:
    return "b=" in text and bool(
        re.search(r"(?m)(?:^[ \t]*+|^[^#\n]\S*[?&])b=[0-9]", text[:10_000])
    )


def decode(text: str) -> Mask:
    size, *others = _SIZE.findall(text)
    if others:
        raise FormatError(f"{len(others) + 1} links", "one board in a file; pass a single link")
    rows, cols = _shape(size)
    if not (mines := _MINES.search(text)):
        return np.zeros((rows, cols), bool)
    if bad := re.search("[^0-9a-v]", mines[1]):
        raise FormatError(f"{bad[0]!r} in the link's m=", "only 0-9 and a-v")
    if len(mines[1]) != (due := -(-rows * cols // 5)):
        found = f"{counted(len(mines[1]), 'character')} in the link's m="
        raise FormatError(found, f"{due} for {rows} rows of {cols}; copy the whole link")
    digits = np.array([int(digit, 32) for digit in mines[1]], np.uint8)
    bits = np.unpackbits(digits[:, None], axis=1)[:, 3:].ravel().astype(bool)
    if bits[rows * cols :].any():
        raise FormatError("a mine past the last cell", f"a link to {rows} rows of {cols}")
    return bits[: rows * cols].reshape(rows, cols)


def _shape(size: str) -> tuple[int, int]:
    if size in _LEVELS:
        return _LEVELS[size]
    half = len(size) // 2
    if not re.fullmatch("(?:[0-9]{2}){1,3}", size) or not int(size[:half]) * int(size[half:]):
        expected = "1, 2 or 3 for a level, or the width and the height with as many digits each"
        raise FormatError(f"the size b={size[:20]!s}", f"{expected}, as in b=1209")
    return int(size[half:]), int(size[:half])
