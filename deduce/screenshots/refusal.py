"""Why a picture that could be decoded gives no position."""

from typing import Literal

from deduce.errors import FormatError
from deduce.position import Position

Cause = Literal["no board", "unclear", "clash"]


class Refusal(FormatError):
    """After a clash, `position` is the board as it was read, for a player to correct."""

    cause: Cause = "no board"
    position: Position | None = None

    def because(self, cause: Cause, position: Position | None = None) -> "Refusal":
        self.cause, self.position = cause, position
        return self
