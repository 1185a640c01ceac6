"""Where do cells repeat? Lattices are proposed from straight edges, and ranked by their glyphs."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deduce.position import Box
from deduce.screenshots import glyphs
from deduce.screenshots.glyphs import Floats, Pixels
from deduce.screenshots.grid import Axis, Grid

SMALLEST_PITCH = 8.5
_RUN = 6  # pixels along which an edge must keep its sign
_WINDOWS = (144, 288, 576, 1152, 2304)
_SQUASH = 1.5  # the most that a cell may be wider than tall, or taller than wide
_SEEDS = 22
_PLAINLY_CLUES = 3.5  # legible cells, which settle that a patch is worth a try
_BINS = 48  # places within a cell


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


def _strength(pixels: Pixels) -> Floats:
    before, after = pixels[:, :-1], pixels[:, 1:]
    steps = np.maximum(before, after) - np.minimum(before, after)
    step = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    scale = np.log1p(np.maximum(np.arange(256, dtype=np.float32) - 1, 0) / 2)
    return np.pad(scale[step], ((0, 0), (1, 0)))


def proposals(image: Image.Image, edges: Edges) -> Iterator[Grid]:
    """Patches of lattices that may lie on a board, those that show the most clues first."""
    rest: list[tuple[float, Grid]] = []
    for repeats, box, pitches in _seeds(edges):
        scored = []
        for grid in _phases(image, edges, box, pitches):
            legible = _legibility(image, grid) ** 4
            scored.append((legible.sum() ** 2 / max(1, len(legible)), grid))
            if legible.sum() > 0.75 * len(legible) + 1:
                break
        clues, grid = max(scored, key=lambda pair: round(pair[0]))  # the first, if none shows any
        if clues >= _PLAINLY_CLUES:
            yield grid
        else:
            rest.append((clues + 2 * repeats, grid))
    yield from (grid for _, grid in sorted(rest, key=lambda pair: -pair[0]))


def _phases(
    image: Image.Image, edges: Edges, box: Box, pitches: tuple[float, float]
) -> Iterator[Grid]:
    """The cells in a box, for each place where the borders between them may be."""

    def cells(y: Axis, x: Axis) -> Grid:
        return Grid(y, x, y.within(box[1], box[3], 0.25), x.within(box[0], box[2], 0.25))

    down, across = map(_axes, edges.profiles(box), pitches)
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


def _legibility(image: Image.Image, grid: Grid, most: int = 20) -> Floats:
    """That of a sample of the cells that have something drawn in their middle."""
    contrast = glyphs.contrast(grid.tiles(image, 10))
    inked = np.argwhere(contrast >= max(glyphs.FAINTEST, contrast.max() // 4))
    cells = inked[:: len(inked) // (most + 1) + 1, :, None]
    tiles = [grid.around(*cell).mosaic(image, glyphs.SIDE) for cell in cells]
    return glyphs.legibility(np.array(tiles)) if tiles else np.zeros(0, np.float32)


def _windows(size: tuple[int, int]) -> Iterator[list[Box]]:
    """Overlapping boxes that cover the picture, a list for each size."""
    for side in _WINDOWS:
        width, height = min(side, size[0]), min(side, size[1])
        lefts = np.linspace(0, size[0] - width, math.ceil(2 * (size[0] - width) / side) + 1)
        tops = np.linspace(0, size[1] - height, math.ceil(2 * (size[1] - height) / side) + 1)
        yield [(x, y, x + width, y + height) for y in tops.astype(int) for x in lefts.astype(int)]
        if side >= max(size):
            return


def _seeds(edges: Edges) -> Iterator[tuple[float, Box, tuple[float, float]]]:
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
    for score, box, pair in sorted(found, key=lambda seed: -seed[0]):
        alike = [
            other
            for other, same in seeds
            if all(abs(a / b - 1) < 0.04 for a, b in zip(pair, same, strict=True))
        ]
        echoed = [other for other, fine in seeds if _is_multiple(pair, fine)]
        if len(alike) < 3 and not any(_overlap(box, other) for other in alike + echoed):
            seeds.append((box, pair))
            yield score, box, pair
            if len(seeds) == _SEEDS:
                return


def _is_multiple(pair: tuple[float, float], fine: tuple[float, float]) -> bool:
    """Whether a pitch is four or more times another. Twice or thrice may be the true one."""
    times = round(pair[0] / fine[0])
    return times >= 4 and all(
        abs(a / b / times - 1) < 0.02 for a, b in zip(pair, fine, strict=True)
    )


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
    places = np.arange(_BINS) / _BINS
    strongest = places[fold.argmax()]
    broad = np.sum([np.roll(fold, shift) for shift in range(-3, 4)], axis=0)
    next_strongest = places[np.where(abs(_offset(places, strongest)) > 0.25, broad, -1).argmax()]
    borders = [strongest]
    if np.interp(next_strongest, places, broad) - broad.min() > 0.25 * np.ptp(broad):
        borders.append(next_strongest)
    return [Axis(start + _centred(fold, border) * pitch, pitch) for border in borders]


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
