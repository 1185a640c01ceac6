"""Text as numbered lines of words, which know their place for the sake of errors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from deduce.errors import FormatError
from deduce.formats.symbols import BLANK
from deduce.limits import checkpoint
from deduce.wording import counted

# What parts cells and is never one, besides spaces. Markup has made every bar a `|`.
SEPARATORS = ",;\"'|[](){}"
WORD = re.compile(rf"[^\s{re.escape(SEPARATORS)}]+")
LETTER = re.compile(r"[^\W\d_]")
# A cell as programs print it. Any other run of digits and signs may be a row of symbols.
INTEGER = re.compile(r"(?:-1|[0-9])(?:\.0+(?:e\+?0+)?)?")
MISSING_VALUES = {"na", "<na>", "n/a", "nan", "none", "null", "nil", "hidden", "unknown"}
_SIGNS = r"-=_~+*#^‾¯—\u2500-\u257f"
RULE = re.compile(rf"(?=.*[{_SIGNS}])[{_SIGNS}:.'/\\|\s]++")
BORDERS = "The borders were dropped."

# Stand-ins for the cells that have no symbol. BLANK is the one between borders or quotes.
EMPTY, SPACE, BRACKETS, SPOILER = "\N{SYMBOL FOR NULL}", "\N{SYMBOL FOR SPACE}", "⎕", "␚"
BLANKS = {BLANK: "a blank", EMPTY: "an empty cell", SPACE: "a space", BRACKETS: "empty brackets"}

_TO_SPACES = str.maketrans(SEPARATORS, " " * len(SEPARATORS))


@dataclass
class Line:
    """Its text starts `indent` characters into the line. A row of a list may run over several."""

    number: int
    text: str
    indent: int = 0

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @property
    def width(self) -> int:
        """How many cells it would be as a row."""
        return len(self.words) if len(self.words) != 1 else len(self.words[0])

    @property
    def in_place(self) -> str:
        return " " * self.indent + self.text

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith(("#", "//"))

    def part(self, start: int, stop: int | None = None) -> "Line":
        return Line(self.number, self.text[start:stop], self.indent + start)

    def error_at(self, at: int, found: str, expected: str) -> FormatError:
        """An error at this offset into the text."""
        breaks = self.text.count("\n", 0, at)
        column = at - self.text.rfind("\n", 0, at) + (0 if breaks else self.indent)
        if "\ufffd" in found or "\\x00" in found:
            found, expected = "an unreadable character", "UTF-8 text; save the file as UTF-8"
        return FormatError(found, expected, self.number + breaks, column)

    def error(self, found: str, expected: str, word: int = 0) -> FormatError:
        """An error at this word of the line, or at its end if there are fewer."""
        match = next(islice(WORD.finditer(self.text), word, None), None)
        return self.error_at(match.start() if match else len(self.text.rstrip()), found, expected)


def numbered(text: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if number % 1000 == 0:
            checkpoint()
        yield Line(number, line)


def words_of(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def is_value(word: str) -> bool:
    """Whether a word is one cell, however long."""
    return len(word) == 1 or bool(INTEGER.fullmatch(word)) or word.lower() in MISSING_VALUES


def skipped(words: list[Line]) -> list[str]:
    """A note on all but comments, which ask to be skipped."""
    if not (lines := [line for line in words if not line.is_comment]):
        return []
    text = quoted(lines[0].text.strip(), 40)
    rest = f", and {counted(len(lines) - 1, 'more line')}" * (len(lines) > 1)
    return [f"The text {text} on line {lines[0].number} was skipped{rest}."]


def quoted(text: str, most: int = 20) -> str:
    """Outside text, cut short and with its control characters spelled out."""
    return repr(text if len(text) <= most else text[:most] + "...")


def called(symbol: str) -> str:
    return "a spoiler" if symbol == SPOILER else BLANKS.get(symbol) or quoted(symbol)
