"""A picture as rows of RGB pixels, and its scaling. This needs NumPy alone, as in a browser."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from deduce.errors import FormatError
from deduce.position import Box

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]

MAX_PIXELS = 50_000_000
WITHIN_LIMIT = f"at most {MAX_PIXELS:,} pixels; crop it to the board"
_BAND = 4  # lines that one matrix product makes


def rgb(picture: ArrayLike) -> Pixels:
    """Grey, RGB or RGBA values of any depth, as RGB bytes. What is transparent becomes white."""
    array = np.asarray(picture)
    expected = "rows of RGB pixels, as integers 0-255 or fractions 0-1"
    if array.dtype.kind not in "uif" or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise FormatError(f"an array of {array.dtype} with shape {array.shape}", expected)
    check_size(*size_of(array))
    if array.dtype != np.uint8:
        low, high = array.min(), array.max()
        full = 1 if array.dtype.kind == "f" and high <= 1 else 255
        if array.dtype.kind == "u":  # 16 bits often hold values of only 8, 10 or 12
            full = max(full, 2 ** int(high).bit_length() - 1)
        if not 0 <= low <= high <= full:
            raise FormatError(f"pixels from {low} to {high}", expected)
        array = np.rint(array * np.float32(255 / full)).astype(np.uint8)
    if array.ndim == 2:
        return np.stack([array] * 3, axis=2)
    if array.shape[2] == 3:
        return np.ascontiguousarray(array)
    colours, alpha = [array[..., colour] for colour in range(3)], array[..., 3]
    if alpha.min() < 255:
        shades = (((255 - colour) * alpha.astype(np.uint16) + 127) // 255 for colour in colours)
        colours = [255 - shade.astype(np.uint8) for shade in shades]
    return np.stack(colours, axis=2)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FormatError(f"a picture of {width}x{height} pixels", WITHIN_LIMIT)
    if not width * height:
        raise FormatError("a picture with no pixels", "a screenshot of a board")


def size_of(image: Pixels) -> tuple[int, int]:
    """The width and the height."""
    return image.shape[1], image.shape[0]


def transposed(image: Pixels) -> Pixels:
    """With its columns as rows. Whole pixels are moved, which is faster than single colours."""
    whole = np.ascontiguousarray(image).view("V3")[..., 0]
    return np.ascontiguousarray(whole.T)[..., None].view(np.uint8)


def rows_merged(image: Pixels, count: int) -> Pixels:
    """The mean of each `count` rows, and then of any that are left."""
    sums = image[::count].astype(np.uint16)
    for first in range(1, count):
        rows = image[first::count]
        sums[: len(rows)] += rows
    left = (len(image) - 1) % count + 1
    sums[-1] = sums[-1] * count // left
    sums += count // 2
    sums //= count
    return sums.astype(np.uint8)


def resized(image: Pixels, size: tuple[int, int], box: Box) -> Pixels:
    """The box at this width and height, bilinearly. The picture's edge is repeated beyond it."""
    left, top, right, bottom = box
    width, height = size
    rows, down = _bands(top, bottom - top, height, image.shape[0])
    columns, across = _bands(left, right - left, width, image.shape[1])
    part = image[:, columns.min() : columns.max() + 1].reshape(len(image), -1)
    tall = np.empty((len(rows), _BAND, part.shape[1]), np.float32)
    for run, matrix, band in zip(rows, down, tall, strict=True):
        np.matmul(matrix, part[run].astype(np.float32), out=band)
    tall = tall.reshape(-1, part.shape[1])[:height]
    # Each colour gets its own copy of the weights, as that is quicker than parting the colours.
    weights = np.zeros((len(columns), 3 * columns.shape[1], 3 * _BAND), np.float32)
    for colour in range(3):
        weights[:, colour::3, colour::3] = across.swapaxes(1, 2)
    new = np.empty((height, len(columns), 3 * _BAND), np.float32)
    for at, start in enumerate(3 * (columns[:, 0] - columns.min())):
        old = tall[:, start : start + weights.shape[1]]  # the last may end with the picture
        np.matmul(old, weights[at, : old.shape[1]], out=new[:, at])
    new += 0.5
    return new.reshape(height, -1, 3)[:, :width].astype(np.uint8)


def squares(
    image: Pixels, corners: NDArray[np.float64], size: tuple[float, float], side: int
) -> Pixels:
    """Boxes of one height and width, each from its (top, left), as `resized` would give them."""
    (rows, down), (columns, across) = (
        _matrix(*_taps(corners[:, way], size[way], side, image.shape[way])) for way in (0, 1)
    )
    patches = image.reshape(-1, 3).take(rows[:, :, None] * image.shape[1] + columns[:, None], 0)
    tall = down @ patches.reshape(*rows.shape, -1)
    tiles: Floats = across[:, None] @ tall.reshape(len(corners), side, -1, 3)
    return (tiles + 0.5).astype(np.uint8)


def _taps(
    start: NDArray[np.float64], length: float, count: int, limit: int
) -> tuple[NDArray[np.intp], Floats]:
    """For each of `count` new lines, the old lines that make it, and their weights."""
    step = length / count
    radius = max(1, step)
    middles = start[..., None, None] + (np.arange(count)[:, None] + 0.5) * step - 0.5
    lines = np.floor(middles - radius).astype(np.intp) + np.arange(1, math.ceil(2 * radius) + 1)
    weights = np.maximum(radius - np.abs(lines - middles), 0).astype(np.float32)
    return lines.clip(0, limit - 1), weights / weights.sum(axis=-1, keepdims=True)


def _matrix(lines: NDArray[np.intp], weights: Floats) -> tuple[NDArray[np.intp], Floats]:
    """For each band of taps, a run of old lines and the matrix that makes the new ones of them."""
    first = lines[:, :1, :1]
    bands, count, _ = lines.shape
    span = int((lines - first).max()) + 1
    places = lines - first + span * np.arange(bands * count).reshape(bands, count, 1)
    matrix = np.bincount(places.ravel(), weights.ravel(), bands * count * span)
    runs = np.minimum(first[:, 0] + np.arange(span), lines.max())
    return runs, matrix.astype(np.float32).reshape(bands, count, span)


def _bands(start: float, length: float, count: int, limit: int) -> tuple[NDArray[np.intp], Floats]:
    """The `_matrix` of `count` new lines, a few at a time. The last line fills up the last band."""
    lines, weights = _taps(np.array(start), length, count, limit)
    bands = np.minimum(np.arange(-(-count // _BAND) * _BAND), count - 1).reshape(-1, _BAND)
    return _matrix(lines[bands], weights[bands])
