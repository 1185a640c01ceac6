"""How many mines does the board of a picture hold?"""

from deduce.position import ANY, MineLimits
from deduce.screenshots import rules
from deduce.screenshots.meaning import Reading
from deduce.wording import counted

# The usual levels, by the shorter side and the longer.
LEVELS = {
    (8, 8): 10,
    (9, 9): 10,
    (16, 16): 40,
    (16, 30): 99,
    (8, 10): 10,
    (14, 18): 40,
    (20, 24): 99,
}


def usual_mines(shape: tuple[int, ...]) -> int | None:
    return LEVELS.get((min(shape), max(shape)))


def mine_count(reading: Reading, left: int | None, right: int | None) -> tuple[MineLimits, str]:
    """The count and a note on it, given the numbers on the counters at the left and right."""
    rows, cols = reading.view.shape
    flags, doubtful = int(reading.flags.sum()), int(reading.doubtful.sum())
    usual = usual_mines((rows, cols))
    note = "No mine counter was read in the picture."
    if left is not None:
        least, most = left + flags, left + flags + doubtful
        limits = MineLimits(0 if doubtful else most, most)
        note = f"The counter shows {left} and the board has {counted(flags, 'flag')}"
        # A few programs put the clock on the left, or count the flags placed, or show the total.
        is_other = (
            usual is not None
            and not least <= usual <= most
            and (right == usual - flags or left in (flags, usual))
        )
        if is_other or not 0 < most < rows * cols or not _fits(reading, limits):
            note += ", which does not fit the board."
        elif doubtful:
            return limits, f"{note}. A doubtful cell may be a flag too, which makes {limits} mines."
        else:
            return limits, f"{note}, which makes {counted(most, 'mine')}."
    if usual is not None and _fits(reading, MineLimits(usual, usual)):
        note += f" The usual level of {rows}x{cols} has {usual} mines."
        return MineLimits(usual, usual, assumed=True), note
    return ANY, note


def _fits(reading: Reading, limits: MineLimits) -> bool:
    return rules.clash(reading.view, mines=limits) is None
