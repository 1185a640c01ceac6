"""Which layout does this file or game ID hold, and how is one written?"""

from minesweeper.layouts.choosing import read, write

__all__ = ["read", "write"]
