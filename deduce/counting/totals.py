"""Which mine totals separate groups can add up to.

A set of totals is an integer with bit k set for k mines. It can have gaps.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from deduce.core.groups import Budget
from deduce.limits import checkpoint


class Sums:
    """Every sum of one total from each set: `least`, plus a bit of `gappy`, plus 0 to `width`."""

    def __init__(self, sets: Iterable[tuple[int, int]]) -> None:
        """Takes each set of totals with how many groups have it."""
        self.least, self.width, self.gappy = 0, 0, 1
        for gap, totals, copies in sorted((_widest_gap(each), each, n) for each, n in sets):
            self.least += copies * least(totals)
            if gap <= self.width:  # an unbroken run that long fills the gaps
                self.width += copies * (most(totals) - least(totals))
                continue
            shifts = list(members(totals >> least(totals)))[1:]
            for _ in range(copies):
                checkpoint()
                before = self.gappy
                for shift in shifts:
                    self.gappy |= before << shift

    def reach(self, low: int, high: int) -> bool:
        """Whether some sum lies in this range."""
        start = max(low - self.least - self.width, 0)
        rest = self.gappy >> start
        return rest != 0 and start + (rest & -rest).bit_length() - 1 <= high - self.least


class Room(NamedTuple):
    """What the count leaves possible."""

    totals: dict[int, int]  # for each group's set of totals, the part that the others can complete
    free_mine: bool  # a free cell can be a mine
    free_safe: bool


def room_for(sets: Iterable[int], budget: Budget) -> Room | None:
    """None if no choice of totals keeps the budget."""
    free, low, high = budget
    copies = Counter(sets).items()
    everyone = Sums(copies)
    if not everyone.reach(low - free, high):
        return None
    fullest = everyone.least + everyone.width + everyone.gappy.bit_length() - 1
    kept = {totals: totals for totals, _ in copies}
    if everyone.least < low - free or fullest > high:
        for done, totals in enumerate(kept):
            checkpoint("weighing the mine count", done, len(kept))
            others = Sums((other, n - (other == totals)) for other, n in copies)
            kept[totals] = sum(
                1 << k for k in members(totals) if others.reach(low - free - k, high - k)
            )
    return Room(kept, everyone.reach(low - free, high - 1), everyone.reach(low - free + 1, high))


def choose(sets: list[int], low: int, high: int) -> list[int]:
    """A total from each set, with a sum in this range. There must be such a choice."""
    if len(sets) <= 1:
        return [next(k for k in members(totals) if low <= k) for totals in sets]
    checkpoint()
    first, second = sets[: len(sets) // 2], sets[len(sets) // 2 :]
    ours, theirs = Sums(Counter(first).items()), Sums(Counter(second).items())
    share = ours.least
    while not (ours.reach(share, share) and theirs.reach(low - share, high - share)):
        share += 1
    return choose(first, share, share) + choose(second, low - share, high - share)


def least(totals: int) -> int:
    return (totals & -totals).bit_length() - 1


def most(totals: int) -> int:
    return totals.bit_length() - 1


def members(totals: int) -> Iterator[int]:
    while totals:
        lowest = totals & -totals
        yield lowest.bit_length() - 1
        totals ^= lowest


@lru_cache(maxsize=4096)
def _widest_gap(totals: int) -> int:
    """The most totals in a row that are missing between two members."""
    return max(map(len, f"{totals:b}".strip("0").split("1")))
