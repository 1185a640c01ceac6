"""What was played in a recorded game: AVF, RMV, EVF, RAWVF, Tatham's save files and our own."""

from minesweeper.replays.choosing import MAX_BYTES, board_of, from_bytes, read, recognises
from minesweeper.replays.replay import Replay

__all__ = ["MAX_BYTES", "Replay", "board_of", "from_bytes", "read", "recognises"]
