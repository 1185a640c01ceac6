"""Keeping the game in its file while it is played."""

import threading
from typing import Self

from deduce import console
from minesweeper.engine import savefile
from minesweeper.play.session import Session

# Moves that come closer together than this share a write.
_DELAY_SECONDS = 0.2


class Autosave:
    """Saves on entering, on leaving, and from its own thread shortly after each change.

    The first and the last raise what goes wrong. In between it shows in `problem`, for as long
    as it lasts, and the next change tries again.
    """

    def __init__(self, session: Session, path: str) -> None:
        self._session, self._path = session, path
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.problem = ""

    def __enter__(self) -> Self:
        self._save()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._session.changed.set()
        self._thread.join()
        self._save()

    def _save(self) -> None:
        self._session.changed.clear()
        savefile.write(self._path, self._session.packed())

    def _watch(self) -> None:
        # `done` is tested before the wait too, as a save may clear the call to stop.
        while not self._done.is_set():
            self._session.changed.wait()
            if self._done.wait(_DELAY_SECONDS):
                return
            try:
                self._save()
            except (OSError, ValueError, MemoryError) as error:
                self.problem = f"The game is not being saved: {console.cause_of(error)}."
            else:
                self.problem = ""
