"""Text as numbered lines of words, which know their place for the sake of errors."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce.errors import FormatError
from deduce.formats.patterns import pattern

# The symbols that the user named, each with its meaning: hidden, flag, mine or zero.
Named: TypeAlias = Mapping[str, str]

SEPARATORS = ",;\"'"
BARS = "|¦│┃║┆┇┊┋╎╏"
FLAGS = ("F", "f", "⚑", "🚩")
MISSING_VALUES = frozenset({"na", "<na>", "n/a", "nan", "none", "null", "nil"})
# Stands where a frame or quotes hold nothing, so that later stages see a cell there.
BLANK = "\N{OPEN BOX}"
# Stands for a cell that a chat covers until it is clicked.
SPOILER = "\N{SYMBOL FOR SUBSTITUTE}"
WORD = pattern(rf"[^\s{SEPARATORS}]+")
NUMBER = pattern(r"[-+]?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?")
# A cell as programs print it. Any other run of digits and signs may be a row of symbols.
INTEGER = pattern(r"(?:-1|[0-9])(?:\.0+(?:e\+?0+)?)?")

_LOOKALIKES = {
    **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"),
    **dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\ufeff", " "),
    **{chr(ord("\N{FULLWIDTH DIGIT ZERO}") + digit): str(digit) for digit in range(10)},
    **dict.fromkeys("\ufe0e\ufe0f\N{COMBINING ENCLOSING KEYCAP}\N{ZERO WIDTH SPACE}", ""),
}
_COLOUR = pattern(r"\x1b\[[0-9;]{0,40}m")
_TO_SPACES = str.maketrans(SEPARATORS, " " * len(SEPARATORS))
_EMPTY_CELL = pattern(r"""(?:^|[,;])[\s"']*([,;])""")
_EMPTY_STRING = pattern(r"""(?<=[\[{(,\s])(["']) ?\1(?=\s*+[,\]})]| ["'])""")
_EMPTY_TAB = pattern(r"""(?:^|\t)[ "']*(\t)""")


class Line(NamedTuple):
    """A row of a nested list starts `indent` characters into its line, and may run over several."""

    number: int
    text: str
    indent: int = 0

    def words(self) -> list[str]:
        return words_of(self.text)

    def first_words(self, count: int) -> list[str]:
        """Costs nothing for the rest of a long line."""
        return [match[0] for match in islice(WORD.finditer(self.text), count)]

    def error_at(self, at: int, found: str, expected: str) -> FormatError:
        """An error at this offset into the text."""
        breaks = self.text.count("\n", 0, at)
        column = at - self.text.rfind("\n", 0, at) + (0 if breaks else self.indent)
        return FormatError(found, expected, self.number + breaks, column)

    def error(self, found: str, expected: str, word: int = 0) -> FormatError:
        """An error at this word of the line, or at its end if there are fewer."""
        match = next(islice(WORD.finditer(self.text), word, None), None)
        return self.error_at(match.start() if match else len(self.text.rstrip()), found, expected)

    def unreadable(self, at: int, text: str, expected: str) -> FormatError:
        if is_garbled(text):
            return self.error_at(
                at, "an unreadable character", "UTF-8 text; save the file as UTF-8"
            )
        return self.error_at(at, quoted(text), expected)


@dataclass(frozen=True)
class Lines:
    """Lines in order. A tall file repeats a few texts, so stages work on each `distinct` one once.

    `blanks` holds the numbers of the file's blank lines.
    """

    texts: list[str]
    numbers: NDArray[np.intp]
    indents: NDArray[np.intp]
    blanks: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: int) -> Line:
        return Line(int(self.numbers[index]), self.texts[index], int(self.indents[index]))

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.texts))

    def part(self, start: int, stop: int | None = None) -> "Lines":
        span = slice(start, stop)
        return Lines(self.texts[span], self.numbers[span], self.indents[span], self.blanks)

    def rewritten(self, change: Callable[[str], str]) -> "Lines":
        changed = {text: change(text) for text in self.distinct}
        return self.with_texts(list(map(changed.__getitem__, self.texts)))

    def with_texts(self, texts: list[str]) -> "Lines":
        """The same lines with other texts, less those that are now empty."""
        kept = np.fromiter(map(bool, texts), bool, len(texts))
        texts = list(compress(texts, texts))
        return Lines(texts, self.numbers[kept], self.indents[kept], self.blanks)


def numbered(text: str) -> Lines:
    """The lines that hold more than spaces and separators."""
    texts = text.split("\n")
    numbers = np.arange(1, len(texts) + 1)
    empty = {text for text in set(texts) if not WORD.search(text)}
    is_blank = np.fromiter(map(empty.__contains__, texts), bool, len(texts))
    texts, kept = list(compress(texts, (~is_blank).tolist())), numbers[~is_blank]
    return Lines(texts, kept, np.zeros_like(kept), numbers[is_blank])


def normalised(text: str) -> str:
    """With plain line ends, digits, dashes and spaces, and without a terminal's colours."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return _COLOUR.sub("", text) if "\x1b" in text else text


def words_of(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def width_of(text: str) -> int:
    """How many cells the text would be as a row."""
    words = words_of(text)
    is_spelled = len(words) > 1 and any(len(word) > 1 and is_value(word) for word in words)
    return len(words) if is_spelled else sum(map(len, words))


def is_value(word: str) -> bool:
    return bool(INTEGER.fullmatch(word)) or word.lower() in MISSING_VALUES


def whole_number(word: str) -> int | None:
    """The value of `3`, `3.0` or `3.000e+00`."""
    if len(word) > 400 or not NUMBER.fullmatch(word):
        return None
    value = min(float(word), 1e18)
    return int(value) if value.is_integer() else None


def empty_cell_in(text: str) -> int | None:
    """The offset of a separator that ends an empty cell. Empty cells at the end don't count."""
    if "," in text or ";" in text:
        empty = _EMPTY_CELL.search(text.rstrip(" \t\n,;\"'"))
    else:
        empty = _EMPTY_TAB.search(text.rstrip(" \t\"'")) if "\t" in text.strip() else None
    return empty.start(1) if empty else None


def with_blanks(text: str) -> str:
    """A list's text with BLANK for each empty string."""
    if "'" not in text and '"' not in text:
        return text
    return _EMPTY_STRING.sub(lambda empty: BLANK.center(len(empty[0])), text)


def blanked(match: re.Match[str]) -> str:
    """Spaces in place of a match, so that columns stay as an editor shows them."""
    return " " * len(match[0])


def is_garbled(text: str) -> bool:
    return "\ufffd" in text or "\0" in text


def quoted(text: str, most: int = 20) -> str:
    """Outside text, cut short and with its control characters spelled out."""
    return repr(text if len(text) <= most else text[:most] + "...")
