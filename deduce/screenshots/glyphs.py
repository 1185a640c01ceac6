"""What is drawn on a tile, by a small convolutional network that tools/train_glyphs.py makes."""

import functools
from importlib import resources
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Pixels: TypeAlias = NDArray[np.uint8]

SIDE = 32  # of a tile, in pixels
# Glyphs 0 to 8 are those digits.
MINE, FLAG, BLANK, OTHER = 9, 10, 11, 12
GLYPHS = 13
STRIDES = (2, 2, 1, 1)

_FAINTEST_INK = 28
_BATCH = 256


def ink(tiles: Pixels) -> Floats:
    """Each tile less its own background, at full contrast: three colours and their magnitude."""
    sample = tiles[:, 2:-2:3, 2:-2:3].reshape(len(tiles), -1, 3)
    ground = np.sort(sample, axis=1)[:, sample.shape[1] // 2]
    colours = tiles.astype(np.float32) - ground[:, None, None]
    size = np.abs(colours)
    magnitude = np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2])
    contrast = np.maximum(magnitude[:, 7:-7, 7:-7].max(axis=(1, 2)), _FAINTEST_INK)
    channels = np.concatenate([colours, magnitude[..., None]], axis=3)
    scaled: Floats = np.clip(channels / contrast[:, None, None, None], -1.5, 1.5)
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
