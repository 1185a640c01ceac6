"""What a review finds, as plain data."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

import deduce
from deduce.wording import counted
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Kind
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures.board import BoardFigures, figures_of
from minesweeper.figures.pace import stnb
from minesweeper.replays import Replay
from minesweeper.replays.board import Board
from minesweeper.replays.clicks import BUTTONS, Button, Click
from minesweeper.replays.modes import rules_of
from minesweeper.review.judge import Judgement

# Why a game was lost: a mistake; a forced guess much riskier than the best; or any other guess.
Loss: TypeAlias = Literal["avoidable", "poor_guess", "bad_luck", "unjudged"]

# A forced guess is poor if its chance to win, or else to survive, is this far below the best's.
POOR_BY = 0.05


@dataclass(frozen=True)
class JudgedMove:
    """`risk` is the exact chance that the move hit a mine, and `shown` the clues it uncovered.

    A guess is `unavoidable` if it is a toss that no later move can settle. It is `spared` if the
    rules of the game's mode let it survive, and `punished` if they made it lose. It is `foreknown`
    if it survived where the player may have known the mines. In all three its risk was not run.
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
    foreknown: bool = False

    @property
    def is_mistake(self) -> bool:
        excused = self.unavoidable or self.spared or self.foreknown
        return self.judgement in ("blunder", "needless_guess") and not excused


@dataclass(frozen=True, eq=False, repr=False)
class Moment:
    """Move `index` of a game, with the `position` before it and the `cells` that it opened.

    `reason` proves the easiest safe cell, if there was one, and `warning` that a blunder was one.
    `pattern` names the deduction that was missed. A guess has the prospects of its riskiest cell
    in `played`, and a forced one those of the solver's choice in `best`. `pause` is the seconds
    waited before the move, on a pause only. `complete` is False if time ran out on any of these.
    A mistake `repeats` the earlier move, by its index, that first overlooked the same deduction.
    `mode` names the rules that held for this move.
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
    repeats: int | None = None
    mode: str = "standard"

    @property
    def mistake(self) -> bool:
        return self.pause is None and self.move.is_mistake

    @property
    def spared(self) -> bool:
        return self.pause is None and self.move.spared

    @property
    def punished(self) -> bool:
        return self.pause is None and self.move.punished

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
        self.mode, self.game = replay.mode, replay.game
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
    def was_left_to_chance(self) -> bool:
        """Not if mines moved or were known. Nor if the first click lost, which is not judged."""
        at_once = self.lost and self.moves[-1].judgement == "first"
        return rules_of(self.mode).leaves_it_to_chance and not at_once

    @property
    def luck(self) -> float | None:
        """The chance to survive all the moves that were made, where chance alone decided that."""
        if self.status == "incomplete" or not self.was_left_to_chance:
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

    @cached_property
    def _figures(self) -> BoardFigures:
        return figures_of(self.replay.layout)

    @property
    def zini(self) -> int | None:
        return self._figures.zini

    @property
    def human_zini(self) -> int | None:
        return self._figures.human_zini

    @property
    def openings(self) -> int:
        return self._figures.openings

    @property
    def islands(self) -> int:
        return self._figures.islands

    @property
    def click_kinds(self) -> dict[Button, list[int]] | None:
        """For each kind, the clicks made and those of them that were effective."""
        if (log := self.replay.click_log) is None or self.replay.earlier:
            return None
        kinds = {button: [0, 0] for button in BUTTONS.values()}
        for click in log:
            kinds[click.kind][0] += 1
            kinds[click.kind][1] += not click.waste
        return kinds

    @property
    def wasted(self) -> list[Click]:
        """The clicks that were not effective."""
        return [click for click in self.replay.click_log or [] if click.waste]

    @property
    def throughput(self) -> float | None:
        """3BV solved for each effective click."""
        effective = self.clicks - len(self.wasted)
        if self.click_kinds is None:
            return None
        return self.three_bv_solved / effective if effective else 0.0

    @property
    def correctness(self) -> float | None:
        """The share of the clicks that were effective."""
        if self.click_kinds is None:
            return None
        return 1 - len(self.wasted) / self.clicks if self.clicks else 0.0

    @property
    def stnb(self) -> float | None:
        if not self.seconds or self.replay.earlier:
            return None
        size = self.rows, self.cols, self.mine_count
        return stnb(size, self.three_bv, self.three_bv_solved, self.seconds)

    @property
    def mines(self) -> list[Cell] | None:
        """All those of a lost game, which its program shows at the end."""
        rows, cols = self.replay.layout.nonzero()
        return list(zip(rows.tolist(), cols.tolist(), strict=True)) if self.lost else None

    @property
    def loss(self) -> Loss | None:
        if not self.lost:
            return None
        last = self.moments[-1]
        if last.move.is_mistake:
            return "avoidable"
        if last.move.judgement == "unjudged" or not last.complete:
            return "unjudged"
        if last.move.judgement != "first" and not rules_of(last.mode).leaves_it_to_chance:
            return "unjudged"  # it was no matter of luck, and nothing better can be named
        return "poor_guess" if last.is_poor_guess else "bad_luck"

    def position(self, index: int) -> deduce.Position:
        """What the player saw before this move. After a loss, the mine that was hit is shown."""
        if not 0 <= index <= len(self.moves):
            raise IndexError(f"the positions run from 0 to {len(self.moves)}, not to {index}")
        return position_of(self.replay.board(self.replay.moves[:index]))

    def __repr__(self) -> str:
        mistakes = counted(sum(move.is_mistake for move in self.moves), "mistake")
        return f"<Report: {repr(self.replay).removeprefix('<Replay ')[:-1]}, {mistakes}>"


def position_of(board: Board) -> deduce.Position:
    return deduce.Position(board.view(), flags=board.flags, mines=int(board.layout.sum()))
