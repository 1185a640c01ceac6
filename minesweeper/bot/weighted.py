"""Games that outlive a mine, and so give a win rate with about a quarter of the variance.

Each guess multiplies the game's weight by its chance of being safe. If it is a mine, the layout is
drawn again from those that fit and have it safe. The mean final weight is the win rate.
"""

import copy
from typing import Self

import numpy as np

from minesweeper.bot.games import Boards, Score, Strategy, choice
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.referee import Referee

# A lighter game adds little variance, so it goes on as a plain one, which a mine ends.
_LEAST_WEIGHT = 0.25


def weighted_game(boards: Boards, strategy: Strategy, number: int) -> Score:
    return WeightedGame(boards, number).finish(strategy)


def paired_game(
    boards: Boards, first: Strategy, second: Strategy, number: int
) -> tuple[float, float]:
    """Each strategy's weight. They share one game until they choose different cells."""
    game = WeightedGame(boards, number)
    while not game.playout.advance():
        ours, theirs = choice(game.playout, first), choice(game.playout, second)
        if ours != theirs:
            other = game.fork()
            game.guess(ours)
            other.guess(theirs)
            return game.finish(first).wins, other.finish(second).wins
        game.guess(ours)
    return game.score().wins, game.score().wins


class WeightedGame:
    def __init__(self, boards: Boards, number: int) -> None:
        self.layout, self.seed = boards.layout(number), [boards.seed, number]
        self.playout = Referee(self.layout, boards.start).playout
        self.weight, self.guesses = 1.0, 0.0

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin.playout = Referee(self.layout, self.playout).playout
        return twin

    def finish(self, strategy: Strategy) -> Score:
        while not self.playout.advance():
            self.guess(choice(self.playout, strategy))
        return self.score()

    def score(self) -> Score:
        return Score(self.weight * self.playout.won, self.guesses)

    def guess(self, cell: Cell) -> None:
        self.guesses += self.weight
        if self.weight >= _LEAST_WEIGHT:
            outlook = self.playout.outlook()
            index = outlook.knowledge.index(cell)
            self.weight *= 1 - float(outlook.risk[index])
            if self.layout[cell] and self.weight:
                # A cell is guessed once in a game, so it gives both strategies the same fresh draw.
                rng = np.random.default_rng([*self.seed, index])
                self.layout = self._like_before(outlook.sample(rng, index), cell, rng)
                self.playout = Referee(self.layout, self.playout).playout
        self.playout.open(cell)

    def _like_before(self, fresh: Mask, guessed: Cell, rng: np.random.Generator) -> Mask:
        """The fresh layout, with the free cells' mines where they were, but for their number.

        Nothing has been seen of those cells, so it is still an even draw. It keeps two strategies
        on nearly the same board.
        """
        outlook = self.playout.outlook()
        free = outlook.knowledge.on_board(outlook.is_free).copy()
        free[guessed] = False
        cells = rng.permutation(np.flatnonzero(free))
        mines_first = cells[np.argsort(~self.layout.take(cells), kind="stable")]
        fresh.put(mines_first, np.arange(cells.size) < np.count_nonzero(fresh & free))
        return fresh
