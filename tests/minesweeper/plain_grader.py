"""The definition of the grades, on sets and by brute force. It shares no code with `deduce`."""

from itertools import combinations, product

import numpy as np


def around(cell, cells):
    return {(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} & cells


def fitting(clues, mines=frozenset(), done=frozenset()):
    """Every set of mines, among the clues' cells, that meets each (need, cells)."""
    if not clues:
        yield mines
        return
    need, cells = clue = min(clues, key=lambda clue: len(clue[1] - done))
    rest = [other for other in clues if other is not clue]
    if (missing := need - len(cells & mines)) >= 0:
        for more in combinations(cells - done, missing):
            yield from fitting(rest, mines.union(more), done | cells)


def agreed(cells, layouts):
    always, ever = frozenset.intersection(*layouts), frozenset.union(*layouts)
    return {cell: cell in always for cell in cells if cell in always or cell not in ever}


def decided(rule, clues, undecided, least, most):
    """Whether each cell that the rule decides is a mine, with `least` to `most` mines left."""
    if rule == 3:
        touched = set().union(*(cells for _, cells in clues))
        free = undecided - touched
        layouts = [mines for mines in fitting(clues) if least - len(free) <= len(mines) <= most]
        found = agreed(touched, layouts)
        if all(len(mines) == most for mines in layouts):
            found |= dict.fromkeys(free, False)
        if all(len(mines) + len(free) == least for mines in layouts):
            found |= dict.fromkeys(free, True)
        return found
    found = dict.fromkeys(undecided, False) if rule == 1 and most == 0 else {}
    for some in combinations(clues, rule):
        if some[0][1] & some[-1][1]:
            found |= agreed(some[0][1] | some[-1][1], list(fitting(some)))
    return found


def play(view, least, most, layout=None, strongest=3):
    """The steps by each rule, and the cells decided. With a layout, safe cells show numbers."""
    cells = set(product(*map(range, view.shape)))
    numbers = {cell: int(view[cell]) for cell in cells if view[cell] >= 0}
    undecided, found, steps = cells - set(numbers), {}, [0, 0, 0]
    while undecided and not (layout is not None and all(layout[cell] for cell in undecided)):
        mines = {cell for cell in found if found[cell]}
        clues = [(n - len(around(at, mines)), around(at, undecided)) for at, n in numbers.items()]
        clues = [clue for clue in clues if clue[1]]
        for rule in range(1, strongest + 1):
            if news := decided(rule, clues, undecided, least - len(mines), most - len(mines)):
                break
        else:
            break
        steps[rule - 1] += 1
        found |= news
        undecided -= set(news)
        if layout is not None:
            numbers |= {at: number(layout, at) for at, is_mine in news.items() if not is_mine}
    return steps, found


def number(layout, cell):
    row, col = cell
    return int(layout[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].sum())


def word(steps):
    return "fiendish" if steps[2] > 2 else "hard" if steps[2] else "medium" if steps[1] else "easy"


def board_steps(layout, start):
    """The steps by each rule that clear the board, or None."""
    if layout[start]:
        return None
    view = np.full(layout.shape, -1)
    view[start] = number(layout, start)
    steps, found = play(view, layout.sum(), layout.sum(), layout)
    return steps if 1 + list(found.values()).count(False) == np.count_nonzero(~layout) else None


def grade(layout, start):
    steps = board_steps(layout, start)
    return steps and word(steps)
