"""Retells a minimal set of clues as the steps that a player would take, one or two clues each."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from deduce.core.knowledge import Knowledge
from deduce.grid import SHOWN_MINE, Cell, Source
from deduce.limits import checkpoint
from deduce.position import Position
from deduce.regions import title_of
from deduce.results.arguments import (
    MOST_TOLD,
    Cells,
    Clash,
    Clue,
    Deduction,
    Miss,
    MissedCount,
    NoWay,
    OneClue,
    Refutation,
    Supposition,
    TwoClues,
)

_NONE: Cells = frozenset()


def read_clues(position: Position, seen: Knowledge, indices: Iterable[int]) -> list[Clue]:
    """The clues and regions at these indices, where nothing is `seen` but the position."""
    clues = []
    for index in sorted(indices):
        checkpoint()
        need, cells = seen.constraint(index)
        clue = _named(position, seen.source(index))
        clues.append(clue._replace(need=need, cells=frozenset(map(seen.cell, cells))))
    return clues


def named_clues(position: Position, seen: Knowledge, indices: Iterable[int]) -> list[Clue]:
    """Clues without their hidden cells, for an argument by the count. It may name a great many."""
    clues = []
    for index in sorted(indices):
        checkpoint()
        clues.append(_named(position, seen.source(index)))
    return clues


def _named(position: Position, source: Source) -> Clue:
    if isinstance(source, tuple):
        return Clue(source, number := position.view.item(source), number, _NONE)
    mines = position.regions[source].mines
    return Clue(source, mines, mines, _NONE, title_of(position.regions, source))


def knowing(clues: Iterable[Clue], mines: Cells, safe: Cells) -> list[Clue]:
    """The clues, once these cells are decided."""
    return [
        clue._replace(need=clue.need - len(clue.cells & mines), cells=clue.cells - mines - safe)
        if clue.cells
        else clue
        for clue in clues
    ]


def prove(
    position: Position, clues: list[Clue], cell: Cell, is_mine: bool, miss: Miss | None
) -> Sequence[Deduction]:
    """From clues that decide a cell: straight to it if steps reach, or else by its opposite."""
    if not miss and len(clues) <= MOST_TOLD:
        steps, rest = [], clues
        while step := next_step(rest):
            steps.append(step)
            if cell in step.mines | step.safe:
                return steps
            rest = knowing(rest, step.mines, step.safe)
    mines, safe = (frozenset([cell]), _NONE) if is_mine else (_NONE, frozenset([cell]))
    refutation = refute(position, knowing(clues, mines=safe, safe=mines), miss)
    return [Supposition(tuple(clues), mines, safe, refutation)]


def refute(position: Position, clues: list[Clue], miss: Miss | None) -> Refutation:
    """From clues that clash, with the count if there is a `miss`."""
    if miss:
        limits, shown = position.mine_limits, np.count_nonzero(position.view == SHOWN_MINE)
        count = f"{limits}{', assumed' * limits.assumed}{f', of which {shown} shown' * bool(shown)}"
        return MissedCount(tuple(clues), miss, count)
    if len(clues) > MOST_TOLD:
        return NoWay(tuple(clues))
    steps: list[OneClue | TwoClues | Clash] = []
    rest = clues
    while not (clash := _clash(rest)):
        if not (step := next_step(rest)):
            return NoWay(tuple(clues))
        steps.append(step)
        rest = knowing(rest, step.mines, step.safe)
    return [*steps, clash]


def next_step(clues: list[Clue]) -> OneClue | TwoClues | None:
    for clue in clues:
        if clue.cells and not clue.need:
            return OneClue((clue,), _NONE, clue.cells)
        if clue.cells and clue.need == len(clue.cells):
            return OneClue((clue,), clue.cells, _NONE)
    for big, small in permutations(clues, 2):
        shared = big.cells & small.cells
        mines, safe = big.cells - shared, small.cells - shared
        if shared and (mines or safe) and big.need - small.need == len(mines):
            return TwoClues((big, small), mines, safe)
    return None


def _clash(clues: list[Clue]) -> Clash | None:
    for clue in clues:
        if not 0 <= clue.need <= len(clue.cells):
            return Clash((clue,))
    for big, small in permutations(clues, 2):
        if big.need - len(big.cells - small.cells) > small.need:
            return Clash((big, small))
    return None
