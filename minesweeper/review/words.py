"""The findings of a review, in words."""

import math
from collections import Counter

from deduce import Reason
from deduce.wording import counted, listed, name, percent, printable
from minesweeper.review.findings import SPARING_MODES, Moment, Report, Summary
from minesweeper.review.patterns import pattern_of

_LOSSES = {
    "avoidable": "The loss was avoidable.",
    "poor_guess": "A guess was needed, but a better one was at hand.",
    "bad_luck": "The loss was bad luck.",
    "unjudged": "The losing move was not fully judged.",
}
_CAUSES = {
    "avoidable": "by a mistake",
    "poor_guess": "by a poor guess",
    "bad_luck": "by bad luck",
    "unjudged": "not judged",
}
_MOST_PATTERNS = 5
PUNISHED = "In a strict game, a needless guess always loses."


def title(moment: Moment) -> str:
    """One line, such as `Move 12, 4.3 s: a needless guess at (3,4), 25% risk`."""
    move = moment.move
    when = f"Move {moment.index + 1}" + ("" if move.seconds is None else f", {move.seconds:.1f} s")
    if moment.pause is not None:
        return f"{when}: after a pause of {moment.pause:.1f} s"
    where = f"{'by a chord on' if move.kind == 'chord' else 'at'} {name(move.cell)}"
    risk = f", {percent(move.risk)} risk" if move.risk and move.risk < 1 else ""
    ending = ", hit a mine" if moment.fatal else ", spared" * move.spared
    return f"{when}: {_what(moment)} {where}{risk}{ending}"


def sentences(finding: Report | Moment | Summary) -> list[str]:
    """A line or a short paragraph each."""
    if isinstance(finding, Report):
        return _of_report(finding)
    if isinstance(finding, Summary):
        return _of_summary(finding)
    told = _of_move(finding) if finding.pause is None else _of_pause(finding)
    return told + ["Time ran out before this was fully explained."] * (not finding.complete)


def in_brief(moment: Moment) -> str:
    """The gist of a moment, for a list. A mistake is told without its proof."""
    if moment.pause is None and moment.move.is_mistake and moment.reason:
        return f"{name(moment.reason.cell)} was safe ({pattern_of(moment.reason)})."
    if moment.best and not moment.move.unavoidable:
        return " ".join(_beside_the_best(moment))
    return " ".join(sentences(moment))


def why_spared(unavoidable: bool | None) -> str:
    why = "No later move could settle that toss" if unavoidable else "No cell was proven safe"
    return f"{why}, so the guess was spared."


def _what(moment: Moment) -> str:
    if moment.move.unavoidable:
        return "an unavoidable toss"
    special = {"first": "the first click", "unjudged": "a move not judged"}
    judgement = str(moment.move.judgement)
    return special.get(judgement, f"a {judgement.replace('_', ' ')}")


def _of_move(moment: Moment) -> list[str]:
    move = moment.move
    if move.judgement == "first":
        return ["Nothing was visible yet, and the first click was not protected."]
    if move.judgement == "unjudged":
        return ["The position could not be worked out within the limit."]
    if move.spared:
        return [why_spared(move.unavoidable)]
    if move.unavoidable:
        return ["No later move could have settled it, so nothing was lost by taking it now."]
    if move.judgement == "forced_guess":
        return [" ".join(["No cell was proven safe.", *_beside_the_best(moment)])]
    told = [PUNISHED] * move.punished
    if moment.warning:
        flag = "The chord relied on a wrong flag. " * (moment.warning.cell not in moment.cells)
        told.append(f"{flag}{moment.warning}")
    elif move.judgement == "blunder" and moment.complete:
        told.append("The flags around that clue could not all be right.")
    if moment.reason and not (moment.warning and moment.warning.cell == moment.reason.cell):
        told.append(_proof_of_safety(moment.reason))
    elif moment.complete and not moment.reason:
        told.append("No cell was proven safe, so a guess was needed elsewhere.")
    return told + [f"Missed: {moment.pattern}."] * bool(moment.pattern)


def _proof_of_safety(reason: Reason) -> str:
    wrongly_flagged = bool(reason.position.flags[reason.cell])
    return f"{reason}{f' The flag on {name(reason.cell)} was wrong.' * wrongly_flagged}"


