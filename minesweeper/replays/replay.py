"""A game that can be played again, move by move."""

from collections.abc import Iterable
from typing import Self, get_args

from numpy.typing import ArrayLike

from deduce.wording import counted, listed
from minesweeper.engine import rules
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell
from minesweeper.engine.record import Earlier, Kind, Move
from minesweeper.replays.board import Board, Flood
from minesweeper.replays.clicks import played


class Replay:
    """A layout, and the moves that were made on it, each `(kind, cell, seconds)`.

    Moves that change nothing are left out of `moves`. `seconds` defaults to the time of the last
    move, and `clicks`, which counts wasted ones too, to the number of moves given. A game can be
    neither `won` nor `lost`. `notes` are sentences on what a reader inferred or left out.
    `mode` names the rules. In a kind or strict game, the moves at the places `unjudged` ran out of
    time, and so were made on the mines as they lay. `game` is its number, from 1, in a file of
    several. `click_log` has each move that was given as a click, or is None if `clicks` counts
    others. With `off_board`, a move may miss the board, as a click may.
    """

    def __init__(
        self,
        layout: ArrayLike,
        moves: Iterable[Move | tuple[Kind, Cell] | tuple[Kind, Cell, float | None]],
        *,
        seconds: float | None = None,
        clicks: int | None = None,
        earlier: Earlier | None = None,
        flood: Flood = "stops",
        player: str = "",
        file: str | None = None,
        notes: Iterable[str] = (),
        mode: str = "standard",
        unjudged: Iterable[int] = (),
        off_board: bool = False,
    ) -> None:
        self.layout = rules.checked_layout(layout)
        self.earlier, self.flood = earlier, flood
        self.player, self.file, self.notes = player, file, list(notes)
        self.mode, self.unjudged = mode, frozenset(unjudged)
        self.game: int | None = None
        given = [Move(*move) if off_board else self._checked(Move(*move)) for move in moves]
        board = self.board()
        self.moves, log = played(board, given)
        self.won, self.exploded, self.opened = board.won, board.exploded, board.opened
        self.seconds = self.moves[-1].seconds if seconds is None and self.moves else seconds
        self.clicks = len(given) if clicks is None else clicks
        self.click_log = log if self.clicks == len(log) else None

    @classmethod
    def from_game(cls, game: Minesweeper) -> Self:
        """A game of our engine so far. It has moves only if it was given a `record`."""
        record = game.record
        if record is None:
            return cls(game.mines, [])
        notes = []
        if record.earlier:
            notes.append("The record begins in the middle of the game.")
        if record.assisted:
            notes.append(f"The game was assisted: {', '.join(sorted(record.aids))}.")
        if record.attempt > 1:
            notes.append(f"This was attempt {record.attempt} at the board.")
        if late := [str(place + 1) for place in sorted(record.unjudged)]:
            which = f"move{'s' * (len(late) > 1)} {listed(late)}"
            notes.append(f"The game ran out of time to judge {which}, so no mine moved there.")
        return cls(
            game.mines,
            record.moves,
            seconds=round(game.get_game_time(), 3),
            earlier=record.earlier,
            notes=notes,
            mode=record.mode,
            unjudged=record.unjudged,
        )

    @property
    def lost(self) -> bool:
        return self.exploded is not None

    @property
    def start(self) -> Cell | None:
        """The first click, if the moves hold it."""
        if self.earlier and self.earlier.opened.any():
            return None
        return next((move.cell for move in self.moves if move.kind == "open"), None)

    def board(self, moves: Iterable[Move] = ()) -> Board:
        """The board at the beginning, or after these moves."""
        board = Board(self.layout, self.flood, self.earlier)
        for move in moves:
            board.play(move)
        return board

    def __repr__(self) -> str:
        rows, cols = self.layout.shape
        result = "won" if self.won else "lost" if self.lost else "unfinished"
        return f"<Replay {rows}x{cols}, {counted(len(self.moves), 'move')}, {result}>"

    def _checked(self, move: Move) -> Move:
        if move.kind not in get_args(Kind):
            raise ValueError(f"a move is one of {', '.join(get_args(Kind))}, not {move.kind!r}")
        return move._replace(cell=rules.checked_cell(*move.cell, *self.layout.shape))
