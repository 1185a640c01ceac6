"""From a file or a string to a position, telling the formats apart."""

import os
import re
from typing import BinaryIO, Literal, TypeAlias, get_args

from deduce.errors import FormatError
from deduce.formats.integers import LIST_START, read_grid, read_list
from deduce.formats.lines import Line, content, normalised, spaced, without_titles
from deduce.formats.symbols import MINE_HEADER, checked_hidden, read_mine, read_symbols
from deduce.formats.table import Header, size_in, split_header
from deduce.position import DEFAULT_LIMITS, MineLimits, Position

__all__ = ["FORMATS", "checked_hidden", "parse", "read", "read_stream"]

Format: TypeAlias = Literal["grid", "list", "mine", "symbols"]
FORMATS: tuple[str, ...] = get_args(Format)

_HEAD = 1 << 16
_LIST = re.compile(rf"{LIST_START.pattern}\s*(?:[\[\]]|-?[0-9]\s*[,\]]|$)")
_GAME_ID = re.compile(r"[0-9]+x[0-9]+\w*:(?:[0-9]+,[0-9]+,)?[mu]?[0-9a-f]{2}")
_HEADS = re.compile(rf"{_LIST.pattern}|{MINE_HEADER.pattern}$|.{{0,200}}{_GAME_ID.pattern}")
_INTEGER = re.compile(r"(?:-1|[0-9])(?:\.0+(?:e\+?0+)?)?")


def read(
    file: str | os.PathLike[str], *, format: Format | None = None, hidden: str | None = None
) -> Position:
    """The position in a file. `hidden` names a symbol grid's hidden characters, in place of -."""
    with open(file, "rb") as stream:
        return read_stream(stream, os.fsdecode(file), format, hidden)


def read_stream(stream: BinaryIO, name: str, format: Format | None, hidden: str | None) -> Position:
    try:
        data = stream.read(_HEAD)
        if len(data) == _HEAD:
            _check_head(data.decode("utf-8-sig", "replace"), format, hidden)
        text = (data + stream.read()).decode("utf-8-sig", "replace")
        return parse(text, format=format, hidden=hidden)
    except FormatError as error:
        error.file = name
        raise


def parse(text: str, *, format: Format | None = None, hidden: str | None = None) -> Position:
    """The position in a string. Raises FormatError, with the line and column, if there is none."""
    if format is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    hidden = checked_hidden(hidden)
    if len(text) > _HEAD:
        _check_head(text[:_HEAD], format, hidden)
    lines = _lines(text, hidden)
    if not lines:
        raise FormatError(
            "an empty file", "a position: `rows cols`, then a line for each row", 1, 1
        )
    format = format or _detect(lines, hidden)
    if format == "symbols":
        table, limits = read_symbols(lines, hidden), MineLimits(0, None, assumed=True)
    else:
        table = {"grid": read_grid, "list": read_list, "mine": read_mine}[format](lines)
        limits = DEFAULT_LIMITS
    mines = limits if table.mines is None else table.mines
    return Position(table.view, flags=table.flags, mines=mines)


def _lines(text: str, hidden: str) -> list[Line]:
    return without_titles(list(content(normalised(text), hidden)), hidden, _HEADS)


def _check_head(head: str, format: Format | None, hidden: str | None) -> None:
    """Refuse a long input for what its start shows, before the rest costs time and memory."""
    lines = _lines(head, checked_hidden(hidden))
    if not lines:
        return
    first = lines[0]
    if "\0" in first.text:
        raise first.unreadable(first.text.index("\0"), "\0", "")
    if deep := re.match(r"[^\[]*\[\s*\[\s*\[", first.text):
        raise first.unreadable(deep.end() - 1, "[", "a nested list only two brackets deep")
    if size := MINE_HEADER.fullmatch(first.text):
        Header.checked(int(size[2]), int(size[1]), first)
    elif large := size_in(first.first_words(2), least=9):  # no cell is 9 or more
        Header.checked(*large, first)
    elif len(lines) > 2 and (format or _detect(lines[:-1], hidden or "-")) == "grid":
        split_header(lines)


def _detect(lines: list[Line], hidden: str) -> Format:
    first = lines[0]
    if _LIST.match(first.text):
        return "list"
    if MINE_HEADER.fullmatch(first.text):
        return "mine"
    if _GAME_ID.search(first.text[:300]):
        raise first.error("a game ID, which is a layout", "a position: what the player sees")
    if len(lines) == 1 and size_in(first.first_words(2), least=1):
        return "grid"
    size = size_in(first.first_words(3), least=0)
    has_header = size is not None
    body = [Line(0, text) for text in {line.text for line in lines[has_header:]}]
    words = {word for line in body for word in line.words()}
    if all(word.isdigit() for word in words):
        symbolic = any(len(word) > 1 for word in words) and all(_is_one_word(line) for line in body)
        return "symbols" if symbolic or words & set(hidden) else "grid"
    if not all(_is_one_word(line) for line in body):
        # Spaced symbols are single characters; a longer number means that integers were meant.
        numeric = any(len(word) > 1 and re.match(r"-?[0-9]", word) for word in words)
        return "grid" if numeric else "symbols"
    if words == {"-1"} and size == (len(lines) - 1, 2):
        return "symbols"
    if words == {"-1"} and not has_header:
        raise first.error(
            "a lone -1 on every line, which fits two formats",
            "--format grid (one hidden cell a row) or --format symbols (a hidden cell and a 1)",
        )
    sizes = 2 if size_in([spaced(line.text).strip() for line in lines[:2]], least=1) else 0
    cells = (
        {spaced(text).strip() for text in {line.text for line in lines[sizes:]}} if sizes else words
    )
    return "grid" if all(map(_INTEGER.fullmatch, cells)) else "symbols"


def _is_one_word(line: Line) -> bool:
    return len(line.first_words(2)) == 1
