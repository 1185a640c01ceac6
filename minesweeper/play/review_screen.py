"""The screen that steps through a finished game's review."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from minesweeper.play import hindsight, history
from minesweeper.play.background import in_background
from minesweeper.play.board import Board
from minesweeper.play.hindsight import Page
from minesweeper.play.notes import Notes
from minesweeper.play.rulers import RuledBoard
from minesweeper.play.session import Session


class ReviewScreen(ModalScreen[None]):
    DEFAULT_CSS = "ReviewScreen { background: $background; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1)", "earlier"),
        Binding("right,l,space,enter", "step(1)", "later"),
        Binding("up,k,pageup", "notes(-1)", show=False),
        Binding("down,j,pagedown", "notes(1)", "more words"),
        Binding("escape,q,v", "dismiss", "back"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._last_board = session, session.standing()
        self.heading = Static("Review", classes="status", markup=False)
        self.board = Board(self._last_board)
        self.notes = Notes(self.board)
        self.pages: list[Page] = []
        self.at = 0

    def compose(self) -> ComposeResult:
        yield from (self.heading, RuledBoard(self.board), self.notes, Footer())

    def on_mount(self) -> None:
        def begin(pages: list[Page]) -> None:
            self.pages = pages
            self.action_step(0)

        def refuse(error: Exception) -> None:
            self.notes.say(f"Sorry: {error}.")

        self._show_board(None)
        self.notes.say("Judging the moves...")
        in_background(self, "review", partial(hindsight.pages, self.session.game), begin, refuse)

    def action_step(self, by: int) -> None:
        if 0 <= self.at + by < len(self.pages):
            self.at += by
            title, moves, advice = self.pages[self.at]
            self.heading.update(f"{self.at + 1}/{len(self.pages)}  {title}")
            self._show_board(moves)
            self.notes.advise(advice)

    def action_notes(self, pages: int) -> None:
        self.notes.turn(pages)

    def _show_board(self, moves: int | None) -> None:
        game, record = self.session.game, self.session.record
        if moves is None:
            self.board.show(self._last_board, game.exploded, finished=True)
        else:
            self.board.show(history.rewound(game, record, moves), finished=True)
