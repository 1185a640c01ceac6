"""Fit the weights of the bot's score to expert games, and compare them with those in use.

    python -m tools.fit_weights --games 5000 --compare 5000 --jobs 2

Wherever `strong` chooses by the score, the game is played on from each of the best few guesses.
The differences between their results are then fitted, by least squares, to those between their
terms. Paste weights into deduce/guessing/scoring.py only if the comparison favours them.
"""

import argparse
from functools import partial
from typing import NamedTuple
from unittest import mock

import numpy as np

from deduce import Position
from deduce.core.knowledge import Knowledge
from deduce.grid import Cell, Chances
from deduce.guessing import scoring, strategies
from deduce.guessing.candidates import promising
from deduce.guessing.look_ahead import Outlook
from minesweeper import bot
from minesweeper.bot.games import Boards, choice
from minesweeper.bot.weighted import WeightedGame
from minesweeper.commands.processes import in_order, processes

EXPERT = 16, 30, 99
RIVALS = 4


class Trial(NamedTuple):
    """Rival guesses in one position: a row of terms for each, and its weighted result."""

    terms: Chances
    wins: Chances
    undecided: float  # the share of the board


def trials_of(boards: Boards, number: int) -> list[Trial]:
    game, trials = WeightedGame(boards, number), []
    while not game.playout.advance():
        outlook = game.playout.outlook()
        if not strategies.without_scores(outlook):
            cells, relief = promising(outlook)
            terms = scoring.terms(outlook, cells, relief)
            best = np.argsort(-terms @ scoring.WEIGHTS, kind="stable")[:RIVALS]
            if len(best := best[terms[best, 0] > 0]) > 1:
                wins = [_played_on(game, outlook.knowledge.cell(int(at))) for at in cells[best]]
                trials.append(Trial(terms[best], np.array(wins), game.playout.undecided.mean()))
        game.guess(choice(game.playout, "strong"))
    return trials


def _played_on(game: WeightedGame, cell: Cell) -> float:
    rival = game.fork()
    rival.weight = 1
    rival.guess(cell)
    return rival.finish("strong").wins


def fitted(trials: list[Trial]) -> tuple[Chances, Chances]:
    """The weights and their standard errors, where that of safety is 1.

    A score is a share of the chance to win, and that chance grows as the board is cleared. So the
    terms are first scaled by a smooth estimate of it.
    """
    undecided = np.array([trial.undecided for trial in trials])
    chances = [trial.wins.mean() / (trial.terms @ scoring.WEIGHTS).mean() for trial in trials]
    scales = np.polyval(np.polyfit(undecided, chances, 2), undecided)
    xs = [scale * (it.terms - it.terms.mean(0)) for scale, it in zip(scales, trials, strict=True)]
    ys = [trial.wins - trial.wins.mean() for trial in trials]
    inverse = np.linalg.pinv(sum(x.T @ x for x in xs))
    weights = inverse @ sum(x.T @ y for x, y in zip(xs, ys, strict=True))
    # Rivals share their luck, so the errors are summed a position at a time.
    misses = np.array([x.T @ (y - x @ weights) for x, y in zip(xs, ys, strict=True)])
    errors = np.sqrt(np.diag(inverse @ misses.T @ misses @ inverse))
    return weights / weights[0], errors / abs(weights[0])


def strong_with(weights: Chances, position: Position) -> Cell:
    """The move of `strong` in a stuck game, whose flags are its proven mines."""
    knowledge = Knowledge(position)
    knowledge.mark({knowledge.index((r, c)): True for r, c in np.argwhere(position.flags).tolist()})
    with mock.patch.object(scoring, "WEIGHTS", weights):
        return knowledge.cell(strategies.strong(Outlook(knowledge)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=5000, help="to fit to")
    parser.add_argument("--compare", type=int, default=5000, help="games, on the next seed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if min(options.games, options.compare, options.jobs) < 1:
        parser.error("--games, --compare and --jobs must each be at least 1")
    play = partial(trials_of, Boards(*EXPERT, "safe", (0, 0), options.seed))
    with processes(options.jobs) as pool:
        games = in_order(pool, play, range(options.games), ahead=100)
        trials = [trial for game in games for trial in game]
        weights, errors = fitted(trials)
        print(f"{len(trials):,} positions\nterm     in use  fitted   error")
        for row in zip(scoring.TERMS, scoring.WEIGHTS, weights, errors, strict=True):
            print("{:8}{:7.3f}{:8.3f}{:8.3f}".format(*row), flush=True)
        rival = partial(strong_with, weights)
        result = bot.compare(*EXPERT, rival, "strong", options.compare, options.seed + 1, pool)
    low, high = result.interval
    print(f"The fitted weights gain {result.difference:+.2%} ({low:+.2%} to {high:+.2%}).")


if __name__ == "__main__":
    main()
