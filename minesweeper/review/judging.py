"""Judging each move by what was visible before it."""

import heapq
import math
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

import deduce
from deduce.limits import checked_seconds, checkpoint, watching
from minesweeper.engine.neighbours import MINE, Cell, Mask
from minesweeper.engine.record import Move
from minesweeper.replays import Replay
from minesweeper.replays.board import Board
from minesweeper.review.findings import JudgedMove, Judgement, Moment, Report, position_of
from minesweeper.review.patterns import pattern_of

TIME_LIMIT = 5.0
MOST_PAUSES = 3
SHORTEST_PAUSE = 1.0


def review(replay: Replay, *, time_limit: float | None = TIME_LIMIT) -> Report:
    """Judge a game. A move may take `time_limit` seconds to judge, and as long to explain."""
    if not isinstance(replay, Replay):
        raise TypeError(f"expected a Replay, as replays.read gives, not {type(replay).__name__}")
    checked_seconds(time_limit)
    judge, waits = _Judge(replay.board(), time_limit), _longest_waits(replay.moves)
    moves, moments, pauses = [], [], []
    for index, move in enumerate(replay.moves):
        with suppress(deduce.LimitReached):  # a caller's deadline leaves the rest unjudged
            checkpoint("judging moves", index, len(replay.moves))
        fatal = replay.lost and index == len(replay.moves) - 1
        judged = judge.judged(move)
        if fatal or judged.judgement not in (None, "first", "proven"):
            moments.append(judge.explained(replace(judge.moment(index, judged), fatal=fatal)))
            judged = moments[-1].move
        if index in waits:
            pauses.append(judge.pause(judge.moment(index, judged), waits[index]))
        moves.append(replace(judged, shown=judge.play(move)))
    return Report(replay, moves, moments, pauses)


def _longest_waits(moves: list[Move]) -> dict[int, float]:
    waits = {
        index: round(move.seconds - before.seconds, 3)
        for index, (before, move) in enumerate(pairwise(moves), 1)
        if move.seconds is not None and before.seconds is not None
    }
    longest = heapq.nlargest(MOST_PAUSES, waits.items(), key=lambda wait: wait[1])
    return {index: wait for index, wait in longest if wait >= SHORTEST_PAUSE}


class _Judge:
    """Follows a game, and asks the solver only about moves that are not yet proven safe."""

    def __init__(self, board: Board, time_limit: float | None) -> None:
        self._board, self._time_limit = board, time_limit
        self._latest = deduce.Analysis(board.view(), mines=int(board.layout.sum()))
        self._news: dict[Cell, int] = {}
        self._proven_safe: Mask = np.zeros_like(board.layout)
        self._started = bool(board.opened.any())

    @property
    def _analysis(self) -> deduce.Analysis:
        if self._news:
            self._latest, self._news = self._latest.reveal(self._news), {}
        return self._latest

    def play(self, move: Move) -> dict[Cell, int]:
        self._board.play(move)
        self._news |= self._board.shown
        self._started |= move.kind == "open"
        return self._board.shown

    def judged(self, move: Move) -> JudgedMove:
        if move.kind in ("flag", "unflag"):
            return JudgedMove(*move)
        if not self._started:
            return JudgedMove(*move, "first", 0.0)
        try:
            with watching(self._time_limit):
                return JudgedMove(*move, *self._judgement(move))
        except deduce.LimitReached:
            return JudgedMove(*move, "unjudged")

    def moment(self, index: int, move: JudgedMove) -> Moment:
        cells = self._board.targets(Move(move.kind, move.cell))
        return Moment(index, move, position_of(self._board), cells)

    def pause(self, moment: Moment, seconds: float) -> Moment:
        try:
            reason = self._analysis.next_safe(time_limit=self._time_limit)
        except deduce.LimitReached:
            return replace(moment, pause=seconds, complete=False)
        pattern = pattern_of(reason) if reason else None
        return replace(moment, pause=seconds, reason=reason, pattern=pattern)

    def explained(self, moment: Moment) -> Moment:
        """The moment with as much of its explanation as time allows."""
        judgement, analysis = moment.move.judgement, self._analysis
        if judgement in ("first", "unjudged"):
            return moment
        try:
            with watching(self._time_limit):
                if judgement == "blunder":
                    moment = replace(moment, warning=self._warning(moment))
                else:
                    moment = self._with_prospects(moment)
                if judgement == "forced_guess":
                    # Deep thought on every guess would take a long game past its few seconds.
                    best = analysis.best_move("deep" if moment.fatal else "strong")
                    return replace(moment, best=best)
                moment = replace(moment, reason=analysis.next_safe())
        except deduce.LimitReached:
            return replace(moment, complete=False)
        missed = moment.warning or moment.reason
        return replace(moment, pattern=pattern_of(missed) if missed else None)

    def _judgement(self, move: Move) -> tuple[Judgement, float]:
        cells = self._board.targets(move)
        if all(self._proven_safe[cell] for cell in cells):
            return "proven", 0.0
        try:
            verdicts = self._analysis.verdicts()
        except deduce.LimitReached as limit:
            # One hard corner must not leave every easy move beside it unjudged.
            self._proven_safe = self._proven_safe | limit.is_safe
            if all(self._proven_safe[cell] for cell in cells):
                return "proven", 0.0
            raise
        self._proven_safe = verdicts.is_safe
        if all(verdicts.is_safe[cell] for cell in cells):
            return "proven", 0.0
        if any(verdicts.is_mine[cell] for cell in cells):
            return "blunder", 1.0
        if move.kind == "open":
            risk = float(self._analysis.probabilities()[move.cell])
        elif chance := self._chance_of_all_mines(self._board.flags_around(move.cell)):
            risk = 1 - chance  # a chord is safe exactly if all its flags are right
        else:
            return "blunder", 1.0
        return "needless_guess" if verdicts.is_safe.any() else "forced_guess", risk

    def _chance_of_all_mines(self, cells: list[Cell]) -> float:
        """By the chain rule: each cell's chance, given that those before it are mines."""
        analysis, chance = self._analysis, 1.0
        for cell in cells:
            if chance and (given := float(analysis.probabilities()[cell])) < 1:
                analysis, chance = analysis.reveal({cell: MINE}), chance * given
        return chance

    def _warning(self, moment: Moment) -> deduce.Reason | None:
        """The proof of a mine that was opened, or else of a wrong flag that a chord relied on."""
        verdicts = self._analysis.verdicts()
        cells = [cell for cell in moment.cells if verdicts.is_mine[cell]]
        cells = cells or [
            cell for cell in self._board.flags_around(moment.move.cell) if verdicts.is_safe[cell]
        ]
        return self._analysis.explain(cells[0]) if cells else None

    def _with_prospects(self, moment: Moment) -> Moment:
        chances = self._analysis.probabilities()
        played = self._analysis.guess(max(moment.cells, key=lambda cell: chances[cell]))
        # A chord is a mere toss only if it risks no more than that one cell does.
        unavoidable = played.unavoidable and math.isclose(played.risk, moment.move.risk or 0)
        return replace(moment, played=played, move=replace(moment.move, unavoidable=unavoidable))
