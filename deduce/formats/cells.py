"""Rows cut into cells, which must agree with the header and with each other."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from deduce.errors import FormatError
from deduce.formats.headers import Header, check_size
from deduce.formats.lines import (
    INTEGER,
    MISSING_VALUES,
    SEPARATORS,
    WORD,
    Lines,
    Named,
    empty_cell_in,
    is_garbled,
    whole_number,
    words_of,
)
from deduce.formats.patterns import pattern
from deduce.wording import counted

_CHARACTER = pattern(rf"[^\s{SEPARATORS}]")
_NUMERIC = pattern(r"-?[0-9]")
# Decimal commas, bare or quoted, and rows parted by semicolons: each would widen the board.
_MIXED_SEPARATORS = pattern(
    r"""[0-9],[0-9]+\s+-?[0-9]+,[0-9]|"-?[0-9],[0-9]+"|[0-9][\s,]+-?[0-9.]+\s*;\s*-?[0-9]"""
)
_WIDE_SYMBOL = pattern(r"([^.*0-9Ff])\1{1,2}|\[\]")
_MOST_SYMBOLS = 255
_IF_EMPTY = 'if empty cells are hidden, add --symbols "hidden=blank"'


@dataclass
class Table:
    """A rectangle of symbols that have no meaning yet. Numbers are in their plain spelling.

    `rows` has an index into `symbols` for each cell of each of the `lines`.
    """

    symbols: list[str]
    rows: list[bytes]
    lines: Lines
    by_character: bool
    header: Header | None
    name: str | None = None
    notes: list[str] = field(default_factory=list)

    def decoded(self, codes: dict[str, int]) -> NDArray[np.int8]:
        """The code of each cell's symbol."""
        width = self.header.cols if self.header else len(self.rows[0])
        lookup = bytes(codes[symbol] % 256 for symbol in self.symbols).ljust(256)
        return np.frombuffer(b"".join(self.rows).translate(lookup), np.int8).reshape(-1, width)

    def error_at(self, symbol: str, expected: str, found: str | None = None) -> FormatError:
        """An error at the first cell that holds this symbol."""
        index = self.symbols.index(symbol)
        row = next(row for row, cells in enumerate(self.rows) if index in cells)
        line, cell = self.lines[row], _CHARACTER if self.by_character else WORD
        match = next(islice(cell.finditer(line.text), self.rows[row].index(index), None))
        if found and not is_garbled(match[0]):
            return line.error_at(match.start(), found, expected)
        return line.unreadable(match.start(), match[0], expected)


class _Alphabet(dict[str | int, int | None]):
    """Numbers the symbols as they come. `str.translate` asks for a character by its code."""

    def __init__(self) -> None:
        self.indexes: dict[str, int] = {}

    def __missing__(self, key: str | int) -> int | None:
        word = key if isinstance(key, str) else chr(key)
        if not WORD.match(word):
            self[key] = None
        elif len(self.indexes) < _MOST_SYMBOLS:
            self[key] = self.indexes.setdefault(plain(word), len(self.indexes))
        else:  # so many are refused anyway
            return _MOST_SYMBOLS
        return self[key]


def plain(word: str) -> str:
    """`-1` for `-1.0`, and any word but a whole number as it is."""
    value = whole_number(word)
    return word if value is None else str(value)


def is_wide_symbol(word: str) -> bool:
    """Whether several characters are plainly one cell, as `None` and `##` are."""
    return word.lower() in MISSING_VALUES or bool(_WIDE_SYMBOL.fullmatch(word))


def is_by_character(lines: Lines, header: Header | None, named: Named) -> bool:
    """Whether each character is a cell, as in a symbol grid, or each word, as among integers."""
    if any("-1" in words_of(text[:200])[:-1] for text in lines.distinct):
        return False  # the usual case, told without reading every word
    words: set[str] = set()
    is_spaced = False
    for text in lines.distinct:
        words.update(row := words_of(text))
        is_spaced = is_spaced or len(row) > 1
    long = {word for word in words if len(word) > 1}
    if all(map(str.isdigit, words)):
        return (bool(long) and not is_spaced) or not words.isdisjoint(named)
    if is_spaced:
        if any(map(_NUMERIC.match, long)):
            return False
        if not long or not all(word in named or is_wide_symbol(word) for word in long):
            return True
        # `--` is two cells wherever that gives a rectangle, as is any run of a named symbol.
        are_runs = all(word not in named and set(word) <= {*"-?", *named} for word in long)
        return are_runs and len({len("".join(words_of(text))) for text in lines.distinct}) == 1
    if words == {"-1"} and not header:
        raise lines[0].error(
            "a lone -1 on every line, which fits two formats",
            "--format grid (one hidden cell a row) or --format symbols (a hidden cell and a 1)",
        )
    if (
        words == {"-1"}
        and header
        and (header.rows, header.cols, header.height) == (len(lines), 2, 1)
    ):
        return True
    return not all(map(INTEGER.fullmatch, words))


