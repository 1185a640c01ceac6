"""A position as the page holds it: a character for each cell, and the count as a word.

`page/board/board.js` describes the keys.
"""

from contextlib import suppress
from typing import Any

import numpy as np

import deduce
from deduce.wording import listed
from minesweeper.engine.neighbours import HIDDEN

Json = dict[str, Any]

LONGEST_SIDE = 300
USUAL_DENSITY = 0.2
FLAG, DOUBTFUL = "F", "_"
# Indexed by a view's codes, so that -1 is the last.
SYMBOLS = "012345678*-"

_CODES = {symbol: code for code, symbol in enumerate(SYMBOLS)} | dict.fromkeys("-F_", HIDDEN)


def board_of(position: deduce.Position) -> Json:
    rows, cols = position.shape
    check_size(rows, cols)
    unusual = {
        f"{position.neighbours} neighbours": position.neighbours != "square",
        "holes": position.holes.any(),
        "regions": position.regions,
    }
    if variant := [words for words, is_there in unusual.items() if is_there]:
        raise ValueError(
            f"this position has {listed(variant)}, and the page shows only the usual square grid; "
            "the deduce command answers it"
        )
    cells = np.frombuffer(SYMBOLS.encode(), np.uint8)[position.view]
    for cell in position.doubtful:
        cells[cell] = ord(DOUBTFUL)
    cells[position.flags] = ord(FLAG)
    return {
        "rows": rows,
        "cols": cols,
        "cells": cells.tobytes().decode(),
        "cut": ",".join(position.cut),
        "density": position.mine_limits.density or USUAL_DENSITY,
    } | _count_of(position)


def position_of(board: Json) -> deduce.Position:
    """The page shows an assumed count or density as such, so here it is taken as given."""
    rows, cols, cells = board["rows"], board["cols"], board["cells"]
    check_size(rows, cols)
    view = np.array([_CODES[symbol] for symbol in cells], np.int8).reshape(rows, cols)
    flags = np.frombuffer(cells.encode(), np.uint8).reshape(rows, cols) == ord(FLAG)
    cut = board["cut"].split(",") if board["cut"] else False
    count = "density" if cut else board["count"]
    if count == "density":
        mines = deduce.density(board["density"])
    elif count == "unknown":
        mines = deduce.ANY
    else:
        least = {"exactly": board["mines"], "most": 0, "between": board["least"]}[count]
        mines = deduce.between(least, board["mines"])
    return deduce.Position(view, flags=flags, mines=mines, cropped=cut)


def recounted(board: Json, counter: Json | None) -> Json:
    """The `count` of a screenshot's whole board as the player has corrected it, and a `note`."""
    from deduce.screenshots.count import Counter, mine_count

    position = position_of(board)
    doubtful = [symbol for symbol in board["cells"] if symbol == DOUBTFUL]
    shown = Counter(int(counter["number"]), bool(counter["is_total"])) if counter else None
    limits, note = mine_count(position.view, position.flags, doubtful, shown)
    return {"count": _count_of(deduce.Position(position.view, mines=limits)), "note": note}


def _count_of(position: deduce.Position) -> Json:
    limits = position.mine_limits
    if limits.max is None and not limits.min:
        count = "density" if limits.density and not position.cropped else "unknown"
        return {"count": count, "least": 0, "mines": 0, "assumed": False}
    most = max(position.view.size, limits.min) if limits.max is None else limits.max
    count = "exactly" if limits.min == most else "between" if limits.min else "most"
    least = limits.min if count == "between" else 0
    return {"count": count, "least": least, "mines": most, "assumed": limits.assumed}


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"the board is {rows}x{cols}, and the page takes up to {LONGEST_SIDE} cells a side; "
            "the deduce and minesweeper commands take larger ones"
        )


def text_of(position: deduce.Position) -> str:
    """As JSMinesweeper reads it, if that format can hold the position."""
    for format in ("mine", "symbols"):
        with suppress(ValueError):
            return deduce.to_text(position, format)
    return deduce.to_text(position, "grid")
