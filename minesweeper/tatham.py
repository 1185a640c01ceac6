"""How Simon Tatham's Mines describes a layout, in game IDs and save files: `[X,Y,][m|u]HEX`."""

import hashlib
import re

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask

_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-fA-F]*)")


def encode(layout: Mask, start: Cell | None) -> str:
    """Masked, so that the description does not give the mines away at a glance."""
    left, right = _halves(np.packbits(layout).tobytes())
    left = _masked(left, right)
    right = _cleared(_masked(right, left), layout.size)
    click = f"{start[1]},{start[0]}," if start else ""
    return f"{click}m{(left + right).hex()[: -(-layout.size // 4)]}"


def decode(rows: int, cols: int, description: str) -> tuple[Mask, Cell | None]:
    """The layout, and the first click if there is one. Raises FormatError if it is damaged."""
    if description.startswith("r"):
        expected = "a layout, which the game has only after the first click"
        raise FormatError("a game that holds only a random seed", expected)
    if not (parts := _DESCRIPTION.fullmatch(description)):
        raise FormatError(repr(description[:30]), "X,Y, then m or u, then hex digits")
    x, y, kind, digits = parts.groups()
    wanted = -(-rows * cols // 4)
    if not digits or len(digits) != wanted:
        raise FormatError(f"{len(digits)} hex digits", f"{wanted} for {cols}x{rows}; copy them all")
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
