"""What each symbol of a table means: as the user names it, as is usual, or as the board shows."""

import shlex
from collections.abc import Mapping
from itertools import permutations

import numpy as np

from deduce.errors import FormatError
from deduce.formats.cells import Table, is_wide_symbol, plain
from deduce.formats.lines import (
    BLANK,
    FLAGS,
    SEPARATORS,
    SPOILER,
    WORD,
    Named,
    is_garbled,
    normalised,
    quoted,
    whole_number,
)
from deduce.grid import HIDDEN, SHOWN_MINE, Mask, View
from deduce.wording import listed

# Beside the codes of a view.
FLAG = -2
CLUES = {str(number): number for number in range(9)}

_CODES = {"hidden": HIDDEN, "flag": FLAG, "mine": SHOWN_MINE, "zero": 0}
_USUAL = {**CLUES, "-1": HIDDEN, "*": SHOWN_MINE, **dict.fromkeys(FLAGS, FLAG)}
# Symbols whose meaning depends on the rest, with what they mean beside another hidden symbol.
_BESIDE_HIDDEN = {"?": FLAG, ".": 0, BLANK: 0}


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
    if hidden is not None and not WORD.fullmatch(hidden):
        raise ValueError(f"hidden must be characters other than spaces and {SEPARATORS}")
    return normalised(hidden or "")


def named_symbols(hidden: str | None, symbols: Mapping[str, str] | None) -> Named:
    """Each symbol that the options name, with its meaning. Raises ValueError if they clash."""
    named = dict.fromkeys(checked_hidden(hidden), "hidden")
    letters: dict[str, str] = {}
    for meaning, value in (symbols or {}).items():
        if meaning not in _CODES:
            raise ValueError(f"a symbol can mean hidden, flag, mine or zero, not {meaning!r}")
        spellings = [BLANK] if value == " " else normalised(str(value)).split(",")
        for spelling in spellings:
            if not WORD.fullmatch(spelling) or "=" in spelling[1:]:
                raise ValueError(f'{meaning} needs a symbol, as in "{meaning}=X", not {value!r}')
            symbol = BLANK if spelling == "blank" else plain(spelling)
            if named.setdefault(symbol, meaning) != meaning:
                raise ValueError(f"{spelling!r} cannot mean both {named[symbol]} and {meaning}")
            if whole_number(symbol) is None:  # "Hh" is a word, or else two symbols
                letters |= dict.fromkeys(symbol, meaning)
    return letters | named


def meanings(table: Table, named: Named) -> tuple[dict[str, int], list[str]]:
    """The code of each symbol, and notes on what was inferred."""
    codes = _known(table, named)
    is_told = "hidden" in named.values() or "-" in codes
    loose = [symbol for symbol in table.symbols if symbol not in codes]
    unknown = [symbol for symbol in loose if symbol not in _BESIDE_HIDDEN]
    has_hidden = is_told or HIDDEN in codes.values()
    if unknown and (has_hidden or len(unknown) > 1 or not _may_be_hidden(unknown[0], table)):
        raise _unknown(table, unknown, has_hidden, named)
    codes |= {symbol: _BESIDE_HIDDEN.get(symbol, HIDDEN) for symbol in loose}
    hidden, notes = None, []
    if not has_hidden:
        hidden = unknown[0] if unknown else _hidden_among(loose, table, codes, named)
    if hidden:
        codes[hidden] = HIDDEN
        notes.append(f"Hidden cells were taken to be written as {_called(hidden)}.")
    elif "?" in loose and not has_hidden:
        notes.append("'?' was taken for a flag, since all such cells can be mines; see --hidden.")
    for zero in loose:
        if codes[zero] == 0 and (zero == BLANK or not is_told):
            _check_zero(zero, table, codes, named)
            notes.append(f"Zeros were taken to be written as {_called(zero)}.")
    return codes, notes


def _known(table: Table, named: Named) -> dict[str, int]:
    usual = dict(_USUAL)
    if "-1" in table.symbols and "-1" not in named:
        # Among integers -1 is the hidden cell, and no clue is taken for another.
        named = {s: m for s, m in named.items() if m != "hidden" or s not in CLUES}
    elif "hidden" not in named.values():
        usual["-"] = HIDDEN
    codes = usual | {symbol: _CODES[meaning] for symbol, meaning in named.items()}
    return {symbol: codes[symbol] for symbol in table.symbols if symbol in codes}


def _may_be_hidden(symbol: str, table: Table) -> bool:
    """No number is ever guessed at, and nor is a symbol that stands among no clues."""
    is_symbol = is_wide_symbol(symbol) or (len(symbol) == 1 and not symbol.isnumeric())
    is_board = table.header is not None or not {*CLUES, SPOILER}.isdisjoint(table.symbols)
    return is_symbol and is_board and symbol.isprintable() and not is_garbled(symbol)


def _hidden_among(
    loose: list[str], table: Table, codes: dict[str, int], named: Named
) -> str | None:
    """Which familiar symbol means hidden, where nothing else does."""
    if CLUES.keys().isdisjoint(table.symbols) and "?" not in loose:
        return BLANK if loose == [BLANK] else None
    if "?" in loose:
        view = table.decoded(codes)
        is_mine = (view == FLAG) | (view == SHOWN_MINE)
        count = table.header.mines if table.header else None
        fits = not _surplus(view, is_mine).any() and count in (None, is_mine.sum())
        return None if fits else "?"
    if "*" in table.symbols and "*" not in named:
        view = table.decoded(codes | dict.fromkeys(loose, HIDDEN))
        surplus = _surplus(view, view == SHOWN_MINE)
        if not surplus.any():  # a finished board
            return None
        is_alone = FLAG not in codes.values() and not _touch(view == HIDDEN, view == SHOWN_MINE)
        if is_alone and (surplus > 0).any():  # too many to be mines
            return "*"
    return next((symbol for symbol in (".", BLANK) if symbol in loose), None)


