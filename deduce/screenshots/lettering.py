"""What is written along a line? A small network, which tools/train_lettering.py makes, names the
character or sign at each place of a strip of pixels."""

import functools
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from deduce.screenshots.pixels import Floats, Pixels

HEIGHT = 14  # of a digit in a strip, in pixels. The strip is twice as tall.
LETTER, MINE, CLOCK, ICON, UNSURE = "a", "M", "T", "#", "?"  # MINE is a flag too
# What the network tells apart, after "nothing". The second ten digits are of seven segments.
ALPHABET = "0123456789" * 2 + "/:-" + LETTER + MINE + CLOCK + ICON
# For each layer: its outputs, its kernel's rows and columns, and the step between those columns.
LAYERS = ((16, 4, 4, 1), (32, 3, 3, 1), (48, 4, 3, 1), (80, 2, 3, 1), (64, 1, 5, 2))
STEP = 2  # pixels from one place to the next
BORDER = 15  # pixels at each end of a strip that hold no place

_SURE = 0.85


class Character(NamedTuple):
    symbol: str
    x: float  # of its middle in the strip, in digits' heights
    has_segments: bool


def characters(strip: Pixels) -> list[Character]:
    """From left to right. One that may be part of a number, but is not plain, is UNSURE."""
    chances = _network(ink(strip))
    inked = np.diff(chances[:, 0] < 0.5, prepend=False, append=False)
    found = []
    for start, end in np.flatnonzero(inked).reshape(-1, 2):
        shares = chances[start:end, 1:].sum(axis=0)
        has_segments = shares[10:20].sum() > shares[:10].sum()
        shares[:10] += shares[10:20]
        shares[10:20] = 0
        shares /= shares.sum()
        symbol = ALPHABET[shares.argmax()]
        if shares.max() < _SURE:
            is_sign, is_text = shares[-3:].sum() > _SURE, shares[-4:].sum() > _SURE
            symbol = ICON if is_sign else LETTER if is_text else UNSURE
        x = (BORDER + STEP * (start + end) / 2) / HEIGHT
        found.append(Character(symbol, float(x), bool(has_segments)))
    return found


def ink(strip: Pixels) -> Floats:
    """The strip less the mean colour near each column, at an even contrast."""
    colours = strip.astype(np.float32)
    middle = slice(HEIGHT // 2, -HEIGHT // 2)
    colours -= _smoothed(colours[middle].mean(axis=0))
    contrast = np.sqrt(_smoothed(np.square(colours[middle]).mean(axis=0)).mean(axis=1))
    colours /= contrast[:, None] + 12
    return colours


def _smoothed(columns: Floats) -> Floats:
    sums = np.pad(columns, ((HEIGHT, HEIGHT), (0, 0)), "edge").cumsum(axis=0, dtype=float)
    means: Floats = ((sums[2 * HEIGHT :] - sums[: -2 * HEIGHT]) / (2 * HEIGHT)).astype(np.float32)
    return means


def _network(signal: Floats) -> Floats:
    """For each place, the chance of nothing and of each of the ALPHABET."""
    *convolutions, (weights, bias) = _layers()
    for at, (kernel, offset) in enumerate(convolutions):
        _, rows, cols, spread = LAYERS[at]
        windows = sliding_window_view(signal, (rows, (cols - 1) * spread + 1), axis=(0, 1))
        windows = windows[::2, :: 1 if at else STEP, ..., ::spread]
        signal = np.maximum(np.tensordot(windows.transpose(0, 1, 3, 4, 2), kernel, 3) + offset, 0)
    scores = signal[0] @ weights + bias
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


@functools.cache
def _layers() -> list[tuple[Floats, Floats]]:
    with resources.files(__package__).joinpath("lettering.npz").open("rb") as file:
        arrays = [array.astype(np.float32) for array in np.load(file).values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
