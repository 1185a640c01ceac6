"""What was played in a recorded game: AVF, RMV, EVF, MVF, RAWVF, Tatham's save files, our own."""

from minesweeper.replays.choosing import (
    MAX_BYTES,
    board_of,
    from_bytes,
    read,
    read_all,
    recognises,
)
from minesweeper.replays.replay import Replay

__all__ = ["MAX_BYTES", "Replay", "board_of", "from_bytes", "read", "read_all", "recognises"]
