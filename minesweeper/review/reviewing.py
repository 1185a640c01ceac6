"""Going through a game: each move is judged, and those that matter are explained."""

import heapq
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import deduce
from deduce.limits import checked_seconds, checkpoint, watching
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Move
from minesweeper.replays import Replay
from minesweeper.review.findings import SPARING_MODES, JudgedMove, Moment, Report, position_of
from minesweeper.review.judge import TIME_LIMIT, Judge
from minesweeper.review.patterns import pattern_of

MOST_PAUSES = 3
SHORTEST_PAUSE = 1.0


def review(replay: Replay, *, time_limit: float | None = TIME_LIMIT) -> Report:
    """Judge a game. A move may take `time_limit` seconds to judge, and as long to explain."""
    if not isinstance(replay, Replay):
        raise TypeError(f"expected a Replay, as replays.read gives, not {type(replay).__name__}")
    checked_seconds(time_limit)
    reviewer, waits = _Reviewer(replay, time_limit), _longest_waits(replay.moves)
    moves, moments, pauses = [], [], []
    for index, move in enumerate(replay.moves):
        with suppress(deduce.LimitReached):  # a caller's deadline leaves the rest unjudged
            checkpoint("judging moves", index, len(replay.moves))
        fatal = replay.lost and index == len(replay.moves) - 1
        judged = reviewer.judged(index, move)
        if fatal or judged.judgement not in (None, "first", "proven"):
            moments.append(reviewer.explained(replace(reviewer.moment(index, judged), fatal=fatal)))
        if index in waits:
            pauses.append(reviewer.pause(reviewer.moment(index, judged), waits[index]))
        moves.append(replace(judged, shown=reviewer.play(move)))
    return Report(replay, moves, moments, pauses)


def _longest_waits(moves: list[Move]) -> dict[int, float]:
    waits = {
        index: round(move.seconds - before.seconds, 3)
        for index, (before, move) in enumerate(pairwise(moves), 1)
        if move.seconds is not None and before.seconds is not None
    }
    longest = heapq.nlargest(MOST_PAUSES, waits.items(), key=lambda wait: wait[1])
    return {index: wait for index, wait in longest if wait >= SHORTEST_PAUSE}


class _Reviewer:
    """Follows a game, has each move judged, and explains those that matter."""

    def __init__(self, replay: Replay, time_limit: float | None) -> None:
        self._replay, self._board, self._time_limit = replay, replay.board(), time_limit
        self._judge = Judge(self._board.view(), int(replay.layout.sum()), time_limit)

    def play(self, move: Move) -> dict[Cell, int]:
        self._board.play(move)
        self._judge.see(self._board.shown)
        return self._board.shown

    def judged(self, index: int, move: Move) -> JudgedMove:
        if move.kind in ("flag", "unflag"):
            return JudgedMove(*move)
        judged = self._judge.judged(self._board.targets(move), self._board.flags_around(move.cell))
        mode = "standard" if index in self._replay.unjudged else self._replay.mode
        spared = mode in SPARING_MODES and judged.had_to_be_made
        punished = mode == "strict" and judged.was_a_gamble
        return JudgedMove(*move, *judged, spared=spared, punished=punished)

    def moment(self, index: int, move: JudgedMove) -> Moment:
        cells = self._board.targets(Move(move.kind, move.cell))
        return Moment(index, move, position_of(self._board), cells)

    def pause(self, moment: Moment, seconds: float) -> Moment:
        try:
            reason = self._judge.analysis.next_safe(time_limit=self._time_limit)
        except deduce.LimitReached:
            return replace(moment, pause=seconds, complete=False)
        pattern = pattern_of(reason) if reason else None
        return replace(moment, pause=seconds, reason=reason, pattern=pattern)

    def explained(self, moment: Moment) -> Moment:
        """The moment with as much of its explanation as time allows."""
        judgement, analysis = moment.move.judgement, self._judge.analysis
        if judgement in ("first", "unjudged") or moment.move.spared:
            return moment
        try:
            with watching(self._time_limit):
                if judgement == "blunder":
                    moment = replace(moment, warning=self._warning(moment))
                else:
                    played = analysis.guess(self._judge.riskiest(moment.cells))
                    moment = replace(moment, played=played)
                if judgement == "forced_guess":
                    # Deep thought on every guess would take a long game past its few seconds.
                    best = analysis.best_move("deep" if moment.fatal else "strong")
                    return replace(moment, best=best)
                moment = replace(moment, reason=analysis.next_safe())
        except deduce.LimitReached:
            return replace(moment, complete=False)
        missed = moment.warning or moment.reason
        return replace(moment, pattern=pattern_of(missed) if missed else None)

    def _warning(self, moment: Moment) -> deduce.Reason | None:
        """The proof of a mine that was opened, or else of a wrong flag that a chord relied on."""
        verdicts = self._judge.analysis.verdicts()
        cells = [cell for cell in moment.cells if verdicts.is_mine[cell]]
        cells = cells or [
            cell for cell in self._board.flags_around(moment.move.cell) if verdicts.is_safe[cell]
        ]
        return self._judge.analysis.explain(cells[0]) if cells else None
