"""Cardinality constraints as plain clauses."""

from collections.abc import Sequence
from itertools import combinations

from pysat.card import CardEnc, EncType


def at_most_clauses(literals: Sequence[int], bound: int, top: int) -> list[list[int]]:
    """Clauses for "at most `bound` are true", with any helper variables numbered above `top`."""
    if bound < 0:
        return [[top + 1], [-top - 1]]
    if bound >= len(literals):
        return []
    if len(literals) <= 8:
        return [[-literal for literal in part] for part in combinations(literals, bound + 1)]
    encoded = CardEnc.atmost(list(literals), bound, top_id=top, encoding=EncType.kmtotalizer)
    clauses: list[list[int]] = encoded.clauses
    return clauses
