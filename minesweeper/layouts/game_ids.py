"""Game IDs of Simon Tatham's Mines: `WxH[nMINES][a][XxYy]:DESCRIPTION`, alone or in a link."""

import re
from urllib.parse import unquote

import numpy as np

from deduce import FormatError
from minesweeper import tatham
from minesweeper.engine.neighbours import Cell, Mask

_QUOTES = "\"'`“”‘’<>"  # noqa: RUF001
_BEFORE = rf"(?:(?i:game[ \t]*id|random[ \t]*seed)[ \t]*:?[ \t]*)?[{_QUOTES}]?(?:\S*mines\.html#)?"
_PARAMETERS = (
    r"(?P<cols>[0-9]{1,9})(?:x(?P<rows>[0-9]{1,9}))?(?:n[0-9]+)?a?"
    r"(?:X(?P<x>[0-9]{1,9})Y(?P<y>[0-9]{1,9}))?a?"
)
_ID = re.compile(rf"{_BEFORE}{_PARAMETERS}(?P<sign>[:#]|%3[Aa]|%23)(?P<rest>.*)", re.DOTALL)
_ID_LINE = re.compile(rf"^[ \t]*{_BEFORE}{_PARAMETERS}[:#%]\S+(?=[^\S\n]*$)", re.MULTILINE)


def check_fits(rows: int, cols: int, mines: int) -> None:
    """What every version of Tatham's program loads."""
    if min(rows, cols) < 3 or not 1 <= mines <= rows * cols - 9:
        raise ValueError(
            "Tatham's Mines needs 3 rows and columns or more, a mine, and 9 cells without one; "
            "use text"
        )


def encode(layout: Mask, start: Cell | None) -> bytes:
    rows, cols = layout.shape
    mines = int(np.count_nonzero(layout))
    check_fits(rows, cols, mines)
    return f"{cols}x{rows}n{mines}:{tatham.encode(layout, start)}\n".encode()


def is_one(text: str) -> bool:
    return bool(_ID.match(text.strip()))


def all_in(text: str) -> list[str]:
    """The IDs that have a line to themselves."""
    return [match[0] for match in _ID_LINE.finditer(text)]


def decode(game_id: str) -> tuple[Mask, Cell | None]:
    if not (parts := _ID.fullmatch(game_id.strip())):
        raise FormatError(repr(game_id[:30]), "a game ID such as 9x9:4,4,mb071b49fbd1cb6a0d5868")
    description = unquote(parts["rest"]).rstrip(_QUOTES)
    if unquote(parts["sign"]) == "#" or description.startswith("r"):
        expected = "an ID with a layout; copy the game ID after the first click"
        raise FormatError("a game ID that holds only a random seed", expected)
    if parts["x"] and "," not in description:
        description = f"{parts['x']},{parts['y']},{description}"
    return tatham.decode(int(parts["rows"] or parts["cols"]), int(parts["cols"]), description)
