"""Boards that are the same for everyone: one in a link, and that of the day."""

import base64
import datetime
import struct
import zlib
from random import Random
from typing import NamedTuple

import numpy as np

from deduce.limits import checkpoint
from minesweeper import noguess
from minesweeper.engine.neighbours import Cell, Mask, patch_around
from minesweeper.engine.record import Difficulty

_VERSION = 1
_HEAD, _CHECK = struct.Struct("6B"), struct.Struct(">I")
# A link holds a place in this list, as `no_guess` and `difficulty`. Add only at the end.
_RULES: list[tuple[bool, Difficulty | None]] = [
    (False, None),
    (True, None),
    (True, "easy"),
    (True, "medium"),
    (True, "hard"),
    (True, "fiendish"),
]
_DAILY_SIDE, _DAILY_MINES = 16, 40
_DAMAGED = "This link holds no whole board. It may have been cut short when it was copied."
_NEWER = "This link was made by a newer release, and this one cannot read it."


class FixedBoard(NamedTuple):
    layout: Mask
    start: Cell
    no_guess: bool = False
    difficulty: Difficulty | None = None


def code_of(board: FixedBoard) -> str:
    """Letters and digits alone, as chat programs leave other signs off the end of a link."""
    rules = _RULES.index((board.no_guess, board.difficulty))
    data = _HEAD.pack(_VERSION, *board.layout.shape, *board.start, rules)
    data += np.packbits(board.layout).tobytes()
    return _spelled(data + _CHECK.pack(zlib.crc32(data)))


def board_in(code: str) -> FixedBoard:
    """Raises ValueError unless the code is whole."""
    try:
        whole = base64.b32decode(code.upper() + "=" * (-len(code) % 8))
        data, [check] = whole[: -_CHECK.size], _CHECK.unpack(whole[-_CHECK.size :])
        version, rows, cols, row, col, rules = _HEAD.unpack_from(data)
    except (ValueError, struct.error):
        raise ValueError(_DAMAGED) from None
    if check != zlib.crc32(data) or _spelled(whole) != code.lower():
        raise ValueError(_DAMAGED)
    if version != _VERSION or rules >= len(_RULES):
        raise ValueError(_NEWER)
    bits = np.frombuffer(data, np.uint8, offset=_HEAD.size)
    layout = np.unpackbits(bits, count=rows * cols).reshape(rows, cols).view(bool)
    if bits.size != -(-layout.size // 8) or row >= rows or col >= cols or layout[row, col]:
        raise ValueError(_DAMAGED)
    return FixedBoard(layout, (row, col), *_RULES[rules])


def board_of_the_day(day: datetime.date) -> FixedBoard:
    """An intermediate board that needs no guess, and more than single clues.

    It rests only on `Random.random` and on what logic can prove, which are the same on every
    machine. The generator's repairs and NumPy's streams promise no such thing.
    """
    draw, side = Random(day.toordinal()).random, _DAILY_SIDE
    start = side // 2, side // 2
    free = sorted(set(range(side * side)) - set(patch_around(*start, side, side)))
    while True:
        checkpoint()
        layout = np.zeros((side, side), bool)
        layout.flat[sorted(free, key=lambda _: draw())[:_DAILY_MINES]] = True
        if noguess.grade(layout, start) not in (None, "easy"):
            return FixedBoard(layout, start, no_guess=True)


def _spelled(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()