def _check_zero(zero: str, table: Table, codes: dict[str, int], named: Named) -> None:
    """A game opens every neighbour of a zero, so a symbol beside a hidden cell is no sure zero."""
    view = table.decoded(codes | {zero: SHOWN_MINE + 1})
    other = next((s for code in (HIDDEN, FLAG) for s in table.symbols if codes[s] == code), None)
    if other is None:
        return
    if not _touch(view == SHOWN_MINE + 1, view < 0):
        is_guess = other not in {*_USUAL, *named, *_BESIDE_HIDDEN}
        is_short = is_guess and not _has_room(table, codes)
        if is_short and _has_room(table, codes | {zero: HIDDEN, other: 0}):
            swapped = _option(named, {"hidden": zero, "zero": other})
            usual = _option(named, {"hidden": other, "zero": zero})
            expected = f"a hidden cell, as the clues need it: add {swapped}, or else {usual}"
            raise table.error_at(zero, expected, found=f"{_called(zero)} for a zero")
        return
    as_zero = _option(named, {"hidden": other, "zero": zero})
    as_hidden = _option(named, {"hidden": zero, "flag": other})
    raise table.error_at(
        zero,
        f"its meaning, since a zero never touches a hidden cell: add {as_zero} or {as_hidden}",
        found=f"{_called(zero)} beside {_called(other)}",
    )


def _has_room(table: Table, codes: dict[str, int]) -> bool:
    """Whether no zero touches a hidden cell, and each clue touches enough cells for its mines."""
    view = table.decoded(codes)
    is_short = _surplus(view, (view < 0) | (view == SHOWN_MINE)) < 0
    return not is_short.any() and not _touch(view == 0, view == HIDDEN)


def _likely_meanings(table: Table, unknown: list[str], free: list[str], named: Named) -> list[str]:
    """A meaning for each unknown symbol, to suggest: the first that the clues have room for."""
    codes = _BESIDE_HIDDEN | _known(table, named)
    lacks_zero = {"0", ".", BLANK}.isdisjoint(table.symbols)
    guesses = permutations(free, len(unknown))
    for guess in sorted(guesses, key=lambda guess: ("zero" in guess) != lacks_zero):
        guessed = {symbol: _CODES[meaning] for symbol, meaning in zip(unknown, guess, strict=True)}
        if ("hidden" in guess) == ("hidden" in free) and _has_room(table, codes | guessed):
            return list(guess)
    return free


def _unknown(table: Table, unknown: list[str], has_hidden: bool, named: Named) -> FormatError:
    first = next(filter(is_garbled, unknown), unknown[0])
    if first == "9":
        option = _option(named, {"mine" if has_hidden else "hidden": first})
        expected = "-1 (hidden) or a clue 0-8; programs disagree on 9, so say what it means"
        return table.error_at(first, f"{expected}, as in {option}")
    if sorted(unknown) == ["M", "S"]:
        expected = 'if they are verdicts on hidden cells, as we print them, add --hidden "MS?-"'
        return table.error_at(first, f"a clue 0-8; {expected}", found="the symbols 'M' and 'S'")
    free = ["flag", "mine", "zero"] if has_hidden else ["hidden", "flag", "mine", "zero"]
    if len(unknown) > len(free) or not all(len(s) <= 10 and s.isprintable() for s in unknown):
        expected = "a clue 0-8, or -1 or - for a hidden cell; --symbols names other symbols"
        return table.error_at(first, expected)
    option = _option(
        named, dict(zip(_likely_meanings(table, unknown, free, named), unknown, strict=False))
    )
    return table.error_at(
        first,
        f"a clue 0-8 or a known symbol; say what {'each' if unknown[1:] else 'it'} means (hidden, "
        f"flag, mine or zero), as in {option}, or list all that mean hidden with --hidden",
        found=f"the unknown symbols {listed(list(map(quoted, unknown)))}" if unknown[1:] else None,
    )


def _option(named: Named, guesses: dict[str, str]) -> str:
    """A --symbols option to paste into a shell, which keeps what is already named."""
    pairs = [(m, s) for s, m in named.items() if s not in guesses.values() and len(named) < 8]
    value = " ".join(f"{m}={s.replace(BLANK, 'blank')}" for m, s in [*pairs, *guesses.items()])
    is_plain = set(value).isdisjoint("$`\\!")
    return f'--symbols "{value}"' if is_plain else f"--symbols {shlex.quote(value)}"


def _called(symbol: str) -> str:
    return {BLANK: "a blank", SPOILER: "a spoiler"}.get(symbol) or quoted(symbol)


def _surplus(view: View, is_mine: Mask) -> View:
    """How many more of these mines each clue sees than it shows."""
    is_clue = (view >= 0) & (view < SHOWN_MINE)
    return np.where(is_clue, _around(is_mine) - view, np.int8(0))


def _touch(these: Mask, those: Mask) -> bool:
    return bool(_around(those)[these].any())


def _around(mask: Mask) -> View:
    padded = np.pad(mask.view(np.int8), 1)
    upright = padded[:-2] + padded[1:-1] + padded[2:]
    counts: View = upright[:, :-2] + upright[:, 1:-1] + upright[:, 2:]
    return counts
