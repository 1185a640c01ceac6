"""How often does a strategy win, and does one win more than another?"""

from minesweeper.bot.games import Strategy
from minesweeper.bot.studies import Comparison, Study, compare, study

__all__ = ["Comparison", "Strategy", "Study", "compare", "study"]
