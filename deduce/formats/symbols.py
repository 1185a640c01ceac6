"""The symbols that a user names, as in `--symbols "hidden=X flag=F"`."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from deduce.grid import HIDDEN, HOLE, SHOWN_MINE

# Symbols, each with the code of what it means.
Meanings: TypeAlias = Mapping[str, int]

FLAG = -3  # beside the codes of a view
CODES = {"hidden": HIDDEN, "flag": FLAG, "mine": SHOWN_MINE, "zero": 0, "hole": HOLE}
CLUES = {str(number): number for number in range(9)}
# Stands for a cell in which nothing is written.
BLANK = "\N{OPEN BOX}"

_SYMBOL = r"""[^\s,;"']+"""
_NUMBER = r"[-+]?[0-9]{1,30}(?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?"
_LOOKALIKES = {
    **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"),
    **dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}\ufeff", " "),
    **{chr(ord(sign) + 0xFEE0): sign for sign in "0123456789F"},  # full-width
    **dict.fromkeys("\ufe0e\ufe0f\N{COMBINING ENCLOSING KEYCAP}\N{ZERO WIDTH SPACE}", ""),
}


def parse_symbols(text: str) -> dict[str, str]:
    """The `symbols` that an option such as "hidden=X flag=F" names. Raises ValueError."""
    symbols: dict[str, str] = {}
    for pair in text.split() or [""]:
        meaning, sign, symbol = pair.partition("=")
        if not sign:
            raise ValueError(f'symbols are named as in "hidden=X flag=F", not as {pair!r}')
        symbol = symbol.rstrip(",;")
        symbols[meaning] = f"{symbols[meaning]},{symbol}" if meaning in symbols else symbol
    named_symbols(None, symbols)
    return symbols


def checked_hidden(hidden: str | None) -> str:
    if hidden is not None and not re.fullmatch(_SYMBOL, hidden):
        raise ValueError("hidden must be characters other than spaces and ,;\"'")
    return normalised(hidden or "")


def named_symbols(hidden: str | None, symbols: Mapping[str, str] | None) -> Meanings:
    """Each symbol that the options name, with its meaning. Raises ValueError if they clash."""
    named = dict.fromkeys(checked_hidden(hidden), "hidden")
    letters: dict[str, str] = {}
    for meaning, value in (symbols or {}).items():
        if meaning not in CODES:
            raise ValueError(f"a symbol can mean hidden, flag, mine, zero or hole, not {meaning!r}")
        for spelling in [BLANK] if value == " " else normalised(str(value)).split(","):
            if not re.fullmatch(_SYMBOL, spelling) or "=" in spelling[1:]:
                raise ValueError(f'{meaning} needs a symbol, as in "{meaning}=X", not {value!r}')
            symbol = BLANK if spelling == "blank" else spelled_plainly(spelling)
            if named.setdefault(symbol, meaning) != meaning:
                raise ValueError(f"{spelling!r} cannot mean both {named[symbol]} and {meaning}")
            if whole_number(symbol) is None:  # "Hh" is a word, or else two symbols
                letters |= dict.fromkeys(symbol, meaning)
    return {symbol: CODES[meaning] for symbol, meaning in (letters | named).items()}


def normalised(text: str) -> str:
    """With plain line ends, digits, dashes and spaces."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def whole_number(word: str) -> int | None:
    """The value of `3`, `3.0` or `3.000e+00`."""
    if re.fullmatch(_NUMBER, word) and (value := float(word)).is_integer():
        return int(value)
    return None


def spelled_plainly(word: str) -> str:
    """`-1` for `-1.0`, and any word but a whole number as it is."""
    value = whole_number(word)
    return word if value is None else str(value)
