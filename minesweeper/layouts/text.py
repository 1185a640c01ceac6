"""Rows of `*` and `.`, perhaps below `rows cols`, with the first click in a comment."""

import re

import numpy as np

from deduce import FormatError
from deduce.formats.lines import content, line_and_column, normalised, without_titles
from deduce.formats.symbols import symbol_rows
from deduce.formats.table import assemble, split_header
from deduce.position import MAX_CELLS
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.layouts import game_ids

# A comment that goes on in words is only a comment.
_START = re.compile(r"#[ \t]*start\b[ \t:=]*(?![ \t:=]*[^\W\d])(.*)", re.IGNORECASE)
_CELL = re.compile(r"\(?([0-9]{1,10})(?:\s*[,;]\s*|\s+)([0-9]{1,10})\)?[\s,;]*")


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
    lines = without_titles(list(content(text, "")), "", re.compile("(?!)"))
    if not lines:
        raise FormatError("an empty file", "rows of * for a mine and . for none", 1, 1)
    header, body = split_header(lines)
    expected = "* for a mine or . for none, as a layout shows every mine (an MBF file ends in .mbf)"
    layout = assemble(symbol_rows(body, {"*": 1, ".": 0}, expected), body, header).view.astype(bool)
    if not (comment := _START.search(text)):
        return layout, None
    cell = _CELL.fullmatch(comment[1])
    if not cell or int(cell[1]) >= layout.shape[0] or int(cell[2]) >= layout.shape[1]:
        raise FormatError(
            f"the start {comment[1][:20]!r}",
            f"ROW,COL on the {layout.shape[0]}x{layout.shape[1]} field, counted from 0",
            *line_and_column(text, comment.start(1)),
        )
    return layout, (int(cell[1]), int(cell[2]))
