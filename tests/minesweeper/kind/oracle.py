"""The rules of kind games by brute force, and small games drawn as pictures."""

import itertools
from functools import cache

import numpy as np

from minesweeper import GameStatus, Minesweeper, kind
from minesweeper.engine.record import Earlier, Record, Terms


@cache
def everything(rows, cols, mines):
    """Each layout, the numbers that it shows, and which cells are neighbours."""
    cells = list(np.ndindex(rows, cols))
    near = np.array([[max(abs(a - c), abs(b - d)) <= 1 for a, b in cells] for c, d in cells])
    chosen = itertools.combinations(range(len(cells)), mines)
    layouts = np.array([np.isin(range(len(cells)), places) for places in chosen])
    return layouts, layouts.astype(int) @ near, near


def fitting(game):
    """The layouts that fit the view, flat, and their numbers."""
    layouts, counts, _ = everything(*game.shape, game.mine_count)
    view = game.view().ravel()
    seen = view >= 0
    fits = (counts[:, seen] == view[seen]).all(axis=1) & ~layouts[:, seen].any(axis=1)
    return layouts[fits], counts[fits]


def judged(game, targets):
    """The judgement and the risk of opening these flat places."""
    if not game.opened.any():
        return "first", 0
    layouts, _ = fitting(game)
    risk = layouts[:, targets].any(axis=1).mean()
    if risk in (0, 1):
        return "blunder" if risk else "proven", risk
    return "needless_guess" if proven_safe(game) else "forced_guess", risk


def proven_safe(game):
    return np.flatnonzero(~fitting(game)[0].any(axis=0) & ~game.opened.ravel()).tolist()


def can_be_settled(game, place):
    """Whether, in some layout, logic alone goes on to decide this cell."""
    layouts, counts = fitting(game)
    for truth in counts:
        fit = np.ones(len(layouts), bool)
        for _ in truth:
            safe = ~layouts[fit].any(axis=0)
            fit &= (counts[:, safe] == truth[safe]).all(axis=1)
        if len(set(layouts[fit, place])) == 1:
            return True
    return False


def pictured(picture, *, strict=False, seed=0, time_limit=5.0, mines=None):
    """From a picture: `*` a mine, `F` a flagged one, `f` a wrong flag, `-` safe, `.` open."""
    signs = np.array([list(row) for row in picture.split()])
    opened, flags = signs == ".", np.isin(signs, ["F", "f"])
    layout = np.isin(signs, ["*", "F"]) if mines is None else mines.reshape(signs.shape)
    record = Record(
        earlier=Earlier(opened.copy(), flags.copy()), terms=Terms(strict, seed, time_limit)
    )
    saved = Minesweeper.from_layout(layout).to_saved()
    status = GameStatus.IN_PROGRESS
    return kind.Game.from_saved(
        saved._replace(opened=opened, flags=flags, status=status, record=record)
    )


def is_over(game):
    return game.get_game_status() in (GameStatus.VICTORY, GameStatus.DEFEAT)
