"""Where around the board may something be written? Outlines of one height, side by side."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Mask
from deduce.screenshots.grid import Grid
from deduce.screenshots.pixels import Pixels

Boxes: TypeAlias = NDArray[np.intp]  # a row for each: left, top, right, bottom

_REACH = 8  # cells from the board
_SEARCHED_PIXELS = 1_200_000
_FAINT, _STRONG = 36, 100  # differences of colour
_SHORTEST = 6  # pixels
_MOST_OUTLINES = 400


def lines_around(image: Pixels, grid: Grid) -> tuple[Boxes, Boxes]:
    """The boxes of what may be text, the nearest to the board first: by edges, and by colour.

    Colour finds the lit segments of a display, whose edges run into those of its grey frame.
    """
    pitch = grid.y.pitch
    around = np.add(grid.box, np.array([-1, -1, 1, 1]) * _REACH * pitch)
    left, top, right, bottom = around.clip(0, image.shape[1::-1] * 2).astype(int)
    step = math.ceil(math.sqrt(max(1, (right - left) * (bottom - top)) / _SEARCHED_PIXELS))
    corner, pitch = np.array([left, top] * 2), pitch / step
    board = ((grid.box - corner) / step).clip(0).round().astype(int)

    def lines(*masks: Mask) -> Boxes:
        found = []
        for mask in masks:
            mask[board[1] : board[3], board[0] : board[2]] = False
            outlines = _outlines(mask, longest=5 * pitch)
            height = outlines[:, 3] - outlines[:, 1]
            outlines = outlines[(height >= _SHORTEST) & (height < 3 * pitch)]
            found.append(_joined(_nearest_first(outlines, board)[:_MOST_OUTLINES]))
        boxes = np.concatenate(found)
        boxes = boxes[4 * (boxes[:, 2] - boxes[:, 0]) > boxes[:, 3] - boxes[:, 1]]  # as wide as a 1
        placed: Boxes = _nearest_first(_distinct(boxes), board) * step + corner
        return placed

    planes = np.ascontiguousarray(np.moveaxis(image[top:bottom:step, left:right:step], 2, 0))
    changes, coloured = _changes(planes), np.ptp(planes, axis=0) > _STRONG
    for _ in range(round(pitch / 16)):  # to bridge the gaps between segments
        coloured[1:] |= coloured[:-1]
        coloured[:-1] |= coloured[1:]
    return lines(changes > _FAINT, changes > _STRONG), lines(coloured)


def _changes(planes: Pixels) -> Pixels:
    """How far each pixel is in colour from the one above it, or the one to its left."""
    changes = np.zeros(planes.shape[1:], np.uint8)
    for other in (planes[:, :-1, 1:], planes[:, 1:, :-1]):
        change = np.maximum(planes[:, 1:, 1:], other) - np.minimum(planes[:, 1:, 1:], other)
        np.maximum(changes[1:, 1:], change.max(axis=0), out=changes[1:, 1:])
    return changes


def _outlines(edges: Mask, longest: float) -> Boxes:
    """The boxes of the connected sets of edges, less the long level runs that frames have."""
    width = edges.shape[1] + 2
    flat = np.pad(edges, ((0, 0), (1, 1))).ravel()
    runs = np.flatnonzero(flat[1:] != flat[:-1]).reshape(-1, 2)
    starts, ends = runs[runs[:, 1] - runs[:, 0] < longest].T
    # Each run touches a stretch of those in the next row.
    first, last = (
        np.searchsorted(ends, starts + width),
        np.searchsorted(starts, ends + width, "right"),
    )
    upper = np.repeat(np.arange(len(starts)), last - first)
    lower = first[upper] + np.arange(len(upper)) - np.searchsorted(upper, upper)
    rows = starts // width
    return _merged(np.stack([starts % width, rows, ends % width, rows + 1], axis=1), upper, lower)


def _joined(boxes: Boxes) -> Boxes:
    """Boxes that are level with each other and less than their height apart, as one."""
    left, top, right, bottom = boxes.T
    height = np.minimum.outer(bottom - top, bottom - top)
    uneven = np.abs(top[:, None] - top) + np.abs(bottom[:, None] - bottom)
    gap = np.maximum(left[:, None] - right, left - right[:, None])
    return _merged(boxes, *np.nonzero((3 * uneven <= height) & (gap < height)))


def _merged(boxes: Boxes, one: NDArray[np.intp], other: NDArray[np.intp]) -> Boxes:
    """A box around each set that these pairs link, by union-find on all the pairs at once."""
    root = np.arange(len(boxes))
    while len(one):
        root[np.maximum(one, other)] = np.minimum(one, other)
        while not np.array_equal(root, above := root[root]):
            root = above
        apart = root[one] != root[other]
        one, other = root[one[apart]], root[other[apart]]
    sides = boxes.T.copy()
    for side, outermost in zip(
        sides, (np.minimum, np.minimum, np.maximum, np.maximum), strict=True
    ):
        outermost.at(side, root, side.copy())
    merged: Boxes = sides.T[root == np.arange(len(boxes))]
    return merged


def _distinct(boxes: Boxes) -> Boxes:
    """Without those that all but repeat an earlier one."""
    apart = np.abs(boxes[:, None] - boxes).max(axis=2)
    repeats = np.tril(6 * apart <= (boxes[:, 3] - boxes[:, 1]), -1).any(axis=1)
    distinct: Boxes = boxes[~repeats]
    return distinct


def _nearest_first(boxes: Boxes, board: Boxes) -> Boxes:
    gaps = np.maximum(board[:2] - boxes[:, 2:], boxes[:, :2] - board[2:]).clip(0)
    return boxes[np.argsort(gaps.sum(axis=1), kind="stable")]
