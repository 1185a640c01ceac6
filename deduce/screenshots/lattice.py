"""Where do cells repeat? Lattices are proposed from straight edges, and ranked by their glyphs."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deduce.position import Box
from deduce.screenshots import glyphs
from deduce.screenshots.glyphs import Floats, Pixels

SMALLEST_PITCH = 8.5
_RUN = 6  # pixels along which an edge must keep its sign
_WINDOWS = (144, 288, 576, 1152, 2304)
_SQUASH = 1.5  # the most that a cell may be wider than tall, or taller than wide
_SEEDS = 7
_BINS = 48  # places within a cell


class Axis(NamedTuple):
    """Cell `n` starts at `origin + n * pitch`."""

    origin: float
    pitch: float

    def at(self, cell: float) -> float:
        return self.origin + cell * self.pitch

    def within(self, start: float, end: float, slack: float = 0.0) -> range:
        """The cells between two pixels, less at most `slack` of a cell."""
        first = math.ceil((start - self.origin) / self.pitch - slack)
        return range(first, math.floor((end - self.origin) / self.pitch + slack))


class Grid(NamedTuple):
    """A rectangle of a lattice's cells."""

    y: Axis
    x: Axis
    rows: range
    cols: range

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    @property
    def box(self) -> Box:
        y, x, rows, cols = self
        return x.at(cols.start), y.at(rows.start), x.at(cols.stop), y.at(rows.stop)

    def mosaic(self, image: Image.Image, side: int) -> Pixels:
        """The picture under the cells, `side` pixels to a cell, its edge repeated where it ends."""
        left, top, right, bottom = self.box
        (rows, cols), (width, height) = self.shape, image.size
        across, down = side / self.x.pitch, side / self.y.pitch
        pads = [
            max(0, math.ceil(beyond - 1e-6))
            for beyond in (
                -left * across,
                -top * down,
                (right - width) * across,
                (bottom - height) * down,
            )
        ]
        size = cols * side - pads[0] - pads[2], rows * side - pads[1] - pads[3]
        if min(size) <= 0:
            return np.zeros((rows * side, cols * side, 3), np.uint8)
        box = (
            max(0, left + pads[0] / across),
            max(0, top + pads[1] / down),
            min(width, right - pads[2] / across),
            min(height, bottom - pads[3] / down),
        )
        seen = np.asarray(image.resize(size, Image.Resampling.BILINEAR, box, reducing_gap=2))
        return np.pad(seen, (pads[1::2], pads[::2], (0, 0)), "edge") if any(pads) else seen

    def tiles(self, image: Image.Image, side: int = glyphs.SIDE) -> Pixels:
        """A square of pixels for each cell, by row and column."""
        rows, cols = self.shape
        return self.mosaic(image, side).reshape(rows, side, cols, side, 3).swapaxes(1, 2)


def grid_over(box: Box, shape: tuple[int, int]) -> Grid:
    (left, top, right, bottom), (rows, cols) = box, shape
    y, x = Axis(top, (bottom - top) / rows), Axis(left, (right - left) / cols)
    return Grid(y, x, range(rows), range(cols))


