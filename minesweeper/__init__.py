"""A NumPy Minesweeper engine that stays fast on huge fields."""

from minesweeper.game import Minesweeper
from minesweeper.rules import GameStatus

__all__ = ["GameStatus", "Minesweeper"]
