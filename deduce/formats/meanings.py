"""What each symbol may mean: as the user names it, as is usual, or as only the clues can tell."""

import re
import shlex
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from deduce.errors import FormatError
from deduce.formats.lines import BLANKS, BRACKETS, EMPTY, SPACE, SPOILER, called, is_value
from deduce.formats.readings import CLOSE, Reading
from deduce.formats.rules import around, is_finished
from deduce.formats.shapes import error_at
from deduce.formats.symbols import BLANK, CLUES, CODES, FLAG, whole_number
from deduce.grid import HIDDEN, SHOWN_MINE, cells_of
from deduce.wording import listed, name

ZERO = 0
_FIXED = (
    CLUES | dict.fromkeys(["-1", SPOILER], HIDDEN) | dict.fromkeys([*"Ff⚑⚐🚩🏴🏳🏁⛳", "flag"], FLAG)
)
# The meanings that a symbol can have, each with its doubt. On a finished board it has the first.
_USUAL: dict[str, dict[int, float]] = {
    "-": {HIDDEN: 0, ZERO: 4},
    "?": {FLAG: 0, HIDDEN: 0},
    "*": {SHOWN_MINE: 0, HIDDEN: 2},
    "!": {FLAG: 0, HIDDEN: 2},
    SPACE: {ZERO: 0},
    **{symbol: {ZERO: 0, HIDDEN: 0} for symbol in (".", BLANK, BRACKETS)},
    **{symbol: {SHOWN_MINE: 0, HIDDEN: 4} for symbol in "💣💥"},
}
# Any other symbol means hidden if it is the only one. All else is a guess, which takes clues.
_GUESS = 4
_ENOUGH_CLUES = 8
_FLAG_LIKE = "P>^"
_WIDE = re.compile(r"([^.*0-9Ff])\1{1,2}")
_ANY_CELL = "a clue 0-8, or -1 or - for a hidden cell; --symbols names other symbols"
_NOUNS = {HIDDEN: "Hidden cells", FLAG: "Flags", SHOWN_MINE: "Shown mines", ZERO: "Zeros"}


def meant(reading: Reading) -> Iterator[Reading]:
    """Each way to give the symbols their meanings, where no two that are inferred share one."""
    known = _known(reading)
    reading, known = _with_lettered_cells(reading, known)
    loose = [symbol for symbol in reading.symbols if symbol not in known]
    if finished := _as_finished(reading, known, loose):
        yield finished
        return
    has_hidden = HIDDEN in reading.options.named.values() or "-1" in known or SPOILER in known
    free = [code for code in _NOUNS if code != HIDDEN or not has_hidden]
    for codes in permutations(free, len(loose)):
        if way := _inferred(reading, known, dict(zip(loose, codes, strict=True))):
            yield way
    if loose and SPACE not in loose:  # else a short row is the likelier fault, and has its error
        raise error_at(reading, min(loose, key=_USUAL.__contains__), _ANY_CELL)


def option_for(reading: Reading) -> str:
    """The option that gives the symbols these meanings, to paste into a shell."""
    words = {code: word for word, code in CODES.items()}
    pairs = {
        f"{word}={'blank' if symbol in BLANKS else symbol}": None
        for code, word in words.items()
        for symbol in reading.symbols
        if reading.meanings[symbol] == code != _FIXED.get(symbol)
    }
    value = " ".join(pairs)
    return (
        f'--symbols "{value}"'
        if set(value).isdisjoint("$`\\!")
        else f"--symbols {shlex.quote(value)}"
    )


def _known(reading: Reading) -> dict[str, int]:
    named = dict(reading.options.named)
    if "-1" in reading.symbols and "-1" not in named:
        # Among integers -1 is the hidden cell, and no clue is taken for another.
        named = {s: code for s, code in named.items() if code != HIDDEN or s not in CLUES}
    if BLANK in named:
        named = dict.fromkeys(BLANKS, named[BLANK]) | named
    codes = _FIXED | named
    return {symbol: codes[symbol] for symbol in reading.symbols if symbol in codes}


def _with_lettered_cells(reading: Reading, known: dict[str, int]) -> tuple[Reading, dict[str, int]]:
    """A question marks hidden cells with a letter each, which run on or are named in its words."""
    counts = dict(zip(reading.symbols, np.bincount(reading.cells.ravel()), strict=False))
    single = sorted(s for s in counts if counts[s] == 1 and re.fullmatch("[A-Za-z]", s))
    letters = [s for s in single if s not in known or (s in "Ff" and chr(ord(s) - 1) in single)]
    if not letters:
        return reading, known
    runs_on = ord(letters[-1]) - ord(letters[0]) == len(letters) - 1
    has_others = any(s not in letters and s not in CLUES for s in reading.symbols)
    starts_at_a = letters[0] == "A" or (letters[0] == "a" and has_others and len(letters) > 1)
    if not (
        reading.mentioned().issuperset(letters) or (runs_on and (len(letters) > 2 or starts_at_a))
    ):
        return reading, known
    places = [
        f"{letter} is {name(cells_of(reading.cells == reading.symbols.index(letter))[0])}"
        for letter in letters
    ]
    note = f"Letters were read as hidden cells: {listed(places)}."
    return reading.but(0, note), known | dict.fromkeys(letters, HIDDEN)