def _beside_the_best(moment: Moment) -> list[str]:
    best, played, risk = moment.best, moment.played, moment.move.risk
    if not best or not played or risk is None:
        return []
    alone = math.isclose(risk, played.risk)  # a chord may risk more than its worst cell
    if alone and best.cell == played.cell:
        return ["This was the best guess."]
    other = f"{name(best.cell)}, at {percent(best.risk)} risk"
    better = f"{'Better' if moment.is_poor_guess else 'A little better'} was {other}"
    if alone and best.win_chance is not None and played.win_chance is not None:
        if best.win_chance < played.win_chance + 1e-9:
            return [f"It was as good as {other}: it wins {percent(played.win_chance)} of games."]
        wins = _against(best.win_chance, played.win_chance)
        return [f"{better}: with perfect play it wins {wins}."]
    merits = []
    if best.risk < risk - 1e-9:
        close = percent(best.risk) == percent(risk)
        merits.append("is safer" + f" ({_against(best.risk, risk)})" * close)
    if alone and (best.progress or 0) > (played.progress or 0) + 1e-9:
        progress = _against(best.progress or 0, played.progress or 0)
        merits.append(f"leads to a proven safe cell more often ({progress})")
    if best.unavoidable:
        merits.append("is a toss that has to be taken anyway")
    if not merits:
        return [f"The solver would try {other}, which is no safer and no likelier to help."]
    return [f"{better}: it {listed(merits)}."]


def _against(first: float, second: float) -> str:
    """Two chances, with as many decimals as it takes to tell them apart."""
    if percent(first) != percent(second):
        return f"{percent(first)} against {percent(second)}"
    digits = next((d for d in (1, 2) if f"{first:.{d}%}" != f"{second:.{d}%}"), 3)
    return f"{first:.{digits}%} against {second:.{digits}%}"


def _of_pause(moment: Moment) -> list[str]:
    if moment.reason:
        return [f"Easiest step ({moment.pattern}): {_proof_of_safety(moment.reason)}"]
    return ["No cell was proven safe, so a guess was needed."] * moment.complete


def _of_report(report: Report) -> list[str]:
    result = "Won" if report.won else "Lost" if report.lost else "Unfinished"
    # A name in an unknown encoding can come out as nothing but replacement marks.
    player = f", played by {printable(report.player)}" * any(map(str.isalnum, report.player))
    if report.seconds is not None:
        result += f" {'in' if report.won else 'after'} {report.seconds:.2f} s"
    board = f"{report.rows}x{report.cols} with {counted(report.mine_count, 'mine')}"
    if report.mode != "standard":
        board += f", in {report.mode} mode"
    figures = [f"3BV {f'{report.three_bv_solved} of ' * (not report.won)}{report.three_bv}"]
    if report.speed is not None:
        figures.append(f"{report.speed:.2f} 3BV/s")
    if report.efficiency is not None:
        figures.append(f"efficiency {report.efficiency:.0%}")
    if report.luck is not None:
        figures.append(f"luck {percent(report.luck)} (the chance to survive)")
    elif report.mode not in SPARING_MODES:
        figures.append("luck unknown")
    verdict = [_LOSSES[report.loss]] if report.loss else []
    return [
        f"{result}: {board}{player}.",
        f"{', '.join(figures)}.",
        " ".join([_tally(report), *verdict]),
        *report.notes,
    ]


def _tally(report: Report) -> str:
    tally = Counter("toss" if move.unavoidable else move.judgement for move in report.moves)
    nouns = {
        "blunder": ("blunder", "blunders"),
        "needless_guess": ("needless guess", "needless guesses"),
        "forced_guess": ("forced guess", "forced guesses"),
        "toss": ("unavoidable toss", "unavoidable tosses"),
        "unjudged": ("move not judged", "moves not judged"),
    }
    parts = [f"{tally[key]} {noun[tally[key] > 1]}" for key, noun in nouns.items() if tally[key]]
    if not parts:
        return "No move after the first took any risk."
    spared = sum(move.spared for move in report.moves)
    guesses = f"{spared} {'guess' if spared == 1 else 'guesses'}"
    return f"{listed(parts)}." + f" The game spared {guesses}." * bool(spared)


def _of_summary(summary: Summary) -> list[str]:
    lost = sum(summary.losses.values())
    unfinished = summary.games - summary.wins - lost
    told = [
        f"{counted(summary.games, 'game')}: {summary.wins} won, {lost} lost"
        f"{f', {unfinished} unfinished' * bool(unfinished)}."
    ]
    if summary.avoidable_share is not None:
        counts = {str(loss): count for loss, count in summary.losses.items()}
        causes = listed([f"{counts[key]} {why}" for key, why in _CAUSES.items() if key in counts])
        told[0] += f" Losses: {causes}."
        told.append(f"{percent(summary.avoidable_share)} of the losses were avoidable.")
    missed = [f"{pattern} ({count})" for pattern, count in summary.patterns.items()]
    most = f" Most often missed: {', '.join(missed[:_MOST_PATTERNS])}." * bool(missed)
    return [*told, f"{counted(summary.mistakes, 'mistake')} in all.{most}"]
