"""Looking back on a finished game: the verdict on a loss, and the pages of its review."""

from typing import NamedTuple

import deduce
from deduce.wording import percent
from minesweeper import review
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.record import Earlier, Record
from minesweeper.kind.ruling import NOT_IN_TIME
from minesweeper.play.coach import NO_ODDS, Advice, Coach
from minesweeper.play.sight import WHOLE_FIELD_CELLS, around, is_huge, sight_of
from minesweeper.replays import Replay

_NEARBY = 20
_VERDICTS = {
    "avoidable": "It was avoidable.",
    "poor_guess": "That was a poor guess.",
    "bad_luck": "Bad luck.",
    "unjudged": "",
}


class Page(NamedTuple):
    """Words about the board as it stood after so many moves, or at the end."""

    title: str
    moves: int | None
    advice: Advice


def post_mortem(game: Minesweeper, before: Minesweeper) -> Advice:
    """Whether a lost game's last move, made on the board `before`, was a mistake."""
    if not (game.record and game.record.moves):
        return Advice("The game was saved without its moves, so the last cannot be judged.")
    last = game.record.moves[-1]
    if is_huge(game):
        if safe := Coach().next_safe(sight_of(before, around(last.cell, _NEARBY, _NEARBY))):
            return safe._replace(text=f"A safe move existed: {safe.text}")
        return Advice(f"No cell nearby was proven safe. {NO_ODDS}")
    late = len(game.record.moves) - 1 in game.record.unjudged
    earlier, mode = Earlier(before.opened, before.flags), "standard" if late else game.record.mode
    report = review.review(Replay(game.mines, [last], earlier=earlier, mode=mode))
    moment = report.moments[-1]
    risk = moment.move.risk or 0
    told = _VERDICTS[report.loss or "unjudged"], f"The risk was {percent(risk)}." * (0 < risk < 1)
    advice = _advice(moment)
    return advice._replace(text=" ".join(filter(None, [NOT_IN_TIME * late, *told, advice.text])))


def pages(game: Minesweeper) -> list[Page]:
    """The game as a whole, and then each moment that mattered, in order."""
    if is_huge(game):
        raise ValueError(f"a review takes a field of up to {WHOLE_FIELD_CELLS:,} cells")
    if not (game.record or Record()).moves:
        raise ValueError("the game was saved without its moves, so it has no review")
    report = review.review(Replay.from_game(game))
    moments = sorted(report.pauses + report.moments, key=lambda moment: moment.index)
    return [
        Page("The whole game", None, Advice(" ".join(review.sentences(report)))),
        *(Page(review.title(moment), moment.index, _advice(moment)) for moment in moments),
    ]


def _advice(moment: review.Moment) -> Advice:
    """Marks what was played, and the safe cell that was there or else the best guess."""
    advice = Advice(" ".join(review.sentences(moment)), played=frozenset(moment.cells))
    if reason := moment.reason or moment.warning:
        clues = frozenset(reason.clues + (moment.warning.clues if moment.warning else []))
        return advice._replace(cell=reason.cell, verdict=reason.verdict, clues=clues)
    if moment.best and not moment.move.unavoidable:
        return advice._replace(cell=moment.best.cell, verdict=deduce.Verdict.UNKNOWN)
    return advice
