"""The game as plain lines, for pipes and screen readers."""

import re
import sys
from collections.abc import Callable
from functools import partial

from deduce import LimitReached, console
from deduce.wording import name, printable
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Window
from minesweeper.play import hindsight, history, outcome
from minesweeper.play.autosave import Autosave
from minesweeper.play.coach import Coach
from minesweeper.play.session import Session
from minesweeper.play.sight import around, is_huge, sight_of

HELP = (
    "Commands: open ROW COL, flag ROW COL, chord ROW COL, hint, undo, retry, review, new, quit. "
    "Cells count from 0."
)
_MOVE = re.compile(r"(open|flag|chord)\s+\(?(-?[0-9]{1,12})[\s,]+(-?[0-9]{1,12})\)?")


def play(session: Session, autosave: Autosave | None = None) -> None:
    print(HELP)
    if rules := outcome.rules_of(session.game):
        print(rules)
    game = _LineGame(session)
    game.answer(game.show)
    for data in sys.stdin.buffer:
        line = data.decode("utf-8-sig", "replace").strip().lower()
        if line in ("quit", "exit", "q"):
            return
        if autosave and autosave.problem:
            console.complain("minesweeper", autosave.problem)
        game.answer(partial(game.obey, line))


class _LineGame:
    def __init__(self, session: Session) -> None:
        self.session, self.coach = session, Coach()
        self.last: Cell = session.record.moves[-1].cell if session.record.moves else (0, 0)

    def answer(self, action: Callable[[], None]) -> None:
        try:
            action()
        except (ValueError, IndexError, LimitReached) as error:
            print(f"Sorry: {printable(str(error))}.")
        sys.stdout.flush()

    def obey(self, line: str) -> None:
        session, move = self.session, _MOVE.fullmatch(line)
        changes = {"new": session.new_game, "undo": session.undo, "retry": session.retry}
        if line in changes:
            changes[line]()
            self.show()
        elif line == "review":
            self.review()
        elif not move and line != "hint":
            if line:
                print(HELP if line in ("help", "?") else f"Unknown command {line[:40]!r}. {HELP}")
        elif session.over:
            print("The game is over. Type review, retry, new or quit.")
        elif move:
            self.last = cell = rules.checked_cell(int(move[2]), int(move[3]), *session.game.shape)
            if move[1] == "flag":
                session.flag(cell)
            elif remark := (session.open if move[1] == "open" else session.chord)(cell):
                print(remark)
            self.show()
        else:
            advice = self.coach.hint(sight_of(session.game, self._window()))
            if advice.cell:
                session.take_aid("hints")
            print(advice.text)

    def show(self) -> None:
        game = self.session.game
        if is_huge(game):
            rows, cols = self._window()
            print(f"From row {rows.start}, column {cols.start}:")
            print(*game.render_field(rows, cols), sep="\n")
        else:
            print(*game.render_field(), sep="\n")
        if game.exploded:
            print(f"Defeat: you hit the mine at {name(game.exploded)}.")
            print(hindsight.post_mortem(game, self.session.standing()).text)
        elif self.session.over:
            print(f"Victory! {outcome.result(game)}")
        else:
            print(f"Mines left: {self.session.mines_left}")

    def review(self) -> None:
        session = self.session
        if not session.over:
            raise ValueError("a game is reviewed once it is over")
        for title, moves, advice in hindsight.pages(session.game):
            print(f"\n{title}")
            if moves is not None:
                print(
                    *history.rewound(session.game, session.record, moves).render_field(), sep="\n"
                )
            print(advice.text)

    def _window(self) -> Window:
        return around(self.last, 10, 35)
