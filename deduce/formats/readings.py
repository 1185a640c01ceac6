"""A reading of a passage, which is a record of choices, and the search for the best one.

Each choice adds *doubt*, and so does a board that breaks the rules of the game. The reading with
the least doubt wins, unless another board is close behind.
"""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from deduce.errors import FormatError
from deduce.formats.lines import Line
from deduce.formats.symbols import Meanings
from deduce.grid import View
from deduce.limits import checkpoint

# The scale of doubt.
CLOSE = 3  # A smaller lead settles nothing, so a choice with this much needs some evidence.
RARE = 8  # It takes a board that is far from legal to make this choice.
LAST_RESORT = 16  # This is chosen only where nothing else gives a board.
UNREADABLE = 50  # No board comes of it. Of such readings, the least doubtful gives the error.

_NOTHING: Mapping[Any, Any] = {}


class Options(NamedTuple):
    """What the user has said."""

    named: Meanings
    format: str | None = None
    cut: tuple[str, ...] = ()
    neighbours: str = "square"


class Header(NamedTuple):
    rows: int
    cols: int
    line: Line
    mines: int | None = None
    is_tall: bool = False  # it takes two lines


class Reading(NamedTuple):
    """It starts as a passage, and each step fills in its part."""

    options: Options
    lines: Sequence[Line]  # what is not yet dropped
    words: Sequence[Line] = ()  # the titles, comments and remarks that go with it
    gaps: Mapping[int, str] = _NOTHING  # the text's lines that have no word, by number
    header: Header | None = None
    labelled_width: int | None = None
    needs_row_labels: bool = False
    has_row_labels: bool = False
    rows: Sequence[Sequence[str]] = ()  # the cells as written, a row for each of `lines`
    is_packed: bool = False  # each character is a cell
    symbols: Sequence[str] = ()
    cells: View = np.zeros((0, 0), np.int8)  # indexes into `symbols`, and later codes
    meanings: Meanings = _NOTHING
    must_fit: bool = False  # only the rules of the game speak for it
    doubt: float = 0
    notes: tuple[str, ...] = ()
    error: FormatError | None = None  # raised if this reading wins

    def but(self, doubt: float = 0, note: str = "", **changes: Any) -> "Reading":
        notes = (*self.notes, note) if note and note not in self.notes else self.notes
        return self._replace(doubt=self.doubt + doubt, notes=notes, **changes)

    def decoded(self, meanings: Meanings) -> "Reading":
        codes = np.array([meanings[symbol] for symbol in self.symbols], np.int8)
        return self.but(cells=codes[self.cells], meanings=meanings)

    def mentioned(self) -> set[str]:
        return {word for line in self.words for word in re.findall(r"\w+", line.text)}

    def without(self, dropped: Iterable[Line], doubt: float, note: str) -> "Reading":
        gone = set(map(id, dropped))  # rows may share a line's number
        return self.but(doubt, note, lines=[line for line in self.lines if id(line) not in gone])


# Gives the ways to go on from a reading. It may raise FormatError, for want of a better way.
Step: TypeAlias = Callable[[Reading], Iterable[Reading]]


def contenders(passage: Reading, steps: Sequence[Step]) -> list[Reading]:
    """The least doubtful reading, and then each that is close to it and gives another board."""
    found = _in_order_of_doubt(passage, steps)
    first = next(found)
    if first.error and not first.meanings:
        raise first.error
    boards = {_board(first): first}
    for other in found:
        if other.meanings and (first.error or not other.error):
            boards.setdefault(_board(other), other)
    return list(boards.values())


def _in_order_of_doubt(passage: Reading, steps: Sequence[Step]) -> Iterator[Reading]:
    """Finished readings that are close to the best. This is uniform-cost search: as doubt only
    grows, a clean board never pays for the rare choices."""
    order, too_much = count(), float("inf")
    queue = [(passage.doubt, next(order), 0, passage)]
    while queue and queue[0][0] < too_much:
        checkpoint()
        doubt, _, done, reading = heapq.heappop(queue)
        if done == len(steps):
            too_much = min(too_much, doubt + CLOSE)
            yield reading
            continue
        try:
            for way in filter(lambda way: way.lines, steps[done](reading)):
                heapq.heappush(queue, (way.doubt, next(order), done + 1, way))
        except FormatError as error:
            failed = reading.but(UNREADABLE, error=reading.error or error, meanings={})
            heapq.heappush(queue, (failed.doubt, next(order), len(steps), failed))


def _board(reading: Reading) -> tuple[object, ...]:
    return reading.cells.shape, reading.cells.tobytes(), reading.header and reading.header.mines
