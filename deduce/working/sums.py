"""A count of mines as clauses over partial sums, where direct clauses would be too many.

PySAT's encodings do not say what their variables mean, cannot be interrupted, and choose their own
tree. Here each new variable is a function of the cells, so each layout is exactly one model.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from deduce.core.cnf import Clause
from deduce.core.sat import Total

# Variables, nested as they are to be added up. No list is empty.
Tree: TypeAlias = "int | Sequence[Tree]"
# The literals that spell a number. In unary the k-th says "at least k"; in binary, the lowest bit
# comes first.
Digits: TypeAlias = Sequence[int]

# A solver reasons far better in unary, so that is used up to this many clauses.
_UNARY_CLAUSES = 1_000_000
_BINARY_CLAUSES_PER_CELL = 21


class Sum(NamedTuple):
    """The clauses that make `digits` the sum of `left` and `right`."""

    digits: Digits
    left: Digits
    right: Digits
    carries: Digits
    clauses: Iterator[Clause]


def clauses_for_sums(size: int, total: Total) -> int:
    """About how many clauses it takes to hold `size` variables to a total."""
    unary = 2 * size * (min(total[1], size - total[0]) + 1)
    return unary if unary <= _UNARY_CLAUSES else min(unary, size * _BINARY_CLAUSES_PER_CELL)


class Counter:
    """Adds up `size` variables in pairs, with new variables above `top`.

    In unary this is Bailleux and Boufkhad's totalizer. It counts the safe cells where they are
    fewer than the mines, and stops at one more than there may be.
    """

    def __init__(self, size: int, total: Total, top: int, write: Callable[[Sum], None]) -> None:
        self.top, self._write = top, write
        self.counts_safe = size - total[0] < total[1]
        self.low, self.high = (size - total[1], size - total[0]) if self.counts_safe else total
        self.is_unary = clauses_for_sums(size, total) == 2 * size * (self.high + 1)

    def add_up(self, tree: Tree) -> tuple[Digits, int]:
        """The digits of a tree's sum, and how many variables it has."""
        if isinstance(tree, int):
            return [-tree if self.counts_safe else tree], 1
        if len(tree) == 1:
            return self.add_up(tree[0])
        half = len(tree) // 2
        (left, in_left), (right, in_right) = self.add_up(tree[:half]), self.add_up(tree[half:])
        size = in_left + in_right
        if self.is_unary:
            digits = self._fresh(min(size, self.high + 1))
            self._write(Sum(digits, left, right, (), _unary_sum(digits, left, right)))
        else:
            digits = self._fresh(size.bit_length())
            carries = self._fresh(max(len(left), len(right)) - 1)
            clauses = _binary_sum(digits, left, right, carries)
            self._write(Sum(digits, left, right, carries, clauses))
        return digits, size

    def bounds(self, digits: Digits) -> Iterator[Clause]:
        """Clauses that hold the whole sum from `low` to `high`."""
        if self.is_unary:
            yield from [(digits[self.low - 1],)] if self.low > 0 else []
            yield from [(-digit,) for digit in digits[self.high :]]
        else:
            full = 2 ** len(digits) - 1
            yield from _binary_at_most(digits, min(self.high, full))
            yield from _binary_at_most([-digit for digit in digits], full - max(self.low, 0))

    def _fresh(self, count: int) -> range:
        self.top += count
        return range(self.top - count + 1, self.top + 1)


def _unary_sum(digits: Digits, left: Digits, right: Digits) -> Iterator[Clause]:
    # "At least 0" is true and "more than all" is false, so neither needs a literal.
    for i, fewer in enumerate([(), *[(-digit,) for digit in left]]):
        for j, other in enumerate([(), *[(-digit,) for digit in right[: len(digits) - i]]]):
            if i + j:  # at least i and at least j make at least i + j
                yield (*fewer, *other, digits[i + j - 1])
    for i, more in enumerate([*[(digit,) for digit in left], ()]):
        for j, other in enumerate([*[(digit,) for digit in right], ()][: len(digits) - i]):
            yield (*more, *other, -digits[i + j])  # at most i and at most j make at most i + j


def _binary_sum(digits: Digits, left: Digits, right: Digits, carries: Digits) -> Iterator[Clause]:
    # The last carry is the top digit, if the sum can be that large.
    carried = [*carries, *digits[len(carries) + 1 :]]
    for place in range(len(carries) + 1):
        column = [*left[place : place + 1], *right[place : place + 1]]
        column += [carried[place - 1]] if place else []
        for signs in product((1, -1), repeat=len(column)):
            digit = digits[place] if signs.count(-1) % 2 else -digits[place]
            yield (*[sign * bit for sign, bit in zip(signs, column, strict=True)], digit)
        for carry in carried[place : place + 1]:
            yield from [(-one, -other, carry) for one, other in combinations(column, 2)]
            yield from [(*rest, -carry) for rest in combinations(column, len(column) - 1)]


def _binary_at_most(digits: Digits, bound: int) -> Iterator[Clause]:
    """A digit may exceed the bound's only if a higher one falls short of it."""
    ones = [place for place in range(len(digits)) if bound >> place & 1]
    for place, digit in enumerate(digits):
        if place not in ones:
            yield (-digit, *[-digits[higher] for higher in ones if higher > place])
