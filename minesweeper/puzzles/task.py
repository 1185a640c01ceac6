"""A position, the question to ask of it, and the exact answer."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

import deduce
from deduce.playing import GRADES, Grade, solution
from deduce.wording import counted, listed, name
from minesweeper.engine.neighbours import HIDDEN, Cell, Numbers
from minesweeper.puzzles.identity import id_of
from minesweeper.puzzles.replies import answer_in
from minesweeper.review.patterns import pattern_of

Kind: TypeAlias = Literal["puzzle", "exercise", "next_safe"]
KINDS: tuple[Kind, ...] = ("puzzle", "exercise", "next_safe")

RULES = (
    "A number tells how many of the cells that touch it, by a side or a corner, hold a mine. "
    "A cell with a number holds none."
)
_QUESTIONS: dict[Kind, tuple[str, str]] = {
    "puzzle": ("Find every mine. There is exactly one solution.", "(row, col) (row, col) ..."),
    "exercise": (
        "Find every hidden cell that must be a mine, and every hidden cell that must be safe. "
        "Leave out those that could be either.",
        "mines: (row, col) ... safe: (row, col) ...",
    ),
    "next_safe": ("Name one hidden cell that must be safe.", "(row, col)"),
}
# The steps call more unknown cells than this "the rest".
_MOST_NAMED = 16


class Task:
    """`make` and `from_report` give these. Each part is worked out when it is first asked for."""

    def __init__(self, kind: Kind, view: Numbers, mine_count: int, difficulty: Grade) -> None:
        self.kind, self.mine_count, self.difficulty = kind, mine_count, difficulty
        count = deduce.at_most(mine_count) if kind == "exercise" else mine_count
        self.position = deduce.Position(view, mines=count)

    @classmethod
    def from_json(cls, line: Mapping[str, Any]) -> Self:
        """The task in a line of `minesweeper puzzles --json`, once that is parsed."""
        for key in ("kind", "view", "mine_count", "difficulty"):
            if line.get(key) is None:
                raise ValueError(f'a task needs the key "{key}"')
        check_choice("kind", line["kind"], KINDS)
        check_choice("difficulty", line["difficulty"], GRADES)
        return cls(line["kind"], line["view"], line["mine_count"], line["difficulty"])

    @cached_property
    def id(self) -> str:
        """The same for turned and mirrored copies, and in every release."""
        return id_of(self.kind, self.mine_count, self.position.view)

    @cached_property
    def verdicts(self) -> deduce.Verdicts:
        return deduce.classify(self.position)

    @property
    def pattern(self) -> str | None:
        """The review's name for the easiest way to a safe cell. Other kinds have none."""
        return pattern_of(self._easiest) if self.kind == "next_safe" else None

    @property
    def prompt(self) -> str:
        """All that is needed to solve the task, and the form that the answer must take."""
        (rows, cols), (question, form) = self.position.shape, _QUESTIONS[self.kind]
        grid = "\n".join(
            " ".join("?" if code == HIDDEN else str(code) for code in row)
            for row in self.position.view.tolist()
        )
        bound = "at most" if self.kind == "exercise" else "exactly"
        return (
            f"This Minesweeper board has {counted(rows, 'row')} and {counted(cols, 'column')}, "
            f"and holds {bound} {counted(self.mine_count, 'mine')}. "
            f"A ? is a hidden cell, which may hold a mine. {RULES}\n\n{grid}\n\n"
            "A cell is named (row, col). Rows are numbered from 0 at the top, and columns from 0 "
            f"at the left. {question} End your reply with your answer in this form:\n"
            f"<answer>{form}</answer>"
        )

    @property
    def answer(self) -> str:
        """A reply that scores 1."""
        if self.kind == "next_safe":
            return f"<answer>{_spelled([self._easiest.cell])}</answer>"
        mines, safe = _spelled(self.verdicts.mines), _spelled(self.verdicts.safe)
        cells = mines if self.kind == "puzzle" else f"mines: {mines} safe: {safe}"
        return f"<answer>{cells}</answer>"

    @cached_property
    def steps(self) -> list[str]:
        """A worked solution. Each step takes the earlier ones as known."""
        if self.kind == "next_safe":
            return [str(step) for step in self._easiest.steps]
        steps = [step.words for step in solution(self.position)]
        if unknown := [name(cell) for cell in self.verdicts.unknown]:
            which = listed(unknown) if len(unknown) <= _MOST_NAMED else "The rest"
            steps.append(
                f"{which}: unknown. Each is a mine in one layout that fits, and safe in another."
            )
        return steps

    def score(self, reply: str | None) -> float:
        """1.0 if the last answer in the reply is right, and 0.0 for anything else."""
        given = answer_in(reply) if isinstance(reply, str) else None
        if self.kind == "next_safe":
            return float(any(given == {"": {cell}} for cell in self.verdicts.safe))
        return float(given == answer_in(self.answer))

    def __repr__(self) -> str:
        rows, cols = self.position.shape
        size = f"{rows}x{cols}/{self.mine_count}"
        return f"<Task {self.id}: {self.pattern or self.difficulty} {self.kind}, {size}>"

    @cached_property
    def _easiest(self) -> deduce.Reason:
        if not (reason := deduce.next_safe(self.position)):
            raise ValueError("no cell of this position is proven safe")
        return reason


def check_choice(what: str, choice: object, choices: tuple[str, ...]) -> None:
    if choice not in choices:
        raise ValueError(f"{what} must be one of {', '.join(choices)}, not {choice!r:.40}")


def _spelled(cells: Iterable[Cell]) -> str:
    return " ".join(f"({row}, {col})" for row, col in cells)
