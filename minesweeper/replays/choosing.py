"""Telling the replay formats apart by their content."""

import io
import os

from deduce import FormatError
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.replays import avf, evf, rawvf, rmv, tatham_save
from minesweeper.replays.recording import checked_size, damaged, replay_of
from minesweeper.replays.replay import Replay

MAX_BYTES = 4_000_000

_MOUSE_FORMATS = (rmv, avf, evf, rawvf)


def read(path: str | os.PathLike[str]) -> Replay:
    """The game in a file. Raises deduce.FormatError if it is damaged, foreign or has no moves."""
    with open(path, "rb") as stream:
        return from_bytes(stream.read(MAX_BYTES + 1), os.fsdecode(path))


def from_bytes(data: bytes, name: str | None = None) -> Replay:
    """The game in a file's bytes. `name` is only for messages and reports."""
    try:
        replay = _parse(data)
        if not any(move.kind in ("open", "chord") for move in replay.moves):
            raise FormatError("a game that holds no moves", "one in which a cell was opened")
    except FormatError as error:
        error.file = name
        raise
    replay.file = name
    return replay


def recognises(data: bytes) -> bool:
    """Whether this looks like a replay or a saved game, even one that cannot be read."""
    formats = (tatham_save, *_MOUSE_FORMATS)
    return _is_saved_game(data) or _is_mvf(data) or any(f.recognises(data) for f in formats)


def board_of(data: bytes) -> tuple[Mask, Cell | None]:
    """The layout of a replay or saved game, and its first click if it holds one."""
    if not _is_saved_game(data):
        replay = _parse(data)
        return replay.layout, replay.start
    game = _saved_game(data)
    if not game.mines_placed:
        raise FormatError("a game saved before its first click", "one whose mines are placed")
    return game.mines.copy(), Replay.from_game(game).start


def _parse(data: bytes) -> Replay:
    if len(data) > MAX_BYTES:
        raise FormatError("a larger file", f"a replay of at most {MAX_BYTES // 10**6} MB")
    if _is_saved_game(data):
        return _replay_of_game(_saved_game(data))
    if _is_mvf(data):
        raise FormatError(
            "an MVF replay of Minesweeper Clone", "another format; convert it to RAWVF"
        )
    if tatham_save.recognises(data):
        return tatham_save.parse(data)
    for format in _MOUSE_FORMATS:
        if format.recognises(data):
            return replay_of(format.parse(data))
    raise FormatError(
        "a foreign or cut-off file" if data else "an empty file",
        "a replay (AVF, RMV, EVF 3 or 4, RAWVF), a save file of Tatham's Mines, or a saved game",
    )


def _is_mvf(data: bytes) -> bool:
    return data.startswith(b"\x11Minesweeper Clone")


def _is_saved_game(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _saved_game(data: bytes) -> Minesweeper:
    try:
        return Minesweeper.load(io.BytesIO(data), clock=lambda: 0.0)
    except ValueError as error:
        raise FormatError(f"an archive that cannot be read ({error})", "a saved game") from error


def _replay_of_game(game: Minesweeper) -> Replay:
    if not (game.record and game.record.moves):
        raise FormatError("a saved game that holds no moves", "one saved by `minesweeper play`")
    checked_size(*game.shape)
    replay = Replay.from_game(game)
    if replay.exploded != game.exploded or not (
        replay.lost or (replay.opened == game.opened).all()
    ):
        raise damaged("its moves do not lead to its board")
    return replay
