"""What a dropped file holds: positions to analyse, or a game to review."""

import io
import re
from collections import Counter
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

import deduce
from deduce.formats import parse_symbols, read_stream
from minesweeper import replays, review
from minesweeper.web.boards import FLAG, SYMBOLS, Json, board_of, check_size

# The library's advice names the command's options, where the page has controls.
_ADVICE = {
    r"give the cells' place with --box \S+ and --shape ROWS,COLS": "drag a box around its cells",
    r", or [^,;]* --hidden\b": "",
    r"--box and --shape": "the box, the rows and the columns",
    r"--symbols ([\"'].*?[\"'])": r"\1 in the Other symbols field",
    r"--hidden or --symbols|--hidden\b|--symbols\b": "the Other symbols field",
    r"--cropped\b": "the Cropped setting",
    r"--mines\b": "the Mines field",
}


def opened(data: bytes | NDArray[np.uint8], name: str, options: Json) -> Json:
    """`options` are the readers' `box`, `shape` and `symbols`. An array is a decoded picture."""
    if not isinstance(data, bytes):
        return {"positions": [_position(deduce.from_image(data, **options), name)]}
    if replays.recognises(data):
        return {"game": _game(replays.from_bytes(data, name))}
    if "symbols" in options:
        options = options | {"symbols": parse_symbols(options["symbols"])}
    positions = read_stream(io.BytesIO(data), name, **options)
    return {"positions": [_position(position, name) for position in positions]}


def summary(tallies: list[Json]) -> Json:
    """The sum of games that were reviewed one at a time, so that the server need keep none."""
    losses = sum((Counter(tally["losses"]) for tally in tallies), Counter[review.findings.Loss]())
    patterns = sum((Counter(tally["patterns"]) for tally in tallies), Counter[str]())
    games, wins, mistakes = (sum(t[key] for t in tallies) for key in ("games", "wins", "mistakes"))
    return review.as_json(
        review.Summary(games, wins, dict(losses), mistakes, dict(patterns.most_common()))
    )


def for_the_page(message: str) -> str:
    for option, control in _ADVICE.items():
        message = re.sub(option, control, message)
    return message


def _position(position: deduce.Position, file: str) -> Json:
    return {
        "board": board_of(position),
        "name": f"{file}: {position.name}" if position.name else file,
        "notes": [for_the_page(note) for note in position.notes],
        "box": position.box,
    }


def _game(replay: replays.Replay) -> Json:
    check_size(*replay.layout.shape)
    report = review.review(replay)
    return review.as_json(report) | {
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
