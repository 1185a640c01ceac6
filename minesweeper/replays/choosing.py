"""Telling the replay formats apart by their content."""

import io
import os
from typing import NamedTuple

from deduce import FormatError
from deduce.formats.kinds import is_numpy_archive, is_picture, is_zip
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.replays import avf, evf, mvf, rawvf, rmv, tatham_save
from minesweeper.replays.recording import checked_size, damaged, replay_of
from minesweeper.replays.replay import Replay

MAX_BYTES = 4_000_000
MAX_SET_BYTES = 200_000_000

# Those with no signature come last. A file may look like more than one of them.
_MOUSE_FORMATS = (rmv, avf, rawvf, evf, mvf)


class Entry(NamedTuple):
    """One game of a file, not yet read. `game` is its number, from 1, if the file has several."""

    data: bytes
    file: str | None
    game: int | None = None

    def read(self) -> Replay:
        try:
            replay = _parse(self.data)
            if not any(move.kind in ("open", "chord") for move in replay.moves):
                raise FormatError("a game that holds no moves", "one in which a cell was opened")
        except FormatError as error:
            error.file = label(self.file, self.game)
            raise
        replay.file, replay.game = self.file, self.game
        return replay


def label(file: str | None, game: int | None) -> str | None:
    """What a message calls a game."""
    return file if game is None else f"{file}, game {game}" if file else f"game {game}"


def read(path: str | os.PathLike[str]) -> Replay:
    """The game in a file. Raises deduce.FormatError if it is damaged, foreign or has no moves."""
    return _only(entries_in(path)).read()


def read_all(path: str | os.PathLike[str]) -> list[Replay]:
    """Each game in a file, which may be a set of them."""
    return [entry.read() for entry in entries_in(path)]


def from_bytes(data: bytes, name: str | None = None) -> Replay:
    """The game in a file's bytes. `name` is only for messages and reports."""
    return _only(entries_of(data, name)).read()


def entries_in(path: str | os.PathLike[str]) -> list[Entry]:
    with open(path, "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES and evf.is_set(data):
            data += stream.read(MAX_SET_BYTES - MAX_BYTES)
    return entries_of(data, os.fsdecode(path))


def entries_of(data: bytes, name: str | None = None) -> list[Entry]:
    """The games of a set, or else the file as its only game. Each can be read or refused alone."""
    if not evf.is_set(data):
        return [Entry(data, name)]
    try:
        if len(data) > MAX_SET_BYTES:
            raise FormatError("a larger file", f"a set of at most {MAX_SET_BYTES // 10**6} MB")
        games = evf.games_of_set(data)
    except FormatError as error:
        if any(format.recognises(data) for format in _MOUSE_FORMATS):
            return [Entry(data, name)]
        error.file = name
        raise
    return [Entry(game, name, n if len(games) > 1 else None) for n, game in enumerate(games, 1)]


def recognises(data: bytes) -> bool:
    """Whether this looks like a replay or a saved game, even one that cannot be read."""
    if is_zip(data):  # an uncompressed one may hold a replay's own bytes
        return is_numpy_archive(data)
    return evf.is_set(data) or any(f.recognises(data) for f in (tatham_save, *_MOUSE_FORMATS))


def board_of(data: bytes) -> tuple[Mask, Cell | None]:
    """The layout of a replay or saved game, and its first click if it holds one."""
    if not is_numpy_archive(data):
        replay = _parse(_only(entries_of(data)).data)
        return replay.layout, replay.start
    game = _saved_game(data)
    if not game.mines_placed:
        raise FormatError("a game saved before its first click", "one whose mines are placed")
    return game.mines.copy(), Replay.from_game(game).start


def _only(entries: list[Entry]) -> Entry:
    if len(entries) > 1:
        error = FormatError(f"a set of {len(entries)} games", "a single game")
        error.file = entries[0].file
        raise error
    return entries[0]


def _parse(data: bytes) -> Replay:
    if is_zip(data) and not is_numpy_archive(data):
        raise FormatError("a ZIP archive", "a replay; if it holds replays, unpack it first")
    if len(data) > MAX_BYTES:
        raise FormatError("a larger file", f"a replay of at most {MAX_BYTES // 10**6} MB")
    if is_numpy_archive(data):
        return _replay_of_game(_saved_game(data))
    if tatham_save.recognises(data):
        return tatham_save.parse(data)
    refusals = []
    for format in _MOUSE_FORMATS:
        if format.recognises(data):
            try:
                return replay_of(format.parse(data))
            except FormatError as error:
                refusals.append(error)
    if refusals:
        raise refusals[0]
    foreign = "a picture" if is_picture(data) else "a foreign or cut-off file"
    raise FormatError(
        foreign if data else "an empty file",
        "a replay (AVF, RMV, EVF, MVF, RAWVF), a save file of Tatham's Mines, or a saved game",
    )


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
