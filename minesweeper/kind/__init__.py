"""Games that luck cannot lose: mines move to spare a guess that had to be made."""

from minesweeper.kind.game import MAX_CELLS, Game
from minesweeper.kind.ruling import Ruling

__all__ = ["MAX_CELLS", "Game", "Ruling"]
