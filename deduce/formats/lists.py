"""Nested lists, wherever they stand in a text. They are matched by pattern and never run."""

import re
from bisect import bisect_left
from typing import NamedTuple

from deduce.errors import FormatError
from deduce.formats.lines import Line, quoted
from deduce.formats.passages import Passage, Sorted
from deduce.limits import checkpoint


class _Style(NamedTuple):
    """`start` matches the outer bracket of a list."""

    start: str
    row: str


_BRACKETS = _Style(r"\[(?=\s*+\[)", r"\s*+\[([^\[\]]*)\]\s*+,?")
_STRINGS = _Style(
    r"""\[(?=\s*+["'](?!-1[.0]*["']|(?i:none|null|nan?|hidden)["'])[^"'\n]{2})""",
    r"""\s*+["']([^"'\n]*)["']\s*+,?""",
)
_STYLES = (
    _BRACKETS,
    _Style(r"\{(?=\s*+\{)", r"\s*+\{([^{}]*)\}\s*+,?"),
    _Style(r"[\[(](?=\s*+\([^()\n]{1,9},)", r"\s*+\(([^()]*)\)\s*+,?"),
    _STRINGS,
)
_END = re.compile(r"\s*+[\]})]")
_STRAY = re.compile(r"[\s,]*+[\[\]]|\s*+[-. ,]*+[0-9][-0-9. ,]*+(?:\n|$)")
_LOOSE_ROWS = re.compile(
    r"-?[0-9]\],\s*+\[\s*+-?[0-9]|^[-0-9.?* ,]{2,}+\n[-.?* ,]*+[0-9][-0-9.?* ,]*+$", re.MULTILINE
)
_NAME = re.compile(r"""(\w[\w ]*?)["']?\s*(?:[:=]|<-)\s*(?:[\w.]+\(\s*)?\Z""")
_COMMENT = re.compile(r"(?m)(?:^[ \t]*|(?<=[\],{}\[])[ \t]+)#(?![#\s]*+[\],]).*")
_YAML = re.compile(r"(?m)^( *)- - ++\S++ *+(?:\n\1(?:- |  )- ++\S++ *+)++$")


def holds_list(text: str) -> bool:
    """Above rows, a list is only part of a title."""
    if not any(sign in text for sign in "[{("):
        return False
    bare = _without_comments(text).strip()
    ends_in_row = re.fullmatch(r"""[-0-9.?*\s,;"']{2,}""", bare.rpartition("\n")[2][:300])
    return bool(_style_in(bare)) and (
        not ends_in_row or bool(re.match(r"(?:\w[\w ]*[:=]\s*)?\[", bare))
    )


def with_yaml_in_brackets(text: str) -> str:
    """YAML's block lists, which have a cell a line, as brackets on the same lines."""

    def bracketed(block: re.Match[str]) -> str:
        rows = re.sub(r"\n( *)- - ", r"]\n\1  [ ", block[0])
        return re.sub(r"(?m)^( *)- ", r"\1, ", rows.replace("- - ", "[ [ ", 1)) + "]]"

    is_yaml = "- - " in text and re.search(r"(?m)^( *)- - ++\S+ *\n\1  - ++\S+ *$", text)
    return _YAML.sub(bracketed, text) if is_yaml else text


def sort_lists(text: str) -> Sorted:
    """A passage for each list, with a line for each of its rows."""
    breaks = [-1, *(match.start() for match in re.finditer("\n", text))]

    def line_at(start: int, stop: int) -> Line:
        number = bisect_left(breaks, start)
        return Line(number, text[start:stop], start - breaks[number - 1] - 1)

    def words_in(start: int, stop: int) -> list[Line]:
        """The text around the lists, where rows would be a grid or a damaged list, and be lost."""
        if loose := _LOOSE_ROWS.search(bare, start, stop):
            expected = "whole lists only; check its brackets, and keep grids in another file"
            raise _unexpected(bare, loose.start(), expected)
        pieces = re.compile(r"(?:#[ \t]*+)?[\w💣].*").finditer(text, start, stop)
        return [line_at(*piece.span()) for piece in pieces]

    bare = _without_comments(text)
    style = _style_in(bare) or _BRACKETS
    opening, row = re.compile(style.start), re.compile(style.row)
    passages, done = list[Passage](), 0
    while start := opening.search(bare, done):
        checkpoint()
        rows, at = [], start.end()
        while match := row.match(bare, at):
            line, at = line_at(*match.span(1)), match.end()
            if style is _STRINGS:  # the quotes bound its blanks, as bars would
                rows.append(Line(line.number, f"|{match[1]}|", line.indent - 1))
            else:
                rows.append(Line(line.number, match[1].replace("\t", " "), line.indent))
        if not rows or not (end := _END.match(bare, at)):
            expected = "a row such as [-1, 1], two brackets deep" + ", or ]" * bool(rows)
            if bare[at : at + 99].lstrip().startswith("..."):
                expected = (
                    "every row; NumPy leaves some out of a large array, so print its .tolist()"
                )
            raise _unexpected(bare, at, expected)
        above = _with_name_apart(words_in(done, start.start()))
        is_unnamed = passages and not above
        if is_unnamed or _STRAY.match(bare, end.end()):
            expected = "nothing after the list, or a name such as Lista_2: before each"
            raise _unexpected(bare, done if is_unnamed else end.end(), expected)
        passages.append(Passage(rows, above, []))
        done = end.end()
    if not passages:
        raise _unexpected(bare, 0, "a nested list such as [[-1, -1], [1, 1]]")
    return Sorted(passages, words_in(done, len(text)), {})


def _without_comments(text: str) -> str:
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text) if "#" in text else text


def _style_in(text: str) -> _Style | None:
    return next((style for style in _STYLES if re.search(style.start, text)), None)


def _with_name_apart(words: list[Line]) -> list[Line]:
    """What a list is assigned to, as a title of its own that ends in a colon."""
    text = words[-1].text.rstrip() if words else ""
    if not (name := _NAME.search(text, max(0, len(text) - 120))):
        return words
    before = [words[-1].part(0, name.start())] * bool(re.search(r"\w", text[: name.start()]))
    return [*words[:-1], *before, Line(words[-1].number, f"{name[1]}:")]


def _unexpected(text: str, at: int, expected: str) -> FormatError:
    rest = text[at:].lstrip()
    found = quoted(rest[:21].split("\n")[0]) if rest else "the end of the file"
    return Line(1, text).error_at(len(text) - len(rest), found, expected)
