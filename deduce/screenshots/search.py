"""Where in a picture may the board be, given what the user says of its box and shape?"""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from deduce.position import Box
from deduce.screenshots import extent, lattice
from deduce.screenshots.edges import Edges
from deduce.screenshots.grid import Grid, grid_over
from deduce.screenshots.pitches import SMALLEST_PITCH
from deduce.screenshots.pixels import Pixels, rows_merged, size_of, transposed

_SEARCHED_PIXELS = 9_000_000  # a picture larger than a 4K screen is searched at a smaller size
_TRIES = 5


def grids(image: Pixels, box: Box | None, shape: tuple[int, int] | None) -> Iterator[Grid]:
    """The likeliest first."""
    if box and shape:
        yield _snapped(image, grid_over(box, shape))
        return
    left, top, right, bottom = map(round, box or (0, 0, *size_of(image)))
    if min(right - left, bottom - top) < 2 * SMALLEST_PITCH:
        return
    shrink = math.ceil(math.sqrt((right - left) * (bottom - top) / _SEARCHED_PIXELS))
    part = np.ascontiguousarray(image[top:bottom, left:right])
    if shrink > 1:
        part = transposed(rows_merged(transposed(rows_merged(part, shrink)), shrink))
    edges = Edges(part)
    tried: list[Grid] = []
    patches = (p for p in lattice.proposals(part, edges) if not any(g.holds(p) for g in tried))
    for patch in itertools.islice(patches, _TRIES):
        found = extent.grown(part, edges, patch)
        # A part of a board that was refused may be legal, and is still not the board.
        whole = max(found, key=lambda grid: grid.size)
        is_part = any(grid.holds(whole) or whole.size < min(48, grid.size / 2) for grid in tried)
        if min(whole.shape) >= 3 and not is_part:
            tried.append(whole)
            yield from (grid.moved(shrink, left, top) for grid in found)


def _snapped(image: Pixels, given: Grid) -> Grid:
    """The cells of a box that may be a few pixels out."""
    left, top, right, bottom = (max(0, round(edge)) for edge in given.widened(1).box)
    edges = Edges(image[top:bottom, left:right])
    snapped = edges.refitted(given.moved(1, -left, -top), None).moved(1, left, top)
    return max(snapped, given, key=lambda grid: round(lattice.legibility(image, grid).sum()))
