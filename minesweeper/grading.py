"""How much work a board is: its fewest clicks, and the steps that take thought."""

from collections.abc import Iterator

import numpy as np

import deduce
from deduce.core.groups import split
from minesweeper.autoplay import Playout
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Mask, box_sum


def three_bv(layout: Mask) -> int:
    """The fewest clicks that clear it without flags: one an opening, and one for each cell left."""
    game = Minesweeper.from_layout(layout)
    zeros = np.flatnonzero(~box_sum(layout))
    openings = sum(game.open_cell(*divmod(zero, layout.shape[1])) > 0 for zero in zeros.data)
    return openings + int(np.count_nonzero(~game.opened & ~layout))


def hard_steps(playout: Playout) -> Iterator[deduce.Reason]:
    """Play as far as logic goes, yielding the easiest step wherever single clues run out.

    Mines proven earlier are shown to the reasoning, so that no step proves them again.
    """
    while not playout.lost:
        playout.follow_rules()
        view = playout.view(show_proven_mines=True)
        if playout.won or not (reason := deduce.hint(view, mines=playout.mine_count)):
            return
        yield reason
        knowledge = playout.knowledge
        if reason.uses_count:
            # The count tends to decide many cells at once, and all for this one reason.
            knowledge.settle()
        else:
            clues = zip(knowledge.open_clues()[0].tolist(), knowledge.constraints(), strict=True)
            used = set(map(knowledge.index, reason.clues))
            knowledge.prove_groups(split(says for clue, says in clues if clue in used))
        playout.open_proven()
