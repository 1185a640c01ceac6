"""Play in the terminal, with a coach."""

import argparse
import importlib.util
import os
import signal
import sys
from contextlib import nullcontext

from deduce import console
from deduce.wording import printable
from minesweeper import layouts, noguess
from minesweeper.commands.seed import add_seed
from minesweeper.commands.size import add_size, is_given, size_of
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.record import Mode
from minesweeper.extras import MissingExtra
from minesweeper.play import lines
from minesweeper.play.autosave import Autosave
from minesweeper.play.session import Session

EXAMPLES = """\
  minesweeper play --level expert --no-guess --save game.npz
  minesweeper play --level intermediate --difficulty hard
  minesweeper play --level expert --kind
  minesweeper play --rows 10000 --cols 10000 --mines 15000000
  printf 'open 4 4\\nhint\\n' | minesweeper play --seed 1"""

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("board", nargs="?", metavar="BOARD", help="a layout file or game ID, in place of a size")
    add_size(parser, "beginner")
    add("--no-guess", action="store_true", help="boards that logic clears from your first click")
    add("--difficulty", choices=noguess.GRADES, help="no-guess boards of this grade")
    rules = parser.add_mutually_exclusive_group().add_argument
    rules("--kind", action="store_true", help="a guess that has to be made survives")
    rules("--strict", action="store_true", help="as --kind, and any other guess loses")
    add_seed(parser, "boards")
    add("--save", metavar="FILE", help="resume from this file, and keep the game there")


def run(options: argparse.Namespace) -> int:
    if options.board and (is_given(options) or options.no_guess or options.difficulty):
        raise ValueError(
            "a BOARD is played as it is, so it takes no size, --no-guess or --difficulty"
        )
    mode: Mode = "strict" if options.strict else "kind" if options.kind else "standard"
    if mode != "standard" and (options.board or options.no_guess or options.difficulty):
        raise ValueError(
            f"a {mode} game moves its mines, so --{mode} takes no BOARD, --no-guess or --difficulty"
        )
    save = options.save
    resumed = Minesweeper.load(save) if save and os.path.exists(save) else None
    session = Session(
        size_of(options) if is_given(options) or not resumed else None,
        seed=options.seed,
        no_guess=options.no_guess,
        difficulty=options.difficulty,
        board=layouts.read(options.board) if options.board else None,
        resumed=resumed,
        mode=mode,
    )
    greeting = f"Resumed from {printable(save)}." if resumed else ""
    other_rules = mode not in ("standard", session.record.mode) or (
        session.record.terms and (options.no_guess or options.difficulty)
    )
    if resumed and (options.board or is_given(options) or other_rules):
        greeting += " A new game will be the one that you asked for."
    handlers = {number: signal.signal(number, _leave) for number in _ENDINGS}
    try:
        with Autosave(session, save) if save else nullcontext() as autosave:
            return _play(session, greeting, autosave)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _leave(number: int, _: object) -> None:
    sys.exit(128 + number)


def _play(session: Session, greeting: str, autosave: Autosave | None) -> int:
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        if importlib.util.find_spec("textual"):
            from minesweeper.play.app import MinesweeperApp

            app = MinesweeperApp(session, greeting, autosave)
            if os.name == "posix":
                app.leave_on = [signal.SIGINT, *_ENDINGS]
            app.run()
            return app.return_code or 0
        console.complain("minesweeper", str(MissingExtra("the full-screen game", "play")))
    if greeting:
        print(greeting)
    lines.play(session, autosave)
    return 0
