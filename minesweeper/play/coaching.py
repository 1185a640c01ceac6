"""The coach on the full screen: hints, the odds and the bot's turns."""

from collections.abc import Callable
from functools import partial

from minesweeper.play.background import in_background
from minesweeper.play.coach import NO_ODDS, Advice, Chances, Coach, Turn
from minesweeper.play.notes import Notes
from minesweeper.play.session import Session
from minesweeper.play.sight import Sight, sight_of

_BOT_PAUSE = 0.12


class Coaching:
    """Puts questions to the coach in the background. `play_turn` makes the bot's moves."""

    def __init__(self, session: Session, notes: Notes, play_turn: Callable[[Turn], None]) -> None:
        self._session, self._notes, self._board = session, notes, notes.board
        self._play_turn, self._coach = play_turn, Coach()
        self.odds_on = self.bot_on = False

    def hint(self) -> None:
        def show(advice: Advice) -> None:
            if advice.cell:
                self._session.take_aid("hints")
            self._notes.advise(advice)

        if not self._session.over:
            self.bot_on = False
            self._notes.say("Thinking...")
            question = partial(self._coach.hint, self._sight())
            in_background(self._notes, "advice", question, show, self._give_up)

    def toggle_odds(self) -> None:
        self.odds_on = not self.odds_on
        self._update_odds()

    def toggle_bot(self) -> None:
        if not self._session.over:
            self.bot_on = not self.bot_on
            self._notes.say("The bot plays. Press b to stop it." if self.bot_on else "Your turn.")
            self._ask_bot()

    def follow_move(self) -> None:
        self.bot_on &= not self._session.over
        self._update_odds()
        if self.bot_on:
            self._notes.set_timer(_BOT_PAUSE, self._ask_bot)

    def _update_odds(self) -> None:
        self._notes.workers.cancel_group(self._notes, "odds")
        self._show_odds(None)
        if not self.odds_on or self._session.over:
            return
        sight = self._sight()
        if sight.mines is None:
            self.odds_on = False
            self._notes.say(NO_ODDS)
        elif sight.any_cell_is_safe:
            self._notes.say("The first click is safe anywhere. The odds appear after it.")
        else:
            question = partial(self._coach.odds, sight)
            in_background(self._notes, "odds", question, self._show_odds, self._give_up)

    def _show_odds(self, odds: Chances | None) -> None:
        if odds is not None:
            self._session.take_aid("odds")
        self._board.odds = odds
        self._board.refresh()

    def _ask_bot(self) -> None:
        if self.bot_on:
            question = partial(self._coach.bot_turn, self._sight())
            in_background(self._notes, "advice", question, self._take_turn, self._give_up)

    def _take_turn(self, turn: Turn) -> None:
        if self.bot_on:
            self.bot_on = bool(turn.to_open or turn.to_flag)
            if self.bot_on:
                self._session.take_aid("bot")
            self._play_turn(turn)

    def _give_up(self, error: Exception) -> None:
        self.bot_on = False
        self._notes.say(f"The coach has no answer: {error}.")

    def _sight(self) -> Sight:
        """On a huge field, what is on screen and two cells more."""
        rows, cols = (slice(max(side.start - 2, 0), side.stop + 2) for side in self._board.window())
        return sight_of(self._session.game, (rows, cols))
