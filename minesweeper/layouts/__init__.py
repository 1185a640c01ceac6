"""Layouts in files: text, MBF, and the game IDs of Simon Tatham's Mines."""

from minesweeper.layouts.choosing import read, write

__all__ = ["read", "write"]
