"""What a player sees of a game, which is all that the coach is given."""

from typing import NamedTuple

from minesweeper.engine.game import Minesweeper
from minesweeper.engine.neighbours import Cell, Mask, Numbers, Window

# Up to this size the coach sees the whole field, and no-guess boards are made on the first click.
WHOLE_FIELD_CELLS = 40_000


class Sight(NamedTuple):
    """The whole field with its mine count, or with `mines` None a window at `corner`."""

    view: Numbers
    flags: Mask
    corner: Cell
    mines: int | None
    any_cell_is_safe: bool  # the first click is still to come, and protected

    def on_field(self, cell: Cell) -> Cell:
        return cell[0] + self.corner[0], cell[1] + self.corner[1]


def is_huge(game: Minesweeper) -> bool:
    return game.mines.size > WHOLE_FIELD_CELLS


def around(cell: Cell, rows: int, cols: int) -> Window:
    """So many rows and columns on each side of a cell."""
    row, col = cell
    return slice(max(row - rows, 0), row + rows + 1), slice(max(col - cols, 0), col + cols + 1)


def sight_of(game: Minesweeper, window: Window) -> Sight:
    """The whole field, or on a huge one this window."""
    if not is_huge(game):
        window = slice(0, None), slice(0, None)
    corner, mines = (window[0].start, window[1].start), None if is_huge(game) else game.mine_count
    flags = game.flags[window].copy()
    return Sight(game.view(*window), flags, corner, mines, not game.mines_placed)
