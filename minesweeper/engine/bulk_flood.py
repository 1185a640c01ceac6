"""Flooding a large opening thousands of cells at a step, with integers as rows of bits.

A *strip* is two rows high and up to STRIP_COLS + 1 wide. Any two cells in adjacent columns of a
strip touch, so an unbroken run of columns that hold a closed zero floods as a whole. The deque
holds the strips that the water has reached. Strips side by side share a column, which is how
it passes between them.

Strips are read from the arrays a tile at a time when first reached, and the field is written
only at the end, so the cost follows the size of the opening and not that of the field.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.field import Field
from minesweeper.engine.neighbours import BLOCK_CELLS, Mask, Window, box_sum, widen

STRIP_COLS = 5000
_UNREAD = -1


def flood_in_bulk(field: Field, frontier: Iterable[int]) -> int:
    """Spread from open zeros, given by flat index; return how many more cells that opens."""
    # Closed again, the frontier is ordinary closed zeros from which to start.
    starts = list(frontier)
    field.opened.put(starts, False)
    strips = _Strips(field)
    strips.spread(starts)
    return strips.open_flooded() - len(starts)


def _runs_holding(seeds: int, dry: int) -> int:
    """The runs of set bits in `dry` that hold a bit of `seeds`."""
    # An addition's carry runs upwards through a run; downwards takes doubling shifts.
    filled = (((dry + seeds) ^ dry) & dry) | seeds
    passable, reach = dry ^ filled, 1
    while more := (filled >> reach) & passable:
        filled |= more
        passable &= passable >> reach
        reach += reach
    return filled


class _Strips:
    """The strips of a field, numbered down each lane of columns in turn."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.lanes = -(-field.cols // STRIP_COLS)
        self.per_tile = max(1, min(BLOCK_CELLS // 2 // min(field.cols, STRIP_COLS), 1024))
        # Each lane ends in an empty strip or more, so the water cannot run into the next one.
        self.per_lane = ((field.rows + 1) // 2 // self.per_tile + 1) * self.per_tile
        # For each strip, the closed zeros of its upper and lower row, and the columns not flooded.
        self.upper = [0] * (self.lanes * self.per_lane)
        self.lower = self.upper.copy()
        self.dry = [_UNREAD] * len(self.upper)
        # The same closed zeros as packed bytes, by the first strip of each tile read.
        self.tiles: dict[int, NDArray[np.uint8]] = {}

    def spread(self, starts: list[int]) -> None:
        # One inlet at a time: water that is free to change lanes zigzags along the seam.
        inlets = []
        for start in starts:
            row, col = divmod(start, self.field.cols)
            lane, bit = divmod(col, STRIP_COLS)
            inlets.append((lane * self.per_lane + row // 2, bit))
        while inlets:
            strip, bit = inlets.pop()
            if seed := self.dry[self._loaded(strip)] & 1 << bit:
                inlets += self._flood_lane(strip, seed)

    def _flood_lane(self, start: int, seed: int) -> list[tuple[int, int]]:
        """Flood within one lane; return the strips and columns reached in the lanes beside it."""
        upper, lower, dry, per_lane = self.upper, self.lower, self.dry, self.per_lane
        lane, top = start // per_lane, start - start % per_lane
        frontier, seeds_of, outlets = deque([start]), {start: seed}, []

        def reach(strip: int, wet: int, zeros: list[int]) -> None:
            if dry[self._loaded(strip)] and (
                seeds := (wet | wet << 1 | wet >> 1) & zeros[strip] & dry[strip]
            ):
                if strip in seeds_of:
                    seeds_of[strip] |= seeds
                else:
                    seeds_of[strip] = seeds
                    frontier.append(strip)

        while frontier:
            # Newest first: the water races ahead, and the seeds left behind merge as they wait.
            strip = frontier.pop()
            filled = _runs_holding(seeds_of.pop(strip), dry[strip])
            dry[strip] ^= filled
            if strip > top and (wet := filled & upper[strip]):
                reach(strip - 1, wet, lower)
            if wet := filled & lower[strip]:
                reach(strip + 1, wet, upper)
            if lane and filled & 1:
                outlets.append((strip - per_lane, STRIP_COLS))
            if lane < self.lanes - 1 and filled >> STRIP_COLS:
                outlets.append((strip + per_lane, 0))
        return outlets

    def open_flooded(self) -> int:
        """Open the flooded zeros and their unflagged neighbours; return how many were closed."""
        field, count = self.field, 0
        for first, zeros in self.tiles.items():
            with_margin, inner = widen(self._window(first))
            opened = field.opened[with_margin]
            flooded = np.zeros(opened.shape, bool)
            flooded[inner] = self._flooded(first, zeros, flooded[inner].shape[1])
            fresh = box_sum(flooded) > (opened | field.flags[with_margin])
            opened |= fresh
            count += int(np.count_nonzero(fresh))
        return count

    def _loaded(self, strip: int) -> int:
        if self.dry[strip] == _UNREAD:
            self._load_tile(strip - strip % self.per_tile)
        return strip

    def _load_tile(self, first: int) -> None:
        field, window = self.field, self._window(first)
        zeros = (field.counts[window] == 0) > (field.opened[window] | field.flags[window])
        packed = np.packbits(zeros, axis=1, bitorder="little")
        data, size = packed.tobytes(), packed.shape[1]
        for strip in range(first, first + self.per_tile):
            at = 2 * size * (strip - first)
            upper = self.upper[strip] = int.from_bytes(data[at : at + size], "little")
            lower = self.lower[strip] = int.from_bytes(data[at + size : at + 2 * size], "little")
            self.dry[strip] = upper | lower
        self.tiles[first] = packed

    def _flooded(self, first: int, zeros: NDArray[np.uint8], width: int) -> Mask:
        height, size = zeros.shape
        strips = self.dry[first : first + self.per_tile]
        data = b"".join([dry.to_bytes(size, "little") * 2 for dry in strips])
        dry = np.frombuffer(data, np.uint8).reshape(-1, size)[:height]
        return np.unpackbits(zeros & ~dry, axis=1, count=width, bitorder="little").view(bool)

    def _window(self, first: int) -> Window:
        lane, depth = divmod(first, self.per_lane)
        left = lane * STRIP_COLS
        return slice(2 * depth, 2 * (depth + self.per_tile)), slice(left, left + STRIP_COLS + 1)
