"""Text as numbered lines, without the comments, blank lines and titles that hold no cells."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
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
_EMPTY_CELL = re.compile(r"""(?:^|[,;])[\s"']*([,;])""")
_EMPTY_TAB = re.compile(r"""(?:^|\t)[ "']*(\t)""")
_ONLY_SYMBOLS = re.compile(r"[-#0-9.*?\s]*")
_SIZE = re.compile(r"\s*[0-9]+\s+[0-9]+\s*")
_MISSING_VALUES = {"na", "n/a", "#n/a", "nan", "inf", "none", "null", "true", "false"}
# Three letters running with a vowel among them, or any letter past ASCII.
_PROSE = re.compile(r"(?=[a-z]{0,2}[aeiouy])[a-z]{3}|[^\W\x00-\x7f]")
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
        text = self.text
        if "," in text or ";" in text:
            empty = _EMPTY_CELL.search(text.rstrip(" \t,;\"'"))
        else:
            empty = _EMPTY_TAB.search(text.rstrip(" \t\"'")) if "\t" in text.strip() else None
        if empty:
            raise FormatError(
                "an empty cell", "a value; a hidden cell is -1", self.number, empty.start(1) + 1
            )


def line_and_column(text: str, at: int, first_line: int = 1) -> tuple[int, int]:
    return first_line + text.count("\n", 0, at), at - text.rfind("\n", 0, at)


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
    has_word, has_comments = _WORD.search, "#" not in hidden and not _draws_with_hashes(text)
    for number, line in enumerate(text.split("\n"), 1):
        if ("#" in line and has_comments) or "`" in line:
            line = _COMMENT.sub("", line)
        if has_word(line):
            yield Line(number, line)


def _draws_with_hashes(text: str) -> bool:
    """Whether # is one of the cells of a rectangle, whose rows must not vanish as comments."""
    if "#" not in text or not _ONLY_SYMBOLS.fullmatch(text):
        return False
    rows = filter(None, map(str.split, text.split("\n")))
    return len({len(words) if len(words) > 1 else len(words[0]) for words in rows}) == 1


def without_titles(lines: list[Line], hidden: str, heads: re.Pattern[str]) -> list[Line]:
    """The lines from the first that holds a size or cells. `heads` matches a format's own start.

    Above a size, any line with a letter is a title. Above bare rows it must read as words, since
    a row with a slip in it would otherwise be dropped in silence.
    """

    def has_letter(line: Line) -> bool:
        text = _NUMBER.sub("", line.text[:300])
        return not heads.match(line.text) and any(c.isalpha() and c not in hidden for c in text)

    below = list(dropwhile(has_letter, lines))
    if not below:  # then they were meant as the cells, and earn their error
        return lines
    if heads.match(below[0].text) or _SIZE.fullmatch(spaced(below[0].text[:100])):
        return below
    return list(dropwhile(lambda line: has_letter(line) and _reads_as_words(line), lines))


def _reads_as_words(line: Line) -> bool:
    words = spaced(line.text[:300]).lower().split()
    cells = sum(whole_number(word) in range(-1, 10) or word in "-?*." for word in words)
    if "-1" in words or 2 * cells > len(words) or _MISSING_VALUES.intersection(words):
        return False
    column_headings = not cells and len(set(words)) == len(words) > 1
    return column_headings or any(map(_PROSE.search, words))


def check_size(rows: int, cols: int, line: Line) -> None:
    if rows * cols > MAX_CELLS:
        raise line.error(f"a size of {rows}x{cols}", f"at most {MAX_CELLS:,} cells")
    if not rows * cols:
        raise line.error(
            f"the size {rows}x{cols}",
            "at least one row and column (two numbers on the first line are always the size)",
        )
