"""Text as numbered lines, without the comments, blank lines and titles that hold no cells."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deduce.errors import FormatError
from deduce.position import MAX_CELLS

# One character for one, so that columns stay as an editor shows them.
_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    "\N{NO-BREAK SPACE}": " ",
    "\N{NARROW NO-BREAK SPACE}": " ",
    "\ufeff": " ",
}
SEPARATORS = ",;\"'"
_TO_SPACES = str.maketrans(SEPARATORS, " " * len(SEPARATORS))
_WORD = re.compile(rf"[^\s{SEPARATORS}]+")
_EMPTY_CELL = re.compile(r"""(?:^|[,;])[\s"']*([,;])(?=.*[^\s,;"'])""")
# A spreadsheet's #N/A or #REF! is a bad cell, not a comment. A forum's code fence is one.
_COMMENT = re.compile(r"(?:#(?!N/A|[A-Z][A-Z/0]+[!?])|^\s*```).*")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?")


class Line(NamedTuple):
    number: int
    text: str

    def words(self) -> list[str]:
        return spaced(self.text).split()

    def first_words(self, count: int) -> list[str]:
        """Costs nothing for the rest of a long line."""
        return [match[0] for match in islice(_WORD.finditer(self.text), count)]

    def error(self, found: str, expected: str, word: int = 0) -> FormatError:
        """An error at this word of the line, or at its end if there are fewer."""
        match = next(islice(_WORD.finditer(self.text), word, None), None)
        column = match.start() if match else len(self.text.rstrip())
        return FormatError(found, expected, self.number, column + 1)

    def unreadable(self, column: int, text: str, expected: str) -> FormatError:
        if "\ufffd" in text or "\0" in text:
            found, expected = "an unreadable character", "UTF-8 text; save the file as UTF-8"
        else:
            found = repr(text if len(text) <= 20 else text[:20] + "...")
        return FormatError(found, expected, self.number, column + 1)

    def bad_word(self, word: int, expected: str) -> FormatError:
        match = next(islice(_WORD.finditer(self.text), word, None))
        return self.unreadable(match.start(), match[0], expected)

    def check_separators(self) -> None:
        if "," not in self.text and ";" not in self.text:
            return
        if empty := _EMPTY_CELL.search(self.text.rstrip(" \t,;\"'") + "x"):
            raise FormatError(
                "an empty cell", "a value; a hidden cell is -1", self.number, empty.start(1) + 1
            )


def spaced(text: str) -> str:
    return text.translate(_TO_SPACES)


def normalised(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def whole_number(word: str) -> int | None:
    """The value of `3`, `3.0` or `3.000e+00`."""
    if len(word) > 400 or not _NUMBER.fullmatch(word):
        return None
    value = min(float(word), 1e18)
    return int(value) if value.is_integer() else None


def content(text: str, hidden: str) -> Iterator[Line]:
    """The lines that are more than a comment or separators."""
    has_word = _WORD.search
    for number, line in enumerate(text.split("\n"), 1):
        if ("#" in line and "#" not in hidden) or "`" in line:
            line = _COMMENT.sub("", line)
        if has_word(line):
            yield Line(number, line)


def is_title(line: Line, hidden: str) -> bool:
    """Words above the cells. A row with a typing error must not pass for one, and be dropped."""
    text = line.text[:300]
    words = spaced(text).split()
    letters = {letter for letter in text.lower() if letter.isalpha()} - set(hidden.lower())
    if len(letters) < 2 or "-1" in words or "\0" in text:
        return False
    parts = words if len(words) > 1 else list(words[0] if words else "")
    cells = sum(part in ("-", "?", "*", ".", *hidden) or _is_cell(part) for part in parts)
    return 2 * cells <= len(parts)


def _is_cell(word: str) -> bool:
    return whole_number(word) in range(-1, 10)


def check_size(rows: int, cols: int, line: Line) -> None:
    if rows * cols > MAX_CELLS:
        raise line.error(f"a size of {rows}x{cols}", f"at most {MAX_CELLS:,} cells")
    if not rows * cols:
        raise line.error(
            f"the size {rows}x{cols}",
            "at least one row and column (two numbers on the first line are always the size)",
        )
