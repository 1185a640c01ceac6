"""How a game was played, as plain data."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from minesweeper.engine.neighbours import Cell, Mask

Kind: TypeAlias = Literal["open", "chord", "flag", "unflag"]
Aid: TypeAlias = Literal["hints", "odds", "bot", "undo"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]
# The mines kept clear of the first click; or it was made for the player; or it could lose.
Start: TypeAlias = Literal["protected", "given", "blind"]


class Move(NamedTuple):
    """A move that changed the board, with the time on the game's clock if that is known."""

    kind: Kind
    cell: Cell
    seconds: float | None = None


class Earlier(NamedTuple):
    """What was open and flagged already when a record began in the middle of a game."""

    opened: Mask
    flags: Mask


@dataclass(eq=False, repr=False)
class Record:
    """The moves of one game, less any that were undone, and the terms on which it was played.

    The moves start from an untouched field, unless there is an `earlier`.
    """

    moves: list[Move] = field(default_factory=list)
    earlier: Earlier | None = None
    start: Start = "blind"
    no_guess: bool = False
    difficulty: Difficulty | None = None
    aids: set[Aid] = field(default_factory=set)
    attempt: int = 1  # at this layout

    @property
    def assisted(self) -> bool:
        return bool(self.aids)

    def __repr__(self) -> str:
        moves = f"{len(self.moves)} move{'' if len(self.moves) == 1 else 's'}"
        return f"<Record of {moves}{', no-guess' * self.no_guess}{', assisted' * self.assisted}>"
