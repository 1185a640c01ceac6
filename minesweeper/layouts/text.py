"""Rows of `*` and `.` or of 1 and 0, perhaps below `rows cols`; a comment holds the start."""

import re

import numpy as np

from deduce import FormatError
from deduce.formats.table import Line, Table, content, normalised, tables
from deduce.wording import counted
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.layouts import game_ids
from minesweeper.layouts.json_lines import MAX_CELLS

# A comment that goes on in words is only a comment.
_START = re.compile(r"#[ \t]*start\b[ \t:=]*+(?![^\W\d])(.*)", re.IGNORECASE)
_CELL = re.compile(r"\(?([0-9]{1,10})(?:\s*[,;]\s*|\s+)([0-9]{1,10})\)?[\s,;]*")
# With both named as what a player cannot see, no # is taken for a hidden cell.
_NAMED = {"*": "hidden", ".": "hidden"}
_DRAWN = {"*": 1, ".": 0}
_MATRIX = {"1": 1, "0": 0, "True": 1, "False": 0, "true": 1, "false": 0}


def encode(layout: Mask, start: Cell | None) -> bytes:
    rows, cols = layout.shape
    if layout.size > MAX_CELLS:
        raise ValueError(f"a text layout holds at most {MAX_CELLS:,} cells, not {rows}x{cols}")
    symbols = np.full((rows, cols + 1), ord("\n"), np.uint8)
    symbols[:, :-1] = np.where(layout, np.uint8(ord("*")), np.uint8(ord(".")))
    comment = f"# start {start[0]},{start[1]}\n" if start else ""
    return f"{rows} {cols}\n{comment}".encode() + symbols.tobytes()


def decode(text: str) -> tuple[Mask, Cell | None]:
    """Also reads a file that holds a game ID."""
    text = normalised(text)
    if ids := game_ids.all_in(text):
        if len(ids) > 1:
            raise FormatError(f"{len(ids)} game IDs", "one board in a file; pass a single ID")
        return game_ids.decode(ids[0])
    layout = _layout(_table(text))
    if not (comment := _START.search(text)):
        return layout, None
    cell = _CELL.fullmatch(comment[1])
    if not cell or int(cell[1]) >= layout.shape[0] or int(cell[2]) >= layout.shape[1]:
        raise Line(1, text).error_at(
            comment.start(1),
            f"the start {comment[1][:20]!r}",
            f"ROW,COL on the {layout.shape[0]}x{layout.shape[1]} field, counted from 0",
        )
    return layout, (int(cell[1]), int(cell[2]))


def _table(text: str) -> Table:
    lines = content(text, _NAMED)
    if not lines:
        raise FormatError("an empty file", "rows of * for a mine and . for none", 1, 1)
    # UVa's problem 10189 ends its fields so. Below a matrix, the same line is a row.
    if len(lines) > 1 and lines[-1].words() == ["0", "0"] and lines[-2].text.strip()[0] in _DRAWN:
        lines = lines.part(0, -1)
    # A narrow matrix starts as a header would.
    top, bottom = lines[0].first_words(4), lines[-1].first_words(4)
    is_matrix = {*top, *bottom} <= {"0", "1"} and len(top) == len(bottom)
    first, *others = tables(lines, _NAMED, headed=not is_matrix)
    if others:
        raise others[0].lines[0].error("a second layout", "one board in a file")
    return first


def _layout(table: Table) -> Mask:
    codes = _MATRIX if _MATRIX.keys() >= set(table.symbols) else _DRAWN
    if odd := [symbol for symbol in table.symbols if symbol not in codes]:
        raise table.error_at(
            next((symbol for symbol in odd if symbol not in _MATRIX), odd[0]),
            "* for a mine and . for none, or else 1 and 0, as a layout shows every mine "
            "(an MBF file ends in .mbf)",
        )
    layout = table.decoded(codes).astype(bool)
    if (header := table.header) and header.mines not in (None, mines := int(layout.sum())):
        raise header.line.error(counted(mines, "mine"), f"{header.mines} as the header says", 2)
    return layout
