"""The lines below the board."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from minesweeper.play.board import Board
from minesweeper.play.coach import Advice


class Notes(VerticalScroll, can_focus=False):
    """Words about a board, on which their cells are marked."""

    DEFAULT_CSS = """
    Notes { height: 20%; min-height: 5; padding: 0 1; scrollbar-size: 1 1; }
    Notes Static { text-align: center; }
    """

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board, self.words = board, Static(markup=False)

    def compose(self) -> ComposeResult:
        yield self.words

    def say(self, text: str) -> None:
        self.advise(Advice(text))

    def advise(self, advice: Advice) -> None:
        self.board.advice = advice
        if advice.text != self.words.content:  # new words lay the whole screen out again
            self.words.update(advice.text)
            self.scroll_home(animate=False)
        for cell in filter(None, [advice.cell, *advice.played]):
            self.board.move_cursor(cell)
        self.board.refresh()

    def turn(self, pages: int) -> None:
        self.scroll_relative(y=pages * (self.size.height - 1), animate=False)
