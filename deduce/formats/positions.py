"""From text to its positions: choosing the format, and giving each table its count."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from deduce.analysis import Analysis
from deduce.errors import FormatError, LimitReached
from deduce.formats import answers, jsminesweeper
from deduce.formats.cells import Table
from deduce.formats.headers import MINE_HEADER, Header, header_at, numbers_in
from deduce.formats.lines import Line, Lines, Named, normalised, whole_number
from deduce.formats.links import has_link, link_tables
from deduce.formats.lists import list_tables
from deduce.formats.passages import Passage, first_row, passages
from deduce.formats.patterns import pattern
from deduce.formats.symbols import FLAG, meanings
from deduce.formats.table import content, holds_list, is_plain_row, tables_in
from deduce.grid import HIDDEN, SHOWN_MINE
from deduce.position import ANY, DEFAULT_LIMITS, SIDES, MineLimits, Position, recut, with_limits
from deduce.results.contradiction import Contradiction
from deduce.wording import counted

NO_LIMIT = MineLimits(0, None, assumed=True)

_GAME_ID = pattern(r"[0-9]x[0-9]+\w{0,30}:(?:[0-9]+,[0-9]+,)?[mu]?[0-9a-f]{2}")
_CUT_OFF_MINE_HEADER = pattern(r"[0-9]+x[0-9]*x?")
# As `to_text` and our own JSON state a count.
_COUNT = pattern(
    r"# mine count: (?:no limit|(?P<kind>exactly|at most|at least) (?P<n>[0-9]{1,18})"
    r"|(?P<low>[0-9]{1,18}) to (?P<high>[0-9]{1,18})|density (?P<density>0\.[0-9]+|[0-9.]+e-[0-9]+)"
    r"|(?=cropped))(?P<rest>(?:, assumed|cropped| \([a-z:, ]+\))?)[ \t]*$"
    r'|"mine_count": ?(?P<exact>[0-9]{1,18})',
    re.MULTILINE,
)
_SECONDS_TO_FIT = 2


class Found(NamedTuple):
    """A position with its first line. `is_alone` if its format ignores whatever follows."""

    position: Position
    line: Line
    is_alone: bool = False


def positions_in(
    text: str, format: str | None, named: Named, cut: tuple[str, ...] | None
) -> Iterator[Found]:
    for found in _found_in(text, format, named, bool(cut)):
        yield found if cut is None else found._replace(position=recut(found.position, cut))


def _found_in(text: str, format: str | None, named: Named, cropped: bool) -> Iterator[Found]:
    text = normalised(text)
    if is_answer := answers.is_answer(text):
        text = answers.without_verdicts(text)
    lines = content(text, named)
    if not lines:
        expected = "a position: `rows cols`, then a line for each row"
        raise FormatError("an empty file", expected, 1, 1)
    top = first_row(lines, named)
    format = format or _format_of(lines, top, named)
    if "*" in text and _COUNT.search(text) and {*"-?"}.isdisjoint(text.partition("#")[0]):
        named = {"*": "mine", **named}  # as `to_text` writes a position with nothing hidden
    if format == "mine":
        for table in jsminesweeper.mine_tables(lines, top):
            position = _position(table, jsminesweeper.CODES, [])
            yield Found(position, table.lines[0], is_alone=True)
        return
    if format in ("list", "puzzlink"):
        tables = list_tables(lines, named) if format == "list" else link_tables(lines)
        named = named if format == "list" else {}
        found = [Found(_inferred(table, named, format), table.lines[0]) for table in tables]
    else:
        found = [
            one
            for passage in passages(lines, named)
            for one in _positions_in(passage, format, named, cropped)
        ]
    for one in found if is_answer else ():
        one.position.notes.insert(0, answers.ANSWER_NOTE)
    yield from _with_stated_counts(found, text)


def check_head(head: str, named: Named) -> None:
    """Refuse a long input for what its start shows, before the rest costs time and memory."""
    if not (lines := content(normalised(head), named)):
        return
    top = first_row(lines, named)
    first = lines[top]
    if "\0" in first.text:
        raise first.unreadable(first.text.index("\0"), "\0", "")
    if deep := re.match(r"[^\[]*\[\s*\[\s*\[", first.text):
        raise first.unreadable(deep.end() - 1, "[", "a nested list only two brackets deep")
    jsminesweeper.header_on(first)
    if len(large := numbers_in(first.first_words(2), least=9)) == 2:  # no cell is 9 or more
        Header(large[0], large[1], first).checked()
    elif len(lines) > top + 3 and (header := header_at(lines, top)) and header.rows * header.cols:
        header.checked()


def _format_of(lines: Lines, top: int, named: Named) -> str | None:
    """None for rows on lines, whose cells will show whether they are integers or symbols."""
    if MINE_HEADER.fullmatch(lines.texts[top]) or (
        len(lines) == 1 and "x" not in named and _CUT_OFF_MINE_HEADER.fullmatch(lines.texts[0])
    ):
        return "mine"
    for index in range(min(top + 1, len(lines))):
        if _GAME_ID.search(lines.texts[index][:300]):
            expected = "a position: what the player sees; `minesweeper check` takes a layout"
            raise lines[index].error("a game ID, which is a layout", expected)
    if holds_list(lines, named):
        return "list"
    # Beside rows, a link only says where they came from.
    return "puzzlink" if has_link(lines) and not any(map(is_plain_row, lines.distinct)) else None


def _positions_in(passage: Passage, format: str | None, named: Named, cropped: bool) -> list[Found]:
    by_character = None if format is None else format == "symbols"

    def read(headed: bool) -> list[Found]:
        tables = tables_in(
            passage, named, by_character=by_character, cropped=cropped, headed=headed
        )
        return [Found(_inferred(table, named), table.lines[0]) for table in tables]

    header, as_row = header_at(passage.lines, 0), None
    if header and header.could_be_row():
        with suppress(FormatError):
            [as_row] = read(headed=False)
    if not (header and as_row and as_row.position.shape == (len(passage.lines), 3)):
        return read(headed=True)
    if not _fits(as_row.position, cropped):
        with suppress(FormatError):
            return read(headed=True)
    as_row.position.notes.append(
        f"Line {header.line.number} was read as a row of clues. If it is `rows cols mines`, "
        "leave out its last number and give that with --mines."
    )
    return [as_row]


def _fits(position: Position, cropped: bool) -> bool:
    """Whether some layout fits, with any number of mines. If that takes long, it may."""
    try:
        Analysis(with_limits(position, ANY, cropped)).verdicts(time_limit=_SECONDS_TO_FIT)
    except Contradiction:
        return False
    except LimitReached:
        pass
    return True


def _inferred(table: Table, named: Named, format: str | None = None) -> Position:
    position = _position(table, *meanings(table, named))
    if (
        format != "puzzlink"
        and table.by_character
        and not (position.view == HIDDEN).any()
        and named.get("*") != "mine"
    ):
        raise _nothing_hidden(table, position)
    if table.header and table.header.mines is not None:
        if table.header.mines > position.view.size:
            expected = f"at most the {position.view.size} cells that `rows cols mines` gives"
            raise table.header.line.error(counted(table.header.mines, "mine"), expected, word=2)
        position.notes.append(
            f"Line {table.header.line.number} was read as the size and the count: "
            f"{counted(table.header.mines, 'mine')}."
        )
    return position


def _position(table: Table, codes: dict[str, int], notes: list[str]) -> Position:
    cells = table.decoded(codes)
    flags = cells == FLAG
    # The cap of three mines belongs to the exercises, which are written in integers.
    is_integers = not table.by_character and (
        "-1" in table.symbols or all(whole_number(s) is not None for s in table.symbols)
    )
    mines = table.header.mines if table.header else None
    limits = DEFAULT_LIMITS if is_integers else NO_LIMIT
    view = np.maximum(cells, np.int8(HIDDEN))
    position = Position(view, flags=flags, mines=limits if mines is None else mines)
    position.name, position.notes = table.name, [*table.notes, *notes]
    return position


def _nothing_hidden(table: Table, position: Position) -> FormatError:
    codes = set(position.view.tobytes())
    if codes == {0, SHOWN_MINE}:
        found = "a layout of mines, as `minesweeper check` takes"
        wanted = "a position, which is what the player sees"
    else:
        found = "a finished board, with no hidden cell" if SHOWN_MINE in codes else "no hidden cell"
        wanted = "at least one hidden cell, as in a game that is not over"
    return table.lines[0].error(
        found, f"{wanted}; if a symbol here means hidden, name it with --hidden or --symbols"
    )


def _with_stated_counts(found: list[Found], text: str) -> list[Found]:
    """A stated count belongs to the last position that starts on or above its line."""
    starts, number, done = [one.line.number for one in found], 1, 0
    is_stated = "# mine count: " in text or '"mine_count"' in text
    for count in _COUNT.finditer(text) if is_stated else ():
        number, done = number + text.count("\n", done, count.start()), count.start()
        index = max(bisect_right(starts, number) - 1, 0)
        kind, rest, number_of = count["kind"], count["rest"] or "", count["n"] or count["exact"]
        least = 0 if kind == "at most" else int(number_of or count["low"] or 0)
        most = None if kind == "at least" else number_of or count["high"]
        chance = float(count["density"]) if count["density"] else None
        limits = MineLimits(least, int(most) if most else None, "assumed" in rest, chance)
        sides = [side for side in SIDES if side in rest or "cropped" in rest]
        position = with_limits(found[index].position, limits, sides)
        found[index] = found[index]._replace(position=position)
    return found
