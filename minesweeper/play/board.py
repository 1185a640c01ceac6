"""The field on screen. Only visible lines are drawn, so its size costs nothing."""

from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from deduce import Verdict
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Window
from minesweeper.play.coach import Advice, Chances
from minesweeper.play.sight import around

# A terminal's characters are twice as tall as wide.
CELL_WIDTH = 2

_NUMBER_COLOURS = [
    "#000000",
    "#0000ff",
    "#007b00",
    "#e00000",
    "#00007b",
    "#7b0000",
    "#007b7b",
    "#000000",
    "#606060",
]
_OPEN, _CLOSED = ("#e4e4e4", "#dadada"), ("#949494", "#8a8a8a")
_ADVISED = {Verdict.SAFE: "#5fd7ff", Verdict.MINE: "#ff875f", Verdict.UNKNOWN: "#d7afff"}
_HEAT = ("#ffffd7", "#ffffaf", "#ffd787", "#ffaf5f", "#ff875f")


class _Look(NamedTuple):
    text: str
    ink: str
    paper: str
    underline: bool = False
    cursor: bool = False


@cache
def _segment(look: _Look) -> Segment:
    text, ink, paper, underline, cursor = look
    if cursor:
        text, ink, paper = "[]" if text in ("  ", " ·") else text, "#ffffff", "#262626"
    return Segment(text, Style(color=ink, bgcolor=paper, bold=True, underline=underline))


class Board(ScrollView, can_focus=False):
    DEFAULT_CSS = "Board { scrollbar-size: 1 1; overflow: auto auto; }"

    cursor: var[Cell] = var((0, 0))

    class Pressed(Message):
        def __init__(self, cell: Cell, button: int) -> None:
            super().__init__()
            self.cell, self.button = cell, button

    def __init__(self, game: Minesweeper) -> None:
        super().__init__()
        self.game, self.finished = game, False
        self.exploded: Cell | None = None
        self.advice = Advice("")
        self.odds: Chances | None = None

    def show(self, game: Minesweeper, exploded: Cell | None = None, *, finished: bool) -> None:
        """With `exploded`, the mines and wrong flags are drawn on the cells that are closed."""
        self.game, self.exploded, self.finished = game, exploded, finished
        self.cursor = self._nearest(self.cursor)
        self.refresh()

    def fit(self, room: Size) -> Size:
        """Take the field's size, or all the room with scroll bars where it is too big."""
        rows, cols = self.game.shape
        width = cols * CELL_WIDTH
        self.virtual_size = Size(width, rows)
        too_tall = rows + (width > room.width) > room.height
        too_wide = width + too_tall > room.width
        size = Size(min(width + too_tall, room.width), min(rows + too_wide, room.height))
        self.styles.width, self.styles.height = size
        self.call_after_refresh(lambda: self.move_cursor(self.cursor))
        return size

    def window(self) -> Window:
        (x, y), (width, height) = self.scroll_offset, self.scrollable_content_region.size
        return slice(y, y + height), slice(x // CELL_WIDTH, (x + width + 1) // CELL_WIDTH)

    def move_cursor(self, cell: Cell) -> None:
        self.cursor = row, col = self._nearest(cell)
        room = self.scrollable_content_region
        margin = max(0, min(2, (min(room.height, room.width // CELL_WIDTH) - 1) // 2))
        wanted = Region(col * CELL_WIDTH, row, CELL_WIDTH, 1).grow(
            (margin, margin * CELL_WIDTH) * 2
        )
        self.scroll_to_region(wanted, animate=False, immediate=True)
        self.refresh()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.offset + self.scroll_offset
        rows, cols = self.game.shape
        if 0 <= y < rows and 0 <= x < cols * CELL_WIDTH:
            self.post_message(self.Pressed((y, x // CELL_WIDTH), event.button))

    def render_line(self, y: int) -> Strip:
        game, (x, top) = self.game, self.scroll_offset
        row, cols = top + y, self.window()[1]
        if row >= game.shape[0]:
            return Strip.blank(self.size.width, self.rich_style)
        codes, flags = (
            game.view(slice(row, row + 1), cols)[0].tolist(),
            game.flags[row, cols].tolist(),
        )
        segments = [
            _segment(self._look((row, col), code, flag))
            for col, (code, flag) in enumerate(zip(codes, flags, strict=True), cols.start)
        ]
        cut = x % CELL_WIDTH
        return Strip(segments).crop_extend(cut, cut + self.size.width, self.rich_style)

    def _nearest(self, cell: Cell) -> Cell:
        rows, cols = self.game.shape
        return min(max(cell[0], 0), rows - 1), min(max(cell[1], 0), cols - 1)

    def _look(self, cell: Cell, code: int, flag: bool) -> _Look:
        shade = (cell[0] + cell[1]) % 2
        if self.exploded and self.game.mines[cell]:
            code = MINE
        if flag:
            wrong = self.exploded and code != MINE
            look = _Look(" ✗", "#ffffff", "#870087") if wrong else _Look(" ⚑", "#af0000", "#bcbcbc")
        elif cell == self.exploded:
            look = _Look("**", "#ffffff", "#d70000")
        elif code == MINE:
            look = _Look(" *", "#000000", _CLOSED[shade])
        elif code != HIDDEN:
            look = _Look(f" {code or ' '}", _NUMBER_COLOURS[code], _OPEN[shade])
        elif self.odds is None:
            look = _Look(" ·", "#bcbcbc", _CLOSED[shade])
        else:
            near_a_number = self.game.opened[around(cell, 1, 1)].any()
            look = _odds_look(float(self.odds[cell]), shade, bool(near_a_number))
        if cell in self.advice.played and not self.exploded:
            return _Look("><", "#ffffff", "#d70000")
        if cell == self.advice.cell != self.exploded:
            return look._replace(ink="#000000", paper=_ADVISED[self.advice.verdict], underline=True)
        if cell == self.cursor and not self.finished:
            return look._replace(cursor=True)
        return look._replace(paper="#ffff00", underline=True) if cell in self.advice.clues else look


def _odds_look(chance: float, shade: int, near_a_number: bool) -> _Look:
    if chance in (0, 1):
        return (
            _Look("!!", "#ffffff", "#af0000")
            if chance
            else _Look("ok", "#000000", _ADVISED[Verdict.SAFE])
        )
    # Two inks keep neighbours' digits apart. Far cells share one chance, so need none.
    text = f"{min(max(round(100 * chance), 1), 99):2}" if near_a_number else " ·"
    return _Look(text, ("#000000", "#5f0087")[shade], _HEAT[min(int(chance * 8), len(_HEAT) - 1)])
