"""What is drawn on a tile, by a small convolutional network that tools/train_glyphs.py makes."""

import functools
from importlib import resources

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from deduce.screenshots.pixels import Floats, Pixels

SIDE = 32  # of a tile, in pixels
# Glyphs 0 to 8 are those digits.
MINE, FLAG, BLANK, OTHER = 9, 10, 11, 12
GLYPHS = 13
STRIDES = (2, 2, 1, 1)

LEGIBLE = 0.8  # chance of a glyph, at which a tile is taken for a cell
FAINTEST = 16  # contrast of a glyph

_FULL_INK = 28  # fainter marks than this are not brought to full contrast
_BATCH = 128


def _grounds(tiles: Pixels) -> Pixels:
    """The background colour of each tile."""
    spots = tiles[:, 2:-2:3, 2:-2:3]
    sample = spots.reshape(len(tiles), spots.shape[1] ** 2, 3)
    return np.sort(sample, axis=1)[:, sample.shape[1] // 2]


def contrast(tiles: Pixels) -> Pixels:
    """The range of colours in the middle of each tile, which a glyph makes wide."""
    margin = round(0.3 * tiles.shape[-2])
    middles = tiles[..., margin:-margin, margin:-margin, :]
    ranges: Pixels = (middles.max(axis=-3).max(axis=-2) - middles.min(axis=-3).min(axis=-2)).max(
        axis=-1
    )
    return ranges


def legibility(tiles: Pixels) -> Floats:
    """For each tile, the chance of the likeliest clue, mine or flag."""
    best, inked = np.zeros(len(tiles), np.float32), contrast(tiles) >= FAINTEST
    best[inked] = chances(tiles[inked])[:, 1 : FLAG + 1].max(axis=1)
    return best


def ink(tiles: Pixels) -> Floats:
    """Each tile less its own background, at full contrast: three colours and their magnitude."""
    colours = np.moveaxis(tiles, 3, 0).astype(np.float32, order="C")
    colours -= _grounds(tiles).T[..., None, None]
    magnitude = np.abs(colours).max(axis=0)
    depth = np.maximum(magnitude[:, 7:-7, 7:-7].max(axis=(1, 2)), _FULL_INK)
    channels = np.concatenate([colours, magnitude[None]]) / depth[:, None, None]
    scaled: Floats = np.stack(list(channels.clip(-1.5, 1.5)), axis=3)
    return scaled


def chances(tiles: Pixels) -> Floats:
    """For each tile, the chance of each glyph."""
    batches = [_network(ink(tiles[at : at + _BATCH])) for at in range(0, len(tiles), _BATCH)]
    return np.concatenate([np.zeros((0, GLYPHS), np.float32), *batches])


def _network(signal: Floats) -> Floats:
    *convolutions, (weights, bias) = _layers()
    for (kernel, offset), stride in zip(convolutions, STRIDES, strict=True):
        windows = sliding_window_view(signal, kernel.shape[:2], axis=(1, 2))[:, ::stride, ::stride]
        signal = np.maximum(
            np.tensordot(windows.transpose(0, 1, 2, 4, 5, 3), kernel, 3) + offset, 0
        )
    scores = signal.reshape(len(signal), -1) @ weights + bias
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


@functools.cache
def _layers() -> list[tuple[Floats, Floats]]:
    with resources.files(__package__).joinpath("glyphs.npz").open("rb") as file:
        arrays = [array.astype(np.float32) for array in np.load(file).values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
