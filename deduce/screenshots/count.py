"""How many mines does the board of a picture hold?"""

from deduce.position import ANY, MineLimits
from deduce.screenshots import rules
from deduce.screenshots.meaning import Reading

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


def mine_count(
    reading: Reading, left: int | None, right: int | None
) -> tuple[MineLimits, list[str]]:
    """The count and notes on it, given the numbers on the counters at the left and right."""
    rows, cols = reading.view.shape
    flags, doubtful = int(reading.flags.sum()), int(reading.doubtful.sum())
    usual = usual_mines((rows, cols))
    notes = []
    if left is not None:
        least, most = left + flags, left + flags + doubtful
        limits = MineLimits(0 if doubtful else most, most)
        shown = f"The counter shows {left} and the board has {flags} flag{'s' * (flags != 1)}"
        # A few programs put the clock on the left.
        swapped = usual is not None and not least <= usual <= most and right == usual - flags
        if (
            not swapped
            and 0 < most < rows * cols
            and rules.clash(reading.view, mines=limits) is None
        ):
            if doubtful:
                return limits, [
                    f"{shown}; a doubtful cell may be a flag too, which makes {limits} mines."
                ]
            return limits, [f"{shown}, which makes {most} mine{'s' * (most != 1)}."]
        notes.append(f"{shown}, which does not fit this board, so the counter was not used.")
    else:
        notes.append("No mine counter was read in the picture.")
    if usual is not None:
        limits = MineLimits(usual, usual, assumed=True)
        if rules.clash(reading.view, mines=limits) is None:
            return limits, [f"{notes[0]} A {rows}x{cols} board usually has {usual} mines."]
    return ANY, notes
