"""What the formats share: a size header, and rows that must agree with it and each other."""

from typing import NamedTuple

import numpy as np

from deduce.errors import FormatError
from deduce.formats.lines import Line, check_size, whole_number
from deduce.grid import Mask, View
from deduce.wording import counted

# Readers give a byte a cell: the view's code, or FLAG.
HIDDEN_BYTE, FLAG = 255, 254


class Header(NamedTuple):
    rows: int
    cols: int
    line: Line

    @classmethod
    def checked(cls, rows: int, cols: int, line: Line) -> "Header":
        check_size(rows, cols, line)
        return cls(rows, cols, line)


class Table(NamedTuple):
    view: View
    flags: Mask
    mines: int | None = None


def size_in(words: list[str], least: int) -> tuple[int, int] | None:
    """The words as rows and columns, if they are two whole numbers of at least this much."""
    if len(words) != 2:
        return None
    rows, cols = map(whole_number, words)
    return None if rows is None or cols is None or min(rows, cols) < least else (rows, cols)


def split_header(
    lines: list[Line], one_line_only: bool = False
) -> tuple[Header | None, list[Line]]:
    """The size, if it stands alone on the first line or the first two, and the lines below."""
    first = lines[0].first_words(3)
    if size := size_in(first, least=0):
        return Header.checked(*size, lines[0]), lines[1:]
    if len(first) == 1 and len(lines) > 1 and not one_line_only:
        size = size_in(first + lines[1].first_words(2), least=1)
        if size:
            return Header.checked(*size, lines[0]), lines[2:]
    return None, lines


def assemble(
    rows: list[bytes], lines: list[Line], header: Header | None, order: str = "rows first"
) -> Table:
    """`lines[i]` is where `rows[i]` stood. `order` is how the header gives the size."""
    if header and len(rows) == header.cols != header.rows and {*map(len, rows)} == {header.rows}:
        raise header.line.error(
            f"{counted(len(rows), 'row')} of {counted(len(rows[0]), 'cell')}",
            f"{header.rows} of {header.cols} as the header says; swap its numbers, {order}",
        )
    width = header.cols if header else len(rows[0])
    source = "the header says" if header else f"on line {lines[0].number}"
    for row, line in zip(rows[: header.rows if header else None], lines, strict=False):
        if len(row) != width:
            found, expected = f"a row of {counted(len(row), 'cell')}", f"{width} as {source}"
            if len(line.first_words(2)) > 1 or len(row) == 1:
                raise line.error(found, expected, word=width)
            raise FormatError(found, expected, line.number, min(len(row), width) + 1)
    if header and len(rows) > header.rows:
        expected = f"only {header.rows} as the header says; remove it or correct the header"
        raise lines[header.rows].error("an extra row", expected)
    if header and len(rows) < header.rows:
        raise FormatError(
            f"the end of the file after {counted(len(rows), 'row')}",
            f"{header.rows} as the header says; add the missing rows or correct the header",
            (lines[-1] if lines else header.line).number + 1,
            1,
        )
    check_size(len(rows), width, lines[0])
    return table_of(b"".join(rows), width)


def table_of(cells: bytes, width: int) -> Table:
    codes = np.frombuffer(cells, np.uint8).reshape(-1, width)
    flags = codes == FLAG
    return Table((codes + flags).view(np.int8), flags)
