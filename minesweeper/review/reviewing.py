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
from minesweeper.replays.modes import rules_of
from minesweeper.review.findings import JudgedMove, Moment, Report, position_of
from minesweeper.review.judge import TIME_LIMIT, Judge
from minesweeper.review.patterns import Sightings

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
        self._sightings = Sightings()

    def play(self, move: Move) -> dict[Cell, int]:
        self._board.play(move)
        self._judge.see(self._board.shown)
        return self._board.shown

    def judged(self, index: int, move: Move) -> JudgedMove:
        if move.kind in ("flag", "unflag"):
            return JudgedMove(*move)
        cells = self._board.targets(move)
        judged = self._judge.judged(cells, self._board.flags_around(move.cell))
        if judged.judgement not in ("forced_guess", "needless_guess"):
            return JudgedMove(*move, *judged)
        rules = rules_of(self._mode_at(index))
        if rules.waits_pay and judged.judgement == "needless_guess":
            judged = judged._replace(unavoidable=False)
        sparable = rules.spares == "every guess" or (
            rules.spares == "forced guesses" and judged.had_to_be_made
        )
        # Another program may judge a guess otherwise, so the outcome has the last word.
        fatal = any(self._replay.layout[cell] for cell in cells)
        return JudgedMove(
            *move,
            *judged,
            spared=sparable and not fatal,
            punished=rules.punishes and not sparable and fatal,
            foreknown=not rules.blind and not fatal,
        )

    def _mode_at(self, index: int) -> str:
        return "standard" if index in self._replay.unjudged else self._replay.mode

    def moment(self, index: int, move: JudgedMove) -> Moment:
        cells = self._board.targets(Move(move.kind, move.cell))
        return Moment(index, move, position_of(self._board), cells, mode=self._mode_at(index))

    def pause(self, moment: Moment, seconds: float) -> Moment:
        try:
            reason = self._judge.analysis.next_safe(time_limit=self._time_limit)
        except deduce.LimitReached:
            return replace(moment, pause=seconds, complete=False)
        pattern = self._sightings.pattern_of(reason) if reason else None
        return replace(moment, pause=seconds, reason=reason, pattern=pattern)

    def explained(self, moment: Moment) -> Moment:
        """The moment with as much of its explanation as time allows."""
        judgement, analysis = moment.move.judgement, self._judge.analysis
        if judgement in ("first", "unjudged") or moment.move.spared or moment.move.foreknown:
            return moment
        try:
            with watching(self._time_limit):
                if judgement == "blunder":
                    moment = replace(moment, warning=self._warning(moment))
                else:
                    played = analysis.guess(self._judge.riskiest(moment.cells))
                    moment = replace(moment, played=played)
                if judgement == "forced_guess" and not rules_of(moment.mode).leaves_it_to_chance:
                    return moment  # the solver's choice is for a game of chance
                if judgement == "forced_guess":
                    # Deep thought on every guess would take a long game past its few seconds.
                    best = analysis.best_move("deep" if moment.fatal else "strong")
                    return replace(moment, best=best)
                moment = replace(moment, reason=analysis.next_safe())
        except deduce.LimitReached:
            return replace(moment, complete=False)
        if not (missed := moment.warning or moment.reason):
            return moment
        first = self._sightings.first_miss(missed, moment.index) if moment.mistake else moment.index
        repeats = None if first == moment.index else first
        return replace(moment, pattern=self._sightings.pattern_of(missed), repeats=repeats)

    def _warning(self, moment: Moment) -> deduce.Reason | None:
        """The proof of a mine that was opened, or else of a wrong flag that a chord relied on."""
        verdicts = self._judge.analysis.verdicts()
        cells = [cell for cell in moment.cells if verdicts.is_mine[cell]]
        cells = cells or [
            cell for cell in self._board.flags_around(moment.move.cell) if verdicts.is_safe[cell]
        ]
        return self._judge.analysis.explain(cells[0]) if cells else None
