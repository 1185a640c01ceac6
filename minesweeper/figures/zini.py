"""ZiNi: the clicks of a greedy player who knows the mines, and flags and chords where it pays.

A number's *premium* is the clicks that a chord on it saves: the unsolved units of 3BV in its patch,
less its unflagged mines, the chord, and the click that opens it. The player takes the first number
with the top premium unless that is negative, and otherwise opens the first unsolved unit. "First"
goes by columns. The human kind begins by clicking every opening, and chords only on open numbers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.neighbours import Mask, patch_sum

# Premiums are kept in bytes, above this zero. What is barred stays below any that can be taken.
_ZERO, _BARRED = 128, 64


class Units:
    """A layout's units of 3BV. Cells are indices, by columns, into the layout with a border."""

    def __init__(self, layout: Mask, zeros: Mask, lone: Mask) -> None:
        height = len(layout) + 2
        self._patch = [across * height + down for across in (-1, 0, 1) for down in (-1, 0, 1)]
        self._is_mine: list[bool] = _flat(layout).tolist()
        self._is_safe: list[bool] = _flat(~layout).tolist()
        # By each unit's first cell: the cells that it opens, and those whose patch it meets.
        self._opens: dict[int, set[int]] = {}
        self._meets: dict[int, set[int]] = {}
        self._unit_of: dict[int, int] = {}
        self._openings = self._find_openings(np.flatnonzero(_flat(zeros)).tolist())
        for cell in np.flatnonzero(_flat(lone)).tolist():
            self._unit_of[cell], self._opens[cell] = cell, {cell}
            self._meets[cell] = {cell + step for step in self._patch}
        premiums = _flat(_ZERO - 1 - patch_sum(layout.astype(np.uint8)))
        premiums[~_flat(~layout & ~zeros)] = _ZERO - _BARRED // 2
        self._premiums = bytearray(premiums)
        for cells in self._meets.values():
            for cell in cells:
                self._premiums[cell] += 1

    def _find_openings(self, zeros: list[int]) -> list[int]:
        firsts, is_zero = [], set(zeros)
        for first in zeros:
            if first in self._unit_of:
                continue
            firsts.append(first)
            reached, waiting = {first}, [first]
            while waiting:
                cell = waiting.pop()
                self._unit_of[cell] = first
                fresh = {cell + step for step in self._patch} - reached
                reached |= fresh
                waiting += fresh & is_zero
            self._opens[first] = self._meets[first] = reached
        return firsts

    def zini(self, human: bool) -> int:
        while_closed = _BARRED if human else 1
        premiums = self._premiums.copy()
        as_array = np.frombuffer(premiums, np.uint8)
        as_array -= while_closed
        closed, unflagged, unsolved = self._is_safe.copy(), self._is_mine.copy(), set(self._opens)

        def open_cell(cell: int) -> None:
            cells = {cell}
            if (unit := self._unit_of.get(cell)) in unsolved:
                unsolved.remove(unit)
                cells = self._opens[unit]
                for near in self._meets[unit]:
                    premiums[near] -= 1
            for opened in cells:
                if closed[opened]:
                    closed[opened] = False
                    premiums[opened] += while_closed

        clicks = 0
        for first in self._openings if human else []:
            open_cell(first)
            clicks += 1
        in_order = (unit for unit in sorted(unsolved) if unit in unsolved)
        while unsolved:
            best = int(as_array.argmax())
            clicks += 1
            if premiums[best] < _ZERO:
                open_cell(next(in_order))
                continue
            clicks += closed[best]
            for cell in (best + step for step in self._patch):
                if closed[cell]:
                    open_cell(cell)
                elif unflagged[cell]:
                    unflagged[cell] = False
                    clicks += 1
                    for step in self._patch:
                        premiums[cell + step] += 1
        return clicks


def _flat(values: NDArray[Any]) -> NDArray[Any]:
    bordered = np.zeros((values.shape[1] + 2, values.shape[0] + 2), values.dtype)
    bordered[1:-1, 1:-1] = values.T
    return bordered.ravel()
