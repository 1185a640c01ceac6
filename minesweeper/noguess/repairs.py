"""Moves mines so that a stuck game can go on. Cells are flat places."""

import heapq
from random import Random

from minesweeper.engine.neighbours import Mask, box_sum
from minesweeper.referee import Referee

# On a large board many places are stuck for good at once, so a share of them is repaired together.
_CLUES_PER_REPAIR = 30


def unstick(referee: Referee, opening: list[int], random: Random) -> bool:
    """Repair the board, and keep the `opening` clear. False if no mine can be moved."""
    playout, is_mine = referee.playout, referee.layout.flatten()
    if constraints := playout.constraints():
        # Empty or fill the undecided cells of the clues that take the fewest moves.
        options = [
            (moves + random.random(), cells, fill)
            for need, cells in constraints
            for moves, fill in ((need, False), (len(cells) - need, True))
        ]
        free = playout.free.ravel()
        for _, cells, fill in heapq.nsmallest(1 + len(constraints) // _CLUES_PER_REPAIR, options):
            wrong = [cell for cell in cells if is_mine[cell] != fill]
            offered = is_mine == fill
            offered[[*opening, *cells]] = False
            # A cell that touches no clue can change without spoiling any earlier step.
            for pool in (free, playout.undecided.ravel(), True):
                if partners := _pick(offered & pool, len(wrong), random):
                    is_mine[wrong + partners] ^= True
                    break
    else:
        # Mines wall the undecided cells in, so one of the wall goes inside.
        inside, wall = playout.undecided, playout.proven_mines
        for side in (inside, playout.opened):
            if (facing := wall & box_sum(side)).any():
                wall = facing
        if mine := _pick(wall.ravel(), 1, random):
            is_mine[mine + _pick(inside.ravel() & ~is_mine, 1, random)] ^= True
    changed = (is_mine != referee.layout.ravel()).nonzero()[0].tolist()
    referee.move_mines(changed)
    return bool(changed)


def _pick(pool: Mask, count: int, random: Random) -> list[int]:
    """So many places of the pool, or none if it has too few."""
    places = pool.nonzero()[0].data
    return random.sample(places, count) if len(places) >= count else []
