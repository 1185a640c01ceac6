"""Addresses of puzz.link: `p?mines/COLS/ROWS/DATA`, a digit a clue and g-z for 1-20 hidden."""

import re
from collections.abc import Iterator

from deduce.formats.cells import Table
from deduce.formats.headers import Header
from deduce.formats.lines import Line, Lines
from deduce.formats.passages import name_in, skipped
from deduce.formats.patterns import pattern
from deduce.wording import counted

_LINK = pattern(
    r"(?:\bp(?:\.html)?\?|^\s*)mines(?:_edit|_play)?/([0-9]{1,9})/([0-9]{1,9})/([-+.\w]*)"
)
_OTHER_PUZZLE = pattern(r"\bp(?:\.html)?\?(\w{1,20})/[0-9]")
_FOREIGN = pattern("[^0-8g-z]")
_SYMBOLS = "012345678-"
_INDEXES = {ord(str(clue)): chr(clue) for clue in range(9)} | {
    ord("f") + run: chr(_SYMBOLS.index("-")) * run for run in range(1, 21)
}


def has_link(lines: Lines) -> bool:
    return any("/" in t and (_LINK.search(t) or _OTHER_PUZZLE.search(t)) for t in lines.distinct)


def link_tables(lines: Lines) -> list[Table]:
    links = list(_links(lines))
    if not links:
        kinds = (kind for text in lines.distinct for kind in _OTHER_PUZZLE.findall(text))
        found = f"a link to a {kind} puzzle" if (kind := next(kinds, None)) else "no link"
        raise lines[0].error(found, "an address such as https://puzz.link/p?mines/3/2/i121")
    tables, done = [], 0
    for index, link in links:
        table = _table(lines.part(index, index + 1), link)
        table.name, table.notes = name_in(lines.part(done, index), is_needed=len(links) > 1)
        tables.append(table)
        done = index + 1
    tables[-1].notes += skipped(lines.part(done))
    return tables


def _links(lines: Lines) -> Iterator[tuple[int, re.Match[str]]]:
    for index, text in enumerate(lines.texts):
        for link in _LINK.finditer(text):
            yield index, link


def _table(lines: Lines, link: re.Match[str]) -> Table:
    line: Line = lines[0]
    header = Header(int(link[2]), int(link[1]), line).checked()
    data, size = link[3], header.rows * header.cols
    if len(data[:-1].translate(_INDEXES)) == size:  # the full stop of a sentence is no cell
        data = data.removesuffix(".")
    if bad := _FOREIGN.search(data):
        expected = "a clue 0-8, or g-z for hidden cells" + "; a ? clue is not read" * (
            bad[0] == "."
        )
        raise line.unreadable(link.start(3) + bad.start(), bad[0], expected)
    cells = data.translate(_INDEXES).encode()
    if len(cells) != size:
        expected = f"{size} for {header.rows} rows of {header.cols}; copy the whole link"
        raise line.error_at(link.end(), counted(len(cells), "cell"), expected)
    return Table(list(_SYMBOLS), [cells], lines, True, header)
