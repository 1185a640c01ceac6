"""A review, and the summary of several, as lines for a terminal."""

import textwrap

from deduce import console
from deduce.wording import printable
from minesweeper import review
from minesweeper.engine.neighbours import HIDDEN, Cell
from minesweeper.replays.choosing import label
from minesweeper.review.figure_words import figure_sentences, waste_sentences
from minesweeper.review.words import CAUSES, where_to_see

# So that a game's story fits a screen, only its worst mistakes come with a board and a proof.
_TOLD_IN_FULL = 2
_MOST_COLUMNS = 24
_LEGEND = {
    "X": "X played",
    "S": "S safe",
    "M": "M a mine of the proof",
    "[": "[ ] a clue of the proof",
    "B": "B the solver's choice",
    "F": "F flag",
}

Line = list[tuple[str, str]]  # pieces of text, each with its style


def in_one_line(report: review.Report) -> list[Line]:
    """But for its notes, which the figures may rest on."""
    result, figures, *_ = review.sentences(report)
    line = [(f"{_name(report)}:", "bold"), (f" {result} {figures}", "")]
    return [line, *_wrapped(report.notes)]


def of_summary(summary: review.Summary) -> list[Line]:
    """The cases come first, so that after a long list the totals are what stays on the screen."""
    lists = {f"Missed {key}": summary.pattern_cases[key] for key in summary.patterns}
    for loss, cause in CAUSES.items():
        if loss in summary.loss_cases:
            lists[f"Losses {cause}"] = summary.loss_cases[loss]
    lines = []
    for heading, cases in lists.items():
        lines += _section(f"{heading} ({len(cases):,})", [])
        lines += [[(f"  {where_to_see(case)}", "")] for case in cases]  # a path stays whole
    return lines + _section("All games", review.sentences(summary))


def of_game(report: review.Report, in_full: bool) -> list[Line]:
    lines = _section(_name(report), review.sentences(report))
    judged = [moment for moment in report.moments if moment.move.judgement != "unjudged"]
    worst = sorted(
        (m for m in judged if m.fatal or (m.mistake and m.repeats is None)),
        key=lambda moment: (not moment.fatal, -(moment.move.risk or 0)),
    )
    drawn = judged if in_full else worst[:_TOLD_IN_FULL]
    signs: set[str] = set()
    for moment in sorted(drawn, key=lambda moment: moment.index):
        board = _board(moment)
        signs.update(sign for line in board for text, _ in line for sign in text)
        lines += _section(review.title(moment), []) + board + _wrapped(review.sentences(moment))
    if drawn:
        legend = ", ".join(words for sign, words in _LEGEND.items() if sign in signs)
        lines += [[], *_wrapped([f"{legend}. Cells are (row,col)."], "dim", indent="")]
    if others := [moment for moment in judged if moment not in drawn]:
        told = [_in_brief(moment) for moment in others]
        lines += _section(f"{'Other guesses' if drawn else 'Guesses'} (--all shows them)", told)
    if report.pauses:
        lines += _section("Longest pauses", _pauses(report.pauses, drawn))
    lines += _section("Figures", figure_sentences(report))
    if wasted := waste_sentences(report, None) if in_full else waste_sentences(report):
        lines += _section("Wasted clicks", wasted)
    return lines


def _name(report: review.Report) -> str:
    return printable(str(label(report.file, report.game)))


def _pauses(pauses: list[review.Moment], drawn: list[review.Moment]) -> list[str]:
    """A proof that is on the screen already is not given again."""
    first_told = {str(moment.reason): moment.index for moment in reversed(drawn)}
    told = []
    for pause in pauses:
        if pause.reason and str(pause.reason) in first_told:
            index = first_told[str(pause.reason)]
            where = "above" if index == pause.index else f"at move {index + 1}"
            told.append(f"{review.title(pause)}. The easiest step was the one told {where}.")
        else:
            told.append(_in_brief(pause))
            first_told[str(pause.reason)] = pause.index
    return told


def _in_brief(moment: review.Moment) -> str:
    return f"{review.title(moment)}. {review.in_brief(moment)}"


def _section(heading: str, sentences: list[str]) -> list[Line]:
    return [[], [(heading, "bold")], *_wrapped(sentences)]


def _wrapped(sentences: list[str], style: str = "", indent: str = "  ") -> list[Line]:
    wrapper = textwrap.TextWrapper(
        console.screen().columns, indent, indent * 2, break_on_hyphens=False
    )
    return [[(line, style)] for sentence in sentences for line in wrapper.wrap(sentence)]


def _board(moment: review.Moment) -> list[Line]:
    """The part of the board with the move and the proof, or each apart if they lie far apart."""
    marks = dict.fromkeys(moment.cells, (" X ", "bold red"))
    parts = [[moment.move.cell, *moment.cells]]
    for reason in filter(None, (moment.warning, moment.reason)):
        clues = [] if reason.uses_count else reason.clues  # those can be all over the board
        parts.append([reason.cell, *clues])
        marks |= {clue: (f"[{moment.position.view[clue]}]", "bold reverse") for clue in clues}
        for mine in (mine for step in reason.steps for mine in step.mines):
            if not moment.position.flags[mine]:
                marks.setdefault(mine, (" M ", "yellow"))
    if moment.reason:
        marks.setdefault(moment.reason.cell, (" S ", "bold cyan"))
    if moment.best:
        marks.setdefault(moment.best.cell, (" B ", "bold cyan"))
        parts.append([moment.best.cell])
    windows = [parts[0]]
    for part in parts[1:]:
        rows, cols = _window(moment, windows[-1] + part)
        if len(rows) <= 10 and len(cols) <= _MOST_COLUMNS:
            windows[-1] += part
        else:
            windows.append(part)
    return [line for cells in windows for line in _grid(moment, *_window(moment, cells), marks)]


def _window(moment: review.Moment, cells: list[Cell]) -> tuple[range, range]:
    rows, cols = (
        range(max(min(places) - margin, 0), min(max(places) + margin + 1, size))
        for places, margin, size in zip(
            zip(*cells, strict=True), (1, 2), moment.position.shape, strict=True
        )
    )
    return rows, cols


def _grid(
    moment: review.Moment, rows: range, cols: range, marks: dict[Cell, tuple[str, str]]
) -> list[Line]:
    view, flags = moment.position.view, moment.position.flags

    def plain(cell: Cell) -> tuple[str, str]:
        if view[cell] != HIDDEN:
            return f" {view[cell]} ", ""
        return (" F ", "yellow") if flags[cell] else (" - ", "dim")

    # Three digits would run together, so columns past 99 show their last two.
    lines = [[(" " * 6 + "".join(f"{col % 100:2} " for col in cols), "dim")]]
    for row in rows:
        cells = [marks.get((row, col)) or plain((row, col)) for col in cols]
        lines.append([(f"{row:5} ", "dim"), *cells])
    return lines
