"""A run of games with their settings, for both the full-screen game and the line mode."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from deduce import LimitReached
from deduce.limits import watching
from minesweeper import kind, noguess
from minesweeper.engine import savefile
from minesweeper.engine.game import Clock, Minesweeper
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.record import Aid, Difficulty, Mode, Record
from minesweeper.engine.rules import FirstClick, GameStatus
from minesweeper.kind.game import playable
from minesweeper.play import history
from minesweeper.play.sight import WHOLE_FIELD_CELLS

Size: TypeAlias = tuple[int, int, int]

_NO_GUESS_SECONDS = 30


class Session:
    """`board` is a fixed layout with its first click; otherwise games are drawn at `size`.

    A `resumed` game is played first. If nothing else is asked for, more of its kind follow.
    A `mode` other than standard goes with neither a `board` nor no-guess boards.
    What cannot be done raises ValueError, and changes nothing.
    """

    def __init__(
        self,
        size: Size | None,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        difficulty: Difficulty | None = None,
        board: tuple[Mask, Cell | None] | None = None,
        resumed: Minesweeper | None = None,
        mode: Mode = "standard",
        clock: Clock = time.monotonic,
    ) -> None:
        self._size, self._board, self._mode, self._clock = size, board, mode, clock
        self._no_guess, self._difficulty = no_guess or bool(difficulty), difficulty
        self._rng = np.random.default_rng(seed)
        self._lock = threading.Lock()
        self.changed = threading.Event()  # set by all that is worth saving
        if resumed:
            self._resume(resumed)
        elif board:
            self._play(self._game_on(*board, Record()))
        else:
            self.new_game()

    @property
    def record(self) -> Record:
        """Empty for a game that ended before it had one."""
        return self.game.record or Record()

    @property
    def over(self) -> bool:
        return self.game.get_game_status() in (GameStatus.VICTORY, GameStatus.DEFEAT)

    @property
    def mines_left(self) -> int:
        won = self.game.get_game_status() is GameStatus.VICTORY
        return 0 if won else self.game.mine_count - self.game.flag_count

    def standing(self) -> Minesweeper:
        """The game to look at. A loss opens every cell, so then it is as it stood a move before."""
        game, record = self.game, self.record
        lost = game.exploded and record.moves
        return history.rewound(game, record, len(record.moves) - 1) if lost else game

    def packed(self) -> savefile.Entries:
        """The game between two moves, for any thread to write."""
        with self._lock:
            return savefile.pack(self.game.to_saved())

    def new_game(self, size: Size | None = None) -> None:
        """Without a size, the same kind of game again."""
        if self._board and not size:
            tries = self.record.attempt * np.array_equal(self.game.mines, self._board[0])
            self._play(self._game_on(*self._board, Record(attempt=tries + 1)))
        else:
            size = size or self._size or (*self.game.shape, self.game.mine_count)
            self._play(self._drawn(size, self._mode, self._no_guess, self._difficulty))
            self._size = self._board = None

    def retry(self) -> None:
        """The same layout again, with its first click made, unless that was a blind one."""
        game, record = self.game, self.record
        if not game.mines_placed:
            raise ValueError("there is no board to try again until the first click")
        again = replace(record.first(0), aids=set(), attempt=record.attempt + 1)
        first = history.first_opening(record)
        if record.earlier:
            self._play(history.rewound(game, again, 0, clock=self._clock))
        else:
            start = None if first is None or record.start == "blind" else record.moves[first].cell
            self._play(self._game_on(game.mines, start, again))

    def undo(self) -> None:
        """Take back the last move, even a losing one. The clock runs on."""
        game, record = self.game, self.record
        last = len(record.moves) - 1
        is_first = history.first_opening(record) == last
        if game.get_game_status() is GameStatus.VICTORY:
            raise ValueError("the game is won, so there is nothing to undo")
        if last < 0 or (is_first and record.start == "given"):
            raise ValueError("there is no move to undo")
        if is_first and record.start == "protected":
            # The next click must be protected too, so the mines wait again.
            size = *game.shape, game.mine_count
            game = self._drawn(size, record.mode, record.no_guess, record.difficulty)
        past = history.rewound(game, record, last, self.game.get_game_time(), self._clock)
        self._play(past)
        self.take_aid("undo")

    def take_aid(self, aid: Aid) -> None:
        with self._changing():
            self.record.aids.add(aid)

    def layout_search(self, cell: Cell) -> Callable[[], Mask] | None:
        """If opening this cell needs a no-guess layout first, the slow search for one.

        Any thread may run it, and `lay` takes what it finds.
        """
        game, record = self.game, self.record
        if game.mines_placed or not record.no_guess or game.flags[cell]:
            return None
        size, seed = (*game.shape, game.mine_count), int(self._rng.integers(2**63))
        return partial(_no_guess_layout, size, cell, seed, record.difficulty)

    def lay(self, layout: Mask) -> None:
        saved = self.game.to_saved()
        opened, flags = saved.opened.copy(), saved.flags.copy()
        laid = saved._replace(mines=layout.copy(), opened=opened, flags=flags, pending=None)
        self._play(Minesweeper.from_saved(laid, clock=self._clock))

    def open(self, cell: Cell) -> str:
        """This and `chord` give what a kind or strict game has to say of a move that survived."""
        if search := self.layout_search(cell):
            self.lay(search())
        with self._changing():
            return self._remark(self.game.open_cell(*cell))

    def chord(self, cell: Cell) -> str:
        with self._changing():
            return self._remark(self.game.chord(*cell))

    def flag(self, cell: Cell) -> None:
        with self._changing():
            self.game.mark_cell(*cell)

    def _remark(self, opened: int) -> str:
        game = self.game
        survived = opened and not game.exploded
        return str(game.ruling) if survived and isinstance(game, kind.Game) else ""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
        self.changed.set()

    def _play(self, game: Minesweeper) -> None:
        with self._changing():
            self.game: Minesweeper = playable(game)

    def _resume(self, game: Minesweeper) -> None:
        self._play(game)
        if not (game.record or self.over):
            game.record = history.first_record(game)
        record = self.record
        if self._no_guess and not (game.mines_placed or record.terms):
            _check_no_guess((*game.shape, game.mine_count))
            record.no_guess, record.difficulty = True, self._difficulty or record.difficulty
        elif not (self._no_guess or self._size or self._board) and self._mode == "standard":
            self._no_guess, self._difficulty = record.no_guess, record.difficulty
            self._mode = record.mode

    def _drawn(
        self, size: Size, mode: Mode, no_guess: bool, difficulty: Difficulty | None
    ) -> Minesweeper:
        if mode != "standard":
            return kind.Game(*size, seed=self._rng, strict=mode == "strict", clock=self._clock)
        if no_guess:
            _check_no_guess(size)
        rule: FirstClick = "opening" if no_guess else "safe"
        game = Minesweeper(*size, seed=self._rng, first_click=rule, clock=self._clock)
        game.record = Record(start="protected", no_guess=no_guess, difficulty=difficulty)
        return game

    def _game_on(self, layout: Mask, start: Cell | None, record: Record) -> Minesweeper:
        game = Minesweeper.from_layout(layout, clock=self._clock)
        game.record = record
        game = playable(game)
        if start and not layout[start]:
            record.start = "given"
            game.open_cell(*start)
        return game


def _check_no_guess(size: Size) -> None:
    if size[0] * size[1] > WHOLE_FIELD_CELLS:
        raise ValueError(
            f"a no-guess game has up to {WHOLE_FIELD_CELLS:,} cells; make a larger board "
            "with `minesweeper generate --no-guess`, and play that file"
        )
    noguess.refuse_coin_toss(*size)


def _no_guess_layout(size: Size, start: Cell, seed: int, difficulty: Difficulty | None) -> Mask:
    try:
        with watching(_NO_GUESS_SECONDS):
            return noguess.generate(*size, start, seed, difficulty=difficulty)
    except LimitReached:
        grade, remedy = (f"{difficulty} ", " or another grade") if difficulty else ("", "")
        raise ValueError(
            f"found no {grade}board that needs no guess in time; try fewer mines{remedy}"
        ) from None
