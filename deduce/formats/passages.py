"""Finding the grids in a text: the runs of rows between its titles, names and remarks."""

from itertools import islice
from typing import NamedTuple

from deduce.formats.comments import shows_hidden
from deduce.formats.frames import BAR
from deduce.formats.headers import MINE_HEADER, header_at, is_size, one_line_header
from deduce.formats.labels import ROW_WORD, has_both, is_label_line, row_labels
from deduce.formats.lines import (
    MISSING_VALUES,
    NUMBER,
    Line,
    Lines,
    Named,
    quoted,
    whole_number,
    width_of,
    words_of,
)
from deduce.formats.patterns import pattern
from deduce.wording import counted

LIST_START = pattern(r"\s*(?:\w[\w ]*[:=]\s*)?\[\s*(?:\[|$)")

_LETTER = pattern(r"[^\W\d_]")
_NAME = pattern(r"\s*(\w.{0,80}?)\s*[:=]\s*")
_SHORT_NAME = pattern(r"\s*[^\W\d_][0-9]+\s*")
_SIZE_TITLE = pattern(r"\s*([0-9]+) ?x ?([0-9]+)\s*")
_CAPITALISED = pattern(r"\s*+[A-Z][a-z]++\s*")
# Three letters running with a vowel among them, or any letter past ASCII.
_PROSE = pattern(r"(?=[a-z]{0,2}[aeiouy])[a-z]{3}|[^\W\x00-\x7f]")
_BAD_VALUES = MISSING_VALUES | {"#n/a", "inf", "true", "false"}
_ENOUGH = 300


class Passage(NamedTuple):
    """Lines that hold cells, with the name above them and notes on what was skipped."""

    lines: Lines
    name: str | None
    notes: list[str]


def passages(lines: Lines, named: Named) -> list[Passage]:
    top = first_row(lines, named)
    prose = {text for text in lines.distinct if _is_prose(text, named)}
    breaks = []
    if prose or any(len(text) < _ENOUGH and _SHORT_NAME.fullmatch(text) for text in lines.distinct):
        breaks = [
            index
            for index, text in enumerate(islice(lines.texts, top + 1, None), top + 1)
            if text in prose or (_is_above_size(lines, index) and _SHORT_NAME.fullmatch(text))
        ]
    starts = [top, *(index + 1 for index in breaks)]
    spans = [span for span in zip(starts, [*breaks, len(lines)], strict=True) if span[0] < span[1]]
    if len(spans) > 1 and not top and not header_at(lines, 0):
        line = lines[spans[0][1]]
        expected = "a row; to keep several positions in a file, give each a name or a size header"
        raise line.unreadable(0, line.text.strip(), expected)
    found, done = [], 0
    for start, stop in spans:
        name, notes = name_in(lines.part(done, start), is_needed=len(spans) > 1)
        found.append(Passage(lines.part(start, stop), name, notes))
        done = stop
    found[-1].notes.extend(skipped(lines.part(done)))
    return found


def first_row(lines: Lines, named: Named) -> int:
    """The index of the first line that holds a size or cells.

    Above a size, any line with a letter is a title. Above bare rows it must read as words, since
    a row with a slip in it would otherwise be dropped.
    """
    texts = lines.texts
    end = next((at for at, text in enumerate(texts) if not _letters(text, named)), None)
    if end is not None and _is_format_start(texts[end]):
        return end
    if end == 0:
        return 0
    # Where the hidden symbol is known, no letter is one.
    rows = (text for text in lines.distinct if not BAR.search(text))
    is_known = "hidden" in named.values() or shows_hidden(rows, named)
    is_sized = end and (_is_above_size(lines, end - 1) or (is_known and _is_pair(texts[end])))
    if end and is_sized and not has_both(lines.part(end - 1)):
        return end
    # If nothing but words is there, they were meant as the cells, and earn their error.
    top = next((at for at in range(len(texts)) if not _is_title(lines, at, named, is_known)), 0)
    if top and is_label_line(texts[top - 1]):
        return top - (has_both(lines.part(top - 1)) or not _starts_with_size(lines, top))
    return top


def _starts_with_size(lines: Lines, index: int) -> bool:
    header = header_at(lines, index)
    return header.mines is None if header else one_line_header(lines.part(index)) is not None


