"""Where do straight edges fall within a cell? This gives a lattice its exact pitch and borders."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from deduce.position import Box
from deduce.screenshots.grid import Axis, Grid
from deduce.screenshots.pixels import Floats, Pixels, rows_merged, size_of, transposed

_RUN = 6  # pixels along which an edge must keep its sign
_BINS = 48  # places within a cell


class Edges:
    """The strength of the picture's upright and level edges, faint ones counting almost in full."""

    def __init__(self, image: Pixels) -> None:
        self.size = size_of(image)
        self._upright = _summed(_strength(rows_merged(image, _RUN)))
        self._level = _summed(_strength(rows_merged(transposed(image), _RUN)))

    def profiles(self, box: Box) -> tuple[tuple[int, Floats], tuple[int, Floats]]:
        """Down and across a box: the first pixel, and the mean edge before each pixel."""
        left, top = (max(0, math.floor(edge)) for edge in box[:2])
        right, bottom = (math.ceil(edge) for edge in box[2:])
        down = _mean(self._level[left // _RUN : -(-right // _RUN) + 1, top:bottom])
        across = _mean(self._upright[top // _RUN : -(-bottom // _RUN) + 1, left:right])
        return (top, down), (left, across)

    def refitted(self, grid: Grid, anchor: Grid | None) -> Grid:
        """The same cells, under the lattice that fits the whole of them best.

        Its borders move onto the edges, or else stay where they are in the middle of an `anchor`.
        """
        if min(grid.shape) < 3:
            return grid
        axes = []
        spans = zip(self.profiles(grid.box), grid.ways, (anchor or grid).ways, strict=True)
        for (start, profile), (axis, cells), (held, known) in spans:
            pitch = _sharpest(profile, axis.pitch, min(0.03, 0.4 / len(cells)))
            middle = (known.start + known.stop) // 2
            border = (held.at(middle) - start) / pitch
            border = border if anchor else _centred(_folded(profile, pitch), border)
            axes.append(Axis(start + (border - middle) * pitch, pitch))
        return Grid(axes[0], axes[1], grid.rows, grid.cols)


def likely_axes(span: tuple[int, Floats], pitch: float) -> list[Axis]:
    """One or two: the strongest edge in a cell may also be a stroke of its digits."""
    start, profile = span
    pitch = _sharpest(profile, pitch, 0.02)
    fold = _folded(profile, pitch)
    places = np.arange(_BINS) / _BINS
    strongest = places[fold.argmax()]
    broad = np.sum([np.roll(fold, shift) for shift in range(-3, 4)], axis=0)
    next_strongest = places[np.where(abs(_offset(places, strongest)) > 0.25, broad, -1).argmax()]
    borders = [strongest]
    if np.interp(next_strongest, places, broad) - broad.min() > 0.25 * np.ptp(broad):
        borders.append(next_strongest)
    return [Axis(start + _centred(fold, border) * pitch, pitch) for border in borders]


def _strength(pixels: Pixels) -> Floats:
    before, after = pixels[:, :-1], pixels[:, 1:]
    steps = np.maximum(before, after) - np.minimum(before, after)
    step = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    scale = np.log1p(np.maximum(np.arange(256, dtype=np.float32) - 1, 0) / 2)
    strength: Floats = scale[step]
    return strength


def _summed(strength: Floats) -> Floats:
    """Running sums down the columns, from 0. A first column of 0 says that no edge precedes it."""
    sums = np.pad(strength, ((1, 0), (1, 0)))
    for before, row in itertools.pairwise(sums):  # several times as fast as cumsum on this axis
        row += before
    return sums


def _mean(sums: Floats) -> Floats:
    """The mean of the rows that lie between the first and the last of these running sums."""
    mean: Floats = (sums[-1] - sums[0]) / (len(sums) - 1)
    return mean


def _offset(places: NDArray[np.float64], border: float) -> NDArray[np.float64]:
    """From the nearest repeat of a border to each place, in cells."""
    return (places - border + 0.5) % 1 - 0.5


def _sharpest(profile: Floats, pitch: float, spread: float) -> float:
    """The pitch nearby whose harmonics hold the most of the profile."""
    pitches = pitch * (1 + np.linspace(-spread, spread, 61))
    length = 1 << (32 * len(profile)).bit_length()
    power = np.abs(np.fft.rfft(profile - profile.mean(), length)) ** 2
    harmonics = np.arange(1, max(2, min(12, int(pitch / 2.5))) + 1)
    held = np.interp(length * harmonics / pitches[:, None], np.arange(len(power)), power)
    return float(pitches[held.sum(axis=1).argmax()])


def _folded(profile: Floats, pitch: float) -> Floats:
    """The typical edge at each place within a cell."""
    spread = max(1, round(pitch / _BINS))
    smooth = np.convolve(profile, np.ones(2 * spread - 1), "same")
    places = np.arange(max(1, int(len(profile) / pitch)) * _BINS) * pitch / _BINS
    samples = np.interp(places, np.arange(len(smooth)), smooth).reshape(-1, _BINS)
    fold: Floats = np.sqrt(samples).mean(axis=0) ** 2
    return fold


def _centred(fold: Floats, border: float) -> float:
    """The middle of the edges near a border, in cells: a gap or a bevel has several."""
    weights = np.maximum(fold - np.quantile(fold, 0.3), 0) + 1e-9
    for _ in range(3):
        offsets = _offset(np.arange(_BINS) / _BINS, border)
        border += float(np.average(offsets, weights=weights * (np.abs(offsets) < 0.19)))
    return border
