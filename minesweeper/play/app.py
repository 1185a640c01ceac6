"""The full-screen game: what each key and click does."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from deduce.wording import name, percent
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.rules import LEVELS
from minesweeper.play import hindsight, outcome
from minesweeper.play.autosave import Autosave
from minesweeper.play.background import in_background
from minesweeper.play.board import Board
from minesweeper.play.coach import Advice, Turn
from minesweeper.play.coaching import Coaching
from minesweeper.play.dialogs import CustomSize, Help
from minesweeper.play.notes import Notes
from minesweeper.play.review_screen import ReviewScreen
from minesweeper.play.rulers import RuledBoard
from minesweeper.play.session import Session

_RIGHT_BUTTON = 3
_DIRECTIONS = {"left,h": (0, -1), "down,j": (1, 0), "up,k": (-1, 0), "right,l": (0, 1)}


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Input, .dialog"
    CSS = """
    .status { height: 1; background: $panel; text-align: center; text-style: bold; }
    #unsaved { display: none; background: $error; text-align: center; }
    Help, CustomSize { align: center middle; }
    .dialog { width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
              border: round $primary; background: $surface; }
    #problem { color: $text-error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(keys, f"move({r}, {c})", show=False) for keys, (r, c) in _DIRECTIONS.items()),
        *(
            Binding(f"shift+{keys[:-1]}{keys[-1].upper()}", f"move({10 * r}, {10 * c})", show=False)
            for keys, (r, c) in _DIRECTIONS.items()
        ),
        *(Binding(str(n), f"level({level!r})", show=False) for n, level in enumerate(LEVELS, 1)),
        Binding("space,enter", "open", "open"),
        Binding("f", "flag", "flag"),
        Binding("t", "hint", "hint"),
        Binding("p", "odds", "odds"),
        Binding("b", "bot", "bot"),
        Binding("v", "review", "review"),
        Binding("u", "undo", "undo"),
        # A slip from f or t must not wipe out a game, so before its end this takes Shift.
        Binding("r", "retry('after the end')", "retry"),
        Binding("R", "retry('at any time')", show=False),
        Binding("n", "level(None)", "new"),
        Binding("c", "custom", show=False),
        Binding("pageup", "notes(-1)", show=False),
        Binding("pagedown", "notes(1)", show=False),
        Binding("question_mark,f1", "help", "help"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
    ]

    def __init__(
        self, session: Session, greeting: str = "", autosave: Autosave | None = None
    ) -> None:
        super().__init__()
        self.session, self.greeting, self.autosave = session, greeting, autosave
        self.status = Static(classes="status", markup=False)
        self.unsaved = Static(id="unsaved", markup=False)
        self.board = Board(session.game)
        self.ruled, self.notes = RuledBoard(self.board), Notes(self.board)
        self.coaching = Coaching(session, self.notes, self._play_turn)
        # Signals on which to exit in good order, with the terminal restored.
        self.leave_on: list[signal.Signals] = []

    def compose(self) -> ComposeResult:
        yield from (self.status, self.unsaved, self.ruled, self.notes, Footer())

    def on_mount(self) -> None:
        for number in self.leave_on:
            leave = partial(self.exit, return_code=128 + number)
            asyncio.get_running_loop().add_signal_handler(number, leave)
        self.set_interval(0.25, self._show_status)
        greeting = self.greeting or "Open a cell to start. Press ? for the keys and levels."
        self._changed(f"{greeting} {outcome.rules_of(self.session.game)}".strip())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys that would do nothing now are off, which also keeps the footer to one line."""
        if action in ("open", "flag", "hint", "odds", "bot"):
            return not self.session.over
        return self.session.over or not (action == "review" or "after the end" in parameters)

    def on_board_pressed(self, event: Board.Pressed) -> None:
        if not self.session.over:
            self.board.cursor = event.cell
            (self.action_flag if event.button == _RIGHT_BUTTON else self.action_open)()

    def action_move(self, rows: int, cols: int) -> None:
        row, col = self.board.cursor
        self.board.move_cursor((row + rows, col + cols))
        self._show_status()

    def action_open(self) -> None:
        self.coaching.bot_on = False
        if self.session.game.opened[cell := self.board.cursor]:
            self._changed(remark=self.session.chord(cell))
        else:
            self._open([cell], "")

    def action_flag(self) -> None:
        self._do(partial(self.session.flag, self.board.cursor))

    def action_undo(self) -> None:
        self._do(self.session.undo, "Undone.")

    def action_retry(self, _when: str) -> None:
        self._do(self.session.retry, "The same board again.")

    def action_level(self, level: str | None) -> None:
        self._do(partial(self.session.new_game, LEVELS[level] if level else None))

    def action_custom(self) -> None:
        self.coaching.bot_on = False
        self.push_screen(CustomSize(self.session), lambda new: self._changed("") if new else None)

    def action_hint(self) -> None:
        self.coaching.hint()

    def action_odds(self) -> None:
        self.coaching.toggle_odds()

    def action_bot(self) -> None:
        self.coaching.toggle_bot()

    def action_review(self) -> None:
        self.push_screen(ReviewScreen(self.session))

    def action_notes(self, pages: int) -> None:
        self.notes.turn(pages)

    def action_help(self) -> None:
        self.push_screen(Help())

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def _do(self, change: Callable[[], None], text: str = "") -> None:
        self.coaching.bot_on = False
        try:
            change()
        except (ValueError, MemoryError) as error:
            self._refuse(error)
        else:
            self._changed(text)

    def _refuse(self, error: Exception) -> None:
        self.coaching.bot_on = False
        self.notes.say(f"Sorry: {error}.")

    def _play_turn(self, turn: Turn) -> None:
        wrongly_flagged = [cell for cell in turn.to_open if self.session.game.flags[cell]]
        for cell in turn.to_flag + wrongly_flagged:
            self.session.flag(cell)
        self._open(turn.to_open, turn.text)

    def _open(self, cells: list[Cell], text: str) -> None:
        game = self.session.game

        def lay(layout: Mask) -> None:
            if self.session.game is game:  # a dialog starts its game a moment before it says so
                self.session.lay(layout)
                self._open(cells, text)

        if cells and (search := self.session.layout_search(cells[0])):
            self.notes.say("Looking for a board that needs no guess... Press n to stop.")
            in_background(self, "layout", search, lay, self._refuse)
        else:
            remarks = dict.fromkeys(filter(None, [self.session.open(cell) for cell in cells]))
            self._changed(text, " ".join(remarks))

    def _changed(self, text: str = "", remark: str = "") -> None:
        """The position is new, so all work in the background is out of date."""
        self.workers.cancel_all()
        session, board, shape = self.session, self.board, self.board.game.shape
        if board.finished != session.over:
            self.refresh_bindings()
        board.show(session.standing(), session.game.exploded, finished=session.over)
        if board.game.shape != shape:
            self.ruled.fit()
        text = outcome.result(session.game) if session.over else text
        self.notes.say(f"{text} {remark}".strip())
        if session.game.exploded:
            self._explain_loss()
        self.coaching.follow_move()
        self._show_status()

    def _explain_loss(self) -> None:
        result = self.board.advice.text

        def show(advice: Advice) -> None:
            self.notes.advise(advice._replace(text=f"{result} {advice.text}"))

        def give_up(error: Exception) -> None:
            show(Advice(f"The coach has no answer: {error}."))

        question = partial(hindsight.post_mortem, self.session.game, self.board.game)
        in_background(self, "post-mortem", question, show, give_up)

    def _show_status(self) -> None:
        game, cursor, odds = self.session.game, self.board.cursor, self.board.odds
        risk = "" if odds is None or game.opened[cursor] else f" {percent(odds[cursor])}"
        parts = f"Mines {self.session.mines_left}", f"Time {int(game.get_game_time())}"
        line = "   ".join([*parts, outcome.label(game), f"Cell {name(cursor)}{risk}"])
        self.status.update(line, layout=False)
        if self.autosave and self.autosave.problem != self.unsaved.content:
            self.unsaved.update(self.autosave.problem)
            self.unsaved.display = bool(self.autosave.problem)
