"""What a dropped file holds: positions to analyse, or a game to review."""

import hashlib
import io
import json
import re
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

import deduce
from deduce.formats import parse_symbols, read_stream
from minesweeper import replays, review
from minesweeper.review.summary import Case, added
from minesweeper.web.boards import FLAG, SYMBOLS, Json, board_of, check_size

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
    if isinstance(data, bytes) and replays.recognises(data):
        return {"game": _game(replays.from_bytes(data, name))}
    try:
        return {"positions": [_position(each, name) for each in _read(data, name, options)]}
    except deduce.FormatError as refusal:
        if misread := getattr(refusal, "position", None):
            return {"positions": [_position(misread, name) | {"isMisread": True}]}
        raise ValueError(_in_plain_words(refusal, data, options)) from None


def summary(tallies: list[Json]) -> Json:
    """The sum of games that were reviewed one at a time, so that the server need keep none."""
    for tally in tallies:
        for key in ("loss_cases", "pattern_cases"):
            tally[key] = {k: [Case(*it) for it in v] for k, v in tally.get(key, {}).items()}
    return review.as_json(added(review.Summary(**tally) for tally in tallies))


def id_of(replay: replays.Replay) -> str:
    """The same for two files only if they hold the same game. The page stores a review under it."""
    masks = [replay.layout, *(replay.earlier or ())]
    moves = [(kind, int(row), int(col), seconds) for kind, (row, col), seconds in replay.moves]
    facts = [replay.layout.shape, moves, replay.mode, replay.player]
    content = json.dumps(facts).encode() + np.packbits(masks).tobytes()
    return f"g{hashlib.sha256(content).hexdigest()[:20]}"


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
    if hasattr(refusal, "cause") or "--box" in refusal.expected:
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


def _game(replay: replays.Replay) -> Json:
    check_size(*replay.layout.shape)
    report = review.review(replay)
    return review.as_json(report) | {
        "id": id_of(replay),
        "start": board_of(report.position(0)),
        "changes": _changes(report),
        "tally": asdict(review.summarise([report])),
    }


def _changes(report: review.Report) -> list[dict[int, str]]:
    """For each move, the new symbol of each cell that it changed, by the cell's index."""
    changes = []
    for move in report.moves:
        symbols = {cell: SYMBOLS[number] for cell, number in move.shown.items()}
        if move.kind in ("flag", "unflag"):
            symbols[move.cell] = FLAG if move.kind == "flag" else "-"
        changes.append(symbols)
    if exploded := report.replay.exploded:
        changes[-1][exploded] = "*"
    return [{r * report.cols + c: symbol for (r, c), symbol in each.items()} for each in changes]
