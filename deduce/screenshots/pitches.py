"""In which windows of a picture do edges repeat both ways, and at about what pitch?"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce.position import Box
from deduce.screenshots.edges import Edges
from deduce.screenshots.pixels import Floats

SMALLEST_PITCH = 8.5
_WINDOWS = (144, 288, 576, 1152, 2304)
_STEP = 1.004  # from one pitch that is tried to the next
_SQUASH = 1.5  # the most that a cell may be wider than tall, or taller than wide
_MOST_PATTERNS = 22
_FAINTEST = 0.05  # strength of a repeat


class Pattern(NamedTuple):
    strength: float  # up to 1
    box: Box
    pitches: tuple[float, float]  # down and across

    def times(self, other: "Pattern") -> int:
        """How many of the other's cells go along one of these, or 0 if no whole number."""
        down, across = (a / b for a, b in zip(self.pitches, other.pitches, strict=True))
        times = round(down)
        return times if max(abs(down - times), abs(across - times)) < 0.02 * (times + 1) else 0

    def overlaps(self, other: "Pattern") -> bool:
        return all(
            self.box[way] < other.box[way + 2] and other.box[way] < self.box[way + 2]
            for way in (0, 1)
        )


def patterns(edges: Edges) -> Iterator[Pattern]:
    """The strongest first, less those that only say again what a stronger one said."""
    given: list[Pattern] = []
    for pattern in sorted(_all_patterns(edges), reverse=True):
        times = [pattern.times(other) for other in given]
        # Twice or thrice a pitch may be the true one, where strokes of digits repeat in between.
        echoed = (other for other, n in zip(given, times, strict=True) if n == 1 or n > 3)
        if times.count(1) < 3 and not any(map(pattern.overlaps, echoed)):
            given.append(pattern)
            yield pattern
            if len(given) == _MOST_PATTERNS:
                return


def _all_patterns(edges: Edges) -> Iterator[Pattern]:
    for boxes in _windows(edges.size):
        shorter, longer = sorted(boxes[0][2:])
        least, most = max(SMALLEST_PITCH, longer / 40), min(longer / 3.5, shorter / 2.8)
        pitches = least * _STEP ** np.arange(max(0, math.log(most / least, _STEP)))
        if len(pitches) < 3:
            continue
        spans = zip(*map(edges.profiles, boxes), strict=True)
        down, across = (_repeats(np.array([p for _, p in way]), pitches) for way in spans)
        for at in np.flatnonzero(np.maximum(down, across).max(axis=1) > _FAINTEST):
            for strength, y, x in _pairs(down[at], across[at]):
                yield Pattern(strength, boxes[at], (float(pitches[y]), float(pitches[x])))


def _windows(size: tuple[int, int]) -> Iterator[list[Box]]:
    """Overlapping boxes that cover the picture, a list for each size."""
    for side in _WINDOWS:
        width, height = min(side, size[0]), min(side, size[1])
        lefts = np.linspace(0, size[0] - width, math.ceil(2 * (size[0] - width) / side) + 1)
        tops = np.linspace(0, size[1] - height, math.ceil(2 * (size[1] - height) / side) + 1)
        yield [(x, y, x + width, y + height) for y in tops.astype(int) for x in lefts.astype(int)]
        if side >= max(size):
            return


def _repeats(profiles: Floats, pitches: NDArray[np.float64]) -> Floats:
    """For each profile and pitch, the autocorrelation at its multiples, over that between them."""
    length = profiles.shape[1]
    smooth = profiles + 0.5 * (np.roll(profiles, 1, axis=1) + np.roll(profiles, -1, axis=1))
    spectrum = np.fft.rfft(smooth - smooth.mean(axis=1, keepdims=True), 2 * length)
    power = np.fft.irfft(np.abs(spectrum) ** 2)[:, :length]
    # A row for each lag, as whole rows are much quicker to pick than columns.
    likeness = np.ascontiguousarray((power / (power[:, :1] + 0.02 * length)).T)
    multiples = np.arange(1, 9)
    lags = np.minimum(multiples * pitches[:, None], length - 1)
    whole, weights = lags.astype(int), (lags < length - 1) / multiples**0.5
    at = np.zeros((len(pitches), 1, len(profiles)), np.float32)
    for nearest, share in ((whole, 1 - lags % 1), ((whole + 1) % length, lags % 1)):
        at += (weights * share).astype(np.float32)[:, None] @ likeness[nearest]
    # The lags between are weighted alike: in full up to one pitch, and then ever less.
    start, knee, end = (
        np.minimum(share * pitches, length - 1).astype(int) for share in (0.5, 1, 8.5)
    )
    near, far = (
        likeness.cumsum(axis=0),
        (likeness / np.arange(length).clip(1)[:, None] ** 0.5).cumsum(axis=0),
    )
    between = (near[knee] - near[start]) / pitches[:, None]
    between += (far[end] - far[knee]) / pitches[:, None] ** 0.5
    scores: Floats = ((at[:, 0] - between).T / 4.4).astype(np.float32, order="C")
    return scores


def _pairs(down: Floats, across: Floats) -> Iterator[tuple[float, int, int]]:
    """The best square cells, and the best squashed ones, as (score, index down, index across)."""
    # A few cells with no lines between them may repeat one way only.
    down, across = np.maximum(down, _FAINTEST**2), np.maximum(across, _FAINTEST**2)
    for at in _peaks(down * across)[:3]:
        yield math.sqrt(down[at] * across[at]), at, at
    y, x = int(down.argmax()), int(across.argmax())
    if 1.02 < _STEP ** abs(y - x) < _SQUASH:
        yield 0.9 * math.sqrt(down[y] * across[x]), y, x


def _peaks(values: Floats) -> list[int]:
    """The places of the local maxima, the highest first."""
    ring = np.concatenate([values[-1:], values, values[:1]])
    at = np.flatnonzero((values > ring[:-2]) & (values >= ring[2:]))
    return list(map(int, at[np.argsort(-values[at])]))
