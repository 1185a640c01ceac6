"""Seeded parts of a game's status line: seven-segment digits, and the signs beside numbers."""

import math

import numpy as np
from PIL import Image, ImageDraw

from tests.deduce.screenshots import artwork
from tests.deduce.screenshots.artwork import SIDE, colour, pick, shaded
from tests.deduce.screenshots.scenes import SEGMENTS


class Display:
    """One make of seven-segment digits."""

    def __init__(self, rng):
        self.width, self.pen = rng.uniform(26, 40), rng.uniform(2.5, 6)
        self.gap, self.space = rng.uniform(0, 2.2), rng.uniform(4, 13)
        self.unlit = int(255 * pick(rng, [0, rng.uniform(0.05, 0.3), rng.uniform(0.2, 0.5)]))
        self.is_mitred, self.slant = rng.random() < 0.5, pick(rng, [0, 0, 0, 0, 0.1])
        if rng.random() < 0.4:  # stout and close, as in the first game
            self.width, self.pen = rng.uniform(31, 36), rng.uniform(4, 5.5)
            self.gap, self.space = rng.uniform(0.5, 3), rng.uniform(4, 8)
            self.unlit, self.is_mitred, self.slant = int(rng.integers(30, 135)), True, 0
        self.segments = SEGMENTS | {" ": ""}
        if rng.random() < 0.15:
            self.segments |= {"6": "cdefg", "9": "abcfg"}
        if rng.random() < 0.15:
            self.segments |= {"7": "abcf"}

    def mask(self, character):
        """SIDE pixels tall, and as wide as the step to the next digit."""
        mask = Image.new("L", (round(self.width + self.space), SIDE))
        pen, gap = self.pen, self.gap
        left, right = self.space / 2 + pen, self.space / 2 + self.width - pen
        top, middle, bottom = pen, SIDE / 2, SIDE - pen
        # Each bar's ends, its place across, and the side that faces outwards.
        bars = {"a": (left, right, top, -1), "g": (left, right, middle, 0),
                "d": (left, right, bottom, 1), "f": (top, middle, left, -1),
                "b": (top, middle, right, 1), "e": (middle, bottom, left, -1),
                "c": (middle, bottom, right, 1)}  # fmt: skip
        for name, (start, end, at, outwards) in bars.items():
            insets = [pen, 0, pen]
            if self.is_mitred and outwards:
                insets[1 + outwards] = -pen
            one_end = list(zip(insets, (at - pen, at, at + pen), strict=True))
            points = [(start + gap + inset, side) for inset, side in one_end]
            points += [(end - gap - inset, side) for inset, side in reversed(one_end)]
            if name not in "adg":  # no bar reaches past the middle
                ends = (0, middle - gap) if name in "fb" else (middle + gap, SIDE)
                points = [(min(max(along, ends[0]), ends[1]), side) for along, side in points]
            points = points if name in "adg" else [point[::-1] for point in points]
            ImageDraw.Draw(mask).polygon(
                [(x + self.slant * (middle - y), y) for x, y in points],
                255 if name in self.segments[character] else self.unlit,
            )
        return mask


def mine(rng, ink):
    """A flag, a mine as cells have it, or a toothed ball."""
    if (kind := rng.random()) < 0.75:
        return (artwork.flag if kind < 0.4 else artwork.mine)(rng, ink, 0.95)
    layer = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(layer)
    angles = np.linspace(0, 2 * math.pi, 120)
    teeth = np.cos(pick(rng, [6, 8, 8, 10, 12]) * angles + rng.uniform(0, 6))
    depth = rng.uniform(2, 6)
    radii = 31 - depth + depth * np.clip(teeth * rng.uniform(1, 3) - rng.uniform(0, 1), -1, 1)
    outline = 32 + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    draw.polygon(outline.ravel().tolist(), ink)
    for _ in range(pick(rng, [0, 0, 8, 25])):  # studs and glints
        spot = rng.uniform(14, 50, 2).tolist()
        draw.circle(spot, rng.uniform(2, 5), shaded(ink, rng.uniform(-90, 130)))
    return layer


def clock(rng, ink):
    """A dial with hands, perhaps a stopwatch."""
    layer = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(layer)
    radius, pen = pick(rng, [30, 30, 25]), int(rng.integers(3, 8))
    middle = np.array([32, 62 - radius])
    face, hands = pick(rng, [(None, ink), (None, ink), ("white", colour(rng)),
                             (shaded(ink, -70), ink), (ink, shaded(ink, -120))])  # fmt: skip
    if radius < 30:
        draw.rectangle((25, 1, 39, 7), ink)
        draw.line([(32, 4), (32, 14)], ink, 5)
    draw.circle(middle.tolist(), radius, face, ink, pen)
    for angle in rng.uniform(0, 2 * math.pi, pick(rng, [1, 2, 2])):
        tip = middle + radius * rng.uniform(0.45, 0.75) * np.array([np.sin(angle), np.cos(angle)])
        draw.line([*middle.tolist(), *tip.tolist()], hands, int(rng.integers(3, 7)))
    for angle in np.arange(pick(rng, [0, 0, 4, 12])) * math.pi / 2 * pick(rng, [1, 1 / 3]):
        tick = middle + 0.7 * radius * np.array([np.sin(angle), np.cos(angle)])
        draw.circle(tick.tolist(), 1.5, hands)
    return layer


def on_button(rng, sign):
    """The sign on a disc or a square."""
    layer = Image.new("RGBA", (SIDE, SIDE))
    face = pick(rng, [colour(rng), (235, 235, 240), (192, 192, 192)])
    ImageDraw.Draw(layer).rounded_rectangle(
        (0, 0, SIDE - 1, SIDE - 1), pick(rng, [0, 8, 31, 31]), face, shaded(face, -70), 3
    )
    side = int(rng.integers(38, 54))
    layer.alpha_composite(sign.resize((side, side)), ((SIDE - side) // 2,) * 2)
    return layer
