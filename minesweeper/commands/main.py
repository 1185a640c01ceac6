"""The `minesweeper` command."""

import argparse
import sys
from collections.abc import Sequence

from deduce import LimitReached, console
from minesweeper.commands import bot, check, generate, play, puzzles, review, score, web
from minesweeper.extras import MissingExtra

_COMMANDS = {
    "play": play,
    "review": review,
    "web": web,
    "bot": bot,
    "generate": generate,
    "check": check,
    "puzzles": puzzles,
    "score": score,
}


def main(argv: Sequence[str] | None = None) -> int:
    return console.run_command(lambda: _run(sys.argv[1:] if argv is None else argv))


def _run(argv: Sequence[str]) -> int:
    layout = argparse.RawDescriptionHelpFormatter
    parser = console.Parser(
        prog="minesweeper",
        description="Play, study and make Minesweeper boards. With no command, play.",
        epilog="examples:\n" + "\n".join(c.EXAMPLES.split("\n")[0] for c in _COMMANDS.values()),
        formatter_class=layout,
    )
    parser.add_version()
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in _COMMANDS.items():
        summary, examples = command.__doc__, f"examples:\n{command.EXAMPLES}"
        command.add_arguments(
            commands.add_parser(
                name, help=summary, description=summary, epilog=examples, formatter_class=layout
            )
        )
    plays = not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"))
    options = parser.parse_args(["play", *argv] if plays else argv)
    try:
        code: int = _COMMANDS[options.command].run(options)
    except BrokenPipeError:
        raise
    except (OSError, ValueError, IndexError, MemoryError, MissingExtra, LimitReached) as error:
        console.complain("minesweeper", console.cause_of(error))
        return 3 if isinstance(error, LimitReached) else 2
    return code
