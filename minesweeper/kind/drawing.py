"""A new layout, drawn evenly from those that fit the view and give a move its outcome.

A game draws only if its layout gives the other outcome. That layout was an even draw from all
that fit, so the one it ends with, kept or new, is an even draw from those with this outcome.
Each draw starts from the view, so that it does not depend on what was worked out before.
"""

import numpy as np

import deduce
from deduce.playing import Playout
from minesweeper.engine.neighbours import MINE, Cell, Mask, Numbers


def sparing(
    view: Numbers, mines: int, cells: list[Cell], flags: list[Cell], rng: np.random.Generator
) -> Mask:
    """With no mine in these cells: a single one, or those of a chord that trusts these flags."""
    if len(cells) > 1:
        return deduce.Analysis(view, mines).reveal(dict.fromkeys(flags, MINE)).sample(rng)
    playout = Playout.on_paper(view, mines)
    playout.advance()
    outlook = playout.outlook()
    return outlook.sample(rng, safe=outlook.knowledge.index(cells[0]))


def punishing(view: Numbers, mines: int, cells: list[Cell], rng: np.random.Generator) -> Mask:
    """With a mine in at least one of these cells, by Karp and Luby's method.

    A layout with k mines there is proposed k times as often, so it is taken one time in k.
    """
    analysis, where = deduce.Analysis(view, mines), tuple(np.transpose(cells))
    chances = analysis.probabilities()[where]
    while True:
        mine = cells[rng.choice(len(cells), p=chances / chances.sum())]
        layout = analysis.reveal({mine: MINE}).sample(rng)
        if rng.random() * np.count_nonzero(layout[where]) < 1:
            return layout
