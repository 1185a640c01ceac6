"""How many mines are left, by the red seven-segment counter above the board's left end?"""

import numpy as np
from numpy.typing import ArrayLike

from deduce.grid import Mask
from deduce.screenshots.count import Counter, usual_mines
from deduce.screenshots.grid import Grid
from deduce.screenshots.meaning import Reading
from deduce.screenshots.pixels import Floats, Pixels, resized

# Where each segment is sampled, as shares of a digit's width and height: left, top, right, bottom.
_SEGMENTS = {
    "a": (0.38, 0.0, 0.62, 0.14),
    "b": (0.72, 0.22, 1.0, 0.34),
    "c": (0.72, 0.66, 1.0, 0.78),
    "d": (0.38, 0.86, 0.62, 1.0),
    "e": (0.0, 0.66, 0.28, 0.78),
    "f": (0.0, 0.22, 0.28, 0.34),
    "g": (0.38, 0.43, 0.62, 0.57),
    "upper hole": (0.42, 0.24, 0.58, 0.32),
    "lower hole": (0.42, 0.68, 0.58, 0.76),
}
_DIGITS = {
    "abcdef": "0", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5", "acdefg": "6",
    "cdefg": "6", "abc": "7", "abcf": "7", "abcdefg": "8", "abcdfg": "9", "abcfg": "9",
}  # fmt: skip
_PITCH = 40  # pixels to a cell, as the counter is read


def counter_of(image: Pixels, grid: Grid, reading: Reading) -> Counter | None:
    """What the mine counter shows, where that is plain."""
    left, right = _numbers(image, grid)
    if left is None:
        return None
    flags, usual = int(reading.flags.sum()), usual_mines(grid.shape)
    # A few programs put the clock on the left, or count the flags placed, or show the total.
    is_other = (
        usual is not None
        and not 0 <= usual - left - flags <= reading.doubtful.sum()
        and (right == usual - flags or left in (flags, usual))
    )
    return None if is_other else Counter(left)


def _numbers(image: Pixels, grid: Grid) -> tuple[int | None, int | None]:
    """The numbers above the board's left half and right half, where they are plain to read."""
    left, top, right, _ = grid.box
    pitch, middle = grid.x.pitch, (left + right) / 2
    above = max(0, top - 5 * grid.y.pitch)
    if top - above < grid.y.pitch / 2:
        return None, None
    numbers = []
    for start, end in (
        (left - pitch, min(middle, left + 9 * pitch)),
        (max(middle, right - 9 * pitch), right + pitch),
    ):
        start, end = max(0, start), min(image.shape[1], end)
        size = round((end - start) * _PITCH / pitch), round((top - above) * _PITCH / grid.y.pitch)
        header = resized(image, size, (start, above, end, top))
        numbers.append(_number(header.astype(np.float32)))
    return numbers[0], numbers[1]


def _number(header: Floats) -> int | None:
    redness = header[..., 0] - np.maximum(header[..., 1], header[..., 2])
    for top, bottom in reversed(_runs((redness > 110).any(axis=1), _PITCH // 7)):
        if bottom - top >= _PITCH / 2:
            band = redness[top:bottom]
            # Unlit segments are dark red, up to half as bright.
            band = band / np.quantile(band[band > 110], 0.9)
            readings = {_digits(band > level) for level in (0.6, 0.68, 0.76)} - {None}
            if len(readings) == 1:
                return readings.pop()
    return None


def _digits(lit: Mask) -> int | None:
    rows = np.flatnonzero(lit.any(axis=1))
    lit = lit[rows[0] : rows[-1] + 1]
    runs = _runs(lit.any(axis=0), 1)
    height = len(lit)
    text = "".join(_digit(lit[:, start:end]) for start, end in runs)
    steps = np.diff([end for _, end in runs])
    is_even = (
        len(steps) and 0.4 * height < steps.min() and steps.max() < min(height, 1.35 * steps.min())
    )
    return (
        int(text) if is_even and len(text) in (3, 4) and text.removeprefix("-").isdigit() else None
    )


def _digit(lit: Mask) -> str:
    height, width = lit.shape
    rows = lit.sum(axis=1) > 0
    if not rows[: height // 3].any() and not rows[-height // 3 :].any():
        return "-" if width > height / 5 else "?"
    if width < height / 4:
        return "1" if rows.mean() > 0.6 else "?"
    shown = ""
    for name, (left, top, right, bottom) in _SEGMENTS.items():
        patch = lit[
            int(top * height) : int(bottom * height) + 1, int(left * width) : int(right * width) + 1
        ]
        share = patch.any(axis=0 if name in "adg" else 1).mean() if len(name) == 1 else patch.mean()
        if 0.35 < share < 0.65:
            return "?"
        shown += name if share > 0.5 else ""
    return _DIGITS.get(shown, "?")


def _runs(mask: ArrayLike, gap: int) -> list[tuple[int, int]]:
    """The starts and ends of the set stretches, parted by `gap` or more clear places."""
    places = np.flatnonzero(mask)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]
