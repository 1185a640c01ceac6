"""Which of the numbers around the board is the mine counter?

A clock or a score looks just like one, and a wrong count proves false things. So every number that
could be the counter is proposed, and one is taken only if they all agree.
"""

from collections.abc import Iterator

from deduce.screenshots.count import Counter, usual_mines
from deduce.screenshots.grid import Grid
from deduce.screenshots.lettering import CLOCK, MINE
from deduce.screenshots.meaning import Reading
from deduce.screenshots.numbers import Number, numbers_around
from deduce.screenshots.pixels import Pixels

_SPARSEST, _DENSEST = 0.05, 0.35  # beyond these, a number is likelier a score or a misreading
_INDENT = 1.4  # digits' heights


def counter_of(image: Pixels, grid: Grid, reading: Reading) -> Counter | None:
    """What the mine counter shows, where that is plain."""
    numbers = numbers_around(image, grid)
    by_place = set(_by_place(numbers, grid))  # the face beside it may pass for a clock
    times = {number.value for number in numbers if number.sign == CLOCK}
    numbers = [number for number in numbers if number.value not in times or number.sign == MINE]
    flags, doubts = int(reading.flags.sum()), int(reading.doubtful.sum())
    placed, usual = range(flags, flags + doubts + 1), usual_mines(grid.shape)

    def total(counter: Counter) -> int:
        return counter.number if counter.is_total else counter.number + flags

    told = {
        counter
        for counter in (*_by_fraction(numbers, placed), *_by_sign(numbers, placed))
        if _SPARSEST <= total(counter) / grid.size <= _DENSEST
    } | by_place
    # On a usual level, its total or the flags placed may be shown in place of the mines left.
    told -= {Counter(usual), Counter(flags)} if usual and flags else set()
    # Any number that makes the usual total is most likely the counter, whatever its look.
    if usual and any(n.over is None and n.value + flags == usual for n in numbers):
        told.add(Counter(usual - flags))
    return max(told) if len(set(map(total, told))) == 1 else None


def _by_fraction(numbers: list[Number], placed: range) -> Iterator[Counter]:
    """The total of "3/40" or "37/40", either way round, if the board has 3 flags."""
    for number in numbers:
        if number.over is not None:
            part, total = sorted((number.value, number.over))
            if part in placed or total - part in placed:
                yield Counter(total, is_total=True)


def _by_sign(numbers: list[Number], placed: range) -> list[Counter]:
    """The numbers beside a flag or a mine. If one counts the flags, the next may be the total."""
    values = {n.value for n in numbers if n.sign == MINE and n.over is None}
    return [] if any(value in placed for value in values - {0}) else [*map(Counter, values)]


def _by_place(numbers: list[Number], grid: Grid) -> Iterator[Counter]:
    """A display above the left end, as the first game had, with no room for a sign before it."""
    left, top, _, _ = grid.box
    for number in numbers:
        if (
            number.is_display
            and abs(number.x - left) < _INDENT * number.height
            and number.top < top
        ):
            yield Counter(number.value)
