"""Formats with one character a cell: symbol grids, and JSMinesweeper's `.mine`."""

import re

from deduce.formats.lines import SEPARATORS, Line, normalised
from deduce.formats.table import FLAG, HIDDEN_BYTE, Header, Table, assemble, split_header
from deduce.grid import HIDDEN, SHOWN_MINE

MINE_HEADER = re.compile(r"\s*([0-9]{1,18})x([0-9]{1,18})x([0-9]{1,18})\s*")
_CLUES = {str(number): number for number in range(9)}
_MINE_CODES = _CLUES | dict.fromkeys("Hh?m", HIDDEN_BYTE) | dict.fromkeys("FM", FLAG)


def read_symbols(lines: list[Line], hidden: str) -> Table:
    codes = _CLUES | {".": 0, "?": FLAG, "*": SHOWN_MINE} | dict.fromkeys(hidden, HIDDEN_BYTE)
    # Two lines of digits as wide as the row below them are rows, unless that is one cell wide.
    widths = {len("".join(line.words())) for line in lines[:3]}
    header, body = split_header(lines, one_line_only=len(widths) == 1 and widths != {1})
    expected = f"{hidden!r} hidden, ? flag, * mine, . or 0-8; --hidden names other hidden symbols"
    table = assemble(symbol_rows(body, codes, expected), body, header)
    if not (table.view == HIDDEN).any():
        if set(table.view.ravel().tobytes()) == {0, SHOWN_MINE}:
            found, wanted = "a layout of mines", "a position, which is what the player sees"
        else:
            found, wanted = (
                "no hidden cell",
                f"at least one {hidden!r}, as in a game that is not over",
            )
        raise body[0].error(
            found, f"{wanted}; if another symbol means hidden, name it with --hidden"
        )
    return table


def read_mine(lines: list[Line]) -> Table:
    if not (size := MINE_HEADER.fullmatch(lines[0].text)):
        raise lines[0].bad_word(0, "WIDTHxHEIGHTxMINES, such as 30x16x99")
    width, height, mines = map(int, size.groups())
    header = Header.checked(height, width, lines[0])
    # What follows the rows is ignored, but rows of the other width show a swapped header.
    swapped = len(lines) > width and all(
        len(line.text.strip()) == height for line in lines[1 : width + 1]
    )
    body = lines[1 : (width if swapped else height) + 1]
    rows = symbol_rows(body, _MINE_CODES, "0-8, H hidden or F flag")
    return assemble(rows, body, header, order="width first")._replace(mines=mines)


def symbol_rows(lines: list[Line], codes: dict[str, int], expected: str) -> list[bytes]:
    foreign = re.compile(rf"[^\s{SEPARATORS}{re.escape(''.join(codes))}]")
    to_codes = str.maketrans(codes)
    rows = []
    for line in lines:
        if bad := foreign.search(line.text):
            raise line.unreadable(bad.start(), bad[0], expected)
        line.check_separators()
        rows.append("".join(line.words()).translate(to_codes).encode("latin-1"))
    return rows


def checked_hidden(hidden: str | None) -> str:
    if hidden is None:
        return "-"
    if not hidden or any(symbol.isspace() or symbol in SEPARATORS for symbol in hidden):
        raise ValueError(f"hidden must be characters other than spaces and {SEPARATORS}")
    return normalised(hidden)


def parse_symbols(text: str) -> dict[str, str]:
    """The `symbols` that an option such as "hidden=X flag=F" names."""
    pairs = [word.partition("=") for word in text.split()]
    if not pairs or not all(key in ("hidden", "flag", "mine", "zero") and s for key, _, s in pairs):
        raise ValueError(f'expected hidden, flag, mine or zero, as "hidden=X flag=F", not {text!r}')
    return {key: symbol for key, _, symbol in pairs}
