"""Say whether logic clears a board, and give its 3BV."""

import argparse
import json
from typing import Any

from deduce import console
from deduce.limits import watching
from deduce.wording import counted, name
from minesweeper import layouts
from minesweeper.engine import rules
from minesweeper.engine.three_bv import three_bv
from minesweeper.referee import Referee

EXAMPLES = """\
  minesweeper check board.mbf --start 8,15
  minesweeper check 9x9:4,4,mb071b49fbd1cb6a0d5868 --explain"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "board", metavar="BOARD", help="a layout file (text or MBF), or a game ID of Tatham's Mines"
    )
    add("--start", type=console.cell_argument, metavar="ROW,COL", help="the first click")
    add("--explain", action="store_true", help="give each step that takes more than one clue")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    layout, start = layouts.read(options.board)
    rows, cols = layout.shape
    if options.start:
        start = rules.checked_cell(options.start[0], options.start[1], rows, cols)
    facts: dict[str, Any] = {"rows": rows, "cols": cols, "mine_count": int(layout.sum())}
    facts |= {"3bv": three_bv(layout), "start": start, "no_guess": None}
    playout, steps = None, []
    if start:
        with console.progress_bar() as bar, watching(None, bar):
            playout = Referee(layout, start).playout
            if options.explain:
                steps = list(playout.hard_steps())
            facts["no_guess"] = playout.advance() and playout.won
    if options.json:
        if options.explain:
            facts["steps"] = [console.as_json(step) for step in steps]
        print(json.dumps(facts))
        return 0

    print(f"{rows}x{cols} with {counted(facts['mine_count'], 'mine')}, 3BV {facts['3bv']}")
    for number, step in enumerate(steps, 1):
        print(f"{number}. {step}")
    if not start or not playout:
        print("No first click is known. To see whether logic clears it, give --start ROW,COL.")
    elif playout.won:
        alone = " Single clues are enough." * (options.explain and not steps)
        print(f"No guess is needed: logic clears it from {name(start)}.{alone}")
    elif playout.lost:
        print(f"The first click, {name(start)}, is a mine.")
    else:
        print(f"A guess is needed. From {name(start)}, logic sticks here (M mine, - unknown):\n")
        console.show_position(playout.position(), divmod(int(playout.undecided.argmax()), cols))
    return 0
