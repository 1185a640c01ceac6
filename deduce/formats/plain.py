"""A clean grid or nested list of integers, which NumPy reads with nothing to guess.

It gives what the full reader would, some ten times as fast, and spares loading that.
"""

import re

import numpy as np

from deduce.errors import FormatError
from deduce.grid import View
from deduce.position import MAX_CELLS

_SIZE = re.compile(rb"\s*([0-9]{1,9})(?:[ ,\t]+| *\n)([0-9]{1,9}) *\n")

_FIRST_CELL = re.compile(rb"( *+)-?[0-9]")


def plain_view(data: bytes) -> View | None:
    """The view, or None for the full reader to find a meaning or an error."""
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"\n" * (b"\n" not in data))
    if not (size := _SIZE.match(data)):
        view = _rows(data)
        return None if view is None or _may_have_margins(view) else view
    view, (rows, cols) = _rows(data[size.end() :]), map(int, size.groups())
    fits = view is not None and view.shape in ((rows, cols), (rows * cols, 1))
    return view.reshape(rows, cols) if view is not None and fits else None


def plain_list(data: bytes) -> View | None:
    """The same for a nested list, as Python and JSON print it."""
    if not (data := data.strip()).startswith(b"[[") or not data.endswith(b"]]"):
        return None
    view = _rows(re.sub(rb"\],\s*\[", b"\n", data[2:-2]))
    return view if view is not None and len(view) == data.count(b"[") - 1 else None


def check_size(rows: int, cols: int, line: int) -> None:
    if rows * cols > MAX_CELLS:
        raise FormatError(f"a size of {rows}x{cols}", f"at most {MAX_CELLS:,} cells", line, 1)
    if not rows * cols:
        expected = "at least one row and column (two numbers on the first line are always the size)"
        raise FormatError(f"the size {rows}x{cols}", expected, line, 1)


def check_head(head: str) -> None:
    """Refuse a long input for what its start shows, before the rest costs time and memory."""
    if deep := re.match(r"\s*\[\s*\[\s*\[", head):
        line, column = head.count("\n", 0, deep.end()) + 1, len(deep[0].split("\n")[-1])
        raise FormatError("'['", "a nested list only two brackets deep", line, column)
    for number, text in enumerate(head.split("\n", 9)[:9], 1):
        if size := re.match(
            r"\s*([1-9][0-9]{1,17})[ ,;\tx]+([1-9][0-9]{1,17})(?:\s*$|x| -1)", text
        ):
            check_size(int(size[1]), int(size[2]), number)
        if not re.search("[A-Za-z#]", text):
            return


def _rows(data: bytes) -> View | None:
    if b"/" in data or data[:99].translate(None, b"-012345678 ,\t\n") or _is_shifted(data):
        return None
    text = np.frombuffer(data.rstrip(b"\n") + b"\n", np.uint8).copy()
    # As "/" comes just before "0", writing it for -1 leaves a character a cell.
    is_hidden = (text[:-1] == ord("-")) & (text[1:] == ord("1"))
    is_cell = text >= ord("/")
    if (is_cell[:-1] & (is_cell[1:] | (text[1:] == ord("-")))).any():
        return None
    text[1:] -= is_hidden * np.uint8(ord("1") - ord("/"))
    text[:-1] -= is_hidden * np.uint8(ord("-") - ord(" "))
    packed = text.tobytes().translate(None, b" ")
    width = packed.find(b"\n") + 1
    if width < 2 or len(packed) % width:
        return None
    lines = np.frombuffer(packed, np.int8).reshape(-1, width)
    cells = lines[:, :-1]
    if packed[1] in b",\t" and width % 2 == 0 and (cells[:, 1::2] == packed[1]).all():
        cells = cells[:, ::2]
    view = cells - np.int8(ord("0"))
    is_clean = (lines[:, -1] == ord("\n")).all() and view.min() >= -1 and view.max() <= 8
    return view if is_clean and view.size <= MAX_CELLS else None


def _is_shifted(data: bytes) -> bool:
    """Whether the first cells of the first two rows neither start nor end in one column."""
    first, second = _FIRST_CELL.match(data), _FIRST_CELL.match(data, data.find(b"\n") + 1)
    return bool(first and second and first[1] != second[1] and len(first[0]) != len(second[0]))


def _may_have_margins(view: View) -> bool:
    """Whether it is narrow enough to start with a header, or an edge counts as labels do."""
    if min(view.shape) < 4:
        return True
    edges = (*view[[0, 1, -1]], *view.T[[0, -1]])
    return any(np.isin(np.diff(edge[1:]) % 10, (1, 9))[:2].all() for edge in edges)
