"""Boards that logic and the mine count can clear from the first click."""

import numpy as np
from numpy.typing import ArrayLike

from deduce.limits import checkpoint
from deduce.playing import Group
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask, box_around, box_sum
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import Seed
from minesweeper.referee import Referee

__all__ = ["generate", "solvable"]

# The generator gives up after this many repairs, and so many more for each cell.
_REPAIRS, _REPAIRS_PER_CELL = 1500, 8
_PASSES_PER_DRAW = 40
# On a large board many places are stuck for good at once, so a share of them is repaired together.
_GROUPS_PER_REPAIR = 6


def solvable(layout: ArrayLike, start: Cell | None) -> bool:
    """Whether logic and the mine count clear the board from that click."""
    layout = rules.checked_layout(layout)
    if start is None:
        raise TypeError("a start cell is needed, and this board has none: pass (row, col)")
    playout = Referee(layout, rules.checked_cell(*start, *layout.shape)).playout
    return playout.advance() and playout.won


def generate(rows: int, cols: int, mines: int, start: Cell, seed: Seed = None) -> Mask:
    """A layout with exactly these mines and a zero at `start`, which `solvable` accepts.

    A uniform draw is played, and repaired wherever it sticks. A repair can spoil an earlier
    step, so the board is played again until a pass from scratch needs none. Raises ValueError,
    with the reason, if there is no such layout or the search gives up.
    """
    rows, cols = rules.checked_shape(rows, cols)
    start = rules.checked_cell(*start, rows, cols)
    opening = box_around(*start, rows, cols)
    mines = rules.checked_mine_count(mines, rows, cols, "any")
    if mines > (room := rows * cols - len(opening)):
        raise ValueError(
            f"a no-guess start is a zero, which leaves a {rows}x{cols} field room for "
            f"{room} mines, not {mines}"
        )
    refuse_coin_toss(rows, cols, mines)
    rng = np.random.default_rng(seed)
    layout = np.empty((rows, cols), bool)
    repairs_left = _REPAIRS + _REPAIRS_PER_CELL * layout.size
    passes = 0
    while repairs_left > 0:
        if passes % _PASSES_PER_DRAW == 0:
            place_mines(layout, mines, rng, "opening", start)
        passes += 1
        referee = Referee(layout, start)
        playout = referee.playout
        if playout.advance() and playout.won:
            return layout
        repair = _Repair(referee, opening, rng)
        while repairs_left > 0:
            repairs_left -= 1
            checkpoint("repairing", playout.opened_count(), layout.size - mines)
            if not repair.unstick() or playout.advance():
                break
        layout = referee.layout
    raise ValueError(
        f"found no {rows}x{cols} layout of {mines} mines that logic clears from {start}; "
        "there may be none, so try fewer mines or a wider field"
    )


def refuse_coin_toss(rows: int, cols: int, mines: int) -> None:
    if min(rows, cols) == 2 and mines % 2:
        raise ValueError("on a field two cells across, an odd number of mines leaves a coin toss")


class _Repair:
    """Moves mines so that a stuck playout can go on. Cells are flat places."""

    def __init__(self, referee: Referee, opening: list[int], rng: np.random.Generator) -> None:
        self.referee, self.playout, self.rng = referee, referee.playout, rng
        self.movable = np.ones(referee.layout.size, bool)
        self.movable[opening] = False

    def unstick(self) -> bool:
        """False if no mine can be moved."""
        is_mine = self.referee.layout.flatten()
        if groups := self.playout.groups():
            free = self.playout.undecided.ravel()
            free[[cell for group in groups for cell in group.cells]] = False
            for place in self.rng.permutation(len(groups))[: 1 + len(groups) // _GROUPS_PER_REPAIR]:
                self._decide_a_clue(groups[place], is_mine, free)
        else:
            self._breach(is_mine)
        changed = (is_mine != self.referee.layout.ravel()).nonzero()[0].tolist()
        self.referee.move_mines(changed)
        return bool(changed)

    def _decide_a_clue(self, group: Group, is_mine: Mask, free: Mask) -> None:
        """Empty or fill the undecided cells of a clue, whichever takes the fewest moves."""
        options = [
            (moves + self.rng.random(), cells, fill)
            for mines, cells in group.constraints()
            for moves, fill in ((mines, False), (len(cells) - mines, True))
        ]
        _, cells, fill = min(options)
        wrong = [cell for cell in cells if is_mine[cell] != fill]
        offered = self.movable & (is_mine == fill)
        offered[list(cells)] = False
        # A cell that touches no clue can change without spoiling any earlier step.
        for pool in (offered & free, offered):
            if (partners := pool.nonzero()[0]).size >= len(wrong):
                is_mine[[*wrong, *self.rng.choice(partners, len(wrong), replace=False)]] ^= True
                return

    def _breach(self, is_mine: Mask) -> None:
        """Mines wall the undecided cells in, so one of the wall goes inside."""
        inside, wall = self.playout.undecided, self.playout.proven_mines
        for side in (inside, self.playout.opened):
            if (facing := wall & box_sum(side)).any():
                wall = facing
        if wall.any():
            pools = wall.ravel(), inside.ravel() & ~is_mine
            is_mine[[self.rng.choice(pool.nonzero()[0]) for pool in pools]] ^= True
