"""A run of games with their settings, for both the full-screen game and the line mode."""

import numpy as np

from deduce import LimitReached
from deduce.limits import watching
from minesweeper import noguess
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell, Mask, Window
from minesweeper.engine.rules import GameStatus
from minesweeper.play.coach import Sight

# Up to this size the coach sees the whole field, and no-guess boards are made on the first click.
WHOLE_FIELD_CELLS = 40_000
_NO_GUESS_SECONDS = 5
_LAST_SIGHT_REACH = 20


class Session:
    """`board` is a fixed layout with its first click; otherwise games are drawn at `size`.

    A `resumed` game is played first, and gives the size if there is none.
    """

    def __init__(
        self,
        size: tuple[int, int, int] | None,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        board: tuple[Mask, Cell | None] | None = None,
        resumed: Minesweeper | None = None,
    ) -> None:
        self.no_guess, self._size, self._board = no_guess, size, board
        self._rng = np.random.default_rng(seed)
        self.before_loss: Sight | None = None
        if resumed:
            self.game = resumed
        else:
            self.new_game()

    @property
    def over(self) -> bool:
        return self.game.get_game_status() in (GameStatus.VICTORY, GameStatus.DEFEAT)

    @property
    def mines_left(self) -> int:
        won = self.game.get_game_status() is GameStatus.VICTORY
        return 0 if won else self.game.mine_count - self.game.flag_count

    def new_game(self, size: tuple[int, int, int] | None = None) -> None:
        """Without a size, the same kind of game again. A refused size changes nothing."""
        if self._board and not size:
            layout, start = self._board
            self.game = Minesweeper.from_layout(layout)
            if start and not layout[start]:
                self.game.open_cell(*start)
        else:
            rows, cols, mines = size or self._size or (*self.game.shape, self.game.mine_count)
            if self.no_guess and rows * cols > WHOLE_FIELD_CELLS:
                raise ValueError(
                    f"--no-guess plays up to {WHOLE_FIELD_CELLS:,} cells; make a larger board "
                    "with `minesweeper generate --no-guess`, and play that file"
                )
            if self.no_guess:
                noguess.refuse_coin_toss(rows, cols, mines)
            self.game = Minesweeper(
                rows,
                cols,
                mines,
                seed=self._rng,
                first_click="opening" if self.no_guess else "safe",
            )
            self._size = self._board = None
        self.before_loss = None

    def open(self, cell: Cell) -> None:
        if self.no_guess and not self.game.mines_placed and not self.game.flags[cell]:
            self._lay_without_guesses(cell)
        self._remember(cell)
        self.game.open_cell(*cell)

    def chord(self, cell: Cell) -> None:
        self._remember(cell)
        self.game.chord(*cell)

    def open_or_chord(self, cell: Cell) -> None:
        (self.chord if self.game.opened[cell] else self.open)(cell)

    def around(self, cell: Cell, rows: int, cols: int) -> Window:
        """So many rows and columns on each side of a cell."""
        row, col = cell
        return slice(max(row - rows, 0), row + rows + 1), slice(max(col - cols, 0), col + cols + 1)

    def sight(self, window: Window) -> Sight:
        """The whole field, or on a huge one this window."""
        game, (rows, cols) = self.game, self.game.shape
        whole = rows * cols <= WHOLE_FIELD_CELLS
        if whole:
            window = slice(0, rows), slice(0, cols)
        corner, mines = (window[0].start, window[1].start), game.mine_count if whole else None
        return Sight(
            game.view(*window), game.flags[window].copy(), corner, mines, not game.mines_placed
        )

    def _remember(self, cell: Cell) -> None:
        """A loss opens everything, so what the player saw is kept before each move."""
        if not self.over:
            self.before_loss = self.sight(self.around(cell, _LAST_SIGHT_REACH, _LAST_SIGHT_REACH))

    def _lay_without_guesses(self, start: Cell) -> None:
        try:
            with watching(_NO_GUESS_SECONDS):
                layout = noguess.generate(*self.game.shape, self.game.mine_count, start, self._rng)
        except LimitReached:
            raise ValueError(
                "found no board that needs no guess in time; try fewer mines"
            ) from None
        flags, self.game = self.game.flags, Minesweeper.from_layout(layout)
        for row, col in np.argwhere(flags):
            self.game.mark_cell(row, col)
