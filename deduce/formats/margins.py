"""What may stand around the cells, besides headers and labels: each is dropped, or kept as cells.

A sign is *foreign* if the rows make no other use of it, which makes it likelier a decoration.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deduce.formats.headers import numbers_on
from deduce.formats.labels import is_label_line
from deduce.formats.lines import BORDERS, LETTER, RULE, Line, is_value, quoted, skipped
from deduce.formats.readings import CLOSE, LAST_RESORT, RARE, Reading

_ROW_BREAK = re.compile(r"/|\\n")
_PREFIX = re.compile(r"\s*+(>(?: ?>)*+|(?:#+|//+|--|[-*+%])(?![^ ])|•)")
_EDGE = re.compile(r"\s*([#*@█▓▒⬛🧱])(?: ?\1)++\s*")
_BARRED = re.compile(r"\s*+\w*+[\s:)]*\|.*\|\s*+\w*+\s*")  # perhaps between labels
# A spreadsheet's #N/A or #REF! is a bad cell.
_COMMENT = re.compile(r"(?<![^\s,;\]])#(?!N/A|[A-Z][A-Z/0]+[!?])#*+[^#]*+$")
# No row of cells has these.
_DRAWN = re.compile(r"[\u2500-\u257f]|[-=][-=+][+:]|[+:][-=][-=+:|]|[-=]\+[-=]|\|-:")


def rows_on_one_line(reading: Reading) -> Iterator[Reading]:
    """Rows that slashes part, as in the page's address, or `\\n` as in a quoted string."""
    *above, line = reading.lines
    ends = [at for found in _ROW_BREAK.finditer(line.text) for at in found.span()]
    rows = [line.part(*span) for span in zip([0, *ends[1::2]], [*ends[::2], None], strict=True)]
    rows = [row for row in rows if row.words]
    is_alone = all(map(numbers_on, above)) and "/" not in reading.options.named
    if is_alone and rows[1:] and all(row.width > 1 for row in rows):
        note = f"Line {line.number} was parted into {len(rows)} rows."
        reading = reading.but(0, note, lines=[*above, *rows])
    yield reading


