"""JSMinesweeper's `.mine`: `WIDTHxHEIGHTxMINES`, the rows, and then anything."""

from collections.abc import Iterator

from deduce.formats.cells import Table, cut
from deduce.formats.headers import MINE_HEADER, Header
from deduce.formats.lines import Line, Lines
from deduce.formats.passages import name_in
from deduce.formats.symbols import CLUES, FLAG
from deduce.grid import HIDDEN

CODES = CLUES | dict.fromkeys("Hh?m", HIDDEN) | dict.fromkeys("FM", FLAG)


def header_on(line: Line) -> Header | None:
    if not (size := MINE_HEADER.fullmatch(line.text)):
        return None
    width, height, mines = map(int, size.groups())
    return Header(height, width, line, mines).checked()


def mine_tables(lines: Lines, top: int) -> Iterator[Table]:
    """The board whose header is line `top`, and then any further ones."""
    if not header_on(lines[top]):
        line = lines[top]
        raise line.unreadable(0, line.text.strip(), "WIDTHxHEIGHTxMINES, such as 30x16x99")
    starts = [
        at for at, text in enumerate(lines.texts) if "x" in text and MINE_HEADER.fullmatch(text)
    ]
    done = 0
    for start in starts:
        if start < max(top, done) or not (header := header_on(lines[start])):
            continue
        # What follows the rows is ignored, but rows of the other width show a swapped header.
        below = lines.texts[start + 1 : start + 1 + header.cols]
        swapped = len(below) == header.cols and all(len(t.strip()) == header.rows for t in below)
        stop = start + 1 + (header.cols if swapped else header.rows)
        table = cut(lines.part(start + 1, stop), header, by_character=True, order="width first")
        if odd := [symbol for symbol in table.symbols if symbol not in CODES]:
            raise table.error_at(odd[0], "0-8, H hidden or F flag")
        table.name, table.notes = name_in(lines.part(done, start), is_needed=len(starts) > 1)
        yield table
        done = stop
