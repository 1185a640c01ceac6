"""A game as it stood earlier, found by playing its record again."""

import time

import numpy as np

from deduce.limits import checkpoint
from minesweeper.engine.game import Clock, Minesweeper
from minesweeper.engine.record import Earlier, Move, Record
from minesweeper.engine.rules import GameStatus


def first_record(game: Minesweeper) -> Record:
    """A record for an unfinished game that was saved without one."""
    if game.opened.any():
        return Record(earlier=Earlier(game.opened.copy(), game.flags.copy()))
    flags = [Move("flag", (row, col)) for row, col in np.argwhere(game.flags).tolist()]
    return Record(flags, start="blind" if game.mines_placed else "protected")


def first_opening(record: Record) -> int | None:
    """The place of the first click among the moves, if they hold it."""
    openings = (place for place, move in enumerate(record.moves) if move.kind == "open")
    return None if record.earlier else next(openings, None)


def rewound(
    game: Minesweeper,
    record: Record,
    moves: int,
    seconds: float = 0.0,
    clock: Clock = time.monotonic,
) -> Minesweeper:
    """A separate game after only so many of the moves, with its clock at `seconds`.

    Mines that moved stay where they went: that layout fits every number that was shown.
    """
    if record.earlier:
        opened, flags = (mask.copy() for mask in record.earlier)
    else:
        opened, flags = np.zeros((2, *game.shape), bool)
    past = Minesweeper.from_saved(
        game.to_saved()._replace(
            mines=game.mines if game.mines_placed else game.mines.copy(),  # then they never change
            opened=opened,
            flags=flags,
            status=GameStatus.IN_PROGRESS,
            seconds=seconds,
            exploded=None,
            record=None,
        ),
        clock=clock,
    )
    for kind, cell, _ in record.moves[:moves]:
        checkpoint()
        {"open": past.open_cell, "chord": past.chord}.get(kind, past.mark_cell)(*cell)
    past.record = record.first(moves)
    return past
