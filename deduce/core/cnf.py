"""Cardinality constraints as plain clauses."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias, TypeVar

from deduce.limits import checkpoint

T = TypeVar("T")
Clause: TypeAlias = tuple[int, ...]


def direct_clauses(variables: Sequence[int], least: int, most: int) -> Iterator[Clause]:
    """From `least` to `most` are true, with no other variables. The empty clause if none can be."""
    if most < 0 or least > len(variables):
        yield ()
        return
    # Leave out all but one of the mines that are needed, and the rest still hold one.
    if least > 0:
        yield from combinations(variables, len(variables) - least + 1)
    # Of any one more than may be mines, one is safe.
    if most < len(variables):
        yield from combinations([-variable for variable in variables], most + 1)


def direct_count(size: int, least: int, most: int) -> int:
    """How many of those clauses there are. Past about a million, only that there are more."""
    if most < 0 or least > size:
        return 1
    widths = [size - least + 1] * (least > 0) + [most + 1] * (most < size)
    # A binomial grows towards the middle, so a lower index of 20 is already far too many.
    return sum(math.comb(size, min(k, size - k, 20)) for k in widths)


def on_another_thread(call: Callable[[], T]) -> T:
    """For calls in which PySAT, on the main thread, takes over Ctrl-C and can hang on it."""
    if sys.platform == "emscripten":  # a browser has neither threads nor Ctrl-C
        return call()
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and rarely wanted

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()


def totalizer_clauses(literals: Sequence[int], bound: int, top: int) -> list[list[int]]:
    """At most `bound` are true, with new variables above `top`.

    The call cannot be cut short, so it is for a few thousand literals at most.
    """
    from pysat.card import CardEnc, EncType

    checkpoint()
    clauses: list[list[int]] = on_another_thread(
        lambda: CardEnc.atmost(list(literals), bound, top_id=top, encoding=EncType.kmtotalizer)
    ).clauses
    return clauses
