"""Dropping the labels of rows and columns, which count up by one all the way."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from deduce.formats.cells import advice_on_empty_cells, plain
from deduce.formats.headers import Header
from deduce.formats.lines import (
    BARS,
    BLANK,
    FLAGS,
    INTEGER,
    SEPARATORS,
    WORD,
    Lines,
    blanked,
    empty_cell_in,
    words_of,
)
from deduce.formats.patterns import pattern
from deduce.wording import counted

ROW_WORD = pattern(r"^[\s|]*row ?(?=[0-9])", re.IGNORECASE)
_LABEL = pattern(r"[\[(]?(?:((?:[^\W\d]{1,8}\.?)?)([0-9]{1,9})|([A-Z]{1,3}|[a-z]))([\]):.]?)")
# The first word of a line with the separator after it. A colon or bracket also ends a label.
_FIRST = pattern(rf"""[\s"']*(?i:(row) (?=[0-9]))?([^\s{SEPARATORS}:)\]]+[:)\]]?)[ "']*[,;\t:]?""")
_LAST = pattern(rf"(?<![^\s{SEPARATORS}])[^\s{SEPARATORS}]+(?=[\s{SEPARATORS}]*$)")
_SYMBOL = pattern(r"\S")
_FRAME = pattern(rf"[{BARS}`]|\*\*")
_LETTER = pattern(r"[^\W\d_]")
_CELLS = {*"012345678-?.*#", "-1", BLANK, *FLAGS}
# Below or on the right, fewer bare numbers than this are likelier a slip or a cropped edge.
_FAR_LABELS = 5


class _Run(NamedTuple):
    """Labels in order. Bare ones are single digits, and so might be clues."""

    length: int
    start: int
    is_bare: bool

    def is_sure(self) -> bool:
        """No whole board has three clues that count up from the start of an edge."""
        return self.start <= 1 and self.length >= (3 if self.is_bare else 2)

    def is_sure_on_far_side(self) -> bool:
        return self.start <= 1 and self.length >= (_FAR_LABELS if self.is_bare else 3)


def is_label_line(text: str) -> bool:
    """Whether a line is lettered column labels, perhaps in a frame or after a corner."""
    head = _FRAME.sub(" ", text[:300])
    if not _LETTER.search(head):
        return False
    words = words_of(head)[: -1 if len(text) > 300 else None]
    runs = (_run(_spread(words)), _run(words[1:]) if len(words) > 3 else None)
    return any(run and run.length > 1 and not run.is_bare for run in runs)


def has_both(lines: Lines) -> bool:
    """Whether rows and columns are labelled around an empty corner, which no header looks like."""
    top = _run(_spread(lines[0].words())) if len(lines) > 2 else None
    if not top or (top.is_bare and top.start > 1):
        return False
    return top.length in _widths(lines[1].words()[1:]) and bool(row_labels(lines.part(1)))


def without_tens(lines: Lines) -> tuple[Lines, list[str]]:
    """Labels past 9 may be written downwards. Their units are then labels enough."""
    for index in (0, len(lines) - 2) if len(lines) > 2 else ():
        tens, units = ("".join(words_of(text)).strip(BLANK) for text in lines.texts[index:][:2])
        run = _run(units) if units.isdigit() else None
        if not run or run.start > 1 or run.start + run.length <= 10:
            continue
        due = "".join(str(label // 10 % 10) for label in range(run.start, run.start + run.length))
        if tens in (due, due.lstrip("0"), due[10 - run.start :: 10], due[-run.start % 10 :: 10]):
            texts = lines.texts.copy()
            texts[index] = ""
            note = f"Line {lines[index].number} was dropped, as it holds the tens of column labels."
            return lines.with_texts(texts), [note]
    return lines, []


def without_labels(lines: Lines, header: Header | None, cropped: bool) -> tuple[Lines, list[str]]:
    """The lines with spaces for their labels, and a note of what was dropped.

    A header settles what is a label. Without one, bare numbers may be the edge of a `cropped`
    position, and are then refused.
    """
    lines, notes = _without_bottom_labels(lines, header)
    if len(lines) < 2:
        return lines, notes
    lines, right = _without_right_labels(lines, header)
    top, left, could_be_clues = _find(lines)
    if right:
        notes.append("The last column was dropped, as it holds row labels.")
        could_be_clues = could_be_clues or (right.is_bare and not top)
    if header:
        top, left = _settled(lines, header, top)
    elif cropped and could_be_clues:
        raise lines[0].error(
            "numbers that count up, which may be labels or the edge of a cropped position",
            "a first line `rows cols` that gives the size without any labels",
        )
    width = header.cols if header else None
    if top:
        first = _spread(lines[0].words())
        has_corner = left and len(first) == len(lines[1].words())
        width = width or (None if has_corner else len(first))
        notes.append(f"Line {lines[0].number} was dropped, as it holds column labels.")
        lines = lines.part(1)
    if left:
        notes.append("The first column was dropped, as it holds row labels.")
        lines = _without_row_labels(lines, width)
    if top or left or right:
        notes[-1] += " Cells in the answer count from 0."
    return lines, notes if header else notes + _doubts(lines)


def _doubts(lines: Lines) -> list[str]:
    """Notes on far edges that count up, though too briefly to be dropped."""
    edges = {"row": _run(_spread(lines[-1].words())), "column": _last_column(lines)}
    return [
        f"The last {edge} counts up, and was read as clues. If it holds labels, remove it."
        for edge, run in edges.items()
        if run and run.is_sure()
    ]


def _last_column(lines: Lines) -> _Run | None:
    return _run(words[-1] if words[1:] else "" for words in map(words_of, lines.texts))


def _find(lines: Lines) -> tuple[bool, bool, bool]:
    """Whether the first line is labels, whether the first column is, and if both may be clues."""
    first, second = _spread(lines[0].words()), lines[1].words()
    whole, past_corner = _run(first), _run(first[1:])
    if not (whole or past_corner or is_label_line(lines[0].text)):
        left = row_labels(lines)
        return False, bool(left and left.is_sure()), bool(left and left.is_sure() and left.is_bare)
    left, inside = row_labels(lines.part(1)), _widths(_after_label(lines[1].text))
    if left and _ends_as_it_starts(lines.part(1)):
        inside.add(len(second) - 2)
    # Labels on both sides and no corner cannot be a rectangle, so they may start anywhere.
    down = None if left else row_labels(lines.part(1), step=-1)  # as on a chessboard
    side = left or (down if down and down.start <= down.length else None)
    is_one_label = whole and whole.is_bare and whole.length == 1 and len(lines) == 2
    side = None if is_one_label else side
    if whole and whole.length in inside and side and (side.length > 1 or side.start <= 1):
        return True, True, False
    if whole and left and left.is_sure() and empty_cell_in(lines[0].text) is not None:
        found = f"a row of {counted(len(second) - 1, 'cell')}"
        expected = f"{whole.length}, one for each label above{advice_on_empty_cells(lines[1].text)}"
        raise lines[1].error(found, expected, len(second))
    if past_corner and left and past_corner.length in inside and left.start <= 1:
        corner_counts = whole and whole.is_sure() and whole.start == 0 and left.start == 1
        is_sure = past_corner.is_sure() or left.is_sure() or corner_counts
        if past_corner.start <= 1 and (is_sure or first[0] not in _CELLS):
            return True, True, past_corner.is_bare and left.is_bare and first[0] in _CELLS
    fits = whole and whole.is_sure() and whole.length in _widths(second)
    if fits or is_label_line(lines[0].text):
        has_left = bool(left and left.is_sure())
        top_is_bare = bool(whole and whole.is_bare)
        return True, has_left, top_is_bare or bool(has_left and left and left.is_bare)
    left = row_labels(lines)
    return False, bool(left and left.is_sure()), bool(left and left.is_sure() and left.is_bare)


def _settled(lines: Lines, header: Header, top: bool) -> tuple[bool, bool]:
    """Labels are what the header leaves no room for."""
    run = _run(_spread(lines[0].words()))
    top = len(lines) == header.rows + 1 and (top or bool(run and run.length == header.cols > 1))
    body = lines.part(top)
    if header.cols in _widths(body[0].words()) and not _has_wide_label(body[0].text):
        return top, False
    left = row_labels(body) if header.cols in _widths(_after_label(body[0].text)) else None
    return top, bool(left and (top or left.length > 1))


def _has_wide_label(text: str) -> bool:
    """As in `1 -1 -1`, whose five characters are not five cells, or `10 ---`."""
    words = words_of(text)
    return len(words) == 2 and len(words[1]) > 2 and not INTEGER.fullmatch(words[1])


def _without_bottom_labels(lines: Lines, header: Header | None) -> tuple[Lines, list[str]]:
    """A last line of labels is lettered or long, or is narrower than the labelled rows above."""
    if len(lines) < 3 or (header and len(lines) <= header.rows):
        return lines, []
    run, above = _run(_spread(lines[-1].words())), lines[-2].words()
    if not run or run.length < 2:
        return lines, []
    if run.is_bare and not run.is_sure_on_far_side():
        is_labelled = any(row_labels(lines.part(-3, -1), step) for step in (1, -1))
        if run.length in _widths(above) or not is_labelled:
            return lines, []
    note = f"Line {lines[-1].number} was dropped, as it holds column labels."
    if _run(_spread(lines[0].words())) == run:
        return lines.part(0, -1), [note]
    # The labels serve as if they were on top, where they vouch for those of the rows.
    order = [-1, *range(len(lines) - 1)]
    texts = [lines.texts[index] for index in order]
    return Lines(texts, lines.numbers[order], lines.indents[order], lines.blanks), []


def _without_right_labels(lines: Lines, header: Header | None) -> tuple[Lines, _Run | None]:
    """Labels that stand on the right alone, if there are any."""
    top = _run(_spread(lines[0].words()))
    body = lines.part(1) if top and top.is_sure() else lines
    run = _last_column(body)
    if not run or run.start > 1 or run.length < 2 or row_labels(body):
        return lines, None
    width = header.cols if header else top.length if top and body is not lines else None
    words = body[0].words()
    is_extra = width != len(words) and width in _widths(words[:-1])
    if not (is_extra if width else run.is_sure_on_far_side()):
        return lines, None
    texts = [_LAST.sub(blanked, text) for text in body.texts]
    return lines.with_texts(lines.texts[: len(lines) - len(body)] + texts), run


def _without_row_labels(lines: Lines, width: int | None) -> Lines:
    """They may be repeated on the right. `width` is that of the board, if something gives it."""
    # Two rows may end in their own numbers by chance; three may not, on a whole board.
    has_room = len(lines) > 2 if width is None else len(lines[0].words()) == width + 2
    is_repeated = has_room and _ends_as_it_starts(lines)
    texts = []
    for text in lines.texts:
        text = _label_pattern(text).sub(blanked, text, count=1)
        texts.append(_LAST.sub(blanked, text) if is_repeated else text)
    return lines.with_texts(texts)


def _ends_as_it_starts(lines: Lines) -> bool:
    return all(len(words) > 2 and words[0] == words[-1] for words in map(words_of, lines.texts))


def _label_pattern(text: str) -> re.Pattern[str]:
    """In a row with no gaps, the label is the first character."""
    first = _FIRST.match(text)
    return _FIRST if first and WORD.search(text, first.end()) else _SYMBOL


def _after_label(text: str) -> list[str]:
    return words_of(_label_pattern(text).sub("", text, count=1))


def row_labels(lines: Lines, step: int = 1) -> _Run | None:
    """The first column as labels, if it counts by `step` all the way."""

    def label(text: str) -> str:
        if _label_pattern(text) is _FIRST and (first := _FIRST.match(text)):
            return (first[1] or "") + first[2]
        word = text.strip()
        return "" if len(word) < 2 or INTEGER.fullmatch(word) or not word[0].isdigit() else word[0]

    return _run(map(label, lines.texts), step)


def _spread(words: list[str]) -> list[str]:
    """A line with no gaps, but for one after an empty corner, is a character a cell."""
    is_packed = words[:-1] in ([], [BLANK]) and words and not INTEGER.fullmatch(words[-1])
    return [*words[:-1], *words[-1]] if is_packed else words


def _widths(words: list[str]) -> set[int]:
    """How many cells these words may be."""
    return {len(words), len(words[0])} if len(words) == 1 else {len(words)}


def _run(words: Iterable[str], step: int = 1) -> _Run | None:
    """The words as labels, if they count by `step` all the way. Single digits may wrap after 9."""
    length, start, kind, is_bare = 0, 0, None, True
    for word in words:
        if not (label := _LABEL.fullmatch(plain(word) if "." in word[:-1] else word)):
            return None
        prefix, digits, letters, suffix = label.groups()
        value = int(digits) if digits else _lettered(letters)
        if not length:
            start, kind = value, (prefix, suffix)
        due = start + step * length
        if (prefix, suffix) != kind or value not in (due, due % 10 if digits else due):
            return None
        is_bare = is_bare and bool(INTEGER.fullmatch(word.removesuffix(".")))
        length += 1
    return _Run(length, start, is_bare) if length else None


def _lettered(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27, as in a spreadsheet."""
    value = 0
    for letter in letters.upper():
        value = 26 * value + ord(letter) - ord("A") + 1
    return value
