"""The positions that the command is given: where they come from, and which count they get."""

import argparse
import io
import re
import sys
import warnings
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from deduce import screenshots
from deduce.errors import AssumedCountWarning
from deduce.formats import FORMATS, checked_hidden, parse_symbols, read_stream
from deduce.grid import SHOWN_MINE
from deduce.neighbours import NEIGHBOURS
from deduce.position import (
    MineLimits,
    Position,
    checked_cell,
    limits_of,
    recounted,
    recut,
    with_limits,
    with_mines_hidden,
)

if TYPE_CHECKING:
    from PIL.Image import Image

# Stands among the files for `--clipboard`. No file can have this name.
CLIPBOARD = "\0clipboard"
_PICTURE_OPTIONS = "box", "shape", "cropped", "whole"
_OPTIONS = "format", "hidden", "symbols", "neighbours", *_PICTURE_OPTIONS


class Input(NamedTuple):
    positions: list[Position]
    screenshot: "Image | None" = None  # kept only where an answer is to be drawn over it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the position").add_argument
    add("--clipboard", action="store_true", help="read the screenshot on the clipboard")
    add("--format", choices=FORMATS, help="the input's format, if it cannot be told")
    add("--symbols", type=_symbols, metavar="S", help='what symbols mean, as "hidden=X flag=F"')
    add("--hidden", type=_hidden, metavar="CHARS", help="the symbols that mean hidden")
    add("--neighbours", choices=NEIGHBOURS, help="which cells a clue counts; square if not given")
    add("--box", type=_box, metavar="L,T,R,B", help="where a picture's cells lie, in pixels")
    add("--shape", type=_shape, metavar="ROWS,COLS", help="how many cells a picture has")


def read_input(file: str, options: argparse.Namespace) -> Input:
    if file == CLIPBOARD:
        if options.neighbours not in (None, "square"):
            raise ValueError("only square cells are read from a picture; leave out --neighbours")
        screenshot = screenshots.from_clipboard()
        given = {key: getattr(options, key) for key in _PICTURE_OPTIONS}
        return Input([screenshots.from_image(screenshot, **given)], screenshot)
    with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
        data = stream.read() if options.image else None  # a pipe cannot be read twice
        source = stream if data is None else io.BytesIO(data)
        name = "standard input" if file == "-" else file
        positions = read_stream(source, name, **{key: getattr(options, key) for key in _OPTIONS})
    return Input(positions, screenshots.opened(data) if data and positions[0].box else None)


def as_asked(position: Position, options: argparse.Namespace) -> Position:
    """The position under the options' count, with its mines hidden if one is to be explained."""
    if options.cropped:
        position = recut(position, options.cropped)
    if options.mines_left is not None:
        position = _with_counter(position, options.mines_left)
    elif options.min_mines is not None:
        most = options.max_mines and options.max_mines.max
        position = _with_count(position, MineLimits(options.min_mines, most))
    elif (mines := options.density or options.max_mines or options.mines) is not None:
        position = _with_count(position, limits_of(mines))
    if options.explain and position.view[checked_cell(position, options.explain)] == SHOWN_MINE:
        return with_mines_hidden(position)
    return position


def _with_count(position: Position, limits: MineLimits, *notes: str) -> Position:
    """An option overrides what a text says of itself, but not what a picture shows."""
    if position.cut and limits.has_count and not position.box:
        return with_limits(position, limits, False, "As a mine count is given, no side is cut.")
    with warnings.catch_warnings(action="ignore", category=AssumedCountWarning):  # it is a note too
        position = recounted(position, limits)
    position.notes += notes if position.mine_limits == limits else ()
    return position


def _with_counter(position: Position, mines_left: int) -> Position:
    placed = int(np.count_nonzero(position.flags))
    if not position.box:  # a lost game's counter, as a picture has it, ignores the mines shown
        placed += int(np.count_nonzero(position.view == SHOWN_MINE))
    if mines_left + placed + len(position.doubtful) < 0:
        raise ValueError(f"--mines-left {mines_left} needs more flags than its {placed}")
    if not position.doubtful:
        return _with_count(position, limits_of(mines_left + placed))
    from deduce.screenshots.count import Counter, stated_count

    return _with_count(
        position, *stated_count(Counter(mines_left), position.flags, position.doubtful)
    )


def _hidden(text: str) -> str:
    try:
        checked_hidden(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _symbols(text: str) -> dict[str, str]:
    try:
        return parse_symbols(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _box(text: str) -> tuple[float, ...]:
    number = r"\s*[0-9]{1,9}(\.[0-9]*)?\s*"
    if not re.fullmatch(",".join([number] * 4), text):
        raise argparse.ArgumentTypeError(f"expected pixels such as 12,55,492,311, not {text!r}")
    return tuple(map(float, text.split(",")))


def _shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)):
        raise argparse.ArgumentTypeError(f"expected ROWS,COLS such as 16,30, not {text!r}")
    return int(match[1]), int(match[2])
