"""One game: its moves, its status and its clock."""

import copy
import time
from collections.abc import Callable, Iterable
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from minesweeper.engine import rules, savefile
from minesweeper.engine.field import Field
from minesweeper.engine.flood import flood
from minesweeper.engine.neighbours import Cell, Mask, Numbers, patch_around
from minesweeper.engine.placement import place_mines
from minesweeper.engine.record import Kind, Move, Record
from minesweeper.engine.rendering import render
from minesweeper.engine.rules import FirstClick, GameStatus, Pending, Seed

Clock: TypeAlias = Callable[[], float]
Mines: TypeAlias = SupportsIndex | Iterable[Any]

_EVERYTHING = slice(None)
# Looking up an enum member costs as much as the rest of a click.
_IN_PROGRESS = GameStatus.IN_PROGRESS


class Minesweeper:
    """A game of Minesweeper on a field of up to two billion cells.

    `mines` is how many to place at random, or the `(row, col)` cells that hold them.
    `first_click` is `"any"` (it can lose), `"safe"` (it is no mine) or `"opening"` (it is a zero).
    A cell off the field is an IndexError, a wrong size or count a ValueError, and a non-integer
    a TypeError.
    """

    _record: Record | None
    _MOVES_MINES = False

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: Mines,
        *,
        seed: Seed = None,
        first_click: FirstClick = "any",
        clock: Clock = time.monotonic,
    ) -> None:
        self._clock = clock
        self.new_game(rows, cols, mines, seed=seed, first_click=first_click, clock=clock)

    @classmethod
    def from_layout(cls, layout: ArrayLike, *, clock: Clock = time.monotonic) -> Self:
        """A game on a copy of this boolean array of mines."""
        game = cls.__new__(cls)
        mines = rules.checked_layout(layout)
        game._begin(Field(mines), int(np.count_nonzero(mines)), None, clock)
        return game

    def new_game(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: Mines,
        *,
        seed: Seed = None,
        first_click: FirstClick = "any",
        clock: Clock | None = None,
    ) -> None:
        """Start again, keeping only the clock function. If this fails, the old game stays whole."""
        rows, cols = rules.checked_shape(rows, cols)
        pending = None
        if np.iterable(mines) and not isinstance(mines, str | bytes):
            if first_click != "any":
                raise ValueError(f"listed mines need first_click='any', not {first_click!r}")
            layout = rules.layout_of_cells(mines, rows, cols)
            count = int(np.count_nonzero(layout))
        else:
            count = rules.checked_mine_count(mines, rows, cols, first_click)  # type: ignore[arg-type]
            rng = np.random.default_rng(seed)
            if first_click == "any":
                layout = np.empty((rows, cols), bool)
                place_mines(layout, count, rng, first_click, (0, 0))
            else:
                layout = np.zeros((rows, cols), bool)
                # Drawn now, so that later use of the caller's generator cannot change this game.
                pending = Pending(first_click, int(rng.integers(2**63)))
        self._begin(Field(layout), count, pending, self._clock if clock is None else clock)

    def save(self, file: savefile.File) -> None:
        """Write the game to a path, whole or not at all, or to a binary file object."""
        savefile.write(file, savefile.pack(self.to_saved()))

    @classmethod
    def load(cls, file: savefile.File, *, clock: Clock = time.monotonic) -> Self:
        """A saved game, with its clock going on from where it stood.

        Raises ValueError if the file is cut off, damaged, foreign or from a newer release.
        """
        return cls.from_saved(savefile.read(file), clock=clock)

    def to_saved(self) -> savefile.Saved:
        """All that a saved game holds. The arrays and the record are this game's, not copies."""
        return savefile.Saved(
            self.mines,
            self.opened,
            self.flags,
            self._mine_count,
            self._status,
            self.get_game_time(),
            self._exploded,
            self._pending,
            self._record,
        )

    @classmethod
    def from_saved(cls, saved: savefile.Saved, *, clock: Clock = time.monotonic) -> Self:
        """A game that takes over these arrays and this record, unchecked."""
        game = cls.__new__(cls)
        field = Field(saved.mines, (saved.opened, saved.flags))
        game._begin(field, saved.mine_count, saved.pending, clock)
        game._status, game._exploded = saved.status, saved.exploded
        game._closed -= int(np.count_nonzero(saved.opened))
        game._flag_count = int(np.count_nonzero(saved.flags))
        game._elapsed, game._since = saved.seconds, clock()
        game.record = saved.record
        return game

    def open_cell(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Open a cell, and flood from it if it is a zero. Return how many cells that opened."""
        field = self._field
        # The usual case of `_index`, inline: the call would be a fifth of a click's time.
        if type(row) is type(col) is int and 0 <= row < field.rows and 0 <= col < field.cols:
            index = row * field.cols + col
        else:
            index = self._index(row, col)
        if field.opened_at[index] or field.flag_at[index]:
            return 0
        if self._status is not _IN_PROGRESS and not self._start():
            return 0
        try:
            if self._has_chores:
                self._do_chores(index)
            if field.mine_at[index]:
                return self._lose(index)
            field.opened_at[index] = 1
            count = 1 if field.count_at[index] else 1 + flood(field, index, self._mine_count)
            self._closed -= count
            if self._closed == self._mine_count:
                self._finish(GameStatus.VICTORY)
        except BaseException:
            self._recover()
            raise
        return count

    def mark_cell(self, row: SupportsIndex, col: SupportsIndex) -> None:
        """Put a flag on a closed cell, or take it off."""
        index, field = self._index(row, col), self._field
        if self._record:
            self._check_mode()
        if not field.opened_at[index] and (self._status is _IN_PROGRESS or self._start()):
            field.flag_at[index] ^= 1
            self._flag_count += 1 if field.flag_at[index] else -1
            if self._record:
                self._note("flag" if field.flag_at[index] else "unflag", index)

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Open the other neighbours of an open cell that has its number of flags around it.

        Return how many cells that opened. With a wrong flag, it loses.
        """
        index, field = self._index(row, col), self._field
        self._check_mode()
        if not (patch := self._chorded(index)):
            return 0
        # Mines first: opening the safe cells must not win a game that this chord loses.
        patch.sort(key=lambda cell: not field.mine_at[cell])
        self._note("chord", index)
        record, self._record = self._record, None  # its openings are no moves of their own
        try:
            return sum(Minesweeper.open_cell(self, *divmod(cell, field.cols)) for cell in patch)
        finally:
            self._record = record

    def get_game_status(self) -> GameStatus:
        return self._status

    def get_game_time(self) -> float:
        """Seconds from the first move to now, or to the end of the game."""
        running = self._clock() - self._since if self._status is _IN_PROGRESS else 0.0
        return float(self._elapsed + running)

    def render_field(self, rows: slice = _EVERYTHING, cols: slice = _EVERYTHING) -> list[str]:
        """A string a row: `-` closed, `?` flag, `*` mine, `.` zero, `1`-`8`."""
        return render(self._field, rules.checked_window(rows, cols))

    def view(self, rows: slice = _EVERYTHING, cols: slice = _EVERYTHING) -> Numbers:
        """What a player sees, as a fresh array: -1 closed or flagged, 0-8 a clue, 9 a mine."""
        return self._field.view(rules.checked_window(rows, cols))

    @property
    def mines(self) -> Mask:
        """Read-only. All False while the mines wait for the first click."""
        return _read_only(self._field.mines)

    @property
    def opened(self) -> Mask:
        return _read_only(self._field.opened)

    @property
    def flags(self) -> Mask:
        return _read_only(self._field.flags)

    @property
    def shape(self) -> tuple[int, int]:
        return self._field.rows, self._field.cols

    @property
    def mine_count(self) -> int:
        return self._mine_count

    @property
    def flag_count(self) -> int:
        return self._flag_count

    @property
    def mines_placed(self) -> bool:
        """False while the mines wait for a protected first click."""
        return self._pending is None

    @property
    def exploded(self) -> Cell | None:
        """The mine that lost the game."""
        return self._exploded

    @property
    def record(self) -> Record | None:
        """How the game was played. A game has none unless it is given one, and then adds to it."""
        return self._record

    @record.setter
    def record(self, record: Record | None) -> None:
        self._record = record
        # One test for both keeps the usual click fast.
        self._has_chores = bool(record or self._pending)

    def __repr__(self) -> str:
        rows, cols = self.shape
        mines = f"{self._mine_count} mine{'' if self._mine_count == 1 else 's'}"
        return f"<Minesweeper {rows}x{cols}, {mines}, {self._status.value}>"

    def __copy__(self) -> Self:
        # Two games on one field would each miss the other's moves.
        return copy.deepcopy(self, {id(self._clock): self._clock})

    def __getstate__(self) -> dict[str, Any]:
        # A clock's readings mean nothing in another process; the time played does.
        return {**vars(self), "_elapsed": self.get_game_time()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._since = self._clock()

    def _begin(self, field: Field, mine_count: int, pending: Pending | None, clock: Clock) -> None:
        if not callable(clock):
            raise TypeError(f"clock must be a function that returns seconds, not {clock!r}")
        self._field = field
        self._mine_count = mine_count
        self._pending = pending
        self.record = None
        self._clock = clock
        self._status = GameStatus.NOT_STARTED
        self._closed = field.mines.size
        self._flag_count = 0
        self._exploded: Cell | None = None
        self._elapsed = self._since = 0.0

    def _index(self, row: SupportsIndex, col: SupportsIndex) -> int:
        field = self._field
        row, col = rules.checked_cell(row, col, field.rows, field.cols)
        return row * field.cols + col

    def _chorded(self, index: int) -> list[int]:
        """The cells that a chord here would open, before any flood."""
        field = self._field
        if not field.opened_at[index] or self._status is not _IN_PROGRESS:
            return []
        patch = patch_around(*divmod(index, field.cols), field.rows, field.cols)
        if sum(field.flag_at[cell] for cell in patch) != field.count_at[index]:
            return []
        return [cell for cell in patch if not (field.opened_at[cell] or field.flag_at[cell])]

    def _check_mode(self) -> None:
        if self._record and self._record.terms and not self._MOVES_MINES:
            raise ValueError(f"to play on in a {self._record.mode} game, use kind.Game.load")

    def _start(self) -> bool:
        """Start the clock of a new game; say whether moves still count."""
        self._check_mode()
        if self._status is GameStatus.NOT_STARTED:
            self._since = self._clock()
            self._status = _IN_PROGRESS
        return self._status is _IN_PROGRESS

    def _do_chores(self, index: int) -> None:
        """Before a cell opens, place the mines that wait for it, and record the move."""
        self._check_mode()
        if self._pending:
            field, rng = self._field, np.random.default_rng(self._pending.seed)
            start = divmod(index, field.cols)
            place_mines(field.mines, self._mine_count, rng, self._pending.first_click, start)
            field.count_mines()
            self._pending, self._has_chores = None, bool(self._record)
        self._note("open", index)

    def _note(self, kind: Kind, index: int) -> None:
        if self._record:
            cell, seconds = divmod(index, self._field.cols), round(self.get_game_time(), 3)
            self._record.moves.append(Move(kind, cell, seconds))

    def _lose(self, index: int) -> int:
        self._exploded = divmod(index, self._field.cols)
        self._field.opened.fill(True)
        count, self._closed = self._closed, 0
        self._finish(GameStatus.DEFEAT)
        return count

    def _finish(self, status: GameStatus) -> None:
        self._elapsed, self._status = self.get_game_time(), status

    def _recover(self) -> None:
        """Make the counters and status agree with the arrays after an interrupted move."""
        field = self._field
        if self._pending:
            field.mines.fill(False)
        self._closed = field.opened.size - int(np.count_nonzero(field.opened))
        if self._exploded:
            self._lose(self._index(*self._exploded))
        elif self._closed == self._mine_count < field.opened.size:
            self._finish(GameStatus.VICTORY)
        moves = self._record.moves if self._record else []
        if moves and moves[-1].kind == "open" and not field.opened[moves[-1].cell]:
            moves.pop()


def _read_only(array: Mask) -> Mask:
    view = array.view()
    view.flags.writeable = False
    return view
