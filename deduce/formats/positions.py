"""From text to its positions: which format it has, which reading wins, and what its count is."""

import re
from collections.abc import Iterator

from deduce.errors import FormatError
from deduce.formats import counts, declared, rules
from deduce.formats.lines import Line, skipped
from deduce.formats.meanings import meant, option_for
from deduce.formats.passages import NAME
from deduce.formats.readings import Options, Reading, Step, contenders
from deduce.formats.styles import boards_in
from deduce.formats.symbols import CLUES, normalised
from deduce.grid import HIDDEN, SHOWN_MINE
from deduce.position import ASSUMED_ANY, Position
from deduce.wording import counted

_LAYOUT = re.compile(r"[0-9]x[0-9]+\w{0,30}:(?:[0-9]+,[0-9]+,)?[mu]?[0-9a-f]{2}|\bb=[0-9]+&m=")
_ANSWER_NOTE = "This is a printed answer, so M, S and ? were read as hidden cells, with no flags."


def positions_in(text: str, options: Options) -> Iterator[tuple[Position, int, bool]]:
    """Each position, with its first line and whether its format ignores whatever follows."""
    text = normalised(text)
    if layout := _LAYOUT.search(text[:1000]):
        expected = "a position: what the player sees; `minesweeper check` takes a layout"
        line = text.count("\n", 0, layout.start()) + 1
        raise FormatError("a game ID or a link, which is a layout", expected, line, 1)
    if is_answer := declared.ANSWER_LEGEND in text:
        text = declared.without_verdicts(text)
    if format := declared.format_of(text, options):
        sorted_text = declared.boards_in(text, format)
        steps: tuple[Step, ...] = (declared.as_rows, declared.as_named)
        options = options._replace(named=declared.CODES[format], format=format)
    else:
        sorted_text, options, steps = boards_in(text, options)
        steps = (*steps, meant, _with_something_hidden, rules.judged)
    passages, below, gaps = sorted_text
    for passage, words in zip(passages, counts.words_by_board(passages, below), strict=True):
        last = below if passage is passages[-1] else []
        around = [*passage.above, *passage.within, *last]
        reading = _settled(
            contenders(Reading(options, passage.lines, around, gaps, passage.header), steps)
        )
        position = _position(reading)
        titles = [line for line in passage.above if not counts.is_statement(line)]
        position.name, titles = _name_among(titles, is_needed=len(passages) > 1)
        others = [line for line in (*passage.within, *last) if not counts.is_statement(line)]
        position.notes = [_ANSWER_NOTE] * is_answer + skipped(titles) + [*reading.notes]
        if reading.labelled_width or reading.has_row_labels:
            last_label = max(at for at, note in enumerate(position.notes) if "labels." in note)
            position.notes[last_label] += " Cells in the answer count from 0."
        position.notes += skipped(others) + _uneven_gaps(reading)
        position = counts.with_stated_count(position, words)
        yield position, passage.lines[0].number, format == "mine"


def _with_something_hidden(reading: Reading) -> Iterator[Reading]:
    """Symbols with nothing hidden are likelier a mistake than a question. Numbers may be either."""
    is_numbers = reading.options.format == "list" or (
        not reading.is_packed and set(reading.symbols) <= CLUES.keys()
    )
    if is_numbers or (reading.cells < 0).any():
        yield reading
        return
    wanted = "at least one hidden cell, as in a game that is not over"
    if set(reading.meanings.values()) == {0, SHOWN_MINE}:
        found = "a layout of mines, as `minesweeper check` takes"
        wanted = "a position, which is what the player sees"
    elif SHOWN_MINE in reading.cells:
        found = "a finished board, with no hidden cell"
    else:
        found = "no hidden cell"
    advice = "if a symbol here means hidden, name it with --hidden or --symbols"
    raise reading.lines[0].error(found, f"{wanted}; {advice}")


def _settled(close: list[Reading]) -> Reading:
    """The one reading that a layout fits, or else a refusal that says how to choose."""
    if close[1:] and not close[0].error:
        close = [reading for reading in close if rules.fits(reading)] or close
    first = close[0]
    if first.error:
        # Advice that tells zeros from hidden cells must not pick one of two boards.
        rivals = [it for it in close if it.rows == first.rows and _zeros(it) != _zeros(first)]
        if rivals and (option := option_for(first)) in first.error.expected:
            both = f"{option} or {option_for(rivals[0])}"
            first.error.expected = first.error.expected.replace(option, both)
        raise first.error
    if not close[1:]:
        return first
    raise first.lines[0].error("two ways to read the board", f"one; {_advice(first, close[1])}")


def _zeros(reading: Reading) -> set[str]:
    return {symbol for symbol, code in reading.meanings.items() if code == 0}


def _advice(first: Reading, second: Reading) -> str:
    if first.rows == second.rows and first.header == second.header:
        return f"say what the symbols mean: add {option_for(first)} or {option_for(second)}"
    if first.is_packed != second.is_packed and first.lines == second.lines:
        return "add --format grid (each word is a cell) or --format symbols (each character is)"
    ways = [
        f"`{reading.cells.shape[0]} {reading.cells.shape[1]}`"
        + "".join(f" ({n[0].lower()}{n[1:].partition('. ')[0].rstrip('.')})" for n in own[:1])
        for reading, other in ((first, second), (second, first))
        for own in [[note for note in reading.notes if note not in other.notes]]
    ]
    if first.header or second.header or first.cells.shape == second.cells.shape:
        return f"take away all but the rows, and write any blank cell as 0: {' or '.join(ways)}"
    return f"put its size above it, as a line `rows cols`: {' or '.join(ways)}"


def _position(reading: Reading) -> Position:
    cells, header = reading.cells, reading.header
    # The cap of three mines belongs to the exercises, which are written in integers.
    is_exercise = not reading.is_packed and (
        reading.meanings.get("-1") == HIDDEN
        or set(reading.symbols) <= CLUES.keys() - reading.options.named
    )
    mines = header.mines if header else None
    if header and mines and mines > cells.size and reading.options.format != "mine":
        expected = f"at most the {cells.size} cells that the board has"
        raise header.line.error(counted(mines, "mine"), expected, word=2 if header.rows else 0)
    if header and not header.rows and cells.shape == (mines, mines):
        expected = f"`Mines: {mines}` if it is the count, or `{mines} {mines}` if it is the size"
        raise header.line.error(f"{mines} alone", expected)
    return rules.position_of(reading, ASSUMED_ANY if mines is None and not is_exercise else mines)


def _name_among(titles: list[Line], is_needed: bool) -> tuple[str | None, list[Line]]:
    """The last title is a name if it ends in a colon, or if there are positions to tell apart."""
    last = next((line for line in reversed(titles) if re.search(r"\w", line.text)), None)
    name = last and NAME.fullmatch(last.text[:200])
    if not last or not (name or is_needed):
        return None, titles
    return name[1] if name else last.text.strip(" \t,;#/*")[:80], [t for t in titles if t != last]


def _uneven_gaps(reading: Reading) -> list[str]:
    kept = {line.number for line in reading.lines}
    parted = [
        line
        for line in reading.lines[1:]
        if line.number - 1 in reading.gaps and line.number - 1 not in kept
    ]
    if len(parted) in (0, len(reading.lines) - 1):
        return []
    return [
        f"The blank line above line {parted[0].number} parts nothing: the rows were read as one "
        "position. To part positions, give each a name or a size header."
    ]
