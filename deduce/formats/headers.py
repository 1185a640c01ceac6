"""Headers: `rows cols` on one line or two, `rows cols mines`, or the count alone."""

import re
from collections.abc import Iterator, Sequence

from deduce.formats.lines import INTEGER, Line, is_value
from deduce.formats.readings import CLOSE, Header, Reading
from deduce.formats.symbols import whole_number
from deduce.wording import counted

_TWO_WORDS = re.compile(r"""(?:\s*["']?[-+.\w]++[ "']*[,;\t]?){2}""")


def header(reading: Reading) -> Iterator[Reading]:
    first, *rest = reading.lines
    size = _size_in(reading.lines[:3])
    if size and size.mines is None:
        rows = rest[size.is_tall :] or [Line(reading.lines[-1].number, "")]
        yield reading.but(header=size, lines=rows)
        is_labels = size[:2] in ((0, 1), (1, 2)) and len(rest) > 1 and len(rest[0].words) > 2
        if is_labels or (size.is_tall and size.cols > 99):
            yield reading.but(CLOSE)
        if not size.is_tall or size.cols <= 99:
            return
    elif size:
        yield from _with_count(reading, size)
    else:
        yield reading if rest else _on_one_line(reading, first)
    count = numbers_on(first)
    if (
        len(count) == 1
        and rest
        and 0 < count[0] < len(rest) * rest[-1].width
        and rest[-1].width > 2
    ):
        note = f"Line {first.number} was read as the count: {counted(count[0], 'mine')}."
        yield reading.but(CLOSE, note, header=Header(0, 0, first, count[0]), lines=rest)


def numbers_on(line: Line) -> list[int]:
    """Its words, if they are up to three whole numbers and stand in no frame."""
    if len(line.text) > 200 or len(line.words) > 3 or re.search(r"[|\[]|^,|^0\S+$", line.text):
        return []
    numbers = [n for n in map(whole_number, line.words) if n is not None and n >= 0]
    return numbers if len(numbers) == len(line.words) else []


def parted_at_headers(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """The lines of each board, where a header follows the rows that the one before it promises."""
    start = 0
    while (size := _size_in(lines[start : start + 3])) and size.rows:
        top = start + 1 + size.is_tall
        is_column = top < len(lines) and INTEGER.fullmatch(lines[top].text.strip())
        stop = top + size.rows * (size.cols if is_column else 1)
        for end in range(stop, min(stop + size.rows + 6, len(lines))):  # labels and rules add lines
            following = _size_in(lines[end : end + 3])
            if following and 0 < following.rows < len(lines) - end and following.cols:
                yield lines[start:end]
                start = end
                break
        else:
            break
    yield lines[start:]


def _size_in(lines: Sequence[Line]) -> Header | None:
    """The header that these lines may start with."""
    first, *below = lines
    match numbers_on(first), numbers_on(below[0]) if below else []:
        case [rows, cols], _:
            return Header(rows, cols, first)
        case [rows, cols, mines], _ if below and rows * cols and (below[0].width != 3 or cols == 3):
            return Header(rows, cols, first, mines)
        case [rows], [cols] if rows * cols:
            # Digits as wide as the line below are rows, unless that is one value a line.
            last = "".join(below[-1].words)
            are_rows = first.width == below[0].width == len(last) and not is_value(last)
            return None if are_rows else Header(rows, cols, first, is_tall=True)
    return None


def _on_one_line(reading: Reading, line: Line) -> Reading:
    """A board that is all on one line starts with its size, if it starts with two such numbers."""
    size = [n for n in map(whole_number, line.words[:2]) if n and n > 0]
    start = _TWO_WORDS.match(line.text)
    if len(size) < 2 or not start or reading.options.format == "symbols":
        return reading
    return reading.but(header=Header(size[0], size[1], line), lines=[line.part(start.end())])


def _with_count(reading: Reading, size: Header) -> Iterator[Reading]:
    """Three numbers stay a row wherever they can be one, and a layout fits that."""
    (first, *rest), mines = reading.lines, size.mines or 0
    note = f"Line {first.number} was read as the size and the count: {counted(mines, 'mine')}."
    could_be_row = rest[0].width == 3 and max(size.rows, mines) <= 8
    is_likely = not could_be_row and (size.rows, size.cols, mines) != (1, 2, 3)
    yield reading.but(0 if is_likely else CLOSE, note, header=size, lines=rest)
    if could_be_row and size.rows == len(rest) and mines <= 3 * size.rows:
        note = f"Line {first.number} was read as a row of clues. If it is `rows cols mines`, "
        note += "leave out its last number and give that with --mines."
        yield reading.but(0, note, must_fit=True)
    else:
        yield reading.but(CLOSE * is_likely)
