"""The three kinds of step, and the four grades that their counts give."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal, TypeAlias, get_args

Grade: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]
GRADES: tuple[Grade, ...] = get_args(Grade)

MOST_HARD_STEPS = 2


class Rule(IntEnum):
    """What a step looks at, the weakest first. A step takes everything that its rule decides."""

    ONE_CLUE = 1  # or the count alone, once every mine is known
    TWO_CLUES = 2
    ALL_CLUES = 3  # and the count


def grade_of(steps: Mapping[Rule, int]) -> Grade:
    if steps[Rule.ALL_CLUES]:
        return "fiendish" if steps[Rule.ALL_CLUES] > MOST_HARD_STEPS else "hard"
    return "medium" if steps[Rule.TWO_CLUES] else "easy"


def check_grade(difficulty: object) -> None:
    if difficulty is not None and difficulty not in GRADES:
        raise ValueError(f"difficulty must be one of {', '.join(GRADES)}, not {difficulty!r}")
