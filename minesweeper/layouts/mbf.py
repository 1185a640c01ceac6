"""MBF: width, height, a two-byte mine count, then x and y for each mine."""

import re
import struct

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask

_HEADER = struct.Struct(">BBH")


def check_fits(rows: int, cols: int) -> None:
    if max(rows, cols) > 255:
        raise ValueError(f"MBF holds at most 255 rows and columns, not {rows}x{cols}; use text")


def encode(layout: Mask, start: Cell | None) -> bytes:
    rows, cols = layout.shape
    check_fits(rows, cols)
    mines = np.argwhere(layout)
    return _HEADER.pack(cols, rows, len(mines)) + mines[:, ::-1].astype(np.uint8).tobytes()


def has_its_length(data: bytes) -> bool:
    return len(data) == _HEADER.size + 2 * int.from_bytes(data[2:4])


def from_hex(text: str) -> bytes | None:
    """The bytes, if the text is a line of hex pairs or has just the length that MBF would."""
    pairs = re.sub(r"0x|[\s,]", "", text) if len(text) < 1_000_000 else ""
    if not re.fullmatch("(?:[0-9a-fA-F]{2}){4,}", pairs) or not pairs.strip("01"):
        return None
    is_in_pairs = re.fullmatch(r"\s*(?:\w\w )+\w\w\s*", text)
    return data if has_its_length(data := bytes.fromhex(pairs)) or is_in_pairs else None


def decode(data: bytes) -> Mask:
    if not has_its_length(data):
        expected = "an MBF header of 4 bytes, and 2 for each mine that it counts"
        raise FormatError(f"{len(data)} bytes", f"{expected}; the file is cut off or damaged")
    cols, rows, _ = _HEADER.unpack_from(data)
    if not rows * cols:
        raise FormatError(f"an MBF size of {rows}x{cols}", "at least one row and column")
    layout = np.zeros((rows, cols), bool)
    for col, row in struct.iter_unpack("BB", data[_HEADER.size :]):
        if row >= rows or col >= cols:
            raise FormatError(f"a mine at ({row},{col})", f"one on the {rows}x{cols} field")
        if layout[row, col]:
            raise FormatError(f"the mine at ({row},{col}) twice", "each mine once")
        layout[row, col] = True
    return layout
