"""The search for a board that needs no guess, of any grade or of the one asked for."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from deduce.limits import checkpoint
from deduce.playing import MOST_HARD_STEPS, Grade, Rule, check_grade
from deduce.wording import counted
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask, patch_around
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import Seed
from minesweeper.noguess.repairs import free_cells, nudge, repair
from minesweeper.referee import Referee

# The search gives up after so much work, which is counted in cells played so that a seed gives
# the same answer on any machine. It has more where it must also find steps of some rule.
_WORK, _WORK_PER_CELL, _WORK_TO_FIND_STEPS = 150_000, 600, 2_000_000
_WORK_OF_PASS, _WORK_OF_REPAIR = 100, 50
# A draw is dropped after this many passes that come no nearer to the aim.
_PATIENCE = 100
# A hard step is *early* if this share of the board is still free, which leaves room for more.
_EARLY = 0.2
# Where the solver fails early and a step by it is wanted, it is given so many other positions.
_NUDGES = 50


class _Aim(NamedTuple):
    """The strongest rule that a board may take, and from `least` to `most` steps by it."""

    rule: Rule
    least: int
    most: float = math.inf


_AIMS: dict[Grade | None, _Aim] = {
    None: _Aim(Rule.ALL_CLUES, 0),
    "easy": _Aim(Rule.ONE_CLUE, 0),
    "medium": _Aim(Rule.TWO_CLUES, 1),
    "hard": _Aim(Rule.ALL_CLUES, 1, MOST_HARD_STEPS),
    "fiendish": _Aim(Rule.ALL_CLUES, MOST_HARD_STEPS + 1),
}


class _Pass(NamedTuple):
    """How one play of a board from its first click went."""

    is_clean: bool  # it reached the end, and no mine was moved
    steps: int  # by the aim's rule
    # The free cells at each early hard step. They have no bearing on the game up to there.
    free: list[Mask]


def generate(
    rows: int,
    cols: int,
    mines: int,
    start: Cell,
    seed: Seed = None,
    *,
    difficulty: Grade | None = None,
) -> Mask:
    """A layout with exactly these mines and a zero at `start`, which needs no guess.

    With `difficulty`, it has that grade. Raises ValueError, with the reason, if there is no such
    layout or the search gives up.
    """
    rows, cols = rules.checked_shape(rows, cols)
    start = rules.checked_cell(*start, rows, cols)
    mines = rules.checked_mine_count(mines, rows, cols, "any")
    if mines > (room := rows * cols - len(patch_around(*start, rows, cols))):
        raise ValueError(
            f"a no-guess start is a zero, which leaves a {rows}x{cols} field room for "
            f"{counted(room, 'mine')}, not {mines}"
        )
    refuse_coin_toss(rows, cols, mines)
    check_grade(difficulty)
    search = _Search((rows, cols), mines, start, _AIMS[difficulty], np.random.default_rng(seed))
    while search.work_left > 0:
        if search.try_a_draw():
            return search.layout
    advice = "fewer mines or a wider field"
    if search.found_easier:
        advice = "a lower difficulty, or a larger field with about a fifth of its cells mined"
    request = f"{difficulty or ''} {rows}x{cols} layout of {counted(mines, 'mine')}".lstrip()
    raise ValueError(
        f"found no {request} that logic clears from {start}; there may be none, so try {advice}"
    )


def refuse_coin_toss(rows: int, cols: int, mines: int) -> None:
    if min(rows, cols) == 2 and mines % 2:
        raise ValueError("on a field two cells across, an odd number of mines leaves a coin toss")


class _Search:
    """Plays a draw, and repairs it wherever it sticks or would take too hard a step.

    A repair can spoil an earlier step, so a board is accepted only after a pass that needs none.
    """

    def __init__(
        self, shape: tuple[int, int], mines: int, start: Cell, aim: _Aim, rng: np.random.Generator
    ) -> None:
        self.mines, self.start, self.aim, self.rng = mines, start, aim, rng
        self.random = Random(int(rng.integers(2**63)))  # far quicker than NumPy at single draws
        self.layout: Mask = np.empty(shape, bool)
        self.opening = patch_around(*start, *shape)
        self.work_left = _WORK + _WORK_PER_CELL * self.layout.size
        self.work_left += _WORK_TO_FIND_STEPS * (aim.least > 0)
        self.found_easier = False

    def try_a_draw(self) -> bool:
        """Whether a new draw could be turned into a `layout` that meets the aim."""
        place_mines(self.layout, self.mines, self.rng, "opening", self.start)
        patience, most_kept = _PATIENCE, 0
        while patience and self.work_left > 0:
            patience -= 1
            is_clean, steps, free = self._play()
            if steps >= self.aim.least:
                if is_clean:
                    return True
                continue
            self.found_easier |= is_clean
            if not free:
                break
            # Too easy. Keep the early hard steps, and draw what lies beyond them again.
            beyond = free[-1].reshape(self.layout.shape)
            self.layout[beyond] = self.rng.permutation(self.layout[beyond])
            if len(free) > most_kept:
                patience, most_kept = _PATIENCE, len(free)
        return False

    def _play(self) -> _Pass:
        referee, aim = Referee(self.layout, self.start), self.aim
        playout, steps = referee.playout, referee.playout.steps
        self.work_left -= _WORK_OF_PASS + self.layout.size
        most, early = aim.most, []
        while not playout.advance(min(aim.rule, Rule.TWO_CLUES)):
            checkpoint("repairing", playout.opened_count(), self.layout.size - self.mines)
            if aim.rule == Rule.ALL_CLUES and steps[aim.rule] < most:
                # One hard step soon turns up by itself. Several must be sought.
                is_sought = aim.least > 1 and steps[aim.rule] < aim.least
                free = free_cells(playout, playout.constraints())
                is_sought_early = is_sought and free.mean() >= _EARLY
                if playout.step() or (is_sought_early and self._harden(referee)):
                    if is_sought_early:
                        early.append(free)
                    continue
                # The solver mostly fails, at a cost, so from here it is asked only for the aim.
                most = aim.least
            self.work_left -= _WORK_OF_REPAIR
            if self.work_left <= 0 or not repair(referee, self.opening, self.random):
                break
        is_clean = playout.won and np.array_equal(referee.layout, self.layout)
        self.layout = referee.layout
        return _Pass(is_clean, steps[aim.rule], early)

    def _harden(self, referee: Referee) -> bool:
        """Look for numbers that only all the clues together can use, and take that step."""
        for _ in range(_NUDGES):
            self.work_left -= _WORK_OF_REPAIR
            if nudge(referee, self.random) and referee.playout.step():
                return True
        return False
