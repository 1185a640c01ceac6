"""Say whether logic clears each board, and give its difficulty and 3BV."""

import argparse
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from deduce import console
from deduce.limits import watching
from deduce.playing import Playout, Rule
from deduce.wording import counted, listed, name, printable
from minesweeper import replays
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.three_bv import three_bv
from minesweeper.figures.board import figures_of
from minesweeper.layouts.choosing import readers
from minesweeper.referee import Referee
from minesweeper.replays.choosing import entries_in, label

EXAMPLES = """\
  minesweeper check board.mbf --start 8,15
  minesweeper check boards/*.txt --json
  minesweeper check 9x9:4,4,mb071b49fbd1cb6a0d5868 --explain"""

_RULES = {
    Rule.ONE_CLUE: "one clue",
    Rule.TWO_CLUES: "two clues",
    Rule.ALL_CLUES: "all the clues and the count",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a layout file (text, MBF or JSON), a replay, or a game ID of Tatham's Mines"
    add("boards", nargs="+", metavar="BOARD", help=kinds)
    add("--start", type=console.cell_argument, metavar="ROW,COL", help="the first click")
    add("--explain", action="store_true", help="give each step that takes more than one clue")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    """Of several boards each answer is named, and a damaged one does not stop the rest."""
    boards = [named for board in options.boards for named in _readers(board).items()]
    if len(boards) == 1:
        _answer(*_with_start(*boards[0][1](), options.start), options)
        return 0
    code = 0
    for board, read in boards:
        try:
            layout, start = _with_start(*read(), options.start)
        except (OSError, ValueError, IndexError) as error:
            code, cause = 2, console.cause_of(error)
            console.complain("minesweeper", cause if board in cause else f"{board}: {cause}")
            if options.json:
                print(json.dumps({"board": board, "error": cause}))
        else:
            _answer(layout, start, options, board)
    return code


def _readers(board: str) -> dict[str, Callable[[], tuple[Mask, Cell | None]]]:
    """A set of replays gives one for each game. A file that is refused says why when it is read."""
    with suppress(OSError, ValueError):
        if os.path.isfile(board) and len(games := entries_in(board)) > 1:
            return {
                str(label(board, entry.game)): partial(replays.board_of, entry.data)
                for entry in games
            }
    return readers(board)


def _with_start(layout: Mask, own: Cell | None, asked: Cell | None) -> tuple[Mask, Cell | None]:
    return layout, rules.checked_cell(*asked, *layout.shape) if asked else own


def _answer(layout: Mask, start: Cell | None, options: argparse.Namespace, board: str = "") -> None:
    rows, cols = layout.shape
    facts: dict[str, Any] = {"board": board} if board else {}
    facts |= {"rows": rows, "cols": cols, "mine_count": int(layout.sum()), "3bv": three_bv(layout)}
    facts |= {"start": start, "no_guess": None, "difficulty": None}
    playout, steps = None, []
    if start:
        with console.progress_bar() as bar, watching(None, bar):
            playout = Referee(layout, start).playout
            playout.advance()
            if options.explain:
                steps = list(Referee(layout, start).playout.hard_steps())
        facts |= {"no_guess": playout.won, "difficulty": playout.grade if playout.won else None}
    if options.json:
        facts |= figures_of(layout)._asdict()
        if options.explain:
            facts["steps"] = [console.as_json(step) for step in steps]
        print(json.dumps(facts))
        return

    size = f"{rows}x{cols} with {counted(facts['mine_count'], 'mine')}"
    print(f"{board and f'{printable(board)}: '}{size}, 3BV {facts['3bv']}")
    for number, step in enumerate(steps, 1):
        print(f"{number}. {step}")
    if not start or not playout:
        print("No first click is known. To see whether logic clears it, give --start ROW,COL.")
    elif playout.won:
        print(f"No guess is needed: logic clears it from {name(start)}.\n{_difficulty(playout)}")
    elif playout.lost:
        print(f"The first click, {name(start)}, is a mine.")
    else:
        print(f"A guess is needed. From {name(start)}, logic sticks here (M mine, - unknown):\n")
        console.show_position(playout.position(), divmod(int(playout.undecided.argmax()), cols))


def _difficulty(playout: Playout) -> str:
    taken = [f"{counted(playout.steps[rule], 'step')} by {how}" for rule, how in _RULES.items()]
    return f"It is {playout.grade}: {listed(taken)}."
