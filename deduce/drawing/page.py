"""A page of text about one view. It is ASCII, and colour only repeats what the signs say."""

import textwrap
from collections.abc import Callable, Collection, Sequence

from deduce.drawing.picture import Picture
from deduce.drawing.text import Frame, Mark, Screen, TextLine, fits, labelled_grid, plain
from deduce.grid import HIDDEN, HOLE, SHOWN_MINE, Cell, Chances, Mask, cells_of
from deduce.wording import name, percent

MINE_STYLE, SAFE_STYLE, WARNING_STYLE = "bold red", "bold cyan", "bold yellow"
_FIRST_CELLS = 20


class Page:
    def __init__(self, picture: Picture, screen: Screen) -> None:
        self.view, self.screen, self.doubtful = picture.view, screen, set(picture.doubtful)
        self._frame = Frame(len(self.view), self.view.shape[1], picture.shifted)
        self.whole = self.fits()
        self.lines: list[TextLine] = []

    def fits(self, text_width: int = 1) -> bool:
        return fits(self._frame, self.screen, text_width)

    def say(self, text: str, style: str = "") -> None:
        """Only a terminal gets wrapped lines; elsewhere a sentence stays on one, for grep."""
        parts = textwrap.wrap(text, self.screen.columns) if self.screen != Screen() else [text]
        self.lines += [plain(part, style) for part in parts]

    def paragraph(self, text: str, style: str = "") -> None:
        self.lines.append([])
        self.say(text, style)

    def add_marks(
        self, mark_of: Callable[[Cell], Mark], text_width: int = 1, focus: Cell = (0, 0)
    ) -> None:
        self.lines += labelled_grid(self._frame, mark_of, self.screen, text_width, focus)

    def add_grid(
        self,
        hidden: Callable[[Cell], Mark],
        clues: Sequence[Cell] = (),
        focus: Cell = (0, 0),
        in_regions: Collection[Cell] = (),
    ) -> None:
        """The view, with `hidden` for the marks of its hidden cells.

        `clues` are in brackets, and the cells `in_regions` in braces unless they have a sign.
        """
        outlined = set(clues)

        def mark_of(cell: Cell) -> Mark:
            mark = hidden(cell) if self.view[cell] == HIDDEN else self.revealed(cell)
            if cell in outlined:
                return Mark(mark.text, "bold reverse", "[", "]")
            if cell in self.doubtful:
                return mark._replace(style=WARNING_STYLE, right="~")
            if cell in in_regions and mark.left == " ":
                return mark._replace(left="{", right=mark.right.strip() or "}")
            return mark

        self.add_marks(mark_of, focus=focus)

    def add_chances(self, chances: Chances) -> None:
        def mark_of(cell: Cell) -> Mark:
            if self.view[cell] != HIDDEN:
                return self.revealed(cell)._replace(style="dim")
            chance = float(chances[cell])
            return Mark(percent(chance), {0.0: SAFE_STYLE, 1.0: MINE_STYLE}.get(chance, ""))

        self.paragraph("Chance of a mine:", "bold")
        self.add_marks(mark_of, text_width=4)
        if self.whole and not self.fits(text_width=4):
            self.say("Use --json for every cell, or --image for a picture.")

    def add_legend(self, entries: list[str]) -> None:
        entries = entries + ["~ doubtful, read as hidden"] * bool(self.doubtful)
        self.paragraph(", ".join(entries) + ". Cells are (row,col), from 0.", "dim")
        self.lines.append([])

    def add_lists(self, *lists: tuple[str, Mask, str]) -> None:
        """Each list is a title, its cells and a style."""
        for title, cells, style in lists:
            count = int(cells.sum())
            names = [name(cell) for cell in cells_of(cells, None if self.whole else _FIRST_CELLS)]
            more = f" and {count - len(names):,} more" if count > len(names) else ""
            self.say(f"{title} ({count:,}): {' '.join(names) or 'none'}{more}", style)
        if not self.whole:
            self.say("Use --json for every cell (in Python, the result's lists).")

    def revealed(self, cell: Cell) -> Mark:
        code = self.view.item(cell)
        return Mark({SHOWN_MINE: "*", HOLE: " "}.get(code, str(code)))


def verdict_mark(is_mine: bool, is_safe: bool, otherwise: str) -> Mark:
    if is_mine:
        return Mark("M", MINE_STYLE)
    return Mark("S", SAFE_STYLE) if is_safe else Mark(otherwise, "dim")
