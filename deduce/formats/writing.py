"""A position as text that reads back equal."""

import re

import numpy as np

from deduce.grid import HIDDEN, SHOWN_MINE
from deduce.position import (
    ANY,
    ASSUMED_ANY,
    DEFAULT_LIMITS,
    SIDES,
    Grid,
    Position,
    as_position,
    count_in_words,
    variant_of,
)
from deduce.wording import listed

_FLAG = 10


def to_text(position: Grid, format: str = "grid") -> str:
    """The position in a text format. Raises ValueError if that format cannot hold its cells.

    A count other than the one that the format brings goes in a last line, `# mine count: ...`.
    """
    position = as_position(position)
    writers = {"grid": _grid, "list": _list, "mine": _mine, "symbols": _symbols, "puzzlink": _link}
    if format == "json":
        from deduce.formats.json_positions import as_json

        return as_json(position)
    if format not in writers:
        raise ValueError(f"format must be one of {', '.join(writers)}, json, not {format!r}")
    if variant := variant_of(position):
        raise ValueError(f"the format {format} cannot hold {listed(variant)}; use the format json")
    text, limits = writers[format](position), position.mine_limits
    if format == "mine":
        return text
    if position.cut == SIDES and limits == ANY:
        return f"{text}# mine count: cropped\n"
    if position.cut:
        return f"{text}# {count_in_words(position).lower()}\n"
    # The line also tells a position with nothing hidden from a layout.
    is_clear = format != "symbols" or HIDDEN in position.view
    if is_clear and limits == (DEFAULT_LIMITS if format in ("grid", "list") else ASSUMED_ANY):
        return text
    return f"{text}# mine count: {limits}{', assumed' * limits.assumed}\n"


def _grid(position: Position) -> str:
    _check_plain(position, "an integer grid")
    rows = (" ".join(row).replace("-", "-1") for row in _drawn(position, "012345678*F-"))
    return _below("{} {}".format(*position.shape), *rows)


def _list(position: Position) -> str:
    _check_plain(position, "a nested list")
    return str(position.view.tolist()).replace("], ", "],\n ") + "\n"


def _mine(position: Position) -> str:
    limits, (rows, cols) = position.mine_limits, position.shape
    if position.cut and position.unsure == position.cut:  # asking for a count closes them
        from deduce.screenshots.count import mine_count

        limits, _ = mine_count(position.view, position.flags, position.doubtful, position.counter)
    if limits.min != limits.max:
        raise ValueError("a .mine file needs an exact mine count; give one, or use symbols")
    if (position.view == SHOWN_MINE).any():
        raise ValueError("a .mine file cannot hold shown mines; use the format symbols")
    return _below(f"{cols}x{rows}x{limits.max}", *_drawn(position, "012345678*FH"))


def _symbols(position: Position) -> str:
    hidden = position.view == HIDDEN
    if not hidden.any() and SHOWN_MINE not in position.view:
        raise ValueError("a symbol grid needs a hidden cell or a shown mine; use the format grid")
    # The engine's ? and . mean a flag and a zero only beside a -.
    alphabet = ".12345678*?-" if (hidden & ~position.flags).any() else "012345678*F-"
    return _below("{} {}".format(*position.shape), *_drawn(position, alphabet))


def _link(position: Position) -> str:
    _check_plain(position, "a puzz.link address")
    cells = "".join(_drawn(position, "012345678*F-"))
    data = re.sub("-{1,20}", lambda run: chr(ord("f") + len(run[0])), cells)
    return "https://puzz.link/p?mines/{1}/{0}/{2}\n".format(*position.shape, data)


def _check_plain(position: Position, what: str) -> None:
    if position.flags.any() or (position.view == SHOWN_MINE).any():
        raise ValueError(f"{what} cannot hold flags or shown mines; use the format symbols")


def _drawn(position: Position, alphabet: str) -> list[str]:
    """A string a row. The alphabet spells the clues 0-8, a shown mine, a flag and a hidden cell."""
    codes = np.where(position.flags, np.int8(_FLAG), position.view)
    return [row.tobytes().decode() for row in np.frombuffer(alphabet.encode(), np.uint8)[codes]]


def _below(*lines: str) -> str:
    return "\n".join(lines) + "\n"
