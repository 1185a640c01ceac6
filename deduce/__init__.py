"""Prove which hidden cells of a Minesweeper position are mines, safe or unknown."""

from deduce.analysis import Analysis
from deduce.errors import AssumedCountWarning, FormatError, LimitReached
from deduce.formats import parse, read, read_all, to_text
from deduce.position import ANY, Position, at_most, between, density
from deduce.questions import best_move, classify, explain, hint, next_safe, probabilities
from deduce.results.contradiction import Contradiction
from deduce.results.move import Move
from deduce.results.pictures import to_svg
from deduce.results.reason import Reason, Step
from deduce.results.verdicts import Verdict, Verdicts
from deduce.screenshots import from_image
from deduce.working.dimacs import to_dimacs

__all__ = [
    "ANY",
    "Analysis",
    "AssumedCountWarning",
    "Contradiction",
    "FormatError",
    "LimitReached",
    "Move",
    "Position",
    "Reason",
    "Step",
    "Verdict",
    "Verdicts",
    "at_most",
    "best_move",
    "between",
    "classify",
    "density",
    "explain",
    "from_image",
    "hint",
    "next_safe",
    "parse",
    "probabilities",
    "read",
    "read_all",
    "to_dimacs",
    "to_svg",
    "to_text",
]
