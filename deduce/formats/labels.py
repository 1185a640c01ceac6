"""Labels of rows and columns, which count by one all the way."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deduce.formats.lines import Line, is_value, words_of
from deduce.formats.readings import CLOSE, LAST_RESORT, Reading
from deduce.formats.symbols import BLANK

# As in `Row 1`, which is one label.
AXIS_WORD = re.compile(r"\b(?:row|col|column|line) (?=[0-9])", re.IGNORECASE)
_LABEL = re.compile(r"([^\W\d]{0,8}\.?)([0-9]{1,9})(?:\.0*)?(:?)|([A-Z]{1,2}|[a-z])[:.]?")
# The label with all that sets it off from the cells, but for a bar, which may bound a blank one.
_ON_LEFT = re.compile(
    r"""[\s|]*+(?P<open>["'(\[]?)(?i:(?P<word>row|line) )?(?P<label>\w{1,12}(?:\.0*)?)"""
    r"""(?:(?P<sign>["']? ?(?::|[-=]>)|,?\]|\))|["']?(?![^\s,;|]))(?: *+[,;\t]| *+(?=\|))?"""
)
_FIRST_DIGIT = re.compile(r"\s*+(?P<label>[0-9])(?=\S++\s*$)")
_ON_RIGHT = re.compile(r"""(?:[,;\t] ?|[\s(\[]|(?<=\|))["']?(?P<label>\w{1,12})[\s|"')\]]*+$""")


class _Run(NamedTuple):
    """Labels in order. Bare ones might be clues."""

    length: int
    least: int
    is_bare: bool
    is_rising: bool

    def is_sure(self, fewest: int = 3) -> bool:
        """No whole board has three clues that count up from the end of an edge. But a part of one
        may, and 3 2 1 is common there."""
        fewest = max(fewest, 3 if self.is_rising else 4) if self.is_bare else 2
        return self.least <= 1 and self.length >= fewest


def is_label_line(text: str) -> bool:
    """Whether it is column labels, however much they look like words."""
    return any(run.least <= 1 for run, _ in _column_runs(text))


def labels_above(reading: Reading) -> Iterator[Reading]:
    return _column_labels(_without_tens(reading, 0), 0)


def labels_below(reading: Reading) -> Iterator[Reading]:
    return _column_labels(_without_tens(reading, -2), -1)


def labels_on_left(reading: Reading) -> Iterator[Reading]:
    for pattern in _ON_LEFT, _FIRST_DIGIT:
        if run := _run(_label(pattern.match(line.text)) for line in reading.lines):
            lines = [ln.part(at.end()) for ln in reading.lines if (at := pattern.match(ln.text))]
            if pattern is _ON_LEFT and _is_set_off(reading.lines[0], lines[0]):
                run = run._replace(is_bare=False)
            note = "The first column was dropped, as it holds row labels."
            dropped = reading.but(0, note, lines=lines, has_row_labels=True)
            return _dropped_or_kept(reading, dropped, run, "first column")
    return iter([reading])


def labels_on_right(reading: Reading) -> Iterator[Reading]:
    def end_of(line: Line) -> re.Match[str] | None:
        return _ON_RIGHT.search(line.text, max(len(line.text.rstrip()) - 20, 0))

    if not (run := _run(_label(end_of(line)) for line in reading.lines)):
        return iter([reading])
    lines = [line.part(0, end.start()) for line in reading.lines if (end := end_of(line))]
    note = "The last column was dropped, as it holds row labels."
    dropped = reading.but(0, note, lines=lines, has_row_labels=True)
    return _dropped_or_kept(reading, dropped, run, "last column")


def _column_labels(reading: Reading, index: int) -> Iterator[Reading]:
    line, kept = reading.lines[index], reading
    runs = list(_column_runs(line.text)) if len(reading.lines) > 1 else []
    note = f"Line {line.number} was dropped, as it holds column labels."
    for run, corner in runs:
        if reading.labelled_width not in (None, run.length):
            continue
        dropped = reading.without([line], 0, note).but(labelled_width=run.length)
        if line.text[0] in ",;" and dropped.lines[0].text[0] not in ",;":  # an empty corner
            dropped = dropped.but(needs_row_labels=True)
        if (corner or not run.is_sure(4 if index else 3)) and len(reading.lines) > 2:
            # Row labels must vouch for these. Beside them, the line is too short for a row.
            is_row = corner in [*"012345678-?.*#F", "-1"] and not runs[0][0].is_sure()
            yield dropped.but(LAST_RESORT * is_row, needs_row_labels=True)
        if not corner and reading.mentioned().issuperset(line.words) and not run.is_bare:
            yield dropped.but(CLOSE)  # as in "which of A, B and C is safe?"
        elif not corner:
            *ways, kept = _dropped_or_kept(reading, dropped, run, "last row" if index else "row")
            yield from ways
    yield kept


def _dropped_or_kept(kept: Reading, dropped: Reading, run: _Run, edge: str) -> Iterator[Reading]:
    """Below and on the right, where labels are rare, it takes more to be sure of them."""
    is_cut, is_vouched_for = bool(kept.options.cut), kept.labelled_width or kept.has_row_labels
    fewest = 3 if is_vouched_for or "last" not in edge else 5 if is_cut else 4
    if "column" in edge and kept.labelled_width and (run.length > 1 or run.least <= 1):
        yield from (dropped, kept.but(2 * CLOSE * (not run.is_bare)))  # the width decides
    elif not run.is_sure(fewest):
        if kept.header and kept.header.rows and run.length > 1:
            yield dropped.but(LAST_RESORT)
        note = f"The {edge} counts up, and was read as clues. If it holds labels, remove it."
        yield kept.but(0, note * (run.is_sure() and not kept.header))
    elif not run.is_bare:
        yield from (dropped, kept.but(LAST_RESORT if "column" in edge else 2 * CLOSE))
    else:
        yield from (dropped.but(2 * is_cut), kept.but(CLOSE * (not is_cut)))


def _is_set_off(line: Line, rest: Line) -> bool:
    """Whether its label is parted from the cells as they are not from each other."""
    label = _ON_LEFT.match(line.text)
    if label and (label["word"] or (label["sign"] and not label["open"])):
        return True
    is_packed = len(rest.words) == 1 and not is_value(rest.words[0])
    return rest.width > 2 and (is_packed or rest.text.rstrip(" |").rfind("|") == 0)


def _without_tens(reading: Reading, index: int) -> Reading:
    """Labels past 9 may be written downwards. Their units are then labels enough."""
    tens, units, *_ = *("".join(ln.words).strip(BLANK) for ln in reading.lines[index:][:2]), ""
    run = _run(units) if units.isdigit() and len(reading.lines) > 2 else None
    if not run or run.least > 1 or run.least + run.length <= 10:
        return reading
    due = "".join(str(label // 10 % 10) for label in range(run.least, run.least + run.length))
    if tens not in (due, due.lstrip("0"), due[10 - run.least :: 10], due[-run.least % 10 :: 10]):
        return reading
    note = f"Line {reading.lines[index].number} was dropped, as it holds the tens of column labels."
    return reading.without([reading.lines[index]], 0, note)


def _column_runs(text: str) -> Iterator[tuple[_Run, str]]:
    """Each way to take a line as labels, with what stands in the corner before them."""
    words = words_of(AXIS_WORD.sub("c", text).lstrip(BLANK + " ")) or [""]
    if len(words) == 1 or (len(words) == 2 and len(words[1]) > 2 and not _run(words)):
        words = [*words[:-1], *words[-1]] or [""]
    if (run := _run(words)) and run.length > 1 + (not run.is_rising):
        yield run, ""
    run = _run(words[1:]) if text[:1] not in ",;\t" else None
    if run and run.length > 1 and run.least <= 1 and run.is_rising:
        yield run, words[0]


def _label(match: re.Match[str] | None) -> str:
    return match["label"] if match else ""


def _run(words: Iterable[str]) -> _Run | None:
    """The words as labels, if they count up, or down to 0 or 1. Digits may wrap after 9."""
    length, first, step, kinds = 0, 0, 1, set()
    for length, word in enumerate(words, 1):
        if not (label := _LABEL.fullmatch(word)):
            return None
        prefix, digits, colon, letters = label.groups()
        *high, low = [int(digits)] if digits else [ord(c) - ord("A") + 1 for c in letters.upper()]
        value = 26 * sum(high) + low  # AA follows Z, as in a spreadsheet
        first = value if length == 1 else first
        step = -1 if length == 2 and value == first - 1 else step
        due = first + step * (length - 1)
        kinds.add(prefix + colon if digits else "A")
        if len(kinds) > 1 or value not in (due, due % 10 if digits and due > 0 else due):
            return None
    run = _Run(length, min(first, first + step * (length - 1)), kinds == {""}, step > 0)
    return run if length and (run.is_rising or run.least <= 1) else None
