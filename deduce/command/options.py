"""The command's options, and the mistakes in them that show before any file is read."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress

from deduce import console
from deduce.command import inputs
from deduce.drawing.picture import SIGNATURE
from deduce.formats import read_all
from deduce.position import ANY, MineLimits, at_most, density, sides_of

_OTHER_PICTURES = ".jpg", ".jpeg", ".gif", ".webp", ".pdf"
_ANSWER_OPTIONS = (
    *("probabilities", "explain", "hint", "next_safe", "best_move"),
    *("json", "image", "queries", "certificate"),
)
_EXAMPLES = """\
A file holds `rows cols` and then the rows, with -1 for hidden and 0-8 for a clue.
Screenshots, nested lists, .mine files, and boards as people type them work too.
Cells are ROW,COL from 0. With no count, an integer grid has at most 3 mines.

examples:
  deduce data/lista_1.txt
  deduce data/lista_1.txt --queries --certificate proof
  deduce screenshot.png --next-safe --image answer.png
  deduce game.txt --mines 99 --probabilities --image game.svg
  deduce corner.txt --cut bottom,right --best-move
  echo '[[-1,-1,-1],[1,2,1]]' | deduce - --explain 0,1

exit codes: 0 answered, 1 contradiction, 2 bad input, 3 limit reached, 130 Ctrl-C"""


def parse_options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = console.Parser(
        prog="deduce",
        description="Prove each hidden cell of a Minesweeper position a mine, safe or unknown.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, number = parser.add_argument, console.count_argument
    add("files", nargs="*", metavar="FILE", help="text or a screenshot; - is standard input")
    count = parser.add_mutually_exclusive_group().add_argument
    count("--mines", type=number, metavar="N", help="the board has exactly N mines")
    count("--mines-left", type=int, metavar="N", help="the number on the game's counter")
    count("--max-mines", type=_cap, metavar="N|any", help="at most N mines, or no limit")
    count("--density", type=_density, metavar="P", help="no count; this share of cells are mines")
    add("--min-mines", type=number, metavar="N", help="at least N mines; goes with --max-mines")
    sides = parser.add_mutually_exclusive_group().add_argument
    sides(
        "--cut", type=_sides, dest="cropped", metavar="SIDES", help="the board goes on at top,left"
    )
    sides("--cropped", action="store_true", help="the board goes on at all four sides")
    sides("--whole", action="store_true", help="a picture shows the whole board")
    parser.set_defaults(cropped=False)
    add("--probabilities", action="store_true", help="each cell's exact chance of a mine")
    why = parser.add_mutually_exclusive_group().add_argument
    why("--explain", type=console.cell_argument, metavar="ROW,COL", help="why that cell is so")
    why("--hint", action="store_true", help="the easiest next step, with its reason")
    why("--next-safe", action="store_true", help="the easiest cell to open, with its reason")
    add("--best-move", action="store_true", help="a safe cell, or else the best guess")
    add("--time-limit", type=_seconds, metavar="S", help="stop a file after S seconds")
    add("--json", action="store_true", help="print one line of JSON a file")
    add("--image", metavar="OUT.svg|png", help="draw the answer, over a screenshot if in PNG")
    add("--queries", action="store_true", help="show the clauses and each entailment query")
    add("--dimacs", metavar="OUT.cnf", help="write the position as CNF; - is standard output")
    add("--certificate", type=_pair, default=[], metavar="STEM", help="a proof: STEM.cnf and .drat")
    inputs.add_arguments(parser)
    parser.add_version()
    options = parser.parse_intermixed_args(argv)
    options.files += [inputs.CLIPBOARD] * options.clipboard
    if not options.files:
        parser.error("give a FILE, or --clipboard")
    if problem := _problem_with_count(options) or _problem_with_outputs(options):
        parser.error(problem)
    return options


def outputs_of(options: argparse.Namespace) -> list[str]:
    named = [path for path in (options.image, options.dimacs) if path is not None]
    return [*named, *options.certificate]


def _problem_with_count(options: argparse.Namespace) -> str | None:
    least, cap = options.min_mines, options.max_mines
    exact = options.mines is not None or options.mines_left is not None
    if options.cropped and (exact or least or (cap and cap.has_count)):
        return "a mine count is not allowed with --cut or --cropped; a part takes --density"
    if least is not None and (exact or options.density):
        return "--min-mines is not allowed with --mines, --mines-left or --density"
    if least and cap and cap.max is not None and cap.max < least:
        return f"--min-mines {least} is above --max-mines {cap.max}"
    return None


def _problem_with_outputs(options: argparse.Namespace) -> str | None:
    outputs = outputs_of(options)
    if outputs and len(options.files) > 1:
        return "--image, --dimacs and --certificate take one position, not several"
    if options.dimacs == "-":
        asked = [name.replace("_", "-") for name in _ANSWER_OPTIONS if getattr(options, name)]
        return f"--dimacs - prints only the CNF; with --{asked[0]}, name a file" if asked else None
    paths = [path for path in options.files[:1] if path != inputs.CLIPBOARD] + outputs
    if len(set(map(os.path.realpath, paths))) < len(paths):
        return "an output would overwrite the input or another output; choose another name"
    for option, path in ("--image", options.image), ("--dimacs", options.dimacs):
        if path is not None and (path in ("", "-") or _holds_a_position(path)):
            return f"{option} takes the name of a file to write, which {path!r} is not"
    if options.image and options.image.lower().endswith(_OTHER_PICTURES):
        return "--image writes SVG or PNG; name the file OUT.svg or OUT.png"
    return None


def _holds_a_position(path: str) -> bool:
    """It takes only a forgotten argument for an input to stand where the output's name should."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                return SIGNATURE.encode() not in stream.read(200) and bool(read_all(path))
    return False


def _pair(stem: str) -> list[str]:
    if stem == "-" or not os.path.basename(stem):
        raise argparse.ArgumentTypeError(f"expected a name such as proof, not {stem!r}")
    return [f"{stem}.cnf", f"{stem}.drat"]


def _cap(text: str) -> MineLimits:
    return ANY if text == "any" else at_most(console.count_argument(text))


def _density(text: str) -> MineLimits:
    try:
        return density(float(text))
    except ValueError:
        expected = "a share strictly between 0 and 1, such as 0.2"
        raise argparse.ArgumentTypeError(f"expected {expected}, not {text!r}") from None


def _sides(text: str) -> tuple[str, ...]:
    try:
        return sides_of([side.strip().lower() for side in text.split(",")])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected seconds, 0 or more, not {text!r}")