def _as_finished(reading: Reading, known: dict[str, int], loose: list[str]) -> Reading | None:
    """Marks that meet every clue are mines, although as hidden cells they would fit as well."""
    if not set(loose) <= _USUAL.keys() or not set(loose) - {"-"}:
        return None
    inferred = {symbol: next(iter(_USUAL[symbol])) for symbol in loose}
    way = reading.decoded(known | inferred)
    mines = np.count_nonzero((way.cells == FLAG) | (way.cells == SHOWN_MINE))
    if CLUES.keys().isdisjoint(known):  # then dots are no position, but a layout
        return way if "." in loose and set(loose) <= {*".*"} else None
    is_counted = not reading.header or reading.header.mines in (None, mines)
    return _noted(way, inferred) if mines and is_counted and is_finished(way) else None


def _inferred(reading: Reading, known: dict[str, int], inferred: dict[str, int]) -> Reading | None:
    unknown = [symbol for symbol in inferred if symbol not in _USUAL]
    if any(inferred[symbol] not in _USUAL[symbol] for symbol in inferred.keys() - unknown):
        return None
    way = reading.decoded(known | inferred)
    way = way.but(sum(_USUAL[s][code] for s, code in inferred.items() if s in _USUAL))
    way = way.but(CLOSE * (inferred.get("*") == HIDDEN and FLAG in inferred.values()))
    has_clues = np.count_nonzero((way.cells > 0) & (way.cells < SHOWN_MINE)) >= _ENOUGH_CLUES
    if [inferred[symbol] for symbol in unknown] == [HIDDEN] and _may_be_hidden(way, unknown[0]):
        way = way.but(CLOSE * bool(_WIDE.fullmatch(unknown[0])))
    elif unknown:
        is_odd = any(inferred[symbol] != FLAG for symbol in unknown if symbol in _FLAG_LIKE)
        way = way.but(_GUESS + CLOSE * is_odd + (inferred.get("9") == FLAG) / 2, must_fit=True)
        if not has_clues or not all(len(s) == 1 and _is_symbol(s) for s in unknown):
            way = way.but(error=way.error or _unknown(way, reading, unknown))
    zero = next((symbol for symbol, code in inferred.items() if code == ZERO), None)
    is_told = inferred.get("-") == HIDDEN or HIDDEN in reading.options.named.values()
    if zero == "." and is_told:  # as the engine draws it, whatever the board
        return _noted(way, {symbol: inferred[symbol] for symbol in inferred.keys() - {*".?"}})
    if zero == "-" and not has_clues and (reading.header or "." in inferred):
        return None
    if zero in (SPACE, BLANK, "-") and "0" in known:
        return None
    if zero in (SPACE, "-") or (inferred.get("*") == HIDDEN and FLAG in known.values()):
        way = way.but(must_fit=True)
    elif zero:
        way = _checked_zero(way.but(CLOSE * ("0" in known)), zero, reading)
    return _noted(way, inferred)


def _checked_zero(way: Reading, zero: str, undecoded: Reading) -> Reading:
    """A game opens every neighbour of a zero, so a symbol beside a hidden cell is no sure zero."""
    beside_hidden = around(way.cells == HIDDEN, way.options.neighbours)
    is_zero = undecoded.cells == way.symbols.index(zero)
    if way.error or way.must_fit or not beside_hidden[is_zero].any():
        return way
    hidden = next(symbol for symbol in way.symbols if way.meanings[symbol] == HIDDEN)
    swapped = way._replace(meanings={**way.meanings, zero: HIDDEN, hidden: FLAG})
    options = f"{option_for(way)} or {option_for(swapped)}"
    expected = f"its meaning, since a zero never touches a hidden cell: add {options}"
    found = f"{called(zero)} beside {called(hidden)}"
    return way.but(_GUESS, error=error_at(undecoded, zero, expected, found))


def _noted(way: Reading, inferred: dict[str, int]) -> Reading:
    for code, noun in _NOUNS.items():
        for symbol in inferred:
            is_plain = (symbol, code) in (("-", HIDDEN), ("*", SHOWN_MINE))
            if inferred[symbol] == code and not is_plain:
                way = way.but(0, f"{noun} were taken to be written as {called(symbol)}.")
    return way


def _is_symbol(word: str) -> bool:
    """No number is ever guessed at, since programs disagree on them."""
    is_one_cell = is_value(word) or bool(_WIDE.fullmatch(word))
    return is_one_cell and word.isprintable() and not word.isnumeric() and word != "\ufffd"


def _may_be_hidden(reading: Reading, symbol: str) -> bool:
    is_board = reading.header is not None or not {*CLUES, SPOILER}.isdisjoint(reading.symbols)
    return is_board and _is_symbol(symbol) and symbol != EMPTY


def _unknown(way: Reading, undecoded: Reading, unknown: list[str]) -> FormatError:
    first = "\ufffd" if "\ufffd" in unknown else unknown[0]
    # A word with a clue in it is more than one cell, so naming it would give another board.
    is_run = any(re.search("[0-8]", symbol) and whole_number(symbol) is None for symbol in unknown)
    if is_run or not all(len(symbol) <= 10 and symbol.isprintable() for symbol in unknown):
        expected = _ANY_CELL
    elif whole_number(first) is not None:
        expected = (
            f"-1 (hidden) or a clue 0-8; programs disagree on {first}, so say what it means, "
            f"as in {option_for(way)}"
        )
    else:
        expected = (
            f"a clue 0-8 or a known symbol; say what {'each' if unknown[1:] else 'it'} means "
            f"(hidden, flag, mine or zero), as in {option_for(way)}, or list all that mean hidden "
            "with --hidden"
        )
    found = f"the unknown symbols {listed(list(map(called, unknown)))}" if unknown[1:] else ""
    return error_at(undecoded, first, expected, found)
