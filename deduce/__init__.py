"""Prove which hidden cells of a Minesweeper position are mines, safe or unknown."""

from deduce.errors import AssumedCountWarning, Contradiction, FormatError, LimitReached
from deduce.odds import probabilities
from deduce.position import ANY, Position, at_most
from deduce.reasons import Reason, explain, hint
from deduce.verdicts import Verdict, Verdicts, classify
