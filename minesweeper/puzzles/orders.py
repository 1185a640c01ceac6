"""Tasks to order: layouts are drawn until one gives what was asked for."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from deduce.limits import checkpoint
from deduce.playing import GRADES, Grade
from deduce.wording import counted
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Mask, Numbers
from minesweeper.engine.placement import place_mines
from minesweeper.puzzles import drills, paper
from minesweeper.puzzles.identity import SPLITS, Split, split_of
from minesweeper.puzzles.task import KINDS, Kind, Task, check_choice
from minesweeper.review.patterns import CHAIN, COUNTING, ONE_CLUE, PATTERNS

T = TypeVar("T")

MOST_ACROSS = 30
_SIZES: dict[Kind, tuple[int, int, int]] = {
    "puzzle": (7, 7, 10),
    "exercise": (4, 4, 3),
    "next_safe": (8, 8, 13),
}
_PLURALS: dict[Kind, str] = {"puzzle": "puzzles", "exercise": "exercises", "next_safe": "drills"}
# The search for one more gives up after so much work, which is counted in cells played.
_WORK, _WORK_OF_PLAY = 3_000_000, 100


class Found(NamedTuple, Generic[T]):
    """What a search came to. Tasks that count as one have the same key."""

    draws: int
    key_and_task: tuple[Hashable, T] | None


@dataclass(frozen=True)
class Order:
    """What is asked for. A drill with no size of its own is cut down to what its proof needs."""

    kind: Kind
    size: tuple[int, int, int]
    is_sized: bool
    difficulty: Grade | None
    pattern: str | None
    split: Split | None

    @property
    def aims(self) -> list[str]:
        """The patterns of a drill, or else the grades, that the tasks take in turn."""
        if self.kind != "next_safe":
            return [grade for grade in GRADES[:3] if self.difficulty in (None, grade)]
        patterns = [self.pattern] if self.pattern else PATTERNS
        return [pattern for pattern in patterns if self.difficulty in (None, grade_of(pattern))]

    @property
    def most_draws(self) -> int:
        rows, cols, mines = self.size
        # A puzzle is played once for each clue that might go.
        plays = {"puzzle": rows * cols - mines, "exercise": 4, "next_safe": 20}[self.kind]
        return max(_WORK // ((rows * cols + _WORK_OF_PLAY) * plays), 20)

    def search(self, turn: int, rng: np.random.Generator) -> tuple[int, Task | None]:
        """A task, if one is found, and the layouts drawn for it."""
        rows, cols, mines = self.size
        layout, aims, most = np.empty((rows, cols), bool), self.aims, self.most_draws
        for draw in range(most):
            checkpoint()
            place_mines(layout, mines, rng, "any", (0, 0))
            # A mixture takes its aims in turn, but does not insist on one that is hard to find.
            aim = aims[(turn + draw // max(most // 20, 1)) % len(aims)]
            task = self._task(layout, aim, rng)
            if task and self._is_in_split(task.position.view):
                return draw + 1, task
        return most, None

    def shortfall(self, found: int) -> ValueError:
        rows, cols, mines = self.size
        many = f"only {found:,} different" if found else "no"
        which = [self.split, self.pattern or self.difficulty, _PLURALS[self.kind]]
        return ValueError(
            f"found {many} {' '.join(filter(None, which))} of {rows}x{cols} with "
            f"{counted(mines, 'mine')}; try a larger grid, with about a fifth of its cells mined"
        )

    def _is_in_split(self, view: Numbers) -> bool:
        return not self.split or split_of(view) == self.split

    def _task(self, layout: Mask, aim: str, rng: np.random.Generator) -> Task | None:
        if self.kind == "puzzle":
            return paper.puzzle(layout, aim, rng)
        if self.kind == "exercise":
            played = paper.after_lucky_clicks(layout, rng)
            return paper.exercise(played, self.size[2], aim) if self._is_in_split(played) else None
        if (view := drills.drill(layout, aim, rng)) is None:
            return None
        if not self.is_sized:
            view, layout = drills.trimmed(view, layout, aim)
        return Task("next_safe", view, int(layout.sum()), grade_of(aim))


def distinct(order: Order, searches: Iterable[Found[T]]) -> Iterator[T]:
    """Each that is new. Raises ValueError, which says how many it found, when they run out."""
    seen: set[Hashable] = set()
    in_vain = 0
    for draws, found in searches:
        if found and found[0] not in seen:
            seen.add(found[0])
            in_vain = 0
            yield found[1]
        elif (in_vain := in_vain + draws) >= order.most_draws:
            raise order.shortfall(len(seen))


def checked_order(
    kind: Kind,
    rows: int | None,
    cols: int | None,
    mines: int | None,
    difficulty: Grade | None,
    pattern: str | None,
    split: Split | None,
) -> Order:
    check_choice("kind", kind, KINDS)
    if difficulty == "fiendish":
        raise ValueError(
            "nothing on paper is fiendish: a safe cell shows no new number, so one step by all "
            "the clues decides everything; ask for hard"
        )
    for what, choice, choices in (
        ("difficulty", difficulty, GRADES[:3]),
        ("pattern", pattern, PATTERNS),
        ("split", split, SPLITS),
    ):
        if choice is not None:
            check_choice(what, choice, choices)
    if pattern and kind != "next_safe":
        raise ValueError(f"only a task of the kind next_safe has a pattern, and {kind} has none")
    if pattern and difficulty not in (None, grade_of(pattern)):
        raise ValueError(f"the pattern {pattern!r} is {grade_of(pattern)}, never {difficulty}")
    is_sized = (rows, cols, mines) != (None, None, None)
    return Order(kind, _checked_size(kind, rows, cols, mines), is_sized, difficulty, pattern, split)


def _checked_size(
    kind: Kind, rows: int | None, cols: int | None, mines: int | None
) -> tuple[int, int, int]:
    if rows is None and cols is None:
        rows, cols, usual = _SIZES[kind]
    elif rows is None or cols is None:
        raise ValueError("give both rows and cols, or neither")
    else:
        rows, cols = rules.checked_shape(rows, cols)
        usual = max(round(rows * cols / 5), 1)
    mines = usual if mines is None else rules.integer(mines, "mines")
    if max(rows, cols) > MOST_ACROSS:
        raise ValueError(f"a puzzle is at most {MOST_ACROSS} cells each way, not {rows}x{cols}")
    if not 0 < mines < rows * cols:
        many = counted(mines, "mine")
        raise ValueError(f"a puzzle needs a mine and a clue, so {rows}x{cols} cannot have {many}")
    return rows, cols, mines


def grade_of(pattern: str) -> Grade:
    return "easy" if pattern == ONE_CLUE else "hard" if pattern in (CHAIN, COUNTING) else "medium"
