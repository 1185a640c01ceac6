"""What both commands need of a terminal: arguments, exit codes, colour, progress and JSON."""

import argparse
import atexit
import gc
import io
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from deduce.drawing.page import Page, verdict_mark
from deduce.drawing.text import Screen, TextLine, as_text
from deduce.grid import Cell
from deduce.limits import Progress
from deduce.position import Position, picture_of
from deduce.results.contradiction import Contradiction
from deduce.results.move import Move
from deduce.results.reason import Reason, Step
from deduce.wording import printable

_QUIET_SECONDS = 1.0
_JSON_KEYS = {
    Reason: ["cell", "verdict", "clues", "uses_count", "regions"],
    Step: ["clues", "mines", "safe", "uses_count", "regions"],
    Contradiction: ["clues", "uses_count", "regions"],
    Move: ["cell", "risk", "progress", "win_chance", "unavoidable"],
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")

    def add_version(self) -> None:
        self.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version  # slow to import, and rarely wanted

        print(parser.prog, version("minesweeper-deduce"))
        parser.exit()


def cell_argument(text: str) -> Cell:
    if not (match := re.fullmatch(r"\(?\s*([0-9]+)\s*,\s*([0-9]+)\s*\)?", text)):
        raise argparse.ArgumentTypeError(f"expected ROW,COL such as 1,3, not {text!r}")
    return int(match[1]), int(match[2])


def count_argument(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, 0 or more, not {text!r}")
    return int(text)


def run_command(command: Callable[[], int]) -> int:
    """The command's exit code, with no traceback for Ctrl-C, a closed pipe or a closed stream."""
    atexit.register(gc.freeze)  # Python's last sweep for garbage takes a tenth of a short command
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # as after `>&-` in a shell
            setattr(sys, stream, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    for output in sys.stdout, sys.stderr:
        if isinstance(output, io.TextIOWrapper):  # Windows would give a file its old code page
            encoding = output.encoding if output.isatty() else "utf-8"
            output.reconfigure(encoding=encoding, errors="backslashreplace")
    code = 0
    try:
        code = command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes again on exit, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return code
        print(f"cannot write the output: {error.strerror}", file=sys.stderr)
        return 2
    return code


def complain(program: str, message: str) -> None:
    print(f"{program}: {printable(message)}", file=sys.stderr)


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def as_json(result: Reason | Step | Contradiction | Move) -> dict[str, Any]:
    keys = next(keys for kind, keys in _JSON_KEYS.items() if isinstance(result, kind))
    fields = {key: getattr(result, key) for key in keys} | {"message": str(result)}
    if isinstance(result, Reason):
        fields["steps"] = [as_json(step) for step in result.steps]
    return fields


def show_position(position: Position, focus: Cell) -> None:
    """The bare grid, with M for a flag. Of a huge one, the part around `focus`."""
    page = Page(picture_of(position), screen())
    page.add_grid(lambda cell: verdict_mark(position.flags[cell], False, "-"), focus=focus)
    show(page.lines)


def screen() -> Screen:
    return Screen(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else Screen()


def show(lines: list[TextLine]) -> None:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        print(as_text(lines))
        return
    from rich.console import Console
    from rich.text import Text

    Console().print(Text("\n").join(Text.assemble(*line) for line in lines), soft_wrap=True)


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """A callback that shows a bar on a terminal's standard error, once work has taken a second."""
    if not sys.stderr.isatty():
        yield None
        return
    due, state = time.monotonic() + _QUIET_SECONDS, ("working", 0, 0)
    bar = None

    def report(task: str, done: int, total: int) -> None:
        nonlocal due, state, bar
        state = (task, done, total) if task else state
        if (now := time.monotonic()) < due:
            return
        due = now + 0.1
        if bar is None:
            from rich import progress
            from rich.console import Console

            columns = (progress.TextColumn("{task.description}"), progress.BarColumn())
            counters = (progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
            bar = progress.Progress(
                *columns, *counters, console=Console(stderr=True), transient=True
            )
            bar.add_task("", total=None)
            stack.enter_context(bar)
        bar.update(
            bar.task_ids[0], description=state[0], completed=state[1], total=state[2] or None
        )

    with ExitStack() as stack:
        yield report
