"""Which tiles look alike? Distances are in grey levels, as a root mean square."""

import numpy as np
from numpy.typing import NDArray

from deduce.grid import Mask
from deduce.screenshots.pixels import Floats, Pixels

SIDE = 16  # of a tile, in pixels
FARTHEST = 255

# The part of a tile that shows its background and bevel, clear of any glyph.
_RIM = np.ones((SIDE, SIDE), bool)
_RIM[2:-2, 3:-3] = False
RIM_PIXELS = np.count_nonzero(_RIM)
_RING = np.pad(np.pad(np.zeros((SIDE - 6, SIDE - 6), bool), 1, constant_values=True), 2)


def softened(tiles: Pixels) -> Floats:
    """Tiles at SIDE pixels, blurred so that a shift by part of a pixel matters little."""
    soft = tiles.astype(np.float32)
    if tiles.shape[-2] == 2 * SIDE:
        soft = (soft[..., ::2, :, :] + soft[..., 1::2, :, :]) / 2
        soft = (soft[..., ::2, :] + soft[..., 1::2, :]) / 2
    blur = np.eye(SIDE, dtype=np.float32) * 2 + np.eye(SIDE, k=1) + np.eye(SIDE, k=-1)
    blur[:, [0, -1]] *= 0.3  # these may show the next cell
    blur = (blur / blur.sum(axis=1, keepdims=True)).astype(np.float32)
    wide = soft.reshape(-1, SIDE * 3) @ np.kron(blur, np.eye(3, dtype=np.float32)).T
    blurred: Floats = blur @ wide.reshape(-1, SIDE, SIDE * 3)
    return blurred.reshape(soft.shape)


def rims(soft: Floats) -> Floats:
    return soft.reshape(*soft.shape[:-3], 3 * SIDE**2).compress(_RIM.repeat(3), axis=-1)


def steady(rims: Floats) -> Mask:
    """The parts of a rim on which these agree, and so which no large glyph or shadow reaches."""
    if not len(rims):
        return np.ones(rims.shape[1], bool)
    spread = rims.std(axis=0).reshape(-1, 3).max(axis=1)
    return np.repeat(spread <= 2 * np.quantile(spread, 0.3) + 8, 3)


def grounds(tiles: Pixels) -> Floats:
    """The colour around a glyph, on tiles of SIDE pixels. Three sides outvote one on an edge."""
    ring = np.sort(tiles[..., _RING, :], axis=-2)
    return ring[..., ring.shape[-2] // 2, :].astype(np.float32)


def distances(these: Floats, those: Floats) -> Floats:
    """From each of these tiles or rims to each of those."""
    size = int(np.prod(these.shape[1:]))
    these, those = these.reshape(-1, size) - 128, those.reshape(-1, size) - 128
    apart: Floats = these @ those.T  # worked on in place: a large board has many pairs
    apart *= -2
    apart += np.einsum("ij,ij->i", these, these)[:, None]
    apart += np.einsum("ij,ij->i", those, those)
    apart /= size
    return np.sqrt(np.maximum(apart, 0, out=apart), out=apart)


def nearest(these: Floats, those: Floats) -> Floats:
    """From each of these to the nearest of those."""
    least: Floats = distances(these, those).min(axis=1, initial=FARTHEST)
    return least


def joined(links: Mask) -> NDArray[np.intp]:
    """For each item of a symmetric matrix of links, the first item that it is connected to."""
    labels = np.full(len(links), -1)
    for first in range(len(links)):
        reached = np.array([first] if labels[first] < 0 else [], int)
        while len(reached):
            labels[reached] = first
            reached = np.flatnonzero(links[reached].any(axis=0) & (labels < 0))
    return labels


def touching(cells: NDArray[np.intp]) -> Mask:
    """Which of these (row, col) pairs are neighbours."""
    rows, cols = cells.astype(np.int16).T
    near: Mask = (np.abs(rows[:, None] - rows) <= 1) & (np.abs(cols[:, None] - cols) <= 1)
    return near
