"""The `deduce` command."""

import argparse
import json
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from deduce import console
from deduce.advice import best_move
from deduce.errors import AssumedCountWarning, Contradiction, LimitReached
from deduce.formats.reading import FORMATS, checked_hidden, read, read_stream
from deduce.grid import SHOWN_MINE
from deduce.inquiry import refuse_cropped
from deduce.limits import watching
from deduce.odds import probabilities
from deduce.position import ANY, MineLimits, Position, as_position, at_most, checked_hidden_cell
from deduce.reasons import explain, hint
from deduce.report.answer import Answer
from deduce.report.svg import Drawable, check_drawable, to_svg
from deduce.report.text import answer_lines
from deduce.verdicts import classify
from deduce.working.dimacs import to_dimacs

_EXAMPLES = """\
A file holds `rows cols` and then the rows, with -1 for hidden and 0-8 for a clue.
Nested lists, .mine files and symbol grids (- hidden, ? flag, * mine) work too.
Cells are ROW,COL from 0. With no count, an integer grid has at most 3 mines.

examples:
  deduce data/lista_1.txt
  deduce game.txt --mines 99 --probabilities --image game.svg
  deduce corner.txt --cropped --hint
  echo '[[-1,-1,-1],[1,2,1]]' | deduce - --explain 0,1

exit codes: 0 answered, 1 contradiction, 2 bad input, 3 limit reached, 130 Ctrl-C"""


