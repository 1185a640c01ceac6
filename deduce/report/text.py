"""The answer as text. It is ASCII, and colour only repeats what the signs say."""

import textwrap
from collections.abc import Callable

from deduce.errors import Contradiction, LimitReached
from deduce.grid import HIDDEN, SHOWN_MINE, Cell, Chances, Mask, cells_of
from deduce.position import Position
from deduce.reasons import Reason
from deduce.report.answer import Answer
from deduce.report.grid import Mark, Screen, TextLine, fits, labelled_grid, plain
from deduce.report.words import count_in_words, move_in_words
from deduce.verdicts import Verdicts
from deduce.wording import counted, name, percent, printable

_MINE, _SAFE, _UNKNOWN, _CLUE = "bold red", "bold cyan", "dim", "bold reverse"
_FIRST_CELLS = 20


def verdicts_as_text(verdicts: Verdicts) -> str:
    page = _Page(verdicts.position, Screen())
    page.add_verdicts(verdicts)
    page.add_count(bool(verdicts.is_by_count.any()))
    return as_text(page.lines)


def position_lines(position: Position, screen: Screen, focus: Cell) -> list[TextLine]:
    """The bare grid, with M for a flag."""
    page = _Page(position, screen)
    page.add_grid(lambda cell: _verdict_mark(position.flags[cell], False, "-"), focus=focus)
    return page.lines


