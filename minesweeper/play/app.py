"""The full-screen game."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.widgets import Footer, Static
from textual.worker import get_current_worker

from deduce import LimitReached
from deduce.grid import Chances
from deduce.limits import Stopped, watching
from deduce.wording import name, percent
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.rules import LEVELS
from minesweeper.play import coach
from minesweeper.play.board import Board
from minesweeper.play.coach import Advice, Sight, Turn
from minesweeper.play.dialogs import CustomSize, Help
from minesweeper.play.session import Session

T = TypeVar("T")

_RIGHT_BUTTON = 3
_BOT_PAUSE = 0.12
_DIRECTIONS = {"left,h": (0, -1), "down,j": (1, 0), "up,k": (-1, 0), "right,l": (0, 1)}


class _Table(Container):
    def on_resize(self) -> None:
        self.query_one(Board).fit(self.size)


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Input, .dialog"
    CSS = """
    #status { height: 1; background: $panel; text-align: center; text-style: bold; }
    _Table { height: 1fr; align: center middle; }
    Board { scrollbar-size: 1 1; overflow: auto auto; }
    #notes { height: 5; padding: 0 1; scrollbar-size: 1 1; }
    #message { text-align: center; }
    ModalScreen { align: center middle; }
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
        Binding("n", "level(None)", "new"),
        Binding("c", "custom", show=False),
        Binding("question_mark,f1", "help", "help"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
    ]

    def __init__(self, session: Session, greeting: str = "") -> None:
        super().__init__()
        self.session, self.greeting = session, greeting
        self.board = Board(session)
        self.status = Static(id="status", markup=False)
        self.message = Static(id="message", markup=False)
        self.odds_on = self.bot_on = False
        # Signals on which to exit in good order, with the terminal restored.
        self.leave_on: list[signal.Signals] = []

    def compose(self) -> ComposeResult:
        yield self.status
        yield _Table(self.board)
        yield VerticalScroll(self.message, id="notes", can_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        for number in self.leave_on:
            leave = partial(self.exit, return_code=128 + number)
            asyncio.get_running_loop().add_signal_handler(number, leave)
        self.set_interval(0.25, self._show_status)
        self._changed(self.greeting or "Open a cell to start. Press ? for the keys and levels.")

    def on_board_pressed(self, event: Board.Pressed) -> None:
        self.board.cursor = event.cell
        if event.button == _RIGHT_BUTTON:
            self.action_flag()
        else:
            self.action_open()

    def action_move(self, rows: int, cols: int) -> None:
        row, col = self.board.cursor
        self.board.move_cursor((row + rows, col + cols))
        self._show_status()

    def action_open(self) -> None:
        self.bot_on = False
        self._play(partial(self.session.open_or_chord, self.board.cursor))

    def action_flag(self) -> None:
        self.bot_on = False
        self._play(partial(self.session.game.mark_cell, *self.board.cursor))

    def action_level(self, level: str | None) -> None:
        try:
            self.session.new_game(LEVELS[level] if level else None)
        except (ValueError, MemoryError) as error:
            self._say(f"Sorry: {error}.")
        else:
            self._started(True)

    def action_custom(self) -> None:
        self.bot_on = False
        self.push_screen(CustomSize(self.session), self._started)

    def action_help(self) -> None:
        self.push_screen(Help())

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def action_hint(self) -> None:
        if not self.session.over:
            self.bot_on = False
            self._say("Thinking...")
            self._consult("advice", partial(coach.hint, self._sight()), self._advise)

    def action_odds(self) -> None:
        self.odds_on = not self.odds_on
        self._update_odds()

    def action_bot(self) -> None:
        self.bot_on = not self.bot_on and not self.session.over
        if not self.session.over:
            self._say("The bot plays. Press b to stop it." if self.bot_on else "Your turn.")
        self._ask_bot()

    def _started(self, started: bool | None) -> None:
        if started:
            self.bot_on = False
            self.board.fit(self.query_one(_Table).size)
            self.board.move_cursor(self.board.cursor)
            self._changed("")

    def _play(self, move: Callable[[], None], text: str = "") -> None:
        if self.session.over:
            return
        try:
            move()
        except ValueError as error:
            self.bot_on, text = False, f"Sorry: {error}."
        self._changed(text)

    def _changed(self, text: str) -> None:
        """The position is new, so whatever the coach was working on is out of date."""
        self.workers.cancel_all()
        game, before = self.session.game, self.session.before_loss
        if game.exploded:
            text = f"You hit the mine at {name(game.exploded)}. Press n for a new game."
            if before:
                self._consult(
                    "advice", partial(coach.post_mortem, before, game.exploded), self._advise
                )
        elif self.session.over:
            text = f"You won, in {game.get_game_time():.1f} seconds! Press n for a new game."
        self.bot_on &= not self.session.over
        self._say(text)
        self._update_odds()
        self._show_status()

    def _say(self, text: str) -> None:
        self._advise(Advice(text))

    def _advise(self, advice: Advice) -> None:
        self.board.advice = advice
        self.message.update(advice.text)
        if advice.cell:
            self.board.move_cursor(advice.cell)
        self.board.refresh()

    def _update_odds(self) -> None:
        self.workers.cancel_group(self, "odds")
        self._show_odds(None)
        if not self.odds_on or self.session.over:
            return
        sight = self._sight()
        if sight.mines is None:
            self.odds_on = False
            self._say(coach.NO_ODDS)
        elif sight.any_cell_is_safe:
            self._say("The first click is safe anywhere. The odds appear after it.")
        else:
            self._consult("odds", partial(coach.odds, sight), self._show_odds)

    def _show_odds(self, odds: Chances | None) -> None:
        self.board.odds = odds
        self.board.refresh()

    def _ask_bot(self) -> None:
        if self.bot_on:
            self._consult("advice", partial(coach.bot_turn, self._sight()), self._take_turn)

    def _take_turn(self, turn: Turn) -> None:
        def moves() -> None:
            for cell in turn.to_flag:
                self.session.game.mark_cell(*cell)
            for cell in turn.to_open:
                self._open_even_if_flagged(cell)

        if self.bot_on:
            self.bot_on = bool(turn.to_open or turn.to_flag)
            self._play(moves, turn.text)
            self.set_timer(_BOT_PAUSE, self._ask_bot)

    def _open_even_if_flagged(self, cell: Cell) -> None:
        if self.session.game.flags[cell]:
            self.session.game.mark_cell(*cell)
        self.session.open(cell)

    def _sight(self) -> Sight:
        """On a huge field, what is on screen and two cells more."""
        rows, cols = (slice(max(side.start - 2, 0), side.stop + 2) for side in self.board.window())
        return self.session.sight((rows, cols))

    def _consult(self, topic: str, question: Callable[[], T], show: Callable[[T], None]) -> None:
        """Ask the coach in a thread. A cancelled question stops at its next checkpoint."""

        def think() -> T:
            worker = get_current_worker()
            with watching(stop=lambda: worker.is_cancelled):
                return question()

        async def ask() -> None:
            try:
                show(await asyncio.to_thread(think))
            except Stopped:
                return
            except (LimitReached, ValueError) as error:
                self.bot_on = False
                self._say(f"The coach has no answer: {error}.")

        self.run_worker(ask, group=topic, exclusive=True)  # type: ignore[arg-type]

    def _show_status(self) -> None:
        game, cursor, odds = self.session.game, self.board.cursor, self.board.odds
        risk = "" if odds is None or game.opened[cursor] else f" {percent(odds[cursor])}"
        size = f"{game.shape[0]}x{game.shape[1]}{' no-guess' * self.session.no_guess}"
        parts = f"Mines {self.session.mines_left}", f"Time {int(game.get_game_time())}", size
        self.status.update("    ".join([*parts, f"Cell {name(cursor)}{risk}"]), layout=False)
