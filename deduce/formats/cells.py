"""The ways to part lines into cells."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, count, takewhile

from deduce.formats.lines import BORDERS, EMPTY, SPACE, WORD, Line, is_value, quoted, words_of
from deduce.formats.readings import CLOSE, Reading
from deduce.formats.symbols import BLANK, whole_number

# Decimal commas, bare or quoted, and rows parted by semicolons: each would widen the board.
_MIXED_SEPARATORS = re.compile(
    r"""[0-9],[0-9]+\s+-?[0-9]+,[0-9]|"-?[0-9],[0-9]+"|[0-9][\s,]+-?[0-9.]+\s*;\s*-?[0-9]"""
)
# A separator, inner bars, or bars in only some lines: then spaces are no cells.
_PARTED = re.compile(r"""[,;\t"']|\|.*\|.*\||^(?!.*\|).*\n.*\||\w *\| *\w""")
_NO_TRACE = "An outer row or column of spaces leaves no trace. If there is one, write it as 0."
_MOST_IN_COLUMNS = 100_000  # a blank cell takes no text, so the text's length sets no limit


def parted(reading: Reading) -> Iterator[Reading]:
    first, last = reading.lines[0], reading.lines[-1]
    if mixed := _MIXED_SEPARATORS.search(first.text[:1000]):
        expected = "a row a line, one kind of separator, and no decimal commas"
        raise first.error_at(mixed.start(), quoted(mixed[0]), expected)
    if reading.options.format != "list" and re.search(r"[|\[({]", first.text + last.text):
        reading = reading.but(0, BORDERS)
    yield from (in_columns := list(_in_columns(reading)))
    is_barred = any("|" in line.text for line in reading.lines)
    for way in _between_bars(reading) if is_barred else _between_separators(reading):
        yield from _by_words_or_characters(way.but(CLOSE * bool(in_columns), _on_indent(way)))


def _between_bars(reading: Reading) -> Iterator[Reading]:
    """Outside the outer bars there are cells if a row has one there, and else only perhaps."""
    fields = [line.text.split("|") for line in reading.lines]
    left, right = (any(WORD.search(row[side]) for row in fields) for side in (0, -1))

    def cut(left: bool, right: bool) -> list[list[str]]:
        inner = (row[not left : len(row) - (not right)] if row[1:] else row for row in fields)
        return [[word for field in row for word in words_of(field) or [BLANK]] for row in inner]

    usual = cut(left, right)
    # A blank column at the side leaves spaces there, unless they were stripped.
    is_sized = reading.header or reading.labelled_width
    may_be_blank = BLANK in chain(*usual) and not is_sized
    if left != right:
        has_room = all(row[-1 if left else 0] for row in fields)
        yield reading.but(CLOSE * has_room, rows=usual)
        yield reading.but(CLOSE * (not has_room and not may_be_blank), rows=cut(True, True))
        return
    yield reading.but(rows=usual)
    if not right and (is_sized or (may_be_blank and all(row[-1][1:] for row in fields))):
        yield reading.but(rows=cut(not reading.lines[0].indent, True))


def _between_separators(reading: Reading) -> Iterator[Reading]:
    """A spreadsheet pads its rows with empty cells, so those at the end may be none."""
    sample = max((line.text for line in reading.lines[:99]), key=len)
    separator = next((sign for sign in ",;" if sign in sample), "\t")

    def cells(text: str) -> list[str]:
        if len(words := words_of(text)) > text.count(separator) or separator not in sample.lstrip():
            return words
        return [word for field in text.split(separator) for word in words_of(field) or [EMPTY]]

    trimmed = [cells(line.text.rstrip(" \t\n,;")) for line in reading.lines]
    lines = _with_gaps(reading, lambda gap: gap.count(separator) == sample.count(separator) > 0)
    is_named = BLANK in reading.options.named and separator in sample
    is_uneven = len(set(map(len, trimmed))) > 1 or any(EMPTY in row for row in trimmed)
    if is_named or (is_uneven and len({len(cells(line.text)) for line in lines}) == 1):
        yield reading.but(lines=lines, rows=[cells(line.text) for line in lines])
    else:
        yield reading.but(rows=trimmed)


