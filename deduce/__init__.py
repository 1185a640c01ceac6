"""Prove which hidden cells of a Minesweeper position are mines, safe or unknown."""

from deduce.advice import Move, best_move
from deduce.errors import AssumedCountWarning, Contradiction, FormatError, LimitReached
from deduce.formats.reading import parse, read
from deduce.odds import probabilities
from deduce.position import ANY, Position, at_most
from deduce.reasons import Reason, explain, hint
from deduce.report.svg import to_svg
from deduce.verdicts import Verdict, Verdicts, classify
from deduce.working.dimacs import to_dimacs

__all__ = [
    "ANY",
    "AssumedCountWarning",
    "Contradiction",
    "FormatError",
    "LimitReached",
    "Move",
    "Position",
    "Reason",
    "Verdict",
    "Verdicts",
    "at_most",
    "best_move",
    "classify",
    "explain",
    "hint",
    "parse",
    "probabilities",
    "read",
    "to_dimacs",
    "to_svg",
]
