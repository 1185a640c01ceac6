"""How a game was played, as plain data."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypeAlias

from minesweeper.engine.neighbours import Cell, Mask

Kind: TypeAlias = Literal["open", "chord", "flag", "unflag"]
Aid: TypeAlias = Literal["hints", "odds", "bot", "undo"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]
Mode: TypeAlias = Literal["standard", "kind", "strict"]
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


class Terms(NamedTuple):
    """Those of a kind or strict game. `seed` decides where its mines move to."""

    strict: bool
    seed: int
    time_limit: float  # seconds to judge a move

    @property
    def mode(self) -> Mode:
        return "strict" if self.strict else "kind"


@dataclass(eq=False, repr=False)
class Record:
    """The moves of one game, less any that were undone, and the terms on which it was played.

    The moves start from an untouched field, unless there is an `earlier`. Only a game whose mines
    may move has `terms`. Its latest layout fits every number that it has shown, so its moves lead
    to the same views on that layout alone.
    """

    moves: list[Move] = field(default_factory=list)
    earlier: Earlier | None = None
    start: Start = "blind"
    no_guess: bool = False
    difficulty: Difficulty | None = None
    aids: set[Aid] = field(default_factory=set)
    attempt: int = 1  # at this layout
    terms: Terms | None = None
    unjudged: set[int] = field(default_factory=set)  # places of moves that ran out of time

    @property
    def mode(self) -> Mode:
        return self.terms.mode if self.terms else "standard"

    @property
    def assisted(self) -> bool:
        return bool(self.aids)

    def first(self, moves: int) -> Self:
        """A separate record of only so many of the moves."""
        unjudged = {place for place in self.unjudged if place < moves}
        return replace(self, moves=self.moves[:moves], aids=set(self.aids), unjudged=unjudged)

    def __repr__(self) -> str:
        moves = f"{len(self.moves)} move{'' if len(self.moves) == 1 else 's'}"
        return f"<Record of {moves}{', no-guess' * self.no_guess}{', assisted' * self.assisted}>"
