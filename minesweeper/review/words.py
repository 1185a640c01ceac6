"""The findings of a review, in words."""

from collections import Counter

from deduce import Reason
from deduce.wording import counted, listed, name, percent, printable
from minesweeper.replays.choosing import label
from minesweeper.replays.modes import rules_of
from minesweeper.review.figure_words import headline
from minesweeper.review.findings import Loss, Moment, Report
from minesweeper.review.patterns import pattern_of
from minesweeper.review.rivals import beside_the_best
from minesweeper.review.summary import Case, Summary

VERDICTS: dict[Loss, str] = {
    "avoidable": "The loss was avoidable.",
    "poor_guess": "A guess was needed, but a better one was at hand.",
    "bad_luck": "The loss was bad luck.",
    "unjudged": "The losing move was not fully judged.",
}
CAUSES: dict[Loss, str] = {
    "avoidable": "by a mistake",
    "poor_guess": "by a poor guess",
    "bad_luck": "by bad luck",
    "unjudged": "not judged",
}
PUNISHED = "In a strict game, a needless guess always loses."
_ALWAYS_FATAL = "In this mode, such a guess always loses."
_MODES = {"upk": "UPK mode", "win7": "Windows 7 mode", "no_guess": "no-guess mode"}


def title(moment: Moment) -> str:
    """One line, such as `Move 12, 4.3 s: a needless guess at (3,4), 25% risk`."""
    move = moment.move
    when = f"Move {moment.index + 1}" + ("" if move.seconds is None else f", {move.seconds:.1f} s")
    if moment.pause is not None:
        return f"{when}: after a pause of {moment.pause:.1f} s"
    where = f"{'by a chord on' if move.kind == 'chord' else 'at'} {name(move.cell)}"
    was_run = not (move.spared or move.punished or move.foreknown)
    risk = f", {percent(move.risk)} risk" if was_run and move.risk and move.risk < 1 else ""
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
    if moment.mistake and moment.reason:
        pattern = pattern_of(moment.reason) if moment.warning else moment.pattern
        again = "" if moment.repeats is None else f", as at move {moment.repeats + 1}"
        return (
            f"{name(moment.reason.cell)} was safe ({pattern or pattern_of(moment.reason)}{again})."
        )
    if moment.best and not moment.move.unavoidable:
        return " ".join(beside_the_best(moment))
    return " ".join(sentences(moment))


def where_to_see(case: Case) -> str:
    """Such as `a.avf: move 12`, with the moves counted from 1 as in a title."""
    moves = listed([str(index + 1) for index in case.moves])
    game = printable(label(case.file, case.game) or f"game {case.report + 1}")
    return f"{game}: move{'s' * (len(case.moves) > 1)} {moves}"


def why_spared(unavoidable: bool | None) -> str:
    why = "No later move could settle that toss" if unavoidable else "No cell was proven safe"
    return f"{why}, so the guess was spared."


def _what(moment: Moment) -> str:
    if moment.move.foreknown:
        return "an unproven move"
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
    if move.foreknown:
        return ["The clues did not prove it, but the player may have known the mines."]
    if move.spared and move.judgement == "needless_guess" and not move.unavoidable:
        return ["Another cell was proven safe, but in this mode the guess could not lose."]
    if move.spared:
        return [why_spared(move.unavoidable)]
    if move.unavoidable:
        return ["No later move could have settled it, so nothing was lost by taking it now."]
    told = [PUNISHED if moment.mode == "strict" else _ALWAYS_FATAL] * move.punished
    if move.judgement == "forced_guess":
        return [" ".join(["No cell was proven safe.", *told, *beside_the_best(moment)])]
    if moment.warning:
        flag = "The chord relied on a wrong flag. " * (moment.warning.cell not in moment.cells)
        told.append(f"{flag}{moment.warning}")
    elif move.judgement == "blunder" and moment.complete:
        told.append("The flags around that clue could not all be right.")
    if moment.reason and not (moment.warning and moment.warning.cell == moment.reason.cell):
        told.append(_proof_of_safety(moment.reason))
    elif moment.complete and not moment.reason:
        told.append("No cell was proven safe, so a guess was needed elsewhere.")
    again = "" if moment.repeats is None else f", as at move {moment.repeats + 1}"
    return told + [f"Missed: {moment.pattern}{again}."] * bool(moment.pattern)


def _proof_of_safety(reason: Reason) -> str:
    wrongly_flagged = bool(reason.position.flags[reason.cell])
    return f"{reason}{f' The flag on {name(reason.cell)} was wrong.' * wrongly_flagged}"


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
    mode, rules = _MODES.get(report.mode, f"{report.mode} mode"), rules_of(report.mode)
    if report.mode.startswith("mode_"):
        mode = report.mode.replace("_", " ")
    if report.mode != "standard":
        board += f", in {mode}"
    verdict = [VERDICTS[report.loss]] if report.loss else []
    return [
        f"{result}: {board}{player}.",
        headline(report),
        " ".join([_tally(report), *verdict]),
        *[f"In {mode}, {rules.told}."] * bool(rules.told),
        *report.notes,
    ]


def _tally(report: Report) -> str:
    tally = Counter(
        "unproven" if move.foreknown else "toss" if move.unavoidable else move.judgement
        for move in report.moves
    )
    nouns = {
        "blunder": ("blunder", "blunders"),
        "needless_guess": ("needless guess", "needless guesses"),
        "forced_guess": ("forced guess", "forced guesses"),
        "toss": ("unavoidable toss", "unavoidable tosses"),
        "unproven": ("unproven move", "unproven moves"),
        "unjudged": ("move not judged", "moves not judged"),
    }
    parts = [f"{tally[key]} {noun[tally[key] > 1]}" for key, noun in nouns.items() if tally[key]]
    if not parts:
        at_once = report.lost and report.moves[-1].judgement == "first"
        return (
            "The first click hit a mine." if at_once else "No move after the first took any risk."
        )
    spared = sum(move.spared for move in report.moves)
    guesses = f"{spared} {'guess' if spared == 1 else 'guesses'}"
    return f"{listed(parts)}." + f" The game spared {guesses}." * bool(spared)


def _of_summary(summary: Summary) -> list[str]:
    lost = sum(summary.losses.values())
    unfinished = summary.games - summary.wins - lost
    told = [
        f"{counted(summary.games, 'game')}: {summary.wins:,} won, {lost:,} lost"
        f"{f', {unfinished:,} unfinished' * bool(unfinished)}."
    ]
    if summary.avoidable_share is not None:
        counts = summary.losses
        causes = listed([f"{counts[key]:,} {why}" for key, why in CAUSES.items() if key in counts])
        told[0] += f" Losses: {causes}."
        told.append(f"{percent(summary.avoidable_share)} of the losses were avoidable.")
    missed = [f"{pattern} ({count:,})" for pattern, count in summary.patterns.items()]
    most = f" Most often missed: {', '.join(missed)}." * bool(missed)
    repeated = any(
        len(case.moves) > 1 for cases in summary.pattern_cases.values() for case in cases
    )
    once = " A deduction that was overlooked at several moves counts once." * repeated
    return [*told, f"{counted(summary.mistakes, 'mistake')} in all.{most}{once}"]