class Edges:
    """The strength of the picture's upright and level edges, faint ones counting almost in full."""

    def __init__(self, image: Image.Image) -> None:
        self.size = image.size
        self._upright = _strength(np.asarray(image.reduce((1, _RUN))))
        self._level = _strength(np.asarray(image.reduce((_RUN, 1))).swapaxes(0, 1))

    def profiles(self, box: Box) -> tuple[tuple[int, Floats], tuple[int, Floats]]:
        """Down and across a box: the first pixel, and the mean edge before each pixel."""
        left, top = (max(0, math.floor(edge)) for edge in box[:2])
        right, bottom = (math.ceil(edge) for edge in box[2:])
        down = self._level[left // _RUN : -(-right // _RUN), top:bottom].mean(axis=0)
        across = self._upright[top // _RUN : -(-bottom // _RUN), left:right].mean(axis=0)
        return (top, down), (left, across)

    def refitted(self, grid: Grid) -> Grid:
        """The same cells, under the lattice that fits the whole of them best."""
        axes = []
        spans = zip(self.profiles(grid.box), grid[:2], (grid.rows, grid.cols), strict=True)
        for (start, profile), axis, cells in spans:
            pitch = _sharpest(profile, axis.pitch, min(0.03, 0.4 / len(cells)))
            middle = (cells.start + cells.stop) // 2
            border = _centred(_folded(profile, pitch), (axis.at(middle) - start) / pitch)
            axes.append(Axis(start + (border - middle) * pitch, pitch))
        return Grid(axes[0], axes[1], grid.rows, grid.cols)


def _strength(pixels: Pixels) -> Floats:
    before, after = pixels[:, :-1], pixels[:, 1:]
    steps = np.maximum(before, after) - np.minimum(before, after)
    step = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    scale = np.log1p(np.maximum(np.arange(256, dtype=np.float32) - 1, 0) / 2)
    return np.pad(scale[step], ((0, 0), (1, 0)))


def proposals(image: Image.Image, edges: Edges) -> list[tuple[float, Grid]]:
    """Patches of lattices that may lie on a board, with the clues seen in each, the most first."""
    ranked = []
    for box, pitches in _seeds(edges):
        down, across = map(_axes, edges.profiles(box), pitches)
        grids = [_patch(y, x, box) for y, x in itertools.product(down, across)]
        scored = [(_clues_seen(image, grid), grid) for grid in grids if min(grid.shape) >= 2]
        ranked += [max(scored, key=lambda pair: pair[0])] if scored else []
    return sorted(ranked, key=lambda pair: -pair[0])


def _patch(y: Axis, x: Axis, box: Box) -> Grid:
    return Grid(y, x, y.within(box[1], box[3], 0.25), x.within(box[0], box[2], 0.25))


def _clues_seen(image: Image.Image, grid: Grid, most: int = 24) -> float:
    """How many of the tiles with the most contrast in their middle show a clear digit or flag."""
    tiles = grid.tiles(image, 16).reshape(-1, 16, 16, 3)
    middles = tiles[:, 5:-5, 5:-5].reshape(len(tiles), -1, 3)
    contrast = np.ptp(middles, axis=1).max(axis=1)
    inked = np.flatnonzero(contrast >= max(20, contrast.max() // 4))
    cols = len(grid.cols)
    sample = [
        Grid(grid.y, grid.x, grid.rows[at // cols :][:1], grid.cols[at % cols :][:1]).mosaic(
            image, glyphs.SIDE
        )
        for at in inked[:: len(inked) // most + 1]
    ]
    if not sample:
        return 0.0
    sure = glyphs.chances(np.array(sample))[:, 1 : glyphs.FLAG + 1].max(axis=1) ** 4
    return float(sure.sum() * sure.mean())


def _windows(size: tuple[int, int]) -> Iterator[list[Box]]:
    """Overlapping boxes that cover the picture, a list for each size."""
    for side in _WINDOWS:
        width, height = min(side, size[0]), min(side, size[1])
        lefts = np.linspace(0, size[0] - width, math.ceil(2 * (size[0] - width) / side) + 1)
        tops = np.linspace(0, size[1] - height, math.ceil(2 * (size[1] - height) / side) + 1)
        yield [(x, y, x + width, y + height) for y in tops.astype(int) for x in lefts.astype(int)]
        if side >= max(size):
            return


def _seeds(edges: Edges) -> list[tuple[Box, tuple[float, float]]]:
    """The windows whose edges repeat best both ways, each with its pitch down and across."""
    found = []
    for boxes in _windows(edges.size):
        side = max(boxes[0][2], boxes[0][3])
        least = max(SMALLEST_PITCH, side / 40)
        pitches = least * 1.004 ** np.arange(max(0, math.log(side / 3.5 / least, 1.004)))
        if len(pitches) < 3:
            continue
        profiles = [edges.profiles(box) for box in boxes]
        down, across = (
            _repeats(np.array([p[way][1] for p in profiles]), pitches) for way in (0, 1)
        )
        for box, ys, xs in zip(boxes, down, across, strict=True):
            if min(ys.max(), xs.max()) > 0.05:
                found += [(score, box, (pitches[y], pitches[x])) for score, y, x in _pairs(ys, xs)]
    seeds: list[tuple[Box, tuple[float, float]]] = []
    for _, box, pair in sorted(found, key=lambda seed: -seed[0]):
        alike = [other for other, same in seeds if np.allclose(pair, same, rtol=0.04)]
        if len(alike) < 2 and not any(_overlap(box, other) for other in alike):
            seeds.append((box, pair))
            if len(seeds) == _SEEDS:
                break
    return seeds


def _overlap(one: Box, other: Box) -> bool:
    return max(one[0], other[0]) < min(one[2], other[2]) and max(one[1], other[1]) < min(
        one[3], other[3]
    )


def _repeats(profiles: Floats, pitches: NDArray[np.float64]) -> Floats:
    """For each profile and pitch, the autocorrelation at its multiples, over that between them."""
    length = profiles.shape[1]
    smooth = profiles + 0.5 * (np.roll(profiles, 1, axis=1) + np.roll(profiles, -1, axis=1))
    spectrum = np.fft.rfft(smooth - smooth.mean(axis=1, keepdims=True), 2 * length)
    power = np.fft.irfft(np.abs(spectrum) ** 2)[:, :length]
    likeness = power / (power[:, :1] + 0.02 * length)
    comb = np.zeros((length + 1, len(pitches)), np.float32)
    column = np.arange(len(pitches))
    for multiple in range(1, 9):
        lag = np.minimum(multiple * pitches, length - 1)
        whole, weight = lag.astype(int), (lag < length - 1) / multiple**0.5
        comb[whole, column] += weight * (1 - lag % 1)
        comb[whole + 1, column] += weight * (lag % 1)
    lags = np.arange(length + 1)[:, None]
    between = (lags > pitches / 2) & (lags < 8.5 * pitches)
    comb -= between / np.maximum(1, (lags / pitches)) ** 0.5 / pitches
    scores: Floats = (likeness @ comb[:-1] / 4.4).astype(np.float32)
    return scores


def _pairs(down: Floats, across: Floats) -> Iterator[tuple[float, int, int]]:
    """The best square cells, and the best squashed ones, as (score, index down, index across)."""
    for at in _peaks(np.sqrt(np.maximum(down, 0) * np.maximum(across, 0)))[:3]:
        yield math.sqrt(down[at] * across[at]), at, at
    y, x = int(down.argmax()), int(across.argmax())
    if 1.02 < 1.004 ** abs(y - x) < _SQUASH:
        yield 0.9 * math.sqrt(down[y] * across[x]), y, x


def _peaks(values: Floats) -> list[int]:
    """The places of the positive local maxima, the highest first."""
    at = np.flatnonzero(
        (values > np.roll(values, 1)) & (values >= np.roll(values, -1)) & (values > 0)
    )
    return [int(place) for place in at[np.argsort(-values[at])]]


def _axes(span: tuple[int, Floats], pitch: float) -> list[Axis]:
    """The likely borders: the strongest edge in a cell may also be a stroke of its digits."""
    start, profile = span
    pitch = _sharpest(profile, pitch, 0.02)
    fold = _folded(profile, pitch)
    first = int(fold.argmax())
    apart = np.abs((np.arange(_BINS) - first + _BINS / 2) % _BINS - _BINS / 2) > _BINS / 4
    broad = sum(np.roll(fold, shift) for shift in range(-3, 4))
    second = int(np.where(apart, broad, -1).argmax())
    return [Axis(start + _centred(fold, at / _BINS) * pitch, pitch) for at in (first, second)]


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
        offsets = (np.arange(_BINS) / _BINS - border + 0.5) % 1 - 0.5
        border += float(np.average(offsets, weights=weights * (np.abs(offsets) < 0.19)))
    return border
