"""The only part of the engine that knows the symbols."""

import numpy as np

from minesweeper.engine.field import Field
from minesweeper.engine.neighbours import BLOCK_CELLS, Numbers, Window

# By code: 0-8 a clue, 9 a mine, then -2 a flag and -1 closed, which as bytes are 254 and 255.
_SYMBOLS = b".12345678*".ljust(254) + b"?-"


def render(field: Field, window: Window) -> list[str]:
    rows, cols = window
    row_range = range(field.rows)[rows]
    width = len(range(field.cols)[cols])
    if not width:
        return [""] * len(row_range)
    lines: list[str] = []
    height = max(1, BLOCK_CELLS // width)
    for first in range(0, len(row_range), height):
        part = row_range[first : first + height]
        block = slice(part.start, part.stop if part.stop >= 0 else None, part.step), cols
        codes = field.view(block)
        codes -= (field.flags[block] > field.opened[block]).view(np.int8)
        lines += lines_of(codes)
    return lines


def lines_of(codes: Numbers) -> list[str]:
    text, width = codes.tobytes().translate(_SYMBOLS).decode("ascii"), codes.shape[1]
    return [text[at : at + width] for at in range(0, len(text), width)]
