"""Finding the clues that rule something out: a whole position, or one value of one cell."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from deduce.core.groups import given
from deduce.core.knowledge import Knowledge
from deduce.core.rules import NO_CLUE
from deduce.core.sat import Constraint, Total
from deduce.counting.mine_count import plainly_clash
from deduce.explaining.clashes import easy_clash, minimal_clash
from deduce.grid import Mask
from deduce.limits import checkpoint
from deduce.results.arguments import Miss

# A set that uses the count is made minimal if it is among this many clues. No expert board has
# more than the first. A wrong count needs no long list, as the numbers say what is wrong.
MOST_FOR_A_CELL, MOST_FOR_A_WRONG_COUNT = 512, 64
# A cell touches 8 clues, and the clues that share a cell with those lie in a 7x7 square.
_TWO_CLUES_AWAY = 48


class ClueFinder:
    """Searches the clues and regions, taking only the `known` cells as decided, all by index."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self._clues = known, known.clues.data
        self._regions = known.open_regions()
        self._regions_at: dict[int, list[int]] = {}
        for region, (_, cells) in self._regions.items():
            for cell in cells:
                self._regions_at.setdefault(cell, []).append(region)

    def decided_by_one_clue(self) -> Mask:
        """The neighbours of the clues that have all their mines, or no cell to spare."""
        clues, need, hidden = self.known.open_clues()
        decisive = np.zeros(self.known.state.size, bool)
        decisive[clues[(need == 0) | (need == hidden)]] = True
        decided = self.known.neighbourhood.near(decisive)
        for mines, cells in self._regions.values():
            decided[list(cells)] |= mines in (0, len(cells))
        return self.known.on_board(decided)

    def outward(self, start: int) -> Iterator[tuple[int, Constraint]]:
        """The clues linked to a clue or hidden cell through shared cells, nearest first."""
        is_clue = start in self.known.regions or self._clues[start] < NO_CLUE
        queue = [start] if is_clue else self.touching(start)
        met, expanded = set(queue), set()
        for clue in queue:
            checkpoint()
            constraint = self.known.constraint(clue)
            yield clue, constraint
            for cell in constraint[1]:
                if cell not in expanded:
                    expanded.add(cell)
                    fresh = [other for other in self.touching(cell) if other not in met]
                    met.update(fresh)
                    queue += fresh

    def touching(self, cell: int) -> list[int]:
        steps = self.known.neighbourhood.steps_at(cell)
        clues = [cell + step for step in steps if self._clues[cell + step] < NO_CLUE]
        return clues + self._regions_at.get(cell, [])

    def unlike(self, cells: list[int]) -> Iterator[int]:
        """The first of each bunch: the others have the same reason."""
        met = set()
        for cell in cells:
            if (clues := tuple(self.touching(cell))) not in met:
                met.add(clues)
                yield cell

    def short_clash(self, start: int, supposed: Mapping[int, bool]) -> list[int] | None:
        """One or two clues that rule the supposition out, if there are such."""
        near = dict(islice(self.outward(start), _TWO_CLUES_AWAY))
        clash = easy_clash(given(near.values(), supposed))
        return clash and [list(near)[place] for place in clash]

    def local_clash(self, start: int, supposed: Mapping[int, bool]) -> list[int]:
        """A minimal set of clues that rule the supposition out without the count.

        The search widens from `start`, so a local reason never costs the whole board.
        """
        outward = self.outward(start)
        clues: list[int] = []
        constraints: list[Constraint] = []
        while more := dict(islice(outward, max(40, 3 * len(clues)))):
            clues += more
            constraints += given(more.values(), supposed)
            if clash := minimal_clash(constraints):
                return [clues[place] for place in clash]
        raise AssertionError("these clues were proven to clash")

    def count_clash(self, supposed: Mapping[int, bool]) -> tuple[list[int], Miss]:
        """Clues that rule the supposition out together with the count, and how they miss it."""
        clues, need, _ = self.known.open_clues()
        if supposed:
            row, col = divmod(next(iter(supposed)), self.known.width)
            rank = np.maximum(
                abs(clues // self.known.width - row), abs(clues % self.known.width - col)
            )
        else:
            rank = -need.astype(np.intp)  # high clues outgrow a count soonest
        order: list[int] = [*self._regions, *clues[np.argsort(rank, kind="stable")].tolist()]
        tried = order[: MOST_FOR_A_CELL if supposed else MOST_FOR_A_WRONG_COUNT]
        constraint_of = dict(
            zip(tried, given(map(self.known.constraint, tried), supposed), strict=True)
        )
        hidden = self.known.undecided_count() - len(supposed)
        low, high = (bound - sum(supposed.values()) for bound in self.known.mines_left())

        def clash(some: list[int], total: Total = (low, high)) -> bool:
            return plainly_clash([constraint_of[clue] for clue in some], hidden, total)

        size = 0
        while not clash(tried[:size]):
            if size >= len(tried):
                return order, "other"
            size = 2 * size or 1
        needed = tried[:size]
        for done, clue in enumerate(needed[::-1]):
            checkpoint("finding the clues that matter", done, min(size, len(tried)))
            rest = [other for other in needed if other != clue]
            if clash(rest):
                needed = rest
        if clash(needed, (min(0, high), high)):
            return needed, "more"
        return needed, "fewer" if clash(needed, (low, max(low, hidden))) else "other"
