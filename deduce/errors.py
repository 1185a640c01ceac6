"""Input that cannot be read, a limit that is reached, and the warning about an assumed count."""

import inspect
import warnings
from functools import cached_property

import numpy as np

from deduce.grid import Cell, CellLists, Mask, cells_of

_NO_CELLS = np.zeros((0, 1), bool)


class AssumedCountWarning(UserWarning):
    """The answer rests on a mine count that nobody gave, or sets aside one that was given."""


def warn_of_count(message: str) -> None:
    """The warning names the caller's line, however many of our functions lie between."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(f"{__package__}."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, AssumedCountWarning, stacklevel=level)


class FormatError(ValueError):
    """The input cannot be read. `line` and `column` count from 1, and are None for a bare grid."""

    def __init__(
        self, found: str, expected: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(found, expected, line, column)
        self.found, self.expected, self.line, self.column = found, expected, line, column
        self.file: str | None = None

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(f"line {self.line}, column {self.column}")
        cause = f"found {self.found}, expected {self.expected}"
        return f"{', '.join(place)}: {cause}" if place else cause


class LimitReached(Exception, CellLists):
    """Time or counting memory ran out. `mines` and `safe` hold provided that some layout fits.

    `unknown` is empty unless the verdicts were finished. Work that is not about one position,
    such as a study, leaves all the cells empty.
    """

    def __init__(
        self,
        cause: str,
        is_mine: Mask = _NO_CELLS,
        is_safe: Mask = _NO_CELLS,
        is_undecided: Mask = _NO_CELLS,
    ) -> None:
        super().__init__(cause)
        self.is_mine, self.is_safe, self.is_undecided = is_mine, is_safe, is_undecided
        self.is_unknown, self.is_by_count = np.zeros_like(is_mine), np.zeros_like(is_mine)

    @cached_property
    def undecided(self) -> list[Cell]:
        """Cells that the work did not get to settle; they are not proven unknown."""
        return cells_of(self.is_undecided)
