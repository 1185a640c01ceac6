"""A NumPy Minesweeper engine that stays fast on huge fields."""

from minesweeper.engine.game import Minesweeper
from minesweeper.engine.rules import GameStatus

__all__ = ["GameStatus", "Minesweeper"]
