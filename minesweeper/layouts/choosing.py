"""Telling the layout formats apart."""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from deduce import FormatError
from deduce.formats.kinds import is_picture, is_zip
from minesweeper import replays
from minesweeper.engine import rules
from minesweeper.engine.files import write_whole
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.layouts import game_ids, json_lines, links, mbf, text

Format: TypeAlias = Literal["text", "mbf", "tatham", "json"]
ENCODERS: dict[str, Callable[[Mask, Cell | None], bytes]] = {
    "text": text.encode,
    "mbf": mbf.encode,
    "tatham": game_ids.encode,
    "json": json_lines.encode,
}

_SUFFIXES: dict[str, Format] = {"mbf": "mbf", "tatham": "tatham", "json": "json", "jsonl": "json"}
# Suffixes that promise something other than a layout in one of our formats.
_FOREIGN_SUFFIX = re.compile(
    "mine|abf|avf|rmv|evf|mvf|rawvf|np[yz]|pkl|cnf|[ct]sv|xlsx?|ods|docx?|pdf|html?|xml|ya?ml|toml"
    "|svg|png|jpe?g|gif|webp|bmp|zip|gz"
)

_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def read(path_or_id: str | os.PathLike[str]) -> tuple[Mask, Cell | None]:
    """The layout in a file, replay, saved game, game ID or link, and its first click or None.

    Raises deduce.FormatError, a ValueError, if it is damaged.
    """
    is_id = isinstance(path_or_id, str) and game_ids.is_one(path_or_id)
    if is_id and not os.path.exists(path_or_id):
        return game_ids.decode(str(path_or_id))
    if isinstance(path_or_id, str) and not os.path.exists(path_or_id):
        if links.is_in(path_or_id):
            return links.decode(path_or_id), None
        if data := mbf.from_hex(path_or_id):
            return mbf.decode(data), None
    data = Path(path_or_id).read_bytes()
    try:
        if replays.recognises(data):
            return replays.board_of(data)
        # Any two signs will do: a damaged MBF has the wrong length, and a name can mislead.
        is_binary = len(data) < 4 or bool(_BINARY.search(data))
        if (_suffix(path_or_id) == "mbf") + is_binary + mbf.has_its_length(data) >= 2:
            return mbf.decode(data), None
        if is_picture(data) or is_zip(data):
            kind = "a picture" if is_picture(data) else "a ZIP archive"
            raise FormatError(kind, "a layout as text, MBF or JSON, a replay, or a saved game")
        content = data.decode("utf-8-sig", "replace")
        return (json_lines.decode if json_lines.recognises(content) else text.decode)(content)
    except FormatError as error:
        error.file = os.fsdecode(path_or_id)
        raise


def readers(path_or_id: str) -> dict[str, Callable[[], tuple[Mask, Cell | None]]]:
    """A named reader for each board: many in a file of one a line, as `generate --count` writes."""
    lines = {}
    # A pipe cannot be read twice, and a file that cannot be read earns its error from `read`.
    if os.path.isfile(path_or_id) and os.access(path_or_id, os.R_OK):
        content = Path(path_or_id).read_text("utf-8-sig", "replace")
        lines = {n: line for n, line in enumerate(content.split("\n"), 1) if line.strip()}
    if len(lines) > 1:
        for format, is_one in (json_lines, json_lines.recognises), (game_ids, game_ids.is_one):
            if all(map(is_one, islice(lines.values(), 2))):
                return {
                    f"{path_or_id}, line {number}": partial(format.decode, line)
                    for number, line in lines.items()
                }
    return {path_or_id: partial(read, path_or_id)}


def write(
    path: str | os.PathLike[str],
    layout: ArrayLike,
    start: Cell | None = None,
    format: Format | None = None,
) -> None:
    """Write the whole file or nothing. Without `format`, the suffix chooses, as in `format_of`.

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
    """The format that a suffix names, or text. Raises ValueError if it names a foreign one."""
    suffix = _suffix(path)
    if _FOREIGN_SUFFIX.fullmatch(suffix):
        raise ValueError(
            f"a layout cannot be written as .{suffix}; end the name in .txt, .mbf, .tatham or "
            ".json, or choose what the file holds with --format"
        )
    return _SUFFIXES.get(suffix, "text")


def _suffix(path: str | os.PathLike[str]) -> str:
    return Path(path).suffix.lower().removeprefix(".")
