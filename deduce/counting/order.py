"""The order in which to sweep a group. The cost is exponential in the clues left half done."""

import heapq
from typing import TypeAlias

from deduce.core.groups import WIDE_REGION, split
from deduce.core.sat import Constraint, Formula
from deduce.core.symmetry import bunches_of
from deduce.limits import checkpoint

# Trying one more order costs about as much as sweeping this many states for each bunch.
_STATES_PER_TRY = 12
_MOST_TRIES = 60
_ALWAYS_CHEAP = 26


# Variables that are in the same clues, and so are interchangeable: the clues, then the variables.
Bunch: TypeAlias = tuple[tuple[int, ...], list[int]]


def bunches_in_order(formula: Formula) -> list[Bunch]:
    # Variables are numbered breadth first, which is already a good order along a thin frontier.
    best = list(bunches_of(formula.clues).items())
    narrow = [clue for clue in formula.clues if len(clue[1]) <= WIDE_REGION]
    if len(narrow) < len(formula.clues):
        return _along(narrow, best)
    if len(best) <= _ALWAYS_CHEAP:
        return best
    bunches, least = best, _cost(best)
    last = bunches[-1]
    for tries in range(1, _MOST_TRIES):
        if least < 2 * tries * _STATES_PER_TRY * len(bunches):
            break
        # Where a sweep ends is a good place to start one; a stride spreads the other starts.
        order = _greedy(bunches, last if tries % 2 else bunches[tries * 7919 % len(bunches)])
        last = order[-1]
        if (cost := _cost(order)) < least:
            best, least = order, cost
    return best


def _along(narrow: list[Constraint], bunches: list[Bunch]) -> list[Bunch]:
    """A wide region is half done nearly all the way, so the other clues choose the order."""
    rank: dict[int, int] = {}
    for cells, formula in split(narrow):
        for _, variables in bunches_in_order(formula):
            rank |= dict.fromkeys([cells[variable - 1] for variable in variables], len(rank))
    return sorted(bunches, key=lambda bunch: rank.get(bunch[1][0], len(rank)))


def _cost(order: list[Bunch]) -> int:
    """About how many states the sweep meets."""
    last_bunch = {clue: bunch for bunch in order for clue in bunch[0]}
    unfinished: set[int] = set()
    cost = 0
    for bunch in order:
        for clue in bunch[0]:
            if last_bunch[clue] is bunch:
                unfinished.discard(clue)
            else:
                unfinished.add(clue)
        cost += 1 << len(unfinished)
    return cost


def _greedy(bunches: list[Bunch], start: Bunch) -> list[Bunch]:
    """Keep finishing the begun clue that begins the fewest others, the latest touched first."""
    left: dict[int, list[Bunch]] = {}
    for bunch in bunches:
        for clue in bunch[0]:
            left.setdefault(clue, []).append(bunch)
    order: list[Bunch] = []
    begun: set[int] = set()
    queue = [(0, 0, start[0][0])]
    while queue:
        checkpoint()
        taken = left[heapq.heappop(queue)[2]]
        touched: set[int] = set()
        for bunch in sorted(taken, key=lambda bunch: len(set(bunch[0]) - begun)):
            order.append(bunch)
            touched.update(bunch[0])
            for clue in bunch[0]:
                left[clue].remove(bunch)
        fresh = touched - begun
        begun |= touched
        touched.update(other for clue in fresh for bunch in left[clue] for other in bunch[0])
        for clue in touched & begun:
            if left[clue]:
                begins = len({other for bunch in left[clue] for other in bunch[0]} - begun)
                heapq.heappush(queue, (4 * begins + len(left[clue]), -len(order), clue))
    return order
