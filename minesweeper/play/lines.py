"""The game as plain lines, for pipes and screen readers."""

import re
import sys

from deduce import LimitReached
from deduce.wording import printable
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Window
from minesweeper.engine.rules import GameStatus
from minesweeper.play import coach
from minesweeper.play.session import WHOLE_FIELD_CELLS, Session

HELP = "Commands: open ROW COL, flag ROW COL, chord ROW COL, hint, new, quit. Cells count from 0."
_MOVE = re.compile(r"(open|flag|chord)\s+\(?(-?[0-9]{1,12})[\s,]+(-?[0-9]{1,12})\)?")


def play(session: Session) -> None:
    print(HELP)
    game = _LineGame(session)
    game.show()
    sys.stdout.flush()
    for data in sys.stdin.buffer:
        line = data.decode("utf-8-sig", "replace").strip().lower()
        if line in ("quit", "exit", "q"):
            return
        try:
            game.obey(line)
        except (ValueError, IndexError, LimitReached) as error:
            print(f"Sorry: {printable(str(error))}.")
        sys.stdout.flush()


class _LineGame:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.last: Cell = 0, 0

    def obey(self, line: str) -> None:
        session, move = self.session, _MOVE.fullmatch(line)
        if line == "new":
            session.new_game()
            self.show()
        elif not move and line != "hint":
            if line:
                print(HELP if line in ("help", "?") else f"Unknown command {line[:40]!r}. {HELP}")
        elif session.over:
            print("The game is over. Type new or quit.")
        elif not move:
            print(coach.hint(session.sight(self._window())).text)
        else:
            self.last = cell = rules.checked_cell(int(move[2]), int(move[3]), *session.game.shape)
            if move[1] == "flag":
                session.game.mark_cell(*cell)
            else:
                (session.open if move[1] == "open" else session.chord)(cell)
            self.show()

    def show(self) -> None:
        game = self.session.game
        rows, cols = window = self._window()
        if game.shape[0] * game.shape[1] > WHOLE_FIELD_CELLS:
            print(f"From row {rows.start}, column {cols.start}:")
            print(*game.render_field(*window), sep="\n")
        else:
            print(*game.render_field(), sep="\n")
        if game.get_game_status() is GameStatus.VICTORY:
            print(f"Victory! You won in {game.get_game_time():.0f} s.")
        elif game.exploded:
            print(f"Defeat: you hit the mine at ({game.exploded[0]},{game.exploded[1]}).")
            if self.session.before_loss:
                print(coach.post_mortem(self.session.before_loss, game.exploded).text)
        else:
            print(f"Mines left: {self.session.mines_left}")

    def _window(self) -> Window:
        return self.session.around(self.last, 10, 35)
