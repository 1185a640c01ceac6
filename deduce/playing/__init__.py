"""How far does logic get in a game, and what kinds of step does that take?"""

from deduce.core.sat import Constraint
from deduce.guessing.strategies import STRATEGIES, Strategy, check_strategy
from deduce.playing.grades import GRADES, MOST_HARD_STEPS, Grade, Rule, check_grade
from deduce.playing.playout import Playout, asked
from deduce.playing.solution import solution
from deduce.playing.tosses import is_toss

__all__ = [
    "GRADES",
    "MOST_HARD_STEPS",
    "STRATEGIES",
    "Constraint",
    "Grade",
    "Playout",
    "Rule",
    "Strategy",
    "asked",
    "check_grade",
    "check_strategy",
    "is_toss",
    "solution",
]
