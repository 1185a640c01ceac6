"""From text to tables of symbols, which positions and layouts then give their own meanings.

The stages run in this order: `markup`, `comments`, `passages` (titles and names), `frames`,
`headers`, `labels`, `cells`. Each blanks what it drops, so an error still has its line and column.
"""

from collections.abc import Iterator

import numpy as np

from deduce.formats.cells import Table, cut, is_by_character
from deduce.formats.comments import without_comments
from deduce.formats.frames import without_frame
from deduce.formats.headers import Header, header_at, one_line_header
from deduce.formats.labels import has_both, without_labels, without_tens
from deduce.formats.lines import INTEGER, Line, Lines, Named, blanked, normalised, numbered
from deduce.formats.lists import has_list, list_tables
from deduce.formats.markup import without_markup
from deduce.formats.passages import LIST_START, Passage, first_row, passages
from deduce.formats.patterns import pattern

__all__ = ["Line", "Table", "content", "normalised", "tables"]

_WORD_AND_GAP = pattern(r"""["']?[-+.\w]+[ "']*[,;\t]?""")
_PLAIN_ROW = pattern(r"""[-0-9.?*\s,;"']{2,}""")


def content(text: str, named: Named) -> Lines:
    """The lines of a normalised text that are more than a comment or separators."""
    return without_comments(numbered(without_markup(text, named)), named)


def tables(lines: Lines, named: Named, *, headed: bool = True) -> list[Table]:
    """Every table in the lines. Unless they may be `headed`, no numbers are a header."""
    if holds_list(lines, named):
        return list_tables(lines, named)
    found = passages(lines, named)
    return [table for passage in found for table in tables_in(passage, named, headed=headed)]


def holds_list(lines: Lines, named: Named) -> bool:
    if LIST_START.match(lines.texts[first_row(lines, named)][:300]):
        return True
    # Above rows, a list is only part of a title.
    return not is_plain_row(lines.texts[-1]) and has_list("\n".join(lines.texts))


def is_plain_row(text: str) -> bool:
    return bool(_PLAIN_ROW.fullmatch(text.strip()[:300]))


def tables_in(
    passage: Passage,
    named: Named,
    *,
    by_character: bool | None = None,
    cropped: bool = False,
    headed: bool = True,
) -> list[Table]:
    """The tables of a passage: one, or one for each header. `by_character` is told if None."""
    lines, frame_notes = without_frame(passage.lines, named)
    lines, tens_notes = without_tens(lines)
    found = []
    for header, body in _boards(lines, by_character) if headed else [(None, lines)]:
        body, notes = without_labels(body, header, cropped)
        is_symbols = is_by_character(body, header, named) if by_character is None else by_character
        table = cut(body, header, is_symbols)
        table.notes = [*frame_notes, *tens_notes, *notes, *_uneven_gaps(table)]
        found.append(table)
    found[0].name = passage.name
    found[0].notes[:0] = passage.notes
    return found


def _boards(lines: Lines, by_character: bool | None) -> Iterator[tuple[Header | None, Lines]]:
    """Each header with the lines below it, up to the next one."""
    if not by_character and (header := one_line_header(lines)):
        yield header.checked(), lines.with_texts([_WORD_AND_GAP.sub(blanked, header.line.text, 2)])
        return
    start, header = 0, header_at(lines, 0)
    if not header or has_both(lines):
        yield None, lines
        return
    while header:
        start += header.checked().height
        stop = _end_of_board(lines, start, header)
        yield header, lines.part(start, stop)
        start, header = stop, header_at(lines, stop)


def _end_of_board(lines: Lines, start: int, header: Header) -> int:
    """Where the next header stands, or else the end."""
    first = lines[start].first_words(2) if start < len(lines) else []
    stop = start + header.rows
    if len(first) == 1 and INTEGER.fullmatch(first[0]):  # one value a line
        stop = start + header.rows * header.cols
    for end in (stop, stop + 1):  # column labels take one more line
        following = header_at(lines, end)
        if following and end + following.height < len(lines):
            return end
    return len(lines)


def _uneven_gaps(table: Table) -> list[str]:
    lines = table.lines
    has_gap = np.diff(np.searchsorted(lines.blanks, lines.numbers)) > 0
    if has_gap.all() or not has_gap.any():
        return []
    return [
        f"The blank line above line {lines.numbers[has_gap.argmax() + 1]} parts nothing: the rows "
        "were read as one position. To part positions, give each a name or a size header."
    ]
