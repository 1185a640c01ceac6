"""Boards that logic and the mine count can clear from the first click."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from deduce.core.groups import Group, constraints_of
from deduce.core.rules import MINE, NO_CLUE, SAFE, UNDECIDED
from deduce.limits import checkpoint
from minesweeper.autoplay import Playout
from minesweeper.engine import rules
from minesweeper.engine.neighbours import Cell, Mask, box_around
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import Seed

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
    playout = Playout(layout, rules.checked_cell(*start, *layout.shape))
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
        playout = Playout(layout, start)
        if playout.advance() and playout.won:
            return layout
        repair = _Repair(playout, opening, rng)
        while repairs_left > 0:
            repairs_left -= 1
            checkpoint("repairing", playout.opened_count(), layout.size - mines)
            if not repair.unstick() or playout.advance():
                break
        layout = playout.layout
    raise ValueError(
        f"found no {rows}x{cols} layout of {mines} mines that logic clears from {start}; "
        "there may be none, so try fewer mines or a wider field"
    )


def refuse_coin_toss(rows: int, cols: int, mines: int) -> None:
    if min(rows, cols) == 2 and mines % 2:
        raise ValueError("on a field two cells across, an odd number of mines leaves a coin toss")


class _Repair:
    """Moves mines so that a stuck playout can go on, and keeps its knowledge true."""

    def __init__(self, playout: Playout, opening: list[int], rng: np.random.Generator) -> None:
        self.playout, self.knowledge, self.rng = playout, playout.knowledge, rng
        self.movable = np.zeros_like(playout.is_mine)
        board = self.knowledge.on_board(self.movable)
        board[:] = True
        board.flat[opening] = False

    def unstick(self) -> bool:
        """False if no mine can be moved."""
        groups = self.knowledge.groups()
        if not groups:
            return self._breach()
        free = self.knowledge.free_cells(groups)
        chosen = self.rng.permutation(len(groups))[: 1 + len(groups) // _GROUPS_PER_REPAIR]
        moved = [self._decide_a_clue(groups[place], free) for place in chosen]
        self._recount()
        return any(moved)

    def _decide_a_clue(self, group: Group, free: Mask) -> bool:
        """Empty or fill the undecided cells of a clue, whichever takes the fewest moves."""
        is_mine = self.playout.is_mine
        options = [
            (moves + self.rng.random(), cells, fill)
            for mines, cells in constraints_of(group)
            for moves, fill in ((mines, False), (len(cells) - mines, True))
        ]
        _, cells, fill = min(options)
        wrong = [cell for cell in cells if is_mine[cell] != fill]
        offered = self.movable & (is_mine == fill)
        offered[list(cells)] = False
        # A cell that touches no clue can change without spoiling any earlier step.
        for pool in (offered & free, offered):
            if np.count_nonzero(pool) >= len(wrong):
                self._swap(wrong, self.rng.choice(np.flatnonzero(pool), len(wrong), replace=False))
                return True
        return False

    def _breach(self) -> bool:
        """Mines wall the undecided cells in, so one of the wall goes inside."""
        state, is_mine = self.knowledge.state, self.playout.is_mine
        inside, opened = state == UNDECIDED, state == SAFE
        wall = state == MINE
        for side in (inside, opened & (self.knowledge.clues != NO_CLUE)):
            if (facing := wall & self.knowledge.near(side)).any():
                wall = facing
        if not wall.any():
            return False
        ends = [self.rng.choice(np.flatnonzero(pool)) for pool in (wall, inside & ~is_mine)]
        self._swap([ends[0]], np.array(ends[1:]))
        self._recount()
        return True

    def _swap(self, cells: list[int], partners: NDArray[np.intp]) -> None:
        changed, is_mine, state = [*cells, *partners], self.playout.is_mine, self.knowledge.state
        is_mine[changed] ^= True
        for cell in changed:
            if state[cell] != UNDECIDED:
                state[cell] = MINE if is_mine[cell] else SAFE

    def _recount(self) -> None:
        self.playout.count_mines()
        self.knowledge.clues[:] = NO_CLUE
        self.playout.open_proven()
