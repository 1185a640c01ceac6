"""A position as the page holds it: a character for each cell, and the count as a word."""

from contextlib import suppress
from typing import Any

import numpy as np

import deduce
from minesweeper.engine.neighbours import HIDDEN

Json = dict[str, Any]

LONGEST_SIDE = 300
FLAG, DOUBTFUL = "F", "_"
# Indexed by a view's codes, so that -1 is the last.
SYMBOLS = "012345678*-"

_CODES = {symbol: code for code, symbol in enumerate(SYMBOLS)} | dict.fromkeys("-F_", HIDDEN)


def board_of(position: deduce.Position) -> Json:
    rows, cols = position.shape
    check_size(rows, cols)
    cells = np.frombuffer(SYMBOLS.encode(), np.uint8)[position.view]
    for cell in position.doubtful:
        cells[cell] = ord(DOUBTFUL)
    cells[position.flags] = ord(FLAG)
    limits = position.mine_limits
    if limits.max is None:
        count = "cropped" if position.cropped else "unknown"
    else:
        count = "exactly" if limits.min == limits.max else "most"
    return {
        "rows": rows,
        "cols": cols,
        "cells": cells.tobytes().decode(),
        "count": count,
        "mines": limits.max or 0,
        "assumed": limits.assumed and limits.max is not None,
    }


def position_of(board: Json) -> deduce.Position:
    """The page shows an assumed count as such, so here it is taken as given."""
    rows, cols, cells, count = board["rows"], board["cols"], board["cells"], board["count"]
    check_size(rows, cols)
    view = np.array([_CODES[symbol] for symbol in cells], np.int8).reshape(rows, cols)
    flags = np.frombuffer(cells.encode(), np.uint8).reshape(rows, cols) == ord(FLAG)
    mines = {
        "exactly": board["mines"],
        "most": deduce.at_most(board["mines"]),
        "unknown": deduce.ANY,
        "cropped": None,
    }[count]
    return deduce.Position(view, flags=flags, mines=mines, cropped=count == "cropped")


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
