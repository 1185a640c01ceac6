"""Game IDs of Simon Tatham's Mines: `WxH[nMINES][a]:[X,Y,][m|u]HEX`, alone or in a link."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask

_LINK = r"(?:\S*mines\.html#)?"
_SIZE = r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:n[0-9]+)?a?"
ID_START = re.compile(rf"{_LINK}{_SIZE}(?:[:#]|%3[Aa]|%23)")
ID_LINE = re.compile(
    rf"^[ \t]*{_LINK}[0-9]+(?:x[0-9]+)?(?:n[0-9]+)?a?[:#%]\S+(?=\s*$)", re.MULTILINE
)
_ID = re.compile(rf"{_SIZE}([:#])(.*)", re.DOTALL)
_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-fA-F]*)")


def check_fits(rows: int, cols: int, mines: int) -> None:
    if min(rows, cols) < 3 or not 1 <= mines <= rows * cols - 9:
        raise ValueError(
            "Tatham's Mines needs 3 rows and columns or more, a mine, and 9 cells without one; "
            "use text"
        )


def encode(layout: Mask, start: Cell | None) -> bytes:
    """Masked, so that the ID does not give the mines away at a glance."""
    rows, cols = layout.shape
    mines = int(np.count_nonzero(layout))
    check_fits(rows, cols, mines)
    left, right = _halves(np.packbits(layout).tobytes())
    left = _masked(left, right)
    right = _cleared(_masked(right, left), layout.size)
    click = f"{start[1]},{start[0]}," if start else ""
    return (
        f"{cols}x{rows}n{mines}:{click}m{(left + right).hex()[: -(-layout.size // 4)]}\n".encode()
    )


def decode(game_id: str) -> tuple[Mask, Cell | None]:
    if not (parts := _ID.fullmatch(unquote(game_id.rpartition("mines.html#")[2]))):
        raise FormatError(repr(game_id[:30]), "a game ID such as 9x9:4,4,mb071b49fbd1cb6a0d5868")
    cols, rows = int(parts[1]), int(parts[2] or parts[1])
    if parts[3] == "#" or parts[4].startswith("r"):
        expected = "an ID with a layout; copy the game ID after the first click"
        raise FormatError("a game ID that holds only a random seed", expected)
    if not (description := _DESCRIPTION.fullmatch(parts[4])):
        raise FormatError(repr(parts[4][:30]), "X,Y, then m or u, then hex digits after the colon")
    x, y, kind, digits = description.groups()
    wanted = -(-rows * cols // 4)
    if not digits or len(digits) != wanted:
        expected = f"{wanted} for {cols}x{rows}; copy the whole game ID"
        raise FormatError(f"{len(digits)} hex digits", expected)
    if x and (int(x) >= cols or int(y) >= rows):
        raise FormatError(f"a first click at x={x}, y={y}", f"one within {cols}x{rows}")
    data = bytes.fromhex(digits + "0" * (wanted % 2))
    if kind == "m":
        left, right = _halves(data)
        right = _cleared(_masked(right, left), rows * cols)
        data = _masked(left, right) + right
    bits = np.unpackbits(np.frombuffer(data, np.uint8), count=rows * cols)
    return bits.reshape(rows, cols).astype(bool), (int(y), int(x)) if x else None


def _halves(data: bytes) -> tuple[bytes, bytes]:
    return data[: len(data) // 2], data[len(data) // 2 :]


def _masked(data: bytes, key: bytes) -> bytes:
    """XOR with SHA1(key + "0"), SHA1(key + "1") and so on, which also undoes itself."""
    keyed, stream = hashlib.sha1(key, usedforsecurity=False), bytearray()
    for block in range(len(data) // 20 + 1):
        digest = keyed.copy()
        digest.update(str(block).encode())
        stream += digest.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _cleared(right: bytes, cells: int) -> bytes:
    """Without the bits past the last cell."""
    return right[:-1] + bytes([right[-1] & 0xFF << -cells % 8])