def cut(
    lines: Lines, header: Header | None, by_character: bool, order: str = "rows first"
) -> Table:
    """The table that these rows make. `order` is how the header gives the size."""
    if lines and not by_character and (mixed := _MIXED_SEPARATORS.search(lines.texts[0][:1000])):
        expected = "a row a line, one kind of separator, and no decimal commas"
        raise lines[0].unreadable(mixed.start(), mixed[0], expected)
    alphabet, row_of = _Alphabet(), {}
    for text in lines.distinct:
        if (at := empty_cell_in(text)) is not None:
            line = lines[lines.texts.index(text)]
            raise line.error_at(at, "an empty cell", f"a value; a hidden cell is -1; {_IF_EMPTY}")
        if by_character:
            row_of[text] = text.translate(alphabet).encode("latin-1")
        else:
            row_of[text] = bytes(map(alphabet.__getitem__, words_of(text)))  # type: ignore[arg-type]
    rows = list(map(row_of.__getitem__, lines.texts))
    table = Table(list(alphabet.indexes), rows, lines, by_character, header)
    try:
        _check_shape(table, set(map(len, row_of.values())), order)
    except FormatError:
        _check_is_grid(table)
        raise
    return table


def advice_on_empty_cells(text: str) -> str:
    """For a row of the wrong width, whose empty cells at the end were dropped."""
    return f"; {_IF_EMPTY}" if text.rstrip(" ").endswith((",", ";", "\t")) else ""


def _check_is_grid(table: Table) -> None:
    """Text that is no grid at all is better described by its symbols than by its shape."""
    odd = [s for s in table.symbols if not INTEGER.fullmatch(s) and s not in "-.?*Ff"]
    worst = [s for s in odd if is_garbled(s) or (len(s) > 1 and not is_wide_symbol(s))]
    if worst or len(odd) > 2:
        expected = "a grid of cells: a clue 0-8, and -1 or one symbol such as - for a hidden cell"
        raise table.error_at((worst or odd)[0], expected) from None


def _check_shape(table: Table, widths: set[int], order: str) -> None:
    rows, lines, header = table.rows, table.lines, table.header
    if not header:
        _check_widths(table, widths, len(rows[0]), f"on line {lines[0].number}")
        check_size(len(rows), len(rows[0]), lines[0])
        return
    size = header.rows * header.cols
    is_one_line = widths == {size} or (len(rows) == 1 and lines[0].number == header.line.number)
    is_one_column = widths == {1} and header.cols > 1 and (header.height == 2 or len(rows) == size)
    if not table.by_character and ((is_one_line and len(rows) == 1) or is_one_column):
        if (cells := len(rows) * len(rows[0])) != size:
            expected = f"{size}, as the first two numbers give the size {header.rows}x{header.cols}"
            raise lines[-1].error(counted(cells, "cell"), expected, word=len(rows[0]))
        return
    if len(rows) == header.cols != header.rows and widths == {header.rows}:
        raise header.line.error(
            f"{counted(len(rows), 'row')} of {counted(header.rows, 'cell')}",
            f"{header.rows} of {header.cols} as the header says; swap its numbers, {order}",
        )
    _check_widths(table, widths, header.cols, "the header says")
    if len(rows) > header.rows:
        expected = f"only {header.rows} as the header says; remove it or correct the header"
        raise lines[header.rows].error("an extra row", expected)
    if len(rows) < header.rows:
        raise FormatError(
            f"the end of the position after {counted(len(rows), 'row')}",
            f"{header.rows} as the header says; add the missing rows or correct the header",
            (lines[-1] if lines else header.line).number + 1,
            1,
        )


def _check_widths(table: Table, widths: set[int], width: int, source: str) -> None:
    if widths == {width}:
        return
    for index, row in enumerate(table.rows[: table.header.rows if table.header else None]):
        if len(row) != width:
            line = table.lines[index]
            found, expected = f"a row of {counted(len(row), 'cell')}", f"{width} as {source}"
            expected += advice_on_empty_cells(line.text)
            if len(line.first_words(2)) > 1 or len(row) == 1:
                raise line.error(found, expected, word=width)
            raise line.error_at(min(len(row), width), found, expected)
