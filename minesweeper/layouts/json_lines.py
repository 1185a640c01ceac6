"""A board as a line of JSON: `rows`, `cols`, `mines` as cells, and `start`."""

import json
import re
from collections.abc import Mapping

import numpy as np

from deduce import FormatError
from minesweeper.engine.neighbours import Cell, Mask

# A few bytes can name any size, so the size is capped, as that of a text layout is.
MAX_CELLS = 100_000_000
_START = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*(?:#|//|```).*", re.MULTILINE)


def check_fits(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise ValueError(f"a JSON layout holds at most {MAX_CELLS:,} cells, not {rows}x{cols}")


def encode(layout: Mask, start: Cell | None, extra: Mapping[str, object] | None = None) -> bytes:
    """`extra` holds further keys, such as `3bv`."""
    rows, cols = layout.shape
    check_fits(rows, cols)
    board = {"rows": rows, "cols": cols, "mines": np.argwhere(layout).tolist(), "start": start}
    return json.dumps({**board, **(extra or {})}).encode() + b"\n"


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def decode(text: str) -> tuple[Mask, Cell | None]:
    try:
        board = json.loads(_COMMENT.sub("", text))
    except json.JSONDecodeError as error:
        found, expected = f"damaged JSON ({error.msg})", "a board with rows, cols and mines"
        if recognises(error.doc[error.pos :]) and error.msg == "Extra data":
            found, expected = "a second board", "one board in a file; keep a single line"
        raise FormatError(found, expected, error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise FormatError("JSON too deep, or a number too long", "a board") from None
    board = board if isinstance(board, dict) else {}
    if (
        board.get("neighbours") not in (None, "square")
        or board.get("holes")
        or board.get("regions")
    ):
        raise FormatError("a board on another grid", "a square one; only `deduce` takes others")
    rows, cols, mines = (board.get(key) for key in ("rows", "cols", "mines"))
    if not (type(rows) is type(cols) is int and isinstance(mines, list)):
        expected = "rows, cols and a list of mines, as `generate --format json` writes"
        raise FormatError("JSON that is not a layout", expected)
    if min(rows, cols) < 1 or rows * cols > MAX_CELLS:
        raise FormatError(f"a size of {rows}x{cols}", f"1 to {MAX_CELLS:,} cells")
    layout = np.zeros((rows, cols), bool)
    for mine in mines:
        row, col = _cell(mine, "a mine", rows, cols)
        if layout[row, col]:
            raise FormatError(f"the mine at ({row},{col}) twice", "each mine once")
        layout[row, col] = True
    start = board.get("start")
    return layout, None if start is None else _cell(start, "the start", rows, cols)


def _cell(value: object, what: str, rows: int, cols: int) -> Cell:
    match value:
        case [row, col] if type(row) is type(col) is int and 0 <= row < rows and 0 <= col < cols:
            return row, col
    expected = f"[ROW, COL] on the {rows}x{cols} field, counted from 0"
    raise FormatError(f"{what} at {json.dumps(value)[:30]}", expected)
