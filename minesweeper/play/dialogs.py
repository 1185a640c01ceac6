"""The help screen, and the question for a custom size."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from minesweeper.play.session import Session

_HELP = """\
[b]Open every cell that holds no mine.[/] A number counts the mines around it.

[b]arrows, h j k l[/]   move; with Shift, ten cells
[b]space, enter[/]      open; on a number with all its flags, open the rest
[b]f[/]                 flag
[b]mouse[/]             left opens or chords, right flags, the wheel scrolls

[b]t[/]   a hint: a safe cell and its clues, or else the best guess
[b]p[/]   chances of a mine in percent (ok safe, !! mine; the cursor's on top)
[b]b[/]   let the bot play, or stop it
[b]u[/]   undo. With any of these four, the game is called assisted.

[b]v[/]   review a finished game   [b]PgUp PgDn[/]  scroll the coach's words
[b]r[/]   retry it (midway: [b]R[/])     [b]1 2 3[/]      beginner, intermediate, expert
[b]n[/]   new game                 [b]c[/]          custom size
[b]q[/]   quit

⚑ flag   ✗ wrong flag   * mine   ** the mine hit   >< the move reviewed
Cells are (row,column), from 0. Esc closes this."""


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,question_mark,enter,space", "dismiss")]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Static(_HELP)


class CustomSize(ModalScreen[bool]):
    """Starts the game itself, so that a refused size can be corrected in place."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(False)")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose(self) -> ComposeResult:
        game = self.session.game
        with Vertical(classes="dialog"):
            yield Label("Rows, columns and mines (Enter starts, Esc cancels):")
            yield Input(f"{game.shape[0]} {game.shape[1]} {game.mine_count}")
            yield Static(id="problem", markup=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        numbers = re.fullmatch(r"\s*(\d+)[\s,x]+(\d+)[\s,x/]+(\d+)\s*", event.value)
        try:
            if not numbers:
                raise ValueError("type three whole numbers, such as 20 40 150")
            self.session.new_game((int(numbers[1]), int(numbers[2]), int(numbers[3])))
        except (ValueError, MemoryError) as error:
            self.query_one("#problem", Static).update(f"Sorry: {error}.")
        else:
            self.dismiss(True)
