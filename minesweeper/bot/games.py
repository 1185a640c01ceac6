"""The boards of a study, and one plain game on them."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

import numpy as np

from deduce import Position, playing
from deduce.limits import checkpoint
from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.engine.placement import place_mines
from minesweeper.engine.rules import FirstClick, GameStatus
from minesweeper.referee import Referee

Strategy: TypeAlias = playing.Strategy | Callable[[Position], Cell]

# Positions with so few clues recur from game to game: they are about a third of expert's guesses.
_FEW_CLUES, _MOST_REMEMBERED = 6, 20_000
_early_choices: dict[Hashable, Cell] = {}


class Boards(NamedTuple):
    """Numbered layouts. Each depends only on the seed and its number."""

    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    start: Cell
    seed: int

    def layout(self, number: int) -> Mask:
        layout = np.empty((self.rows, self.cols), bool)
        rng = np.random.default_rng([self.seed, number])
        place_mines(layout, self.mines, rng, self.first_click, self.start)
        return layout


class Score(NamedTuple):
    """A plain game is won 0 or 1 times. The first click is not counted as a guess."""

    wins: float
    guesses: float


def usual_start(rows: int, cols: int, first_click: FirstClick) -> Cell:
    """A corner is likeliest to be a zero; a promised zero opens most a few cells further in."""
    if first_click == "opening":
        return min(3, (rows - 1) // 3), min(3, (cols - 1) // 3)
    return 0, 0


def plain_game(assist: bool, boards: Boards, strategy: Strategy, number: int) -> Score:
    if assist or not callable(strategy):  # our own strategies play the proven moves themselves
        return assisted_game(boards, strategy, number)
    return unassisted_game(boards, strategy, number)


def plain_pair(
    boards: Boards, first: Strategy, second: Strategy, number: int
) -> tuple[float, float]:
    """Each strategy's wins on one board, with no help."""
    ours, theirs = (plain_game(False, boards, strategy, number) for strategy in (first, second))
    return ours.wins, theirs.wins


def assisted_game(boards: Boards, strategy: Strategy, number: int) -> Score:
    """The solver plays every proven move, and the strategy is asked when there is none."""
    playout, guesses = Referee(boards.layout(number), boards.start).playout, 0
    while not playout.advance():
        playout.open(choice(playout, strategy))
        guesses += 1
    return Score(playout.won, guesses)


def choice(playout: playing.Playout, strategy: Strategy) -> Cell:
    """The cell that the strategy opens in a stuck game."""
    if callable(strategy) or playout.opened_count() > _FEW_CLUES:
        return playout.choice(strategy)
    view = playout.position().view
    places = np.flatnonzero(view >= 0)
    key = strategy, view.shape, playout.mine_count, places.tobytes(), view.take(places).tobytes()
    if (cell := _early_choices.get(key)) is None:
        cell = playout.choice(strategy)
        if len(_early_choices) < _MOST_REMEMBERED:
            _early_choices[key] = cell
    return cell


def unassisted_game(boards: Boards, strategy: Callable[[Position], Cell], number: int) -> Score:
    """The function makes every move after the first click, and each counts as a guess."""
    game, moves = Minesweeper.from_layout(boards.layout(number)), 0
    game.open_cell(*boards.start)
    while game.get_game_status() == GameStatus.IN_PROGRESS:
        checkpoint()
        game.open_cell(*playing.asked(strategy, Position(game.view(), mines=boards.mines)))
        moves += 1
    return Score(game.get_game_status() == GameStatus.VICTORY, moves)
