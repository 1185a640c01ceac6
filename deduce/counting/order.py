"""The order in which to sweep a group. The cost is exponential in the clues left half done."""

import heapq
from typing import TypeAlias

from deduce.core.groups import WIDE_REGION, split
from deduce.core.sat import Constraint, Formula
from deduce.core.symmetry import boxes_of
from deduce.limits import checkpoint

# Trying one more order costs about as much as sweeping this many states for each box.
_STATES_PER_TRY = 12
_MOST_TRIES = 60
_ALWAYS_CHEAP = 26


# Variables that are in the same clues, and so are interchangeable: the clues, then the variables.
Box: TypeAlias = tuple[tuple[int, ...], list[int]]


def boxes_in_order(formula: Formula) -> list[Box]:
    # Variables are numbered breadth first, which is already a good order along a thin frontier.
    best = list(boxes_of(formula.clues).items())
    narrow = [clue for clue in formula.clues if len(clue[1]) <= WIDE_REGION]
    if len(narrow) < len(formula.clues):
        return _along(narrow, best)
    if len(best) <= _ALWAYS_CHEAP:
        return best
    boxes, least = best, _cost(best)
    last = boxes[-1]
    for tries in range(1, _MOST_TRIES):
        if least < 2 * tries * _STATES_PER_TRY * len(boxes):
            break
        # Where a sweep ends is a good place to start one; a stride spreads the other starts.
        order = _greedy(boxes, last if tries % 2 else boxes[tries * 7919 % len(boxes)])
        last = order[-1]
        if (cost := _cost(order)) < least:
            best, least = order, cost
    return best


def _along(narrow: list[Constraint], boxes: list[Box]) -> list[Box]:
    """A wide region is half done nearly all the way, so the other clues choose the order."""
    rank: dict[int, int] = {}
    for cells, formula in split(narrow):
        for _, variables in boxes_in_order(formula):
            rank |= dict.fromkeys([cells[variable - 1] for variable in variables], len(rank))
    return sorted(boxes, key=lambda box: rank.get(box[1][0], len(rank)))


def _cost(order: list[Box]) -> int:
    """About how many states the sweep meets."""
    last_box = {clue: box for box in order for clue in box[0]}
    unfinished: set[int] = set()
    cost = 0
    for box in order:
        for clue in box[0]:
            if last_box[clue] is box:
                unfinished.discard(clue)
            else:
                unfinished.add(clue)
        cost += 1 << len(unfinished)
    return cost


def _greedy(boxes: list[Box], start: Box) -> list[Box]:
    """Keep finishing the begun clue that begins the fewest others, the latest touched first."""
    left: dict[int, list[Box]] = {}
    for box in boxes:
        for clue in box[0]:
            left.setdefault(clue, []).append(box)
    order: list[Box] = []
    begun: set[int] = set()
    queue = [(0, 0, start[0][0])]
    while queue:
        checkpoint()
        taken = left[heapq.heappop(queue)[2]]
        touched: set[int] = set()
        for box in sorted(taken, key=lambda box: len(set(box[0]) - begun)):
            order.append(box)
            touched.update(box[0])
            for clue in box[0]:
                left[clue].remove(box)
        fresh = touched - begun
        begun |= touched
        touched.update(other for clue in fresh for box in left[clue] for other in box[0])
        for clue in touched & begun:
            if left[clue]:
                begins = len({other for box in left[clue] for other in box[0]} - begun)
                heapq.heappush(queue, (4 * begins + len(left[clue]), -len(order), clue))
    return order