def _by_words_or_characters(reading: Reading) -> Iterator[Reading]:
    format, rows = reading.options.format, reading.rows
    long = {word for word in set(chain.from_iterable(rows)) if len(word) > 1}
    is_spaced = any(len(row) > 1 for row in rows)
    are_values = all(is_value(word) or word in reading.options.named for word in long)
    if format != "symbols" and (is_spaced or are_values or format == "grid"):
        yield reading
    is_lone = not format and all(row == ["-1"] for row in rows)
    is_numbers = (
        are_values or format == "grid" or (is_spaced and ("-1" in long or format == "list"))
    )
    if format == "symbols" or is_lone or not is_numbers:
        # Characters may stand in groups, but gaps here and there are a sign of words.
        is_grouped = len({tuple(map(len, row)) for row in rows}) == 1
        is_odd = is_spaced and not (is_grouped and not any(map(whole_number, long)))
        doubt = 2 * CLOSE * (is_odd and format != "symbols")
        yield reading.but(doubt, rows=["".join(row) for row in rows], is_packed=True)


def _in_columns(reading: Reading) -> Iterator[Reading]:
    """Where spaces are cells, the other cells show the columns."""
    texts = [line.in_place for line in reading.lines]
    whole = "\n".join(texts)
    width = reading.labelled_width or (reading.header.cols if reading.header else 0)
    if len(texts) * max(width, *map(len, texts)) > _MOST_IN_COLUMNS or _PARTED.search(whole):
        return
    is_framed = all(re.fullmatch(r" *\|.*\| *", text) for text in texts)
    words = set(words_of(whole))
    is_packed, is_list = not all(map(is_value, words)), reading.options.format == "list"
    cell = re.compile(r"[^\s|]") if is_packed else WORD
    ends = sorted({match.end() - 1 for text in texts for match in cell.finditer(text)})
    pitch = math.gcd(*(end - ends[0] for end in ends))
    longest = 1 if is_packed else max(map(len, words), default=0)
    # Only where all lines end alike would a hidden cell leave a trace.
    may_hide = len(set(map(len, texts))) == 1 and set("".join(words)) <= {*"012345678F"}
    if pitch < longest + (not is_packed) or not (is_framed or may_hide or "0" not in words):
        return
    left = max(texts[0].find("|") + 1, *(line.indent for line in reading.lines))
    right = min(text.rfind("|") if is_framed else len(text) for text in texts)
    is_padded = is_framed and left < ends[0] <= ends[-1] < right - 1 and not is_list
    left += longest - 1 + (is_padded or (left > 0 and not is_framed))
    lines = reading.lines if is_framed else _with_gaps(reading, lambda gap: len(gap) > ends[-1])
    widest = ends[0] - max(ends[0] - left, 0) // pitch * pitch
    blank = BLANK if is_framed or may_hide else SPACE
    if not (is_framed or reading.header or (reading.has_row_labels and width)):
        expected = "a symbol for each, or the size above them as a line `rows cols`"
        error = lines[0].error("spaces for hidden cells", expected) if blank == BLANK else None
        reading = reading.but(0, _NO_TRACE, error=reading.error or error)
    written = [{m.end() - 1: m[0] for m in cell.finditer(line.in_place)} for line in lines]
    for start in {widest} if is_framed else {widest, ends[0]}:
        stop = start + width * pitch if width and not is_framed else right - is_padded
        places = range(start, max(ends[-1] + 1, stop), pitch)
        rows = [[cells.get(place, blank) for place in places] for cells in written]
        inner = places if blank == BLANK or width else range(ends[0], ends[-1] + 1, pitch)
        if any(place not in cells for cells in written for place in inner):
            yield reading.but(lines=lines, rows=rows, is_packed=is_packed)


def _with_gaps(reading: Reading, is_row: Callable[[str], bool]) -> list[Line]:
    """The lines, and among and around them those that may be rows of blank cells."""
    if reading.has_row_labels:
        return [*reading.lines]
    first, last, gaps = reading.lines[0].number, reading.lines[-1].number, reading.gaps
    inside = [number for number in range(first, last) if number in gaps]
    if len(inside) >= len(reading.lines) - 1 or not is_row(" " * 999):  # these are mere spacing
        inside = [number for number in inside if is_row(gaps[number])]
    for outwards in count(first - 1, -1), count(last + 1):
        inside += takewhile(lambda number: is_row(gaps.get(number, "")), outwards)
    return sorted([*reading.lines, *(Line(n, gaps[n]) for n in inside)], key=lambda ln: ln.number)


def _on_indent(reading: Reading) -> str:
    """A whole column of blank zeros leaves no other trace."""
    is_indented = all(re.match(" +[1-8][^0.]*$", ln.text) and not ln.indent for ln in reading.lines)
    return "The indent was dropped. If it is a column of zeros, write those as 0." * is_indented