def name_in(titles: Lines, is_needed: bool) -> tuple[str | None, list[str]]:
    """The last title is a name if it ends in a colon, or if there are positions to tell apart."""
    if not titles:
        return None, []
    if name := _NAME.fullmatch(titles.texts[-1][:_ENOUGH]):
        return name[1], skipped(titles.part(0, -1))
    if is_needed:
        return titles.texts[-1].strip(" \t,;")[:80], skipped(titles.part(0, -1))
    return None, skipped(titles)


def skipped(lines: Lines) -> list[str]:
    return [skipped_text(lines[0], len(lines) - 1)] if lines else []


def skipped_text(line: Line, more_lines: int = 0) -> str:
    rest = f", and {counted(more_lines, 'more line')}" if more_lines else ""
    return f"The text {quoted(line.text.strip(), 40)} on line {line.number} was skipped{rest}."


def _is_format_start(text: str) -> bool:
    """Such a line holds letters, and yet is no title."""
    return bool(LIST_START.match(text[:_ENOUGH]) or MINE_HEADER.fullmatch(text))


def _is_pair(text: str) -> bool:
    return is_size(text) and len(words_of(text)) == 2


def _is_above_size(lines: Lines, index: int) -> bool:
    """Whether the next line is a size, and not merely a row as narrow as those around it."""
    if not 0 <= index < len(lines) - 1 or not is_size(lines.texts[index + 1]):
        return False
    above, size, *below = (words_of(text[:_ENOUGH]) for text in lines.texts[index : index + 3])
    if len(size) == 3:
        return len(above) != 3 and bool(_SHORT_NAME.fullmatch(lines.texts[index][:_ENOUGH]))
    is_numbered = len(above) == 2 and above[0].isupper() and above[1].isdigit()
    if is_numbered and size == [str(len(lines) - index - 2), "2"]:
        return not any(map(_LETTER.search, lines.texts[index + 2 :]))
    return not all(len(row) == 2 for row in (above, *below)) or max(map(len, above)) > 1


def _letters(text: str, named: Named) -> set[str]:
    """The letters that are not known as cells."""
    text = text[:_ENOUGH]
    if not _LETTER.search(text) or _is_format_start(text):
        return set()
    text = NUMBER.sub("", text)
    return {letter for letter in _LETTER.findall(text) if letter not in named and letter != "F"}


def _is_title(lines: Lines, index: int, named: Named, is_known: bool) -> bool:
    """Above the rows, even `Foo` is a title, unless it goes with the line below as `ooo` may."""
    text = lines.texts[index]
    if not (letters := _letters(text, named)):
        return False
    if _is_prose(text, named) or is_label_line(text):
        return True
    if index + 1 < len(lines) and row_labels(lines.part(index, index + 2)):
        return False
    below = [row[:_ENOUGH] for row in lines.texts[index + 1 : index + 3]]
    widths = set(map(width_of, below))
    is_as_wide = width_of(text[:_ENOUGH]) in widths
    if size := _SIZE_TITLE.fullmatch(text[:_ENOUGH]):
        return not is_as_wide and not widths.isdisjoint(map(int, size.groups()))
    goes_with_rows = not is_known and (
        (is_as_wide and not _CAPITALISED.fullmatch(text)) or not letters.isdisjoint("".join(below))
    )
    return not goes_with_rows and _reads_as_words(text, named)


def _is_prose(text: str, named: Named) -> bool:
    """Whether a line is surely text. Two letters may be symbols, as in `EEM`."""
    if not (letters := _letters(text, named)) or is_label_line(text):
        return False
    is_varied = len(letters - {"f"}) > 2
    return bool(_NAME.fullmatch(text[:_ENOUGH])) or (is_varied and _reads_as_words(text, named))


def _reads_as_words(text: str, named: Named) -> bool:
    text = BAR.sub(" ", ROW_WORD.sub("", text[:_ENOUGH]))
    words = [word if word in named else word.lower() for word in words_of(text)]
    cells = sum(
        whole_number(word) in range(-1, 10) or word in "-?*.f" or word in named for word in words
    )
    if "-1" in words or 2 * cells > len(words) or _BAD_VALUES.intersection(words):
        return False
    column_headings = not cells and len(set(words)) == len(words) > 1
    return column_headings or any(_PROSE.search(word) for word in words if word not in named)
