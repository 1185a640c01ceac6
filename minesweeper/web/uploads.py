"""The positions in a dropped file or a pasted text."""

import io
import re

import numpy as np
from numpy.typing import NDArray

import deduce
from deduce.formats import parse_symbols, read_stream
from minesweeper.web.boards import Json, board_of

# The library's advice names the command's options, where the page has controls.
_ADVICE = {
    r", or [^,;]* --hidden\b": "",
    r"--symbols ([\"'].*?[\"'])": r"\1 in the Other symbols field",
    r"--hidden or --symbols|--hidden\b|--symbols\b": "the Other symbols field",
    r"add --format grid .*": "write each hidden cell as a lone -, with spaces between all cells",
    r"--mines(?: N)?\b": "the Mines field",
}
# What a phone is likeliest to offer in place of a screenshot, by how the file starts.
_NO_SCREENSHOT = {rb"%PDF-": "a PDF", rb"....ftyp(?:hei|hev|mif1(?!.{0,40}avif))": "a HEIC photo"}
_NO_BOARD = (
    "No board could be read: drag a box around its cells or type it in, "
    "or take a screenshot if this is a photo of a screen."
)
_NO_BOARD_IN_BOX = (
    "No board could be read in this box: fit it to the cells and give the rows and columns, "
    "or type the board in."
)
_TOO_MANY_PIXELS = "This picture is too large: take a screenshot of the board alone."


def opened(data: bytes | NDArray[np.uint8], name: str, options: Json) -> Json:
    """`options` are the readers' `box`, `shape` and `symbols`. An array is a decoded picture."""
    try:
        return {"positions": [_position(each, name) for each in _read(data, name, options)]}
    except deduce.FormatError as refusal:
        if misread := getattr(refusal, "position", None):
            return {"positions": [_position(misread, name) | {"isMisread": True}]}
        raise ValueError(_in_plain_words(refusal, data, options)) from None


def for_the_page(message: str) -> str:
    for option, control in _ADVICE.items():
        message = re.sub(option, control, message)
    return message


def _read(data: bytes | NDArray[np.uint8], name: str, options: Json) -> list[deduce.Position]:
    if not isinstance(data, bytes):
        return [deduce.from_image(data, **options)]
    if "symbols" in options:
        options = options | {"symbols": parse_symbols(options["symbols"])}
    return read_stream(io.BytesIO(data), name, **options)


def _in_plain_words(
    refusal: deduce.FormatError, data: bytes | NDArray[np.uint8], options: Json
) -> str:
    """Lines and pixels help to mend a text or a command. A player needs to know what to do."""
    for start, kind in _NO_SCREENSHOT.items():
        if isinstance(data, bytes) and re.match(start, data, re.DOTALL):
            return f"This is {kind}: take a screenshot of the board, and open that."
    if "box" in options:
        return _NO_BOARD_IN_BOX
    if hasattr(refusal, "cause"):
        return _NO_BOARD
    if "pixels" in refusal.expected:
        return _TOO_MANY_PIXELS
    if (refusal.line, refusal.column) == (1, 1):  # the file as a whole
        refusal.line = refusal.column = None
    return str(refusal)


def _position(position: deduce.Position, file: str) -> Json:
    board, name = board_of(position), f"{file}: {position.name}" if position.name else file
    if not position.box:
        return {"board": board, "name": name, "notes": list(map(for_the_page, position.notes))}
    # A picture's notes would go stale at the first correction, so the page words its own.
    return {
        "board": board | {"followsPicture": True},
        "name": name,
        "box": position.box,
        "unsure": position.unsure,
        "counter": position.counter and position.counter._asdict(),
    }