def main(argv: Sequence[str] | None = None) -> int:
    return console.run_command(lambda: _answer_all(_options(argv)))


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = console.Parser(
        prog="deduce",
        description="Prove each hidden cell of a Minesweeper position a mine, safe or unknown.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, number = parser.add_argument, console.count_argument
    add("files", nargs="+", metavar="FILE", help="a position; - is standard input")
    count = parser.add_mutually_exclusive_group().add_argument
    count("--mines", type=number, metavar="N", help="the board has exactly N mines")
    count("--mines-left", type=int, metavar="N", help="the number on the game's counter")
    count("--max-mines", type=_cap, metavar="N|any", help="at most N mines, or no limit")
    count("--cropped", action="store_true", help="this is a window of a larger board")
    add("--probabilities", action="store_true", help="each cell's exact chance of a mine")
    why = parser.add_mutually_exclusive_group().add_argument
    why("--explain", type=console.cell_argument, metavar="ROW,COL", help="why that cell is so")
    why("--hint", action="store_true", help="the easiest next step, with its reason")
    add("--best-move", action="store_true", help="a safe cell, or else the best guess")
    add("--format", choices=FORMATS, help="the input's format, if it cannot be told")
    add("--hidden", metavar="CHARS", help="the symbols that mean hidden, in place of -")
    add("--time-limit", type=_seconds, metavar="S", help="stop a file after S seconds")
    add("--json", action="store_true", help="print one line of JSON a file")
    add("--image", metavar="OUT.svg", help="draw the answer")
    add("--dimacs", metavar="OUT.cnf", help="write the position as CNF")
    parser.add_version()
    options = parser.parse_intermixed_args(argv)
    outputs = [path for path in (options.image, options.dimacs) if path is not None]
    if outputs and len(options.files) > 1:
        parser.error("--image and --dimacs take one position, not several")
    if len({os.path.realpath(path) for path in (options.files[0], *outputs)}) <= len(outputs):
        parser.error("an output would overwrite the input or the other output; choose another name")
    for path in outputs:
        if path == "-" or _holds_a_position(path):
            parser.error(
                f"--image and --dimacs take the name of a file to write, which {path} is not"
            )
    if options.image and options.image.lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
        parser.error("--image writes SVG; name the file OUT.svg")
    try:
        checked_hidden(options.hidden)
    except ValueError as error:
        parser.error(f"--{error}")
    return options


def _holds_a_position(path: str) -> bool:
    """It takes only a forgotten argument for an input to stand where the output's name should."""
    with suppress(OSError, ValueError):
        return os.path.isfile(path) and bool(read(path))
    return False


def _cap(text: str) -> MineLimits:
    return ANY if text == "any" else at_most(console.count_argument(text))


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected seconds, 0 or more, not {text!r}")


def _answer_all(options: argparse.Namespace) -> int:
    worst, shown = 0, False
    with suppress(BrokenPipeError):  # the reader has seen enough, but the exit code still counts
        for file in options.files:
            answer = _answer(file, options)
            worst = max(worst, answer.exit_code)
            if options.json:
                print(json.dumps(answer.as_json()))
            elif answer.position and (answer.verdicts or answer.failure):
                console.show([[]] * shown + answer_lines(answer, answer.position, console.screen()))
                shown = True
            sys.stdout.flush()
            if answer.error is not None:
                console.complain("deduce", answer.error)
    return worst


def _answer(file: str, options: argparse.Namespace) -> Answer:
    wants_reason = options.hint or options.explain is not None
    answer = Answer(file, wants_reason=wants_reason, wants_move=options.best_move)
    try:
        answer.position = _read(file, options)
        _work_out(answer, answer.position, options)
    except (OSError, ValueError, IndexError, MemoryError) as error:
        answer.error = _message(file, error)
    return answer


def _read(file: str, options: argparse.Namespace) -> Position:
    if file == "-":
        position = read_stream(sys.stdin.buffer, "standard input", options.format, options.hidden)
    else:
        position = read(file, format=options.format, hidden=options.hidden)
    if options.cropped:
        return Position(position.view, flags=position.flags, cropped=True)
    if options.mines_left is not None:
        placed = int(np.count_nonzero(position.flags | (position.view == SHOWN_MINE)))
        if options.mines_left < -placed:
            raise ValueError(
                f"--mines-left {options.mines_left} needs more flags than its {placed}"
            )
        return as_position(position, options.mines_left + placed)
    return as_position(position, options.max_mines or options.mines)


def _work_out(answer: Answer, position: Position, options: argparse.Namespace) -> None:
    if options.probabilities:
        refuse_cropped(position, "probabilities")
    if options.best_move:
        refuse_cropped(position, "best move")
    if options.image:
        check_drawable(position)
    if options.dimacs:
        Path(options.dimacs).write_text(to_dimacs(position), "utf-8")
    try:
        with (
            warnings.catch_warnings(action="ignore", category=AssumedCountWarning),
            console.progress_bar() as progress,
            watching(options.time_limit, progress),
        ):
            # A cell that cannot be explained is wrong usage, and is refused before any long work.
            if options.explain:
                checked_hidden_cell(position, options.explain)
            answer.verdicts = classify(position)
            if answer.wants_reason:
                answer.reason = (
                    hint(position) if options.hint else explain(position, options.explain)
                )
            if options.probabilities:
                answer.probabilities = probabilities(position)
            if options.best_move and (answer.verdicts.is_safe | answer.verdicts.is_unknown).any():
                answer.best_move = best_move(position)
    except (Contradiction, LimitReached) as failure:
        answer.failure = failure
    if options.image:
        Path(options.image).write_text(to_svg(position, _to_draw(answer)), "utf-8")


def _to_draw(answer: Answer) -> Drawable:
    if isinstance(answer.failure, Contradiction):
        return answer.failure
    return answer.reason or (
        answer.verdicts if answer.probabilities is None else answer.probabilities
    )


def _message(file: str, error: Exception) -> str:
    message = console.cause_of(error)
    if isinstance(error, FileNotFoundError) and error.filename == file:
        shipped = os.path.join("data", os.path.basename(file))
        return message + f"; did you mean {shipped}?" * os.path.isfile(shipped)
    names_a_file = isinstance(error, OSError) or hasattr(error, "file")
    return message if names_a_file else f"{file}: {message}"
