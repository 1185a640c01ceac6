"""Finding the boards in a text: the runs of lines between those that are surely words.

Only what no reading could take for cells is set aside here.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from deduce.errors import FormatError
from deduce.formats.headers import numbers_on, parted_at_headers
from deduce.formats.labels import AXIS_WORD, is_label_line
from deduce.formats.lines import LETTER, MISSING_VALUES, RULE, Line, numbered, quoted, words_of
from deduce.formats.readings import Header
from deduce.formats.symbols import Meanings

NAME = re.compile(r"\s*(\w.{0,80}?)\s*[:=]\s*")
# Three letters running with a vowel among them, or two of which one is past ASCII.
_PROSE = re.compile(r"(?=[a-z]{0,2}[aeiouy])[a-z]{3}|[^\W\d_][^\W\x00-\x7f]")
_SURE_COMMENT = re.compile(r"\s*(?:#++|//)[^#]*?([^\W\d_Ff])(?!\1)[a-eg-z]")
_VALUES = MISSING_VALUES | {"inf", "true", "false", "flag", "mine"}
# It follows an arrow, the last comment sign, or two spaces.
_REMARK = re.compile(
    r"\s(?:<[-=]|←|⬅)|\s(?:#++|//++)(?! *+[<←⬅]|  )(?=[^#]*$)|\s\s(?=\(?[^\W\d_]{3})"
)
_ENOUGH = 200  # characters, to tell what a line is
_MOST_WORDS = 2000  # lines, above the first board


class Passage(NamedTuple):
    """The lines of one board, with the words above it and the comments and remarks within it."""

    lines: Sequence[Line]
    above: list[Line]
    within: list[Line]
    header: Header | None = None  # where the format has one of its own


class Sorted(NamedTuple):
    passages: list[Passage]
    below: list[Line]  # the words after the last
    gaps: dict[int, str]  # the lines that have no word, by number


def sort_lines(text: str, named: Meanings) -> Sorted:
    passages, rows, words, gaps = list[Passage](), list[Line](), list[Line](), dict[int, str]()
    for line, below in pairwise(chain(numbered(text), [Line(0, "")])):
        if not line.words and "|" not in line.text:
            gaps[line.number] = line.text
        elif not (parts := _row_and_remark(line, named)) or _is_underline(words, line, below):
            words.append(line)
            if len(words) > _MOST_WORDS and not passages and not line.is_comment:
                found = f"no board in the first {_MOST_WORDS:,} lines"
                raise FormatError(
                    found, "rows of cells; copy the board into a file of its own", 1, 1
                )
        else:
            if not passages or (words and _starts_board(passages[-1], words, gaps)):
                passages.append(Passage(rows := [], words, []))
                words = []
            rows.append(parts[0])
            passages[-1].within.extend(words + parts[1:])
            words = []
    passages, words = _without_strays(passages, words)
    if not passages:
        found = (
            "an empty file" if all(line.is_comment for line in words) else "no board, only words"
        )
        raise FormatError(found, "rows of cells, a line for each", 1, 1)
    if passages[1:] and not passages[0].above and not numbers_on(passages[0].lines[0]):
        expected = "a row; to keep several positions in a file, give each a name or a size header"
        raise passages[1].above[0].error(quoted(passages[1].above[0].text.strip()), expected)
    return Sorted([board for passage in passages for board in _boards(passage)], words, gaps)


def is_words(text: str, named: Meanings) -> bool:
    """Whether a line is surely text. Two letters may be symbols, as in `EEM`."""
    if text[_ENOUGH:]:  # half a word would pass for another
        text = text[:_ENOUGH].rpartition(" ")[0] or text[:_ENOUGH]
    if not LETTER.search(text):
        return bool(re.match(r"\s*💣\s*(?:[:=]\s*[0-9]+|[0-9]{2,})\s*$", text))
    words = [word.lower() for word in words_of(AXIS_WORD.sub("", text)) if word not in named]
    others = [word for word in words if word not in _VALUES]
    letters = {word: set(LETTER.findall(word)).difference(named, "f") for word in others}
    prose = [word for word in others if len(letters[word]) > 2 and _PROSE.search(word)]
    if _SURE_COMMENT.match(" ".join(others) if others != words else text):
        return not is_label_line(text)
    if NAME.fullmatch(text) and any(letters.values()):
        return len(text.strip()) > 2
    cells = sum(len(w) == 1 and not w.isalpha() and w != "=" for w in words) + 2 * words.count("-1")
    is_row = 2 * cells > len(words) + (":" in text) or 0 < 2 * len({*prose}) < len(prose)
    return bool(prose) and not is_row and not is_label_line(text)


def _row_and_remark(line: Line, named: Meanings) -> list[Line]:
    """A line is a row, perhaps with a remark after it, or else nothing but words."""
    for remark in _REMARK.finditer(line.text, max(len(line.text) - _ENOUGH, 0)):
        row, words = line.part(0, remark.start()), line.part(remark.start())
        is_arrow = not remark[0].isspace() and remark[0][-1] not in "#/"
        has_cells = len("".join(row.words)) > 1 + 2 * remark[0].isspace() or "|" in row.text
        is_remark = has_cells and (is_arrow or is_words(words.text, named))
        if is_remark and "|" not in words.text and not is_words(row.text, named):
            return [line] if is_label_line(line.text) else [row, words]
    return [] if is_words(line.text, named) else [line]


def _is_underline(words: list[Line], line: Line, below: Line) -> bool:
    """A rule as long as the title above it, which no row below it is."""
    return (
        bool(words and words[-1].number == line.number - 1 and RULE.fullmatch(line.text))
        and len(words[-1].text.strip()) == len(line.text.strip()) != below.width
        and len(set(line.text.strip())) == 1
        and len(line.text) != len(below.text)
    )


def _starts_board(before: Passage, words: list[Line], gaps: dict[int, str]) -> bool:
    """Comments part boards only as their names: each has one, after a gap or like the last."""
    if not all(line.is_comment for line in words):
        return True
    if not before.above or len(before.lines) < 2 or len(numbers_on(before.lines[0])) == 2:
        return False
    is_alike = len({re.sub(r"\W|\d", "", line.text) for line in (before.above[-1], words[-1])}) == 1
    return is_alike or any(line.number - 1 in gaps for line in words)


def _without_strays(passages: list[Passage], below: list[Line]) -> tuple[list[Passage], list[Line]]:
    """Beside a board, a lone line among words is words too, but a header goes with its rows."""
    if all(len(passage.lines) == 1 for passage in passages):
        return passages, below
    kept, header, words = list[Passage](), list[Line](), list[Line]()
    for passage in passages:
        [first, *rest], words = passage.lines, words + passage.above
        if not rest and not header and numbers_on(first) and passage is not passages[-1]:
            header = [first]
        elif not rest and not re.search(r"(?<![^\W\d])[0-9]", first.text):
            words += [first, *passage.within]
        else:
            kept.append(Passage([*header, *passage.lines], words, passage.within))
            header, words = [], []
    return kept, words + header + below


def _boards(passage: Passage) -> Iterator[Passage]:
    above, waiting = passage.above, passage.within[::-1]
    for lines in parted_at_headers(passage.lines):
        within = list[Line]()
        while waiting and waiting[-1].number <= lines[-1].number:
            (above if waiting[-1].number < lines[0].number else within).append(waiting.pop())
        yield Passage(lines, above, within)
        above = []
