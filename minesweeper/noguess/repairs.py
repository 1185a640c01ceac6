"""Moves mines so that a stuck game can go on. Cells are flat places."""

from random import Random

from deduce.playing import Constraint, Playout, Rule
from minesweeper.engine.neighbours import Mask, patch_sum
from minesweeper.referee import Referee

# Where many clues are stuck at once, a share of them is repaired together.
_CLUES_PER_REPAIR = 12
# Emptying a clue's cells shows new numbers, so it is worth this many more moves than filling them.
_FILLING_COSTS = 1.5


def repair(referee: Referee, opening: list[int], random: Random) -> bool:
    """Let the game go on, with the `opening` kept clear. False if no mine can be moved."""
    is_mine = referee.layout.flatten()
    if constraints := referee.playout.constraints():
        _decide_clues(referee.playout, constraints, is_mine, opening, random)
    else:
        _breach(referee.playout, is_mine, random)
    changed = (is_mine != referee.layout.ravel()).nonzero()[0].tolist()
    referee.move_mines(changed)
    return bool(changed)


def nudge(referee: Referee, random: Random) -> bool:
    """Swap a cell beside a clue with a free one, unless one or two clues would then decide a cell.

    The game stays stuck for those rules, with other numbers for all the clues together to try.
    """
    playout, is_mine = referee.playout, referee.layout.ravel()
    constraints = playout.constraints()
    if not constraints:
        return False
    cell = random.choice(random.choice(constraints)[1])
    if not (
        partner := _pick(free_cells(playout, constraints) & (is_mine != is_mine[cell]), 1, random)
    ):
        return False
    trial = Referee(referee.layout, playout)
    trial.move_mines([cell, *partner])
    if trial.playout.step(Rule.TWO_CLUES):
        return False
    referee.move_mines([cell, *partner])
    return True


def _decide_clues(
    playout: Playout,
    constraints: list[Constraint],
    is_mine: Mask,
    opening: list[int],
    random: Random,
) -> None:
    """Empty or fill the undecided cells of the clues for which that costs least."""
    options = [
        (cost + random.random(), cells, fill)
        for need, cells in constraints
        for cost, fill in ((need, False), (len(cells) - need + _FILLING_COSTS, True))
    ]
    undecided, free = playout.undecided.ravel(), free_cells(playout, constraints)
    wanted = 1 + len(constraints) // _CLUES_PER_REPAIR
    for _, cells, fill in sorted(options):
        wrong = [cell for cell in cells if is_mine[cell] != fill]
        offered = is_mine == fill
        offered[[*opening, *cells]] = False
        # A free cell can change without spoiling an earlier step, and an undecided one mostly can.
        for source in (free, undecided, True):
            if partners := _pick(offered & source, len(wrong), random):
                for cell in wrong + partners:
                    is_mine[cell] ^= True
                wanted -= 1
                break
        if not wanted:
            return


def _breach(playout: Playout, is_mine: Mask, random: Random) -> None:
    """Mines wall the undecided cells in, so one of the wall goes inside."""
    inside, wall = playout.undecided, playout.proven_mines
    for side in (inside, playout.opened):
        if (facing := wall & patch_sum(side)).any():
            wall = facing
    if mine := _pick(wall.ravel(), 1, random):
        is_mine[mine + _pick(inside.ravel() & ~is_mine, 1, random)] ^= True


def free_cells(playout: Playout, constraints: list[Constraint]) -> Mask:
    """The undecided places that touch no clue."""
    free = playout.undecided.ravel()
    free[[cell for _, cells in constraints for cell in cells]] = False
    return free


def _pick(offered: Mask, count: int, random: Random) -> list[int]:
    """So many of the offered places, or none if there are too few."""
    places = offered.nonzero()[0].data
    return random.sample(places, count) if len(places) >= count else []
