"""The answer as text. The words for the working load only when it is shown."""

from deduce.command.answer import Answer
from deduce.drawing.page import MINE_STYLE, SAFE_STYLE, WARNING_STYLE, Page, verdict_mark
from deduce.drawing.text import Mark, Screen, TextLine, plain
from deduce.errors import LimitReached
from deduce.grid import Cell, Mask
from deduce.position import Position, picture_of
from deduce.regions import cells_in
from deduce.results.contradiction import Contradiction
from deduce.results.reason import Reason
from deduce.results.verdicts import Verdicts, add_count, add_verdicts
from deduce.wording import counted, name, printable


def answer_lines(answer: Answer, position: Position, screen: Screen) -> list[TextLine]:
    page = Page(picture_of(position), screen)
    verdicts, reason, move, failure = (
        answer.verdicts,
        answer.reason,
        answer.best_move,
        answer.failure,
    )
    rows, cols = position.shape
    size = f"{counted(rows, 'row')}, {counted(cols, 'column')}"
    page.lines.append(plain(f"{printable(answer.title)}: {size}", "bold"))
    for note in position.notes:
        page.say(f"Note: {printable(note)}", "yellow")
    page.lines.append([])
    if position.box:
        _add_as_read(page, position)
    if answer.working:
        from deduce.command.working import add_working

        add_working(page, answer.working)
    if isinstance(failure, Contradiction):
        _add_contradiction(page, failure)
    elif verdicts and reason:
        add_verdicts(page, verdicts, reason.cell, reason.clues, reason.regions)
    elif verdicts:
        add_verdicts(page, verdicts)
    elif failure:
        _add_partial(page, failure)
    if answer.probabilities is not None:
        page.add_chances(answer.probabilities)
    by_count = verdicts is not None and bool(verdicts.is_by_count.any())
    odds = answer.probabilities is not None or bool(move and move.risk)
    add_count(page, position, by_count, odds)
    if reason:
        _add_reason(page, reason)
    elif answer.wants_reason and verdicts and not failure:
        page.paragraph(_why_no_reason(answer.wants_reason == "hint", verdicts))
    if move:
        page.paragraph(f"Best move: {str(move)[0].lower()}{str(move)[1:]}")
    elif answer.wants_move and not failure:
        page.paragraph("No move is left: no hidden cell can be safe.")
    if answer.certificate:
        from deduce.command.working import add_certificate

        add_certificate(page, answer.certificate, verdicts)
    elif answer.is_certified:
        page.paragraph("No certificate was written: nothing is decided.", WARNING_STYLE)
    if isinstance(failure, LimitReached):
        page.paragraph(f"Incomplete: {failure}.", WARNING_STYLE)
    return page.lines


def _add_as_read(page: Page, position: Position) -> None:
    """The grid alone, for the player to hold against the picture."""
    page.say("As read (- hidden, F flag):", "bold")
    page.add_grid(lambda cell: Mark("F", MINE_STYLE) if position.flags[cell] else Mark("-", "dim"))
    page.lines.append([])


def _why_no_reason(is_hint: bool, verdicts: Verdicts) -> str:
    if verdicts.is_unknown.any():
        finding = "No hint: nothing more can be proven" if is_hint else "No cell is proven safe"
        return f"{finding}, so a guess is needed."
    return "No hint: no cell is left to open or to flag." if is_hint else "No cell is left to open."


def _add_contradiction(page: Page, clash: Contradiction) -> None:
    clues, cells = clash.named_clues, cells_in(clash.position.regions, clash.named_regions)
    page.add_grid(lambda _: Mark("-", "dim"), clues, min(clues or cells, default=(0, 0)), cells)
    legend = ["[ ] the clues that clash"] * bool(clues) + ["{ } the regions that clash"] * bool(
        cells
    )
    page.add_legend(["- hidden", *legend])
    page.say(str(clash), MINE_STYLE)


def _add_partial(page: Page, limit: LimitReached) -> None:
    page.add_grid(lambda cell: verdict_mark(limit.is_mine[cell], limit.is_safe[cell], "-"))
    page.add_legend(["M mine", "S safe (both provided that some layout fits)", "- undecided"])
    page.add_lists(
        ("Mines", limit.is_mine, MINE_STYLE),
        ("Safe", limit.is_safe, SAFE_STYLE),
        ("Undecided", limit.is_undecided, ""),
    )


def _add_reason(page: Page, reason: Reason) -> None:
    page.paragraph(str(reason))
    for title, layout in ("With", reason.with_mine), ("Without", reason.without_mine):
        if layout is not None:
            page.paragraph(f"{title} a mine at {name(reason.cell)}:", "bold")
            _add_layout(page, layout, reason.cell)


def _add_layout(page: Page, layout: Mask, asked: Cell) -> None:
    def hidden(cell: Cell) -> Mark:
        mark = Mark("*", MINE_STYLE) if layout[cell] else Mark(".", SAFE_STYLE)
        return mark._replace(left="(", right=")") if cell == asked else mark

    page.add_grid(hidden, focus=asked)
