"""Positions as pictures: - hidden, F flag, * shown mine."""

import numpy as np

from minesweeper import Minesweeper


def picture(position):
    symbols = np.array(list("012345678*-"))[position.view]
    return ["".join(row) for row in np.where(position.flags, "F", symbols)]


def played(seed, rows, cols, flags=False):
    """The picture of a real game, with some zeros open and a cell that is hidden yet safe."""
    rng = np.random.default_rng(seed)
    while True:
        mines = max(2, rows * cols // 6)
        game = Minesweeper(
            rows, cols, mines, seed=int(rng.integers(1 << 30)), first_click="opening"
        )
        game.open_cell(int(rng.integers(rows)), int(rng.integers(cols)))
        if (game.view() == -1).sum() > mines:
            break
    symbols = np.array(list("012345678*-"))[game.view()]
    if flags:
        symbols[tuple(np.argwhere(game.mines)[0])] = "F"
    return ["".join(row) for row in symbols]
