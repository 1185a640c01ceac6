"""What a review finds, as plain data."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import deduce
from deduce.wording import counted
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Kind
from minesweeper.engine.three_bv import three_bv
from minesweeper.replays import Replay
from minesweeper.replays.board import Board
from minesweeper.review.judge import Judgement

# Why a game was lost: a mistake; a forced guess much riskier than the best; or any other guess.
Loss: TypeAlias = Literal["avoidable", "poor_guess", "bad_luck", "unjudged"]

# A forced guess is poor if its chance to win, or else to survive, is this far below the best's.
POOR_BY = 0.05
# In these modes mines move to spare a guess, so its risk was never run.
SPARING_MODES = ("kind", "strict")


@dataclass(frozen=True)
class JudgedMove:
    """`risk` is the exact chance that the move hit a mine, and `shown` the clues it uncovered.

    A guess is `unavoidable` if it is a toss that no later move can settle. In a kind or strict
    game it is `spared` if the rules let it survive, and `punished` if they made it lose.
    """

    kind: Kind
    cell: Cell
    seconds: float | None
    judgement: Judgement | None = None
    risk: float | None = None
    unavoidable: bool | None = None
    shown: dict[Cell, int] = field(default_factory=dict, repr=False, compare=False)
    spared: bool = False
    punished: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.judgement in ("blunder", "needless_guess") and not self.unavoidable


@dataclass(frozen=True, eq=False, repr=False)
class Moment:
    """Move `index` of a game, with the `position` before it and the `cells` that it opened.

    `reason` proves the easiest safe cell, if there was one, and `warning` that a blunder was one.
    `pattern` names the deduction that was missed. A guess has the prospects of its riskiest cell
    in `played`, and a forced one those of the solver's choice in `best`. `pause` is the seconds
    waited before the move, on a pause only. `complete` is False if time ran out on any of these.
    """

    index: int
    move: JudgedMove
    position: deduce.Position
    cells: list[Cell]
    fatal: bool = False
    reason: deduce.Reason | None = None
    warning: deduce.Reason | None = None
    pattern: str | None = None
    played: deduce.Move | None = None
    best: deduce.Move | None = None
    pause: float | None = None
    complete: bool = True

    @property
    def is_poor_guess(self) -> bool:
        best, played, risk = self.best, self.played, self.move.risk
        if not best or not played or risk is None or self.move.unavoidable:
            return False
        if best.win_chance and played.win_chance is not None and math.isclose(risk, played.risk):
            return played.win_chance < best.win_chance - POOR_BY
        return risk > best.risk + POOR_BY

    def __repr__(self) -> str:
        what = self.move.judgement if self.pause is None else "pause"
        return f"<Moment: {what} at move {self.index}{', fatal' * self.fatal}>"


class Report:
    """One game, judged. A figure is None where the times or the judgements that it needs lack."""

    def __init__(
        self, replay: Replay, moves: list[JudgedMove], moments: list[Moment], pauses: list[Moment]
    ) -> None:
        self.replay, self.moves, self.moments, self.pauses = replay, moves, moments, pauses
        self.file, self.player, self.notes = replay.file, replay.player, replay.notes
        self.mode = replay.mode
        self.won, self.lost, self.seconds = replay.won, replay.lost, replay.seconds
        self.rows, self.cols = replay.layout.shape
        self.mine_count, self.clicks = int(replay.layout.sum()), replay.clicks
        self.three_bv = three_bv(replay.layout)
        self.three_bv_solved = three_bv(replay.layout, replay.opened)
        # These two keys of the JSON are no identifiers, but `getattr` finds them like the rest.
        vars(self).update({"3bv": self.three_bv, "3bv_solved": self.three_bv_solved})

    @property
    def status(self) -> Literal["ok", "incomplete"]:
        return "incomplete" if any(move.judgement == "unjudged" for move in self.moves) else "ok"

    @property
    def luck(self) -> float | None:
        """The chance to survive all the moves that were made, on mines that stay put."""
        if self.status == "incomplete" or self.mode in SPARING_MODES:
            return None
        return math.prod((1 - move.risk for move in self.moves if move.risk), start=1.0)

    @property
    def speed(self) -> float | None:
        """3BV solved a second."""
        return self.three_bv_solved / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float | None:
        """3BV solved a click."""
        whole = self.clicks and not self.replay.earlier
        return self.three_bv_solved / self.clicks if whole else None

    @property
    def loss(self) -> Loss | None:
        if not self.lost:
            return None
        last = self.moments[-1]
        if last.move.is_mistake:
            return "avoidable"
        if last.move.judgement == "unjudged" or not last.complete:
            return "unjudged"
        return "poor_guess" if last.is_poor_guess else "bad_luck"

    def position(self, index: int) -> deduce.Position:
        """What the player saw before this move. After a loss, the mine that was hit is shown."""
        if not 0 <= index <= len(self.moves):
            raise IndexError(f"the positions run from 0 to {len(self.moves)}, not to {index}")
        return position_of(self.replay.board(self.replay.moves[:index]))

    def __repr__(self) -> str:
        mistakes = counted(sum(move.is_mistake for move in self.moves), "mistake")
        return f"<Report: {repr(self.replay).removeprefix('<Replay ')[:-1]}, {mistakes}>"


@dataclass(frozen=True)
class Summary:
    """Several games. `losses` counts them by cause, and `patterns` the misses, most first."""

    games: int
    wins: int
    losses: dict[Loss, int]
    mistakes: int
    patterns: dict[str, int]

    @property
    def avoidable_share(self) -> float | None:
        """Of the losses that were judged."""
        judged = sum(self.losses.values()) - self.losses.get("unjudged", 0)
        return self.losses.get("avoidable", 0) / judged if judged else None


def summarise(reports: Iterable[Report]) -> Summary:
    reports = list(reports)
    mistakes = [moment for report in reports for moment in report.moments if moment.move.is_mistake]
    return Summary(
        len(reports),
        sum(report.won for report in reports),
        dict(Counter(report.loss for report in reports if report.loss)),
        len(mistakes),
        dict(Counter(moment.pattern for moment in mistakes if moment.pattern).most_common()),
    )


def position_of(board: Board) -> deduce.Position:
    return deduce.Position(board.view(), flags=board.flags, mines=int(board.layout.sum()))
