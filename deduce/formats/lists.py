"""Nested lists, wherever they stand in a text. They are matched by pattern and never run."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.errors import FormatError
from deduce.formats.cells import Table, cut, is_by_character
from deduce.formats.lines import Line, Lines, Named, with_blanks
from deduce.formats.passages import skipped_text
from deduce.formats.patterns import pattern
from deduce.wording import counted


class _Style(NamedTuple):
    """`start` matches the outer bracket of a list."""

    start: re.Pattern[str]
    row: re.Pattern[str]


_BRACKETS = _Style(pattern(r"\[(?=\s*+\[)"), pattern(r"\s*+\[([^\[\]]*)\]\s*+,?"))
_BRACES = _Style(pattern(r"\{(?=\s*+\{)"), pattern(r"\s*+\{([^{}]*)\}\s*+,?"))
_TUPLES = _Style(pattern(r"[\[(](?=\s*+\([^()\n]{1,9},)"), pattern(r"\s*+\(([^()]*)\)\s*+,?"))
_STRINGS = _Style(
    pattern(r"""\[(?=\s*+["'](?!-1[.0]*["']|(?i:none|null|nan?)["'])[^"'\n]{2})"""),
    pattern(r"""\s*+["']([^"'\n]*)["']\s*+,?"""),
)
_END = pattern(r"\s*+[\]})]")
_STRAY = pattern(r"[\s,]*+[\[\]]|\s*+[-. ,]*+[0-9][-0-9. ,]*+(?:\n|$)")
_LOOSE_ROWS = pattern(
    r"-?[0-9]\],\s*+\[\s*+-?[0-9]|^[-0-9.?* ,]{2,}+\n[-.?* ,]*+[0-9][-0-9.?* ,]*+$", re.MULTILINE
)
_VIEW = pattern(r'"view": ?\[(?=\[)')
_NAME = pattern(r"""(\w[\w ]*?)["']?\s*(?:[:=]|<-)\s*(?:[\w.]+\(\s*)?\Z""")
_NUMPY_SCALAR = pattern(r"np\.\w{1,9}\(([^()]{1,30})\)")
_SUBSTANCE = pattern(r"\w.*")


def has_list(text: str) -> bool:
    return _style(text) is not None


def list_tables(lines: Lines, named: Named) -> list[Table]:
    whole = _joined(lines)
    text = whole.text
    style = _style(text) or _BRACKETS
    breaks = np.array([-1, *(match.start() for match in re.finditer("\n", text))])

    def between(start: int, stop: int) -> Line:
        """The text around the lists, where rows would be a grid or a damaged list, and be lost."""
        if loose := _LOOSE_ROWS.search(text, start, stop):
            expected = "whole lists only; check its brackets, and keep grids in another file"
            raise _unexpected(whole, loose.start(), expected)
        return Line(whole.number + int(np.searchsorted(breaks, start)) - 1, text[start:stop])

    tables: list[Table] = []
    # Our own JSON has lists of cells beside the view.
    is_ours, done = bool(_VIEW.search(text)), 0
    while start := (_VIEW if is_ours else style.start).search(text, done):
        offsets, texts, end = _rows(whole, style, start.end())
        row_lines = np.searchsorted(breaks, offsets) - 1
        indents = offsets - breaks[row_lines] - 1
        rows = Lines(texts, row_lines + whole.number, indents, lines.blanks[:0])
        table = _table(rows, style is _STRINGS and is_by_character(rows, None, named))
        if not is_ours:
            following = style.start.search(text, end)
            before = between(done, start.start())
            table.name, table.notes = _name_in(before, is_needed=bool(tables or following))
            if (tables and not table.name) or _STRAY.match(text, end):
                expected = "nothing after the list, or a name such as Lista_2: before each"
                raise _unexpected(whole, end if table.name or not tables else done, expected)
        tables.append(table)
        done = end
    if not tables:
        raise _unexpected(whole, 0, "a nested list such as [[-1, -1], [1, 1]]")
    if not is_ours:
        tables[-1].notes += _skipped(between(done, len(text)))
    return tables


def _style(text: str) -> _Style | None:
    signs = {_BRACKETS: "[", _BRACES: "{", _TUPLES: "(", _STRINGS: "["}
    return next((s for s, sign in signs.items() if sign in text and s.start.search(text)), None)


def _joined(lines: Lines) -> Line:
    """One text, with every character still in its line and column."""
    first = int(lines.numbers[0])
    texts = [""] * (int(lines.numbers[-1]) - first + 1)
    for number, text in zip(lines.numbers.tolist(), lines.texts, strict=True):
        texts[number - first] = text
    text = "\n".join(texts).replace("\t", " ")
    if "np." in text:
        text = _NUMPY_SCALAR.sub(lambda scalar: scalar[1].center(len(scalar[0])), text)
    return Line(first, with_blanks(text))


def _rows(whole: Line, style: _Style, at: int) -> tuple[NDArray[np.intp], list[str], int]:
    """The offset and the text of each row from here, and where the list ends."""
    offsets, texts = [], []
    while row := style.row.match(whole.text, at):
        offsets.append(row.start(1))
        texts.append(row[1])
        at = row.end()
    if not texts or not (end := _END.match(whole.text, at)):
        expected = "a row such as [-1, 1], two brackets deep" + ", or ]" * bool(texts)
        if whole.text[at : at + 99].lstrip().startswith("..."):
            expected = "every row; NumPy leaves some out of a large array, so print its .tolist()"
        raise _unexpected(whole, at, expected)
    return np.array(offsets), texts, end.end()


def _table(rows: Lines, by_character: bool) -> Table:
    try:
        table = cut(rows, None, by_character)
    except FormatError as error:
        if not error.found.startswith(("a row of", "the size")):
            raise
        widths = [len(rows[index].words()) for index in range(len(rows))]
        index = next((i for i, width in enumerate(widths) if not width or width != widths[0]), None)
        if by_character or index is None:
            raise
        expected = f"{widths[0]} as in the first row" if widths[0] else "at least one"
        line = rows[index]
        found = f"a row of {counted(widths[index], 'cell')}"
        raise FormatError(found, expected, line.number, line.indent) from None
    return table


def _name_in(before: Line, is_needed: bool) -> tuple[str | None, list[str]]:
    """What is assigned to or stands before a colon, or else the words just above."""
    text = before.text.rstrip()
    near = max(0, len(text) - 120)
    name = _NAME.search(text, near)
    if not name and is_needed:
        name = pattern(r"([^\W\d].*)\Z").search(text, near)
    if not name:
        return None, _skipped(before)
    return name[1].strip(), _skipped(before._replace(text=text[: name.start()]))


def _skipped(around: Line) -> list[str]:
    if not (first := _SUBSTANCE.search(around.text)):
        return []
    number = around.number + around.text.count("\n", 0, first.start())
    return [skipped_text(Line(number, first[0]), len(_SUBSTANCE.findall(around.text)) - 1)]


def _unexpected(whole: Line, at: int, expected: str) -> FormatError:
    rest = whole.text[at:].lstrip()
    at = len(whole.text) - len(rest)
    if not rest:
        return whole.error_at(at, "the end of the file", expected)
    return whole.unreadable(at, rest[:21].split("\n")[0], expected)
