"""Positions from real play in which a given pattern is the easiest way to a safe cell.

A player who knows only the easier patterns plays until stuck. If the wanted pattern is then the way
on, the position is a drill, and rows and columns that it does not need are cut off.
"""

from collections.abc import Iterator

import numpy as np

import deduce
from deduce.playing import Rule
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import HIDDEN, MINE, Cell, Mask, Numbers, patch_sum
from minesweeper.referee import Referee
from minesweeper.review.patterns import (
    ONE_CLUE,
    PATTERNS,
    needs_of,
    pattern_of,
    plain_mines,
    safe_by_pairs,
)

_WITHOUT_A_SIDE = np.s_[1:, :], np.s_[:-1, :], np.s_[:, 1:], np.s_[:, :-1]


def drill(layout: Mask, pattern: str, rng: np.random.Generator) -> Numbers | None:
    """A view of this layout's game that calls for the pattern, if the game comes to one."""
    playout = Referee(layout, _lucky_cell(layout, rng)).playout
    while not (playout.won if pattern == ONE_CLUE else playout.advance(Rule.ONE_CLUE)):
        view = playout.position().view
        if _may_hold(view, pattern):
            if pattern == ONE_CLUE:
                view = _view(layout, view != HIDDEN)
            if easier := next(_easier_cells(view, layout, pattern), None):
                playout.open(easier)
                continue
            if _proof(view, layout, pattern):
                return view
        if not playout.step():
            playout.open(_lucky_cell(layout | playout.opened, rng))
    return None


def trimmed(view: Numbers, layout: Mask, pattern: str) -> tuple[Numbers, Mask]:
    """The drill and its layout, less each outer line that the proof can do without.

    What is left is a whole board, so the clues along a new edge change.
    """
    proof = _proof(view, layout, pattern)
    assert proof
    needed = _needed(proof)
    for kept in _WITHOUT_A_SIDE:
        if needed[kept].sum() == needed.sum():
            part = layout[kept]
            smaller = _view(part, view[kept] != HIDDEN)
            if _proof(smaller, part, pattern) and not any(_easier_cells(smaller, part, pattern)):
                return trimmed(smaller, part, pattern)
    return view, layout


def _needed(proof: deduce.Reason) -> Mask:
    """The clues of the proof and their neighbours. The count also needs every cell in doubt."""
    view = proof.position.view
    cells = (view == HIDDEN) & ~plain_mines(view) & proof.uses_count
    for clue in proof.steps[-1].clues if proof.uses_count else proof.clues:
        cells[clue] = True
    needed: Mask = patch_sum(cells)
    return needed


def _may_hold(view: Numbers, pattern: str) -> bool:
    """A quick look for the row of numbers of a long pattern, which few positions have."""
    if pattern.count("-") < 2:
        return True
    needs, row = needs_of(view, plain_mines(view)), bytes(map(int, pattern.split("-")))
    return row in needs.tobytes() or row in needs.T.tobytes()


def _proof(view: Numbers, layout: Mask, pattern: str) -> deduce.Reason | None:
    """That of the easiest safe cell, if it has this pattern."""
    reason = deduce.next_safe(view, mines=int(layout.sum()))
    return reason if reason and pattern_of(reason) == pattern else None


def _easier_cells(view: Numbers, layout: Mask, pattern: str) -> Iterator[Cell]:
    """The safe cells that an easier pattern gives."""
    easier = PATTERNS[: PATTERNS.index(pattern)]
    yield from (cell for cell, name in safe_by_pairs(view) if name in easier)
    analysis = deduce.Analysis(np.where(plain_mines(view), MINE, view), int(layout.sum()))
    yield from (
        cell for cell in analysis.verdicts().safe if pattern_of(analysis.explain(cell)) in easier
    )


def _view(layout: Mask, opened: Mask) -> Numbers:
    """With the neighbours of every zero open too, as in a game."""
    game = Minesweeper.from_layout(layout)
    for row, col in np.argwhere(opened).tolist():
        game.open_cell(row, col)
    return np.where(layout, np.int8(HIDDEN), game.view())


def _lucky_cell(barred: Mask, rng: np.random.Generator) -> Cell:
    row, col = rng.choice(np.argwhere(~barred)).tolist()
    return row, col
