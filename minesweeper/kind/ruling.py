"""What a kind or strict game made of one move."""

from dataclasses import dataclass

import deduce
from minesweeper.review.judge import Judged, Judgement
from minesweeper.review.words import PUNISHED, why_spared

NOT_IN_TIME = "That move was not judged in time, so no mine moved."


@dataclass(frozen=True)
class Ruling:
    """`judgement`, `risk` and `unavoidable` are as in a review.

    A guess is `spared` if the rules let it survive, and `punished` if they made it lose, whether
    or not a mine had to move for that. After a loss, `reason` proves a cell that was safe, if
    there was one. `str()` is what to tell the player, which for most moves is nothing.
    """

    judgement: Judgement
    risk: float | None = None
    unavoidable: bool | None = None
    spared: bool = False
    punished: bool = False
    reason: deduce.Reason | None = None

    def __str__(self) -> str:
        if self.judgement == "unjudged":
            return NOT_IN_TIME
        if self.spared:
            return why_spared(self.unavoidable)
        told = [PUNISHED] * self.punished
        return " ".join([*told, str(self.reason)] if self.reason else told)

    def __repr__(self) -> str:
        return f"<Ruling: {self.judgement}{', spared' * self.spared}{', punished' * self.punished}>"


def ruling_on(judged: Judged, strict: bool) -> Ruling:
    """The rules. A proven move survives and a blunder loses with no help: every layout agrees."""
    return Ruling(*judged, spared=judged.had_to_be_made, punished=strict and judged.was_a_gamble)
