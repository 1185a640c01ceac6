"""Makes paper puzzles, which have one solution, and exercises, which leave cells unknown."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

import deduce
from deduce.limits import checkpoint
from deduce.playing import GRADES, Grade, Playout, Rule
from deduce.wording import counted
from minesweeper.engine import rules
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import HIDDEN, Mask, Numbers, box_sum
from minesweeper.engine.placement import place_mines

MOST_ACROSS = 30
# The search for one more gives up after so much work, which is counted in cells played.
_WORK, _WORK_OF_PLAY = 3_000_000, 100
_STRONGEST: dict[Grade, Rule] = dict(zip(GRADES, Rule, strict=False))


class Puzzle(NamedTuple):
    """Clues, and the verdict of each hidden cell. An exercise has at most `mine_count` mines."""

    view: Numbers
    mine_count: int
    difficulty: Grade
    mines: Mask
    safe: Mask
    unknown: Mask

    @property
    def is_exercise(self) -> bool:
        return bool(self.unknown.any())

    def position(self) -> deduce.Position:
        count = deduce.at_most(self.mine_count) if self.is_exercise else self.mine_count
        return deduce.Position(self.view, mines=count)


def make_puzzles(
    size: tuple[int, int, int], difficulty: Grade | None, exercises: bool, rng: np.random.Generator
) -> Iterator[Puzzle]:
    """Ever more, all different. Raises ValueError, with the reason, when it finds no more."""
    rows, cols, mines = size
    _check_request(rows, cols, mines, difficulty)
    # A puzzle is played once for each clue that might go, and an exercise is also classified.
    work_of_draw = (rows * cols + _WORK_OF_PLAY) * (4 if exercises else rows * cols - mines)
    layout = np.empty((rows, cols), bool)
    seen: set[bytes] = set()
    draws = max(_WORK // work_of_draw, 20)
    for aim in cycle([difficulty] if difficulty else _STRONGEST):
        for draw in range(draws):
            checkpoint()
            place_mines(layout, mines, rng, "any", (0, 0))
            made = _exercise(layout, rng) if exercises else _puzzle(layout, _STRONGEST[aim], rng)
            # A mixture takes the grades in turn, but does not insist on one that is hard to find.
            any_will_do = not difficulty and draw >= draws // 20
            if made and (made.difficulty == aim or any_will_do) and made.view.tobytes() not in seen:
                seen.add(made.view.tobytes())
                yield made
                break
        else:
            found = f"only {len(seen):,} different" if seen else "no"
            kind = f"{difficulty or ''} {'exercises' if exercises else 'puzzles'}".strip()
            raise ValueError(
                f"found {found} {kind} of {rows}x{cols} with {counted(mines, 'mine')}; "
                "try a larger grid, with about a fifth of its cells mined"
            )


def _check_request(rows: int, cols: int, mines: int, difficulty: Grade | None) -> None:
    rules.checked_shape(rows, cols)
    if max(rows, cols) > MOST_ACROSS:
        raise ValueError(f"a puzzle is at most {MOST_ACROSS} cells each way, not {rows}x{cols}")
    if not 0 < mines < rows * cols:
        many = counted(mines, "mine")
        raise ValueError(f"a puzzle needs a mine and a clue, so {rows}x{cols} cannot have {many}")
    if difficulty == "fiendish":
        raise ValueError(
            "nothing on paper is fiendish: a safe cell shows no new number, so one step by all "
            "the clues decides everything; ask for hard"
        )


def _puzzle(layout: Mask, strongest: Rule, rng: np.random.Generator) -> Puzzle | None:
    """From all the clues, take out in turn each that the rules up to `strongest` can do without.

    Taking a clue out never makes another needless, so one round leaves none that could go.
    """
    mines, counts = int(layout.sum()), box_sum(layout.view(np.int8))
    view = np.where(layout, np.int8(HIDDEN), counts)
    grade: Grade = "easy"
    clues = rng.permutation(np.flatnonzero(~layout)).tolist()
    for done, clue in enumerate(clues):
        checkpoint("taking clues out", done, len(clues))
        view.flat[clue] = HIDDEN
        playout = Playout.on_paper(view, mines)
        if playout.advance(strongest):
            grade = playout.grade
        else:
            view.flat[clue] = counts.flat[clue]
    # A play ends at the last safe cell, so it never takes the step to a mine beside no clue.
    if (layout & ~box_sum(view != HIDDEN)).any():
        return None
    return Puzzle(view, mines, grade, layout.copy(), (view == HIDDEN) & ~layout, layout & False)


def _exercise(layout: Mask, rng: np.random.Generator) -> Puzzle | None:
    """A game after a few lucky clicks, if it has cells of all three verdicts."""
    game, mines = Minesweeper.from_layout(layout), int(layout.sum())
    clicks = rng.integers(1, 2 + layout.size // 4)
    for row, col in rng.permutation(np.argwhere(~layout))[:clicks].tolist():
        game.open_cell(row, col)
    view = np.where(layout, np.int8(HIDDEN), game.view())
    playout = Playout.on_paper(view, mines)
    playout.advance()
    verdicts = playout.proven_mines, playout.opened & (view == HIDDEN), playout.undecided
    if playout.won or not all(cells.any() for cells in verdicts):
        return None
    # The answers must be the same whether the count is taken as exact or as a limit.
    if (deduce.classify(view, mines=deduce.at_most(mines)).is_unknown != playout.undecided).any():
        return None
    return Puzzle(view, mines, playout.grade, *verdicts)
