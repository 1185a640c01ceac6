"""A hint on a board, and the verdict on a game that is over."""

from dataclasses import asdict

import deduce
from deduce import console
from deduce.wording import name, percent
from minesweeper import review
from minesweeper.engine.neighbours import MINE
from minesweeper.replays import Replay
from minesweeper.web.boards import Json, position_of
from minesweeper.web.playing import states


def hint(board: Json) -> Json:
    """The `reason` of the easiest safe cell, or else the best `guess`."""
    position = position_of(board)
    analysis = deduce.Analysis(position)
    # Flags that are proven right count as mines, as they do for the player.
    right = [cell for cell in analysis.verdicts().mines if position.flags[cell]]
    if reason := analysis.reveal(dict.fromkeys(right, MINE)).next_safe():
        return {"reason": console.as_json(reason)}
    return {"guess": console.as_json(analysis.best_move())}


def verdict(saved: str) -> Json:
    """The one `sentence` that matters, the `reason` that it rests on, and the game's `tally`."""
    report = review.review(Replay.from_game(states.loaded(saved)))
    last = report.moments[-1] if report.lost else None
    reason = (last.reason or last.warning) if last and report.loss == "avoidable" else None
    return {
        "sentence": _on_a_loss(report) if report.lost else _on_a_win(report),
        "reason": reason and console.as_json(reason),
        "tally": asdict(review.summarise([report])),
    }


def _on_a_loss(report: review.Report) -> str:
    last = report.moments[-1]
    if report.loss == "avoidable":
        claims = dict.fromkeys(_claim(each) for each in (last.warning, last.reason) if each)
        return f"A mistake: {', and '.join(claims) or 'that risk was not needed'}."
    if report.loss == "poor_guess" and last.best:
        return f"A poor guess: one was needed, but {name(last.best.cell)} was better."
    if report.loss == "bad_luck" and last.move.risk:
        return (
            f"Bad luck: a guess was needed, and this one had a risk of {percent(last.move.risk)}."
        )
    return "The losing move could not be judged in time."


def _on_a_win(report: review.Report) -> str:
    if mistakes := sum(move.is_mistake for move in report.moves):
        return f"Luck helped: you got away with {_guesses(mistakes, 'needless')}."
    if spared := sum(move.spared for move in report.moves):
        return f"No mistakes, and the game spared {_guesses(spared, 'forced')}."
    if report.status == "incomplete":
        return "Some moves could not be judged in time."
    if report.luck is not None and report.luck < 1:
        return f"No mistakes, and some luck: the chance to survive was {percent(report.luck)}."
    return "No mistakes and no luck: every move was proven safe."


def _claim(reason: deduce.Reason) -> str:
    is_safe = reason.verdict == deduce.Verdict.SAFE
    return f"{name(reason.cell)} was {'proven safe' if is_safe else 'a proven mine'}"


def _guesses(count: int, kind: str) -> str:
    return f"{count} {kind} {'guess' if count == 1 else 'guesses'}"
