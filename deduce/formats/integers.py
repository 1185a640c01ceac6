"""Integer grids and nested lists: -1 hidden, 0-8 a clue."""

import re
from functools import partial

from deduce.errors import FormatError
from deduce.formats.lines import Line, line_and_column, whole_number
from deduce.formats.table import (
    HIDDEN_BYTE,
    Header,
    Table,
    assemble,
    size_in,
    split_header,
    table_of,
)
from deduce.wording import counted

# Decimal commas, bare or quoted, and rows parted by semicolons: each would widen the board.
_MIXED_SEPARATORS = re.compile(
    r"""[0-9],[0-9]+\s+-?[0-9]+,[0-9]|"-?[0-9],[0-9]+"|[0-9][\s,]+-?[0-9.]+\s*;\s*-?[0-9]"""
)
LIST_START = re.compile(r"\s*(?:\w[\w ]*[:=]\s*)?\[")
_LIST_ROW = re.compile(r"\s*\[([^\[\]]*)\]\s*,?")
_LIST_END = re.compile(r"\s*\]\s*[-;]?\s*")


class _Codes(dict[str, int]):
    """Each spelling is parsed once."""

    def __missing__(self, word: str) -> int:
        value = whole_number(word)
        if value is None or not -1 <= value <= 8:
            raise KeyError(word)
        self[word] = HIDDEN_BYTE if value == -1 else value
        return self[word]

    def row(self, line: Line, skip: int = 0) -> bytes:
        line.check_separators()
        words = line.words()
        try:
            return bytes(map(self.__getitem__, words[skip:]))
        except KeyError as bad:
            word = bad.args[0]
        expected = "-1 (hidden) or a clue 0-8"
        if whole_number(word) == 9:
            expected += "; programs disagree on 9, so write -1, or * in a symbol grid for a mine"
        raise line.bad_word(words.index(word, skip), expected)


def read_grid(lines: list[Line]) -> Table:
    codes = _Codes()
    header, body = split_header(lines)
    if not header and len(lines) == 1 and (size := size_in(lines[0].first_words(2), least=1)):
        header = Header.checked(*size, lines[0])
        return _unwrapped(codes.row(lines[0], skip=2), header, lines[0])
    if body and (mixed := _MIXED_SEPARATORS.search(body[0].text[:1000])):
        expected = "a row a line, one kind of separator, and no decimal commas"
        raise body[0].unreadable(mixed.start(), mixed[0], expected)
    # A one-column file repeats a few lines a great many times.
    row_of: dict[str, bytes] = {}
    rows = [row_of.get(line.text) or row_of.setdefault(line.text, codes.row(line)) for line in body]
    one_column = lines[0].first_words(2)[1:] == [] and all(len(row) == 1 for row in rows)
    if header and header.cols > 1:
        all_on_one_line = len(rows) == 1 and len(rows[0]) == header.rows * header.cols
        if one_column or all_on_one_line:
            return _unwrapped(b"".join(rows), header, lines[-1])
    return assemble(rows, body, header)


def _unwrapped(cells: bytes, header: Header, last: Line) -> Table:
    """Cells that are not set out in rows."""
    wanted = header.rows * header.cols
    if len(cells) != wanted:
        expected = f"{wanted}, as the first two numbers give the size {header.rows}x{header.cols}"
        raise last.error(counted(len(cells), "cell"), expected, word=len(last.text))
    return table_of(cells, header.cols)


def read_list(lines: list[Line]) -> Table:
    """By pattern and never as code, so depth costs nothing."""
    first = lines[0].number
    texts = [""] * (lines[-1].number - first + 1)
    for line in lines:
        texts[line.number - first] = line.text
    text = "\n".join(texts)

    located = partial(line_and_column, text, first_line=first)

    def unexpected(at: int, expected: str) -> FormatError:
        at += len(text[at:]) - len(text[at:].lstrip())
        number, column = located(at)
        if at == len(text):
            return FormatError("the end of the file", expected, number, column)
        return Line(number, "").unreadable(column - 1, text[at : at + 21].split("\n")[0], expected)

    if not (start := LIST_START.match(text)):
        raise unexpected(0, "a nested list such as [[-1, -1], [1, 1]]")
    codes, rows, at = _Codes(), list[bytes](), start.end()
    while match := _LIST_ROW.match(text, at):
        try:
            rows.append(codes.row(Line(0, match[1].replace("\n", " ").replace("\t", " "))))
        except FormatError as error:
            place = located(match.start(1) + (error.column or 1) - 1)
            raise FormatError(error.found, error.expected, *place) from None
        if not rows[-1] or len(rows[-1]) != len(rows[0]):
            expected = f"{len(rows[0])} as in the first row" if rows[0] else "at least one"
            found = f"a row of {counted(len(rows[-1]), 'cell')}"
            raise FormatError(found, expected, *located(match.start(1) - 1))
        at = match.end()
    if not rows or not (end := _LIST_END.match(text, at)):
        raise unexpected(at, "a row such as [-1, 1], two brackets deep" + ", or ]" * bool(rows))
    if end.end() < len(text):
        raise unexpected(end.end(), "nothing after the list; keep one position in a file")
    return assemble(rows, lines[:1] * len(rows), None)
