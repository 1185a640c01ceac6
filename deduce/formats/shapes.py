"""The cells must be square, and make a rectangle of the size that was promised."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from deduce.errors import FormatError
from deduce.formats.lines import BLANKS, EMPTY, WORD, called, is_value
from deduce.formats.plain import check_size
from deduce.formats.readings import Header, Reading
from deduce.formats.symbols import spelled_plainly
from deduce.wording import counted

_MOST_SPELLINGS = 100


def rectangle(reading: Reading) -> Iterator[Reading]:
    """Checks the shape, and gives each cell the index of its symbol."""
    if reading.needs_row_labels and not reading.has_row_labels:
        return
    written = list(dict.fromkeys(chain.from_iterable(reading.rows)))
    odd = [word for word in written[:_MOST_SPELLINGS] if not is_value(word)]
    if len(written) > _MOST_SPELLINGS or len({*odd} - {*reading.options.named}) > 8:
        found = f"no board, but text such as {called((odd or written)[0])}"
        raise reading.lines[0].error(found, "rows of clues 0-8 and hidden cells")
    shape = _checked_shape(reading)
    symbols = list(dict.fromkeys(map(spelled_plainly, written)))
    index = {word: symbols.index(spelled_plainly(word)) for word in written}
    indexes = bytes(map(index.__getitem__, chain.from_iterable(reading.rows)))
    if BLANKS.keys().isdisjoint(symbols) and (error := _wrong_indents(reading)):
        reading = reading.but(error=error)
    yield reading.but(symbols=symbols, cells=np.frombuffer(indexes, np.int8).reshape(shape))


def error_at(reading: Reading, symbol: str, expected: str, found: str = "") -> FormatError:
    """An error at the first cell that holds this symbol."""
    row = int((reading.cells == reading.symbols.index(symbol)).argmax()) // len(reading.rows[0])
    line = reading.lines[row]
    places = (w.start() for w in WORD.finditer(line.text) if spelled_plainly(w[0]) == symbol)
    if symbol == EMPTY:
        places = (empty.end() for empty in re.finditer(r"(?<![^,;\t]) *(?![^,;\t])", line.text))
    at = next(places, max(line.text.find(symbol), 0))
    return line.error_at(at, found or called(symbol), expected)


def _checked_shape(reading: Reading) -> tuple[int, int]:
    rows, first, header = reading.rows, reading.lines[0], reading.header
    if header and (header.rows or header.mines is None):
        _check_against(header, reading)
        return header.rows, header.cols
    if reading.labelled_width:
        _check_widths(reading, reading.labelled_width, ", one for each label")
    _check_widths(reading, len(rows[0]), f" as on line {first.number}")
    check_size(len(rows), len(rows[0]), first.number)
    return len(rows), len(rows[0])


def _check_against(header: Header, reading: Reading) -> None:
    rows, lines = [row for row in reading.rows if row], reading.lines
    check_size(header.rows, header.cols, header.line.number)
    widths, size = set(map(len, rows)), header.rows * header.cols
    is_one_line = len(rows) == 1 and (widths == {size} or lines[0].number == header.line.number)
    is_one_column = widths == {1} and header.cols > 1 and (header.is_tall or len(rows) == size)
    if not reading.is_packed and (is_one_line or is_one_column):
        if (cells := len(rows) * len(rows[0])) != size:
            expected = f"{size}, as the first two numbers give the size {header.rows}x{header.cols}"
            raise lines[-1].error(counted(cells, "cell"), expected, word=len(rows[0]))
        return
    if len(rows) == header.cols != header.rows and widths == {header.rows}:
        order = "width first" if "x" in header.line.text else "rows first"
        found = f"{counted(len(rows), 'row')} of {counted(header.rows, 'cell')}"
        expected = f"{header.rows} of {header.cols} as the header says; swap its numbers, {order}"
        raise header.line.error(found, expected)
    promised = reading.rows[: header.rows if rows else 0]
    _check_widths(reading._replace(rows=promised), header.cols, " as the header says")
    if len(reading.rows) > header.rows:
        expected = f"only {header.rows} as the header says; remove it or correct the header"
        raise lines[header.rows].error("an extra row", expected)
    if len(rows) < header.rows:
        found = f"the end of the position after {counted(len(rows), 'row')}"
        expected = f"{header.rows} as the header says; add the missing rows or correct the header"
        raise FormatError(found, expected, lines[-1].number + 1, 1)


def _check_widths(reading: Reading, width: int, source: str) -> None:
    for line, row in zip(reading.lines, reading.rows, strict=False):
        if len(row) != width:
            found, expected = f"a row of {counted(len(row), 'cell')}", f"{width}{source}"
            if reading.options.format == "list":
                raise FormatError(found, expected, line.number, max(line.indent, 1))
            if line.text.rstrip(" ").endswith((",", ";", "\t")):
                expected += '; if empty cells are hidden, add --symbols "hidden=blank"'
            if len(line.words) > 1 or len(row) == 1:
                raise line.error(found, expected, word=width)
            raise line.error_at(min(len(row), width), found, expected)


def _wrong_indents(reading: Reading) -> FormatError | None:
    """Rows that stand part of a cell aside are hexagonal, unless they are merely padded."""
    lines, neighbours = reading.lines, reading.options.neighbours
    spans = [[w.span() for w in WORD.finditer(line.in_place[:60])] for line in lines[:200]]
    if lines[0].number == lines[-1].number or not all(spans) or reading.options.format == "list":
        return None
    shifts = [np.diff([row[0][side] for row in spans]) for side in (0, 1)]
    if not all(shift.any() for shift in shifts):
        return None
    pitch = max(row[1][0] - row[0][0] if row[1:] else 2 for row in spans)
    # Two rows show no pattern, so theirs must be just half a cell.
    halves = [s for s in shifts if 0 < abs(s[0]) < pitch and (s[1:].size or 2 * abs(s[0]) == pitch)]
    drawn = next((s for s in halves if (s[1:] == -s[:-1]).all()), None)
    if drawn is not None:
        if neighbours == (due := "hex" if drawn[0] > 0 else "hex-even"):
            return None
        found = "rows that are shifted by half a cell, as on a hexagonal board"
        return lines[1].error(found, f"{neighbours} cells; `deduce --neighbours {due}` reads these")
    if neighbours.startswith("hex") or any((s == s[0]).all() for s in halves):
        expected = "them lined up, or every second one shifted by half a cell if they are hexagonal"
        return lines[1].error("rows with other indents", expected)
    return None
