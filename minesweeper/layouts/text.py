"""Rows of `*` and `.`, of 1 and 0, or of mines among their numbers; a comment holds the start."""

import re
from collections.abc import Iterator

import numpy as np

from deduce import FormatError
from deduce.formats import declared, headers
from deduce.formats.lines import BLANKS, Line
from deduce.formats.readings import Options, Reading, Step, contenders
from deduce.formats.rules import around
from deduce.formats.shapes import error_at
from deduce.formats.styles import boards_in
from deduce.formats.symbols import CLUES, normalised
from deduce.wording import counted, name
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.layouts import game_ids, links, mbf
from minesweeper.layouts.json_lines import MAX_CELLS

# A comment that goes on in words is only a comment.
_START = re.compile(r"#[ \t]*start\b[ \t:=]*+(?![^\W\d])(.*)", re.IGNORECASE)
_CELL = re.compile(r"\(?([0-9]{1,10})(?:\s*[,;]\s*|\s+)([0-9]{1,10})\)?[\s,;]*")
# UVa's problem 10189 ends its fields so. Below a matrix, the same line is a row.
_LAST_SIZE = re.compile(r"(?<=[*.])\s*\n\s*0 +0\s*(?=(?:#.*\s*)*\Z)")
_MINE = 9
_DRAWN = {"*": _MINE, ".": 0}
_MATRIX = dict.fromkeys(["1", "True", "true"], _MINE) | dict.fromkeys(["0", "False", "false"], 0)
_NUMBERED = CLUES | dict.fromkeys([".", "-", "_", *BLANKS], 0)
_NUMBERED |= dict.fromkeys([*"*XxMmBb@#F9💣💥🚩", "-1"], _MINE)


def encode(layout: Mask, start: Cell | None) -> bytes:
    rows, cols = layout.shape
    if layout.size > MAX_CELLS:
        raise ValueError(f"a text layout holds at most {MAX_CELLS:,} cells, not {rows}x{cols}")
    symbols = np.full((rows, cols + 1), ord("\n"), np.uint8)
    symbols[:, :-1] = np.where(layout, np.uint8(ord("*")), np.uint8(ord(".")))
    comment = f"# start {start[0]},{start[1]}\n" if start else ""
    return f"{rows} {cols}\n{comment}".encode() + symbols.tobytes()


def decode(text: str) -> tuple[Mask, Cell | None]:
    """Also reads a file that holds a game ID, a board's link or MBF as hex."""
    text = normalised(text)
    if ids := game_ids.all_in(text):
        if len(ids) > 1:
            raise FormatError(f"{len(ids)} game IDs", "one board in a file; pass a single ID")
        return game_ids.decode(ids[0])
    if links.is_in(text):
        return links.decode(text), None
    if data := mbf.from_hex(text):
        return mbf.decode(data), None
    layout = _only_reading(_LAST_SIZE.sub("\n", text)).cells == _MINE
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


def _only_reading(text: str) -> Reading:
    if declared.format_of(text, Options({})) == "board":
        found, options = declared.boards_in(text, "real"), Options({})
        before: tuple[Step, ...] = (declared.as_rows,)
    else:
        found, options, before = boards_in(text, Options(_DRAWN))
    steps = (*before, _as_layout)
    first, *others = found.passages
    # A narrow matrix starts as a header would.
    lines = [line for passage in found.passages for line in passage.lines]
    if {*lines[0].words, *lines[-1].words} <= {"0", "1"} and lines[0].width == lines[-1].width:
        steps = tuple(step for step in steps if step is not headers.header)
        first, others = (
            (first, others) if any(p.above for p in others) else (first._replace(lines=lines), [])
        )
    if others:
        raise others[0].lines[0].error("a second layout", "one board in a file")
    reading, *close = contenders(
        Reading(options, first.lines, first.above, found.gaps, first.header), steps
    )
    if reading.error:
        raise reading.error
    if close:
        expected = "one; put its size above it, as a line `rows cols`"
        raise reading.lines[0].error("two ways to read the layout", expected)
    return reading


def _as_layout(reading: Reading) -> Iterator[Reading]:
    symbols = set(reading.symbols)
    codes = next((c for c in (_DRAWN, _MATRIX, _NUMBERED) if symbols <= c.keys()), {})
    marks = [symbol for symbol in symbols if codes.get(symbol) == _MINE]
    if codes is _NUMBERED and (len(marks) != 1 or not symbols & {*"12345678"}):
        codes = {}
    if not codes:
        odd = [s for s in reading.symbols if s not in _DRAWN]
        raise error_at(
            reading,
            next((symbol for symbol in odd if symbol not in _MATRIX), odd[0]),
            "* for a mine and . for none, or 1 and 0, or mines among their numbers, as a layout "
            "shows every mine (an MBF file ends in .mbf)",
        )
    reading = reading.decoded(codes)
    cells, header = reading.cells, reading.header
    layout = cells == _MINE
    if codes is _NUMBERED and (wrong := np.argwhere(~layout & (around(layout) != cells))).size:
        row, col = map(int, wrong[0])
        found = f"{cells[row, col]} at {name((row, col))}"
        expected = f"{around(layout)[row, col]}, as a layout shows every mine around its numbers"
        raise reading.lines[min(row, len(reading.lines) - 1)].error(found, expected, col)
    if header and header.mines not in (None, mines := int(layout.sum())):
        raise header.line.error(counted(mines, "mine"), f"{header.mines} as the header says", 2)
    yield reading
