"""Telling the layout formats apart."""

import os
import re
from pathlib import Path
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from deduce import FormatError
from minesweeper.engine import rules
from minesweeper.engine.files import write_whole
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.layouts import mbf, tatham, text

Format: TypeAlias = Literal["text", "mbf", "tatham"]
ENCODERS = {"text": text.encode, "mbf": mbf.encode, "tatham": tatham.encode}

_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def read(path_or_id: str | os.PathLike[str]) -> tuple[Mask, Cell | None]:
    """The layout in a file, game ID or link, and its first click if it holds one.

    Raises deduce.FormatError, a ValueError, if it is damaged.
    """
    is_id = isinstance(path_or_id, str) and tatham.ID_START.match(path_or_id.strip())
    if is_id and not os.path.exists(path_or_id):
        return tatham.decode(str(path_or_id).strip())
    data = Path(path_or_id).read_bytes()
    try:
        # Any two signs will do: a damaged MBF has the wrong length, and a name can mislead.
        is_binary = len(data) < 4 or bool(_BINARY.search(data))
        if (format_of(path_or_id) == "mbf") + is_binary + mbf.has_its_length(data) >= 2:
            return mbf.decode(data), None
        return text.decode(data.decode("utf-8-sig", "replace"))
    except FormatError as error:
        error.file = os.fsdecode(path_or_id)
        raise


def write(
    path: str | os.PathLike[str],
    layout: ArrayLike,
    start: Cell | None = None,
    format: Format | None = None,
) -> None:
    """Write the whole file or nothing. The format defaults to MBF for `.mbf`, else to text.

    MBF holds no first click, and leaves `start` out.
    """
    write_whole(path, encode(layout, start, format or format_of(path)))


def encode(layout: ArrayLike, start: Cell | None, format: str) -> bytes:
    if format not in ENCODERS:
        raise ValueError(f"format must be one of {', '.join(ENCODERS)}, not {format!r}")
    layout = rules.checked_layout(layout)
    return ENCODERS[format](
        layout, None if start is None else rules.checked_cell(*start, *layout.shape)
    )


def format_of(path: str | os.PathLike[str]) -> Format:
    return "mbf" if Path(path).suffix.lower() == ".mbf" else "text"
