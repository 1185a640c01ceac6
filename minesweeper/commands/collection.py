"""The recorded games in some files and folders."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from deduce import console
from deduce.formats.kinds import is_zip
from minesweeper import replays
from minesweeper.replays.choosing import Entry, entries_in

_SUFFIXES = (".avf", ".rmv", ".evf", ".evfs", ".mvf", ".rawvf")
_ERRORS = (OSError, ValueError, MemoryError)


class Refused(NamedTuple):
    """A stray lay in a folder, under a name that promises no replay, and so is no error."""

    file: str
    game: int | None
    message: str
    is_stray: bool = False


class Found(NamedTuple):
    entry: Entry
    was_named: bool  # by itself, and not as part of a folder or a set
    may_be_stray: bool

    def read(self) -> replays.Replay | Refused:
        try:
            return self.entry.read()
        except _ERRORS as error:
            file, game = str(self.entry.file), self.entry.game
            return Refused(file, game, console.cause_of(error), self.may_be_stray and not game)


class Collection:
    """`size` counts a game for each file, and grows as sets of games come to be opened."""

    def __init__(self, paths: list[str]) -> None:
        self._named = set(paths)
        self._files = [file for path in paths for file in _files_of(path)]
        self.size = len(self._files)

    def games(self) -> Iterator[Found | Refused]:
        """In order. Each file is read only when its turn comes."""
        for file in self._files:
            if isinstance(file, Refused):
                yield file
                continue
            may_be_stray = file not in self._named and not file.lower().endswith(_SUFFIXES)
            try:
                entries = entries_in(file)
            except _ERRORS as error:
                yield Refused(file, None, console.cause_of(error), may_be_stray)
                continue
            self.size += len(entries) - 1
            for entry in entries:
                if may_be_stray and not replays.recognises(entry.data):
                    advice = "; if it holds replays, unpack it" * is_zip(entry.data)
                    yield Refused(file, None, f"{file}: it is no replay{advice}", is_stray=True)
                else:
                    yield Found(entry, file in self._named and not entry.game, may_be_stray)


def _files_of(path: str) -> list[str | Refused]:
    """Those at any depth of a folder, by name, but for the hidden ones."""
    if not os.path.isdir(path):
        return [path]
    found: list[str | Refused] = []

    def unreadable(error: OSError) -> None:
        found.append(Refused(error.filename, None, console.cause_of(error)))

    for folder, folders, names in os.walk(path, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (os.path.join(folder, name) for name in sorted(names) if not name.startswith("."))
        found += [file for file in files if os.path.isfile(file)]
    return found or [Refused(path, None, f"{path}: the folder holds no files")]
