"""A game that judges each move, and moves its mines before the engine makes that move."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

import deduce
from deduce.limits import checked_seconds, watching
from minesweeper.engine import rules, savefile
from minesweeper.engine.field import Field
from minesweeper.engine.game import Clock, Minesweeper
from minesweeper.engine.neighbours import Cell, Mask, patch_around
from minesweeper.engine.placement import place_mines
from minesweeper.engine.record import Record, Terms
from minesweeper.engine.rules import GameStatus, Seed
from minesweeper.kind import drawing
from minesweeper.kind.ruling import Ruling, ruling_on
from minesweeper.review.judge import TIME_LIMIT, Judge

MAX_CELLS = 10_000

_OVER = GameStatus.VICTORY, GameStatus.DEFEAT


class Game(Minesweeper):
    """A game in which a forced guess survives. If it is `strict`, a needless one loses.

    It has the moves, queries and `save` of Minesweeper, and keeps a record. `ruling` is what it
    made of the latest opening or chord. A move that takes over `time_limit` seconds to judge is
    made on the mines as they lie. A field has up to MAX_CELLS cells.
    """

    _MOVES_MINES = True

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: Seed = None,
        strict: bool = False,
        time_limit: float | None = TIME_LIMIT,
        clock: Clock = time.monotonic,
    ) -> None:
        self._clock = clock
        self._deal(rows, cols, mines, seed, strict, time_limit, clock)

    @classmethod
    def from_layout(
        cls,
        layout: ArrayLike,
        *,
        seed: Seed = None,
        strict: bool = False,
        time_limit: float | None = TIME_LIMIT,
        clock: Clock = time.monotonic,
    ) -> Self:
        """A game that begins on a copy of this boolean array of mines."""
        mines = rules.checked_layout(layout)
        rows, cols, count = *mines.shape, int(np.count_nonzero(mines))
        game = cls(rows, cols, count, seed=seed, strict=strict, time_limit=time_limit, clock=clock)
        game._field, game._pending = Field(mines), None
        return game

    @classmethod
    def from_saved(cls, saved: savefile.Saved, *, clock: Clock = time.monotonic) -> Self:
        if not (saved.record and saved.record.terms):
            raise ValueError("this is a standard game; open it with Minesweeper.load")
        _check_size(*saved.mines.shape)
        game = super().from_saved(saved, clock=clock)
        game._forget()
        return game

    def new_game(  # type: ignore[override]
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: Seed = None,
        clock: Clock | None = None,
    ) -> None:
        """Start again, as kind or as strict as before. If this fails, the old game stays whole."""
        terms = self._terms
        self._deal(rows, cols, mines, seed, terms.strict, terms.time_limit, clock or self._clock)

    def open_cell(self, row: SupportsIndex, col: SupportsIndex) -> int:
        cell = rules.checked_cell(row, col, *self.shape)
        if self.opened[cell] or self.flags[cell] or self._status in _OVER:
            return 0
        return self._play(partial(super().open_cell, *cell), [cell], [])

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        index, (rows, cols) = self._index(row, col), self.shape
        if not (cells := [divmod(near, cols) for near in self._chorded(index)]):
            return 0
        patch = patch_around(*divmod(index, cols), rows, cols)
        flags = [divmod(near, cols) for near in patch if self._field.flag_at[near]]
        return self._play(partial(super().chord, row, col), cells, flags)

    @property
    def strict(self) -> bool:
        return self._terms.strict

    def __repr__(self) -> str:
        return super().__repr__().replace("Minesweeper", f"{self._terms.mode.title()} game")

    @property
    def _terms(self) -> Terms:
        if not (self.record and self.record.terms):
            raise ValueError("a kind game needs the record that it began with")
        return self.record.terms

    def _deal(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        seed: Seed,
        strict: bool,
        time_limit: float | None,
        clock: Clock,
    ) -> None:
        _check_size(*rules.checked_shape(rows, cols))
        count, seconds = rules.integer(mines, "mines"), checked_seconds(time_limit)
        rng = np.random.default_rng(seed)
        super().new_game(rows, cols, count, seed=rng, first_click="safe", clock=clock)
        terms = Terms(bool(strict), int(rng.integers(2**63)), float(seconds))
        self.record = Record(start="protected", terms=terms)
        self._forget()

    def _forget(self) -> None:
        self.ruling: Ruling | None = None
        self._judge = Judge(self.view(), self.mine_count, self._terms.time_limit)
        self._seen: Mask = self.opened.copy()

    def _play(self, move: Callable[[], int], cells: list[Cell], flags: list[Cell]) -> int:
        """Lay the mines so that the move, which opens these cells, ends as the rules say."""
        terms, judge = self._terms, self._informed_judge()
        try:
            with watching(terms.time_limit):
                ruling = ruling_on(judge.judged(cells, flags), terms.strict)
                layout = self._layout_for(ruling, cells, flags)
        except deduce.LimitReached:
            ruling, layout = Ruling("unjudged"), self._field.mines
        if ruling.judgement != "unjudged" and any(layout[cell] for cell in cells):
            with suppress(deduce.LimitReached):
                reason = judge.analysis.next_safe(time_limit=terms.time_limit)
                ruling = replace(ruling, reason=reason)
        # Only now, so that a move which is interrupted while it is judged changes nothing.
        if layout is not self._field.mines:
            self._field = Field(layout, (self._field.opened, self._field.flags))
        count, self.ruling = move(), ruling
        if ruling.judgement == "unjudged" and self.record:
            self.record.unjudged.add(len(self.record.moves) - 1)
        return count

    def _informed_judge(self) -> Judge:
        fresh = np.argwhere(self.opened & ~self._seen).tolist()
        self._judge.see({(row, col): self._field.counts.item(row, col) for row, col in fresh})
        self._seen = self.opened.copy()
        return self._judge

    def _layout_for(self, ruling: Ruling, cells: list[Cell], flags: list[Cell]) -> Mask:
        layout = self._field.mines
        loses = any(layout[cell] for cell in cells)
        survives = ruling.spared or ruling.judgement == "first"
        if not (survives if loses else ruling.punished):
            return layout
        # A stream for each stage of the game needs no state, so a saved game goes on the same.
        rng = np.random.default_rng([self._terms.seed, self._closed])
        if ruling.judgement == "first":
            place_mines(layout := np.empty_like(layout), self.mine_count, rng, "safe", cells[0])
            return layout
        if ruling.spared:
            return drawing.sparing(self.view(), self.mine_count, cells, flags, rng)
        return drawing.punishing(self.view(), self.mine_count, cells, rng)


def playable(game: Minesweeper) -> Minesweeper:
    """The game itself, or if its mines may move, a Game that takes over its record and clock."""
    if game.record and game.record.terms and not isinstance(game, Game):
        mines, opened, flags = game.mines.copy(), game.opened.copy(), game.flags.copy()
        saved = game.to_saved()._replace(mines=mines, opened=opened, flags=flags)
        return Game.from_saved(saved, clock=game._clock)
    return game


def _check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise ValueError(
            f"a kind or strict game has up to {MAX_CELLS:,} cells, and {rows}x{cols} is more"
        )