def prefix(reading: Reading) -> Iterator[Reading]:
    """A bullet, a quote mark or a comment sign before each row. A heading may go without."""
    lines, middle = reading.lines, _PREFIX.match(reading.lines[len(reading.lines) // 2].text)
    sign = middle[1][0] if middle else ""
    starts = [line.text.lstrip()[:1] == sign and _PREFIX.match(line.text) for line in lines]
    bare = [line for line, start in zip(lines, starts, strict=True) if not start]
    cut = [line.part(at.end()) if at else line for line, at in zip(lines, starts, strict=True)]
    rows = [line for line in cut if line.words or "|" in line.text]
    # With only clues beside it, the sign is all that there is to ask about.
    is_cell = sign in "-#*" and _are_all_clues(rows)
    if is_cell or not (sign and rows and _are_headings(bare)) or sign in reading.options.named:
        yield reading
        return
    # Are the cells parted otherwise from each other than from the sign?
    last = rows[-1].text.strip()
    is_apart = re.search(r"^\[|^\|.*\|$|[,;\t]|^\S{3,}$", last) or _DRAWN.search(rows[0].text)
    may_be_column = sign in "-#*" and len(rows) < 6
    is_foreign = _is_foreign(sign, rows) and not (may_be_column and len(rows) < 3)
    doubt = 0 if is_apart else CLOSE * may_be_column if is_foreign else LAST_RESORT
    if doubt < LAST_RESORT or not bare:
        gaps = {**reading.gaps, **{line.number: line.in_place for line in cut if not line.words}}
        note = f"The {quoted(sign)} before each row was dropped."
        yield reading.but(doubt, note, lines=rows, gaps=gaps)
    yield reading.but(0 if doubt else CLOSE)


def frame(reading: Reading) -> Iterator[Reading]:
    """A ring of `#` or the like, which becomes a pair of bars."""
    lines = reading.lines
    edges = [at for at, line in enumerate(lines) if _EDGE.fullmatch(line.text)]
    top, bottom = (edges[0], edges[-1]) if edges else (0, 0)
    sign, inside = lines[top].text.strip()[:1], lines[top + 1 : bottom]
    barred = ("|".join(line.text.replace(sign, "|", 1).rsplit(sign, 1)) for line in inside)
    rows = [Line(ln.number, text, ln.indent) for ln, text in zip(inside, barred, strict=True)]
    is_ring = rows and all(_BARRED.fullmatch(row.text) for row in rows)
    above, below = lines[:top], lines[bottom + 1 :]
    if not is_ring or sign in reading.options.named or not _are_headings([*above, *below]):
        yield reading
        return
    is_drawn = len(lines[top].words) == 1 < len(inside[0].words)
    doubt = 0 if is_drawn else CLOSE if _is_foreign(sign, rows) else 5
    yield reading.but(doubt, BORDERS, lines=[*above, *rows, *below])
    yield reading.but(RARE * is_drawn)


def comments(reading: Reading) -> Iterator[Reading]:
    """A `#` with no words after it may start a comment, unless that would lose a row."""
    marked = [line for line in reading.lines if "#" in line.text]
    cut = {line.number: _COMMENT.sub("", line.text) for line in marked}
    if not marked or any("#" in text for text in cut.values()):
        yield reading
        return
    lines = [Line(ln.number, cut.get(ln.number, ln.text), ln.indent) for ln in reading.lines]
    rows = [line for line in lines if line.words or line.number not in cut]
    if "#" not in reading.options.named and any("-1" in line.words for line in rows[:99]):
        yield reading.but(lines=rows)  # -1 is the hidden cell, so no # is one
        return
    yield reading
    widths = {row.width - short for row in rows for short in (0, 1)} - {1, 2}
    whole = (line for line in marked if not cut[line.number].strip() and line.text.strip("# "))
    is_even = len({line.width for line in reading.lines}) == 1
    is_needed = "#" in reading.options.named or (is_even and _are_all_clues(rows))
    if widths.isdisjoint(line.width for line in whole) and not is_needed:
        note = f"Each # was taken to start a comment, the first on line {marked[0].number}."
        yield reading.but(CLOSE, note, lines=rows)


def title(reading: Reading) -> Iterator[Reading]:
    """A first line that is too short to be sure of as words, such as `Foo`, `Q 1` or `9x9`.

    A row with a slip in it must not pass for one.
    """
    yield reading
    first, *rest = reading.lines
    letters = set(LETTER.findall(first.text[:200])) - {"F", *reading.options.named}
    if not rest or not letters or len(reading.notes) > 3:
        return
    is_alien = letters.isdisjoint(rest[0].text + rest[-1].text)
    is_short = first.width not in (rest[0].width, rest[-1].width)
    cells = sum(is_value(word) and not LETTER.fullmatch(word) for word in first.words)
    dropped = reading.without([first], 0, "".join(skipped([first])))
    if len(numbers_on(rest[0])) == 2 or re.fullmatch(r"\s*[A-Z][a-z]+\s*", first.text):
        yield from title(dropped.but(0 if is_short or is_alien else CLOSE))
    elif is_alien and is_short and 2 * cells <= len(first.words) and "-1" not in first.words:
        yield from title(dropped.but(CLOSE))


def drawn_rules(reading: Reading) -> Iterator[Reading]:
    """Lines of signs that are not laid out as any row is."""
    rules, rows = _rules_and_rows(reading)
    is_aligned = bool(rules) and len({_form(row, True) for row in rows}) == 1
    forms = {_form(row, is_aligned) for row in rows if rules}
    sure = [line for line in rules if _DRAWN.search(line.text)]
    odd = [ln for ln in rules if _DRAWN.search(ln.text) or _form(ln, is_aligned) not in forms]
    if not odd or not rows:
        yield reading
        return
    if len(sure) < len(odd):
        yield reading.without(sure, CLOSE, BORDERS * bool(sure))
    yield (reading := reading.without(odd + _padding(rows, odd), 0, BORDERS))
    # A table must have a heading, so an empty line above its only inner rule may be no row.
    first, last = reading.lines[0], reading.lines[-1]
    inner = [rule.number for rule in odd if first.number < rule.number < last.number]
    if not first.words and inner == [first.number + 1] and len(reading.lines) > 2:
        yield reading.without([first], 0, f"The empty heading on line {first.number} was dropped.")


def rules_like_rows(reading: Reading) -> Iterator[Reading]:
    """Lines of one sign that could as well be rows."""
    yield reading
    lines, (rules, rows) = reading.lines, _rules_and_rows(reading)
    if not rules or not rows:
        return
    foreign = [line for line in rules if _is_foreign(line.words[0][0], rows)]
    if foreign and not _are_all_clues(rows):
        yield reading.without(foreign, CLOSE if foreign[0] in lines[:3] else RARE, BORDERS)
    if rules[0] is lines[0] and lines[0].text == lines[-1].text:
        is_tabulated = re.fullmatch(r"-(?:  -)+", lines[0].text.strip())
        yield reading.without([lines[0], lines[-1]], 1 if is_tabulated else LAST_RESORT, BORDERS)
    if lines[1] in rules[:2] and ("|" in lines[1].text or is_label_line(lines[0].text)):
        yield reading.without([lines[1]], RARE, BORDERS)


def _rules_and_rows(reading: Reading) -> tuple[list[Line], list[Line]]:
    rules, rows = list[Line](), list[Line]()
    for line in reading.lines:
        signs = set("".join(line.words).strip("+")) if RULE.fullmatch(line.text) else set()
        is_even = len(signs) == 1 and signs.isdisjoint(reading.options.named)
        (rules if is_even or (signs and _DRAWN.search(line.text)) else rows).append(line)
    return rules, rows


def _form(line: Line, with_widths: bool) -> tuple[object, ...]:
    """How a line is laid out: its bars, and whether it is parted into cells or longer words."""
    widths, is_parted = tuple(map(len, line.text.split("|")[1:-1])), len(line.words) > 1
    has_runs = is_parted and not all(map(is_value, line.words[:9]))
    return widths * with_widths, line.text.count("|") or is_parted, has_runs


def _padding(rows: Sequence[Line], rules: list[Line]) -> list[Line]:
    """Cells that are drawn two or three lines tall have their symbols on one of them."""
    step, *others = {below.number - above.number for above, below in pairwise(rules)} or {0}
    if len(rules) < 3 or others or step not in (3, 4):
        return []
    inside = [line for line in rows if rules[0].number < line.number < rules[-1].number]
    filled = {line.number % step for line in inside if line.words}
    return [line for line in inside if line.number % step not in filled] * (len(filled) == 1)


def _are_headings(lines: list[Line]) -> bool:
    return len(lines) < 4 and all(numbers_on(line) or is_label_line(line.text) for line in lines)


def _are_all_clues(rows: list[Line]) -> bool:
    """Then a sign beside them is all that could be hidden."""
    return all("".join(row.words).isdigit() for row in rows)


def _is_foreign(sign: str, rows: Sequence[Line]) -> bool:
    cells = (row for row in rows if sign in "#*" or not RULE.fullmatch(row.text))
    return not any(sign in word for row in cells for word in row.words if word != "-1")
