"""Which boards can logic and the mine count clear from the first click, and how hard are they?"""

from deduce.playing import GRADES, Grade
from minesweeper.noguess.grading import grade, solvable
from minesweeper.noguess.search import generate
from minesweeper.noguess.search import refuse_coin_toss as refuse_coin_toss

__all__ = ["GRADES", "Grade", "generate", "grade", "solvable"]