def as_text(lines: list[TextLine]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def answer_lines(answer: Answer, position: Position, screen: Screen) -> list[TextLine]:
    page, verdicts, failure = _Page(position, screen), answer.verdicts, answer.failure
    rows, cols = position.shape
    page.lines += [
        plain(
            f"{printable(answer.file)}: {counted(rows, 'row')}, {counted(cols, 'column')}", "bold"
        ),
        [],
    ]
    if isinstance(failure, Contradiction):
        page.add_contradiction(failure)
    elif verdicts:
        page.add_verdicts(verdicts, answer.reason)
    elif failure:
        page.add_partial(failure)
    if answer.probabilities is not None:
        page.add_probabilities(answer.probabilities)
    by_count = verdicts is not None and bool(verdicts.is_by_count.any())
    move = answer.best_move
    page.add_count(by_count, odds=answer.probabilities is not None or bool(move and move.risk))
    if answer.reason:
        page.add_reason(answer.reason)
    elif answer.wants_reason and not failure:
        page.lines.append([])
        if verdicts and verdicts.is_unknown.any():
            page.say("No hint: nothing more can be proven, so a guess is needed.")
        else:
            page.say("No hint: no cell is left to open or to flag.")
    if answer.wants_move and not failure:
        page.lines.append([])
        page.say(move_in_words(move) if move else "No move is left: no hidden cell can be safe.")
    if isinstance(failure, LimitReached):
        page.lines.append([])
        page.say(f"Incomplete: {failure}.", "bold yellow")
    return page.lines


class _Page:
    def __init__(self, position: Position, screen: Screen) -> None:
        self.position, self.screen = position, screen
        self.whole = fits(position.shape, screen)
        self.lines: list[TextLine] = []

    def say(self, text: str, style: str = "") -> None:
        """Only a terminal gets wrapped lines; elsewhere a sentence stays on one, for grep."""
        parts = textwrap.wrap(text, self.screen.columns) if self.screen != Screen() else [text]
        self.lines += [plain(part, style) for part in parts]

    def add_verdicts(self, verdicts: Verdicts, reason: Reason | None = None) -> None:
        wrong = verdicts.is_safe & self.position.flags

        def hidden(cell: Cell) -> Mark:
            mark = _verdict_mark(verdicts.is_mine[cell], verdicts.is_safe[cell], "?")
            if reason and cell == reason.cell:
                return Mark(mark.text, f"{mark.style} reverse", "(", ")")
            return mark._replace(
                right="!" if wrong[cell] else "#" if verdicts.is_by_count[cell] else " "
            )

        self.add_grid(hidden, reason.clues if reason else [], reason.cell if reason else None)
        legend = ["M mine", "S safe", "? unknown", "0-8 clue"]
        legend += ["* shown mine"] * bool((self.position.view == SHOWN_MINE).any())
        legend += ["# rests on the mine count"] * bool(verdicts.is_by_count.any())
        legend += ["! wrong flag"] * bool(wrong.any())
        legend += ["( ) the cell explained"] * bool(reason)
        legend += ["[ ] its clues"] * bool(reason and reason.clues)
        self._add_legend(legend)
        self._add_list("Mines", verdicts.is_mine, _MINE)
        self._add_list("Safe", verdicts.is_safe, _SAFE)
        self._add_list("Unknown", verdicts.is_unknown)
        for title, cells in ("By the count", verdicts.is_by_count), ("Wrong flags", wrong):
            if cells.any():
                self._add_list(title, cells, "bold yellow")
        self._point_to_the_rest()

    def add_partial(self, stop: LimitReached) -> None:
        self.add_grid(lambda cell: _verdict_mark(stop.is_mine[cell], stop.is_safe[cell], "-"))
        self._add_legend(["M mine", "S safe (both provided that some layout fits)", "- undecided"])
        self._add_list("Mines", stop.is_mine, _MINE)
        self._add_list("Safe", stop.is_safe, _SAFE)
        self._add_list("Undecided", stop.is_undecided)
        self._point_to_the_rest()

    def add_contradiction(self, clash: Contradiction) -> None:
        self.add_grid(self._unjudged, clash.clues, clash.clues[0] if clash.clues else None)
        self._add_legend(["- hidden", "[ ] the clues that clash"])
        self.say(str(clash), _MINE)

    def add_probabilities(self, chances: Chances) -> None:
        def mark_of(cell: Cell) -> Mark:
            if self.position.view[cell] != HIDDEN:
                return self._revealed(cell)._replace(style="dim")
            chance = float(chances[cell])
            return Mark(percent(chance), {0.0: _SAFE, 1.0: _MINE}.get(chance, ""))

        self.lines += [[], plain("Chance of a mine:", "bold")]
        self.lines += labelled_grid(self.position.shape, mark_of, self.screen, text_width=4)
        if self.whole and not fits(self.position.shape, self.screen, text_width=4):
            self.say("Use --json for every cell, or --image for a picture.")

    def add_count(self, by_count: bool, odds: bool = False) -> None:
        self.lines.append([])
        self.say(count_in_words(self.position))
        if self.position.mine_limits.assumed and (by_count or odds):
            resting = " and ".join(["the verdicts marked #"] * by_count + ["the odds"] * odds)
            self.say(
                f"Warning: {resting} rest on that assumption, and on a real game may be wrong. "
                f"Give the count with --mines N{', or lift it with --max-mines any' * by_count}.",
                "bold yellow",
            )

    def add_reason(self, reason: Reason) -> None:
        self.lines.append([])
        self.say(str(reason))
        for title, layout in ("With", reason.with_mine), ("Without", reason.without_mine):
            if layout is not None:
                self.lines += [[], plain(f"{title} a mine at {name(reason.cell)}:", "bold")]
                self._add_layout(layout, reason.cell)

    def _add_layout(self, layout: Mask, asked: Cell) -> None:
        def hidden(cell: Cell) -> Mark:
            mark = Mark("*", _MINE) if layout[cell] else Mark(".", _SAFE)
            return mark._replace(left="(", right=")") if cell == asked else mark

        self.add_grid(hidden, focus=asked)

    def add_grid(
        self,
        hidden: Callable[[Cell], Mark],
        clues: list[Cell] | None = None,
        focus: Cell | None = None,
    ) -> None:
        outlined = set(clues or [])

        def mark_of(cell: Cell) -> Mark:
            if self.position.view[cell] == HIDDEN:
                return hidden(cell)
            mark = self._revealed(cell)
            return Mark(mark.text, _CLUE, "[", "]") if cell in outlined else mark

        self.lines += labelled_grid(
            self.position.shape, mark_of, self.screen, focus=focus or (0, 0)
        )

    def _add_legend(self, entries: list[str]) -> None:
        self.lines.append([])
        self.say(", ".join(entries) + ". Cells are (row,col), from 0.", "dim")
        self.lines.append([])

    def _add_list(self, title: str, cells: Mask, style: str = "") -> None:
        count = int(cells.sum())
        names = [name(cell) for cell in cells_of(cells, None if self.whole else _FIRST_CELLS)]
        more = f" and {count - len(names):,} more" if count > len(names) else ""
        self.say(f"{title} ({count:,}): {' '.join(names) or 'none'}{more}", style)

    def _point_to_the_rest(self) -> None:
        if not self.whole:
            self.say("Use --json for every cell (in Python, the result's lists).")

    def _revealed(self, cell: Cell) -> Mark:
        code = self.position.view[cell]
        return Mark("*" if code == SHOWN_MINE else str(code))

    def _unjudged(self, cell: Cell) -> Mark:
        return Mark("-", _UNKNOWN)


def _verdict_mark(is_mine: bool, is_safe: bool, otherwise: str) -> Mark:
    if is_mine:
        return Mark("M", _MINE)
    return Mark("S", _SAFE) if is_safe else Mark(otherwise, _UNKNOWN)
