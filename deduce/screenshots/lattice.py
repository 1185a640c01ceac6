"""Which lattices may be a board's? Those in whose cells glyphs can be read."""

import itertools
from collections.abc import Iterator

import numpy as np

from deduce.position import Box
from deduce.screenshots import glyphs
from deduce.screenshots.edges import Edges, likely_axes
from deduce.screenshots.grid import Axis, Grid
from deduce.screenshots.pitches import patterns
from deduce.screenshots.pixels import Floats, Pixels

_PLAINLY_CLUES = 3  # legible cells, which settle that a patch is worth a try


def proposals(image: Pixels, edges: Edges) -> Iterator[Grid]:
    """Patches of lattices that may lie on a board, those that show the most clues first."""
    rest: list[tuple[float, Grid]] = []
    for strength, box, pitches in patterns(edges):
        scored = []
        for grid in _phases(image, edges, box, pitches):
            legible = legibility(image, grid) ** 4
            scored.append((legible.sum() * (legible.sum() / max(1, len(legible))) ** 2, grid))
            if legible.sum() > 0.75 * len(legible) + 1:
                break
        clues, grid = max(
            scored, key=lambda pair: round(2 * pair[0])
        )  # the first, if none shows any
        if clues >= _PLAINLY_CLUES:
            yield grid
        elif min(grid.shape) >= 3:
            rest.append((clues + 3 * strength, grid))
    yield from (grid for _, grid in sorted(rest, key=lambda pair: -pair[0]))


def _phases(image: Pixels, edges: Edges, box: Box, pitches: tuple[float, float]) -> Iterator[Grid]:
    """The cells in a box, for each place where the borders between them may be."""

    def cells(y: Axis, x: Axis) -> Grid:
        return Grid(y, x, y.within(box[1], box[3], 0.25), x.within(box[0], box[2], 0.25))

    down, across = map(likely_axes, edges.profiles(box), pitches)
    first, *others = itertools.starmap(cells, itertools.product(down, across))
    yield first
    # Where no lines part the cells, their middles show by the curves of the glyphs.
    side = 12
    pixels = first.mosaic(image, side).astype(np.int16)
    bends = np.abs(np.diff(np.diff(pixels, axis=0), axis=1)).sum(axis=2) ** 2.0
    middles = []
    for axis, profile in ((first.y, bends.sum(axis=1)), (first.x, bends.sum(axis=0))):
        turns = np.exp(2j * np.pi * np.arange(1, len(profile) + 1) / side)
        middles.append(Axis(axis.at(np.angle(profile @ turns) / (2 * np.pi) + 0.5), axis.pitch))
    yield cells(*middles)
    yield from others


def legibility(image: Pixels, grid: Grid, most: int = 20) -> Floats:
    """That of a sample of the cells that have something drawn in their middle."""
    contrast = glyphs.contrast(grid.tiles(image, 10))
    inked = np.argwhere(contrast >= max(glyphs.FAINTEST, contrast.max() // 4))
    cells = inked[:: len(inked) // (most + 1) + 1]
    return glyphs.legibility(grid.tiles_at(image, cells)) if len(cells) else np.zeros(0, np.float32)
