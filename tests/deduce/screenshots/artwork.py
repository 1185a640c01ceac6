"""Seeded digits, flags, mines and stray marks, each on a clear square of SIDE pixels."""

import functools
import math

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

SIDE = 64

# Pen strokes through a box of 0-9 by 0-9, as "xy xy ...", with "," where the pen lifts.
STROKES = {
    0: ["10 80 91 98 89 19 08 01 10", "00 90 99 09 00"],
    1: ["23 50 59,09 99", "13 50 59,09 99,22 52", "22 50 59", "50 59", "20 50 59,19 99"],
    2: ["02 01 10 80 91 93 17 08 09 99", "00 90 94 04 09 99", "01 10 80 91 93 84 15 06 09 99"],
    3: ["00 80 91 93 84 34,84 95 98 89 09", "00 90 99 09,24 94",
        "01 10 80 91 93 74 44,74 96 98 89 19 08"],
    4: ["30 04 94,70 79", "20 05 95,70 79", "00 05 95,90 99", "79 70 06 96", "00 06 96,72 79"],
    5: ["90 00 04 84 95 98 89 09", "90 00 04 94 99 09", "90 00 04 74 96 97 79 19 08"],
    6: ["80 10 01 08 19 89 98 95 84 04", "90 00 09 99 94 04", "70 30 03 08 19 89 98 95 84 04"],
    7: ["00 90 92 59", "00 90 99", "02 00 90 92 46 49", "00 90 39"],
    8: ["10 80 91 93 84 14 03 01 10,14 05 08 19 89 98 95 84", "00 90 99 09 00,04 94"],
}  # fmt: skip
PIPS = ["44", "14 74,11 77,24 64", "11 44 77,41 17 77,11 71 47,22 62 46", "11 71 17 77",
        "11 71 44 17 77", "11 71 14 74 17 77", "11 71 14 44 74 17 77",
        "11 41 71 14 74 17 47 77"]  # fmt: skip


def pick(rng, options):
    return options[rng.integers(len(options))]


def colour(rng):
    return tuple(rng.integers(0, 256, 3).tolist())


def shaded(rgb, by):
    return tuple(np.clip(np.add(rgb, by), 0, 255).astype(int).tolist())


def _canvas(side=SIDE):
    layer = Image.new("RGBA", (side, side))
    return layer, ImageDraw.Draw(layer)


@functools.lru_cache(maxsize=20_000)
def letters(text, font=None, bold=0):
    """A tight mask of text, in a font file or else Pillow's own font."""
    face = _face(font)
    mask = Image.new("L", (60 * len(text) + 20, 90))
    ImageDraw.Draw(mask).text((8, 8), text, 255, face, stroke_width=bold)
    return mask.crop(mask.getbbox())


@functools.cache
def _face(font):
    return ImageFont.truetype(font, 48) if font else ImageFont.load_default(48)


def _stroked(strokes, pen):
    across, down = pen
    mask = Image.new("L", (60, 60))
    draw = ImageDraw.Draw(mask)
    for stroke in strokes.split(","):
        points = np.array([[int(x), int(y)] for x, y in stroke.split()], float)
        points[points[:, 1] == 4, 1] = 4.4
        points *= (59 - across) / 9, (59 - down) / 9
        for start, end in zip(points[:-1], points[1:], strict=True):  # noqa: RUF007
            corners = [(0, 0), (across, 0), (across, down), (0, down)]
            for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
                side = [start + one, start + other, end + other, end + one]
                draw.polygon([tuple(point) for point in side], 255)
    return mask.crop(mask.getbbox())


def _pips(rng, number, radius):
    mask = Image.new("L", (60, 60))
    for x, y in pick(rng, PIPS[number - 1].split(",")).split():
        ImageDraw.Draw(mask).circle((6 * int(x) + 6, 6 * int(y) + 6), radius, 255)
    return mask


def _hollow(mask):
    mask = ImageOps.expand(mask, 1)
    return ImageChops.subtract(mask, mask.filter(ImageFilter.MinFilter(7)))


def digit_masks(rng, fonts, kind):
    """Masks of 0 to 8 in one hand: "font", "block" or "pips"."""
    font, bold = pick(rng, fonts), pick(rng, [0, 0, 0, 1, 2])
    masks = [letters(str(number), font, bold) for number in range(9)]
    if kind == "pips":
        radius = rng.uniform(7, 13)
        masks[1:] = [_pips(rng, number, radius) for number in range(1, 9)]
    elif kind == "block":
        across = rng.uniform(8, 21)
        pen, width = (across, min(13, across * rng.uniform(0.6, 1))), rng.uniform(0.6, 1.1)
        masks = [_stroked(pick(rng, STROKES[number]), pen) for number in range(9)]
        masks = [mask.resize((round(mask.width * width), mask.height)) for mask in masks]
    if kind == "font" and rng.random() < 0.04:  # hollow
        masks = [_hollow(letters(str(number), font, 3)) for number in range(9)]
    elif kind != "pips" and rng.random() < 0.2:  # a bitmap font
        rows = rng.integers(9, 14)
        small = [m.resize((max(1, round(m.width * rows / m.height)), rows)) for m in masks]
        masks = [m.point(lambda v: 255 * (v > 100)) for m in small]
        masks = [m.resize((m.width * 4, m.height * 4), Image.Resampling.NEAREST) for m in masks]
    return masks


def inked(mask, ink, height, stretch=1.0):
    """The mask in one colour, centred, `height` of the square tall."""
    tall = max(2, round(height * SIDE))
    wide = max(1, min(SIDE - 8, round(tall * stretch * mask.width / mask.height)))
    alpha = Image.new("L", (SIDE, SIDE))
    alpha.paste(mask.resize((wide, tall)), ((SIDE - wide) // 2, (SIDE - tall) // 2))
    layer = Image.new("RGBA", (SIDE, SIDE), ink)
    layer.putalpha(alpha)
    return layer


def _fitted(rng, layer, height):
    layer = layer.crop(layer.getbbox())
    scale = height * SIDE / max(layer.size)
    size = round(layer.width * scale * rng.uniform(0.85, 1.1)), round(layer.height * scale)
    square = Image.new("RGBA", (SIDE, SIDE))
    square.paste(layer.resize(size), ((SIDE - size[0]) // 2, (SIDE - size[1]) // 2))
    return square


def flag(rng, ink, height):
    """A pennant or a banner on a pole, which may lean and may stand on a foot."""
    layer, draw = _canvas(96)
    u = rng.uniform
    cloth = ink if rng.random() < 0.3 else (int(u(190, 255)), int(u(0, 90)), int(u(0, 70)))
    pole = pick(rng, [ink, ink, cloth, (0, 0, 0), (235, 235, 235)])
    top, hem, fly, thick = 8, u(26, 46), 32 + u(18, 46), u(0.6, 3)
    wave, middle = u(2, 6), (top + hem) / 2
    shapes = [
        [(32, top), (fly, middle + u(-4, 6)), (32, hem)],
        [(32, top), (fly, middle), (32, hem)],
        [(32, top), (46, middle - 6), (fly, middle), (46, middle + 5), (32, hem)],
        [(32, top), (fly, middle - 2), (fly, middle + 2), (32, hem)],
        [(32, top), (fly, top), (fly, hem), (32, hem)],
        [(32, top), (fly, top), (fly - 8, middle), (fly, hem), (32, hem)],
        [(32, top), (46, top), (48, top + wave), (fly + 4, top + wave),
         (fly + 4, hem + wave), (45, hem + wave), (43, hem), (32, hem)],
    ]  # fmt: skip
    draw.rectangle((32 - thick, top + pick(rng, [0, 0, -3, 8]), 32 + thick, 56), pole)
    edge = pick(rng, [None, None, None, pole])
    draw.polygon([(x - thick, y) for x, y in pick(rng, shapes)], cloth, edge, 2)
    if rng.random() < 0.3:  # a fold
        draw.polygon([(32, middle), (fly - 6, middle), (32, hem)], shaded(cloth, -u(40, 130)))
    foot, rise = u(7, 22), u(3, 14)
    match rng.integers(6):
        case 0:
            draw.polygon([(32 - foot, 57), (32, 55 - rise), (32 + foot, 57)], pole)
        case 1:
            draw.rectangle((32 - foot, 57 - rise * 0.7, 32 + foot, 57), pole)
            draw.rectangle((32 - foot / 2, 55 - rise, 32 + foot / 2, 57), pole)
        case 2:
            draw.rounded_rectangle((32 - foot, 55 - rise / 2, 32 + foot, 57), 3, pole)
    if rng.random() < 0.25:
        layer = layer.rotate(u(-22, 22), Image.Resampling.BILINEAR)
    if rng.random() < 0.45:
        layer = layer.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return _fitted(rng, layer, height)


def mine(rng, ink, height):
    """A ball with spikes or a fuse, a plain ball, or a star."""
    layer, draw = _canvas()
    ink = pick(rng, [ink, ink, (0, 0, 0), (50, 50, 55)])
    radius, spikes = rng.uniform(13, 25), pick(rng, [0, 1, 1, 4, 6, 8, 8, 8, 8, 12])
    turn, thick = rng.uniform(-2, -0.5) if spikes == 1 else 0, int(rng.integers(3, 10))
    corner_reach = rng.uniform(0.82, 1)
    for spike in range(spikes):
        angle, reach = turn + 2 * math.pi * spike / spikes, 30 * (corner_reach if spike % 2 else 1)
        tip = 32 + reach * math.cos(angle), 32 + reach * math.sin(angle)
        draw.line([(32, 32), tip], ink, thick)
    if spikes == 1 and rng.random() < 0.6:
        draw.circle(tip, 5, (255, int(rng.integers(60, 220)), 0))
    if spikes < 6 or rng.random() < 0.9:
        draw.circle((32, 32), radius, ink)
    if rng.random() < 0.15:  # a sphere in the light
        for step in range(1, 6):
            draw.circle((32 - step, 32 - step), radius * (1 - step / 6), shaded(ink, 22 * step))
    elif rng.random() < 0.6:
        shine = 32 - radius * pick(rng, [0.35, 0.35, 0])
        draw.circle(
            (shine, shine), radius * rng.uniform(0.15, 0.35), (int(rng.integers(140, 256)),) * 3
        )
    return _fitted(rng, layer, height)


def pointer(rng):
    """A mouse pointer."""
    layer, draw = _canvas()
    arrow = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11)], float)
    arrow = arrow * rng.uniform(1.5, 4) + rng.uniform(8, 28, 2)
    fill, edge = pick(rng, [("white", "black"), ("black", "white")])
    draw.polygon([tuple(point) for point in arrow], fill, edge, 3)
    return layer


def cross(rng):
    layer, draw = _canvas()
    near, thick = rng.uniform(6, 16), int(rng.integers(4, 9))
    ink = pick(rng, [(255, 0, 0), (200, 0, 0), colour(rng)])
    draw.line([(near, near), (SIDE - near, SIDE - near)], ink, thick)
    draw.line([(near, SIDE - near), (SIDE - near, near)], ink, thick)
    return layer


def dialog(rng):
    """The corner or the side of another window, over much of the middle."""
    layer, draw = _canvas()
    corner = rng.uniform(-20, 28, 2).tolist()
    corner[rng.integers(2)] = rng.uniform(18, 32)
    draw.rectangle((*corner, 99, 99), colour(rng), colour(rng), int(rng.integers(4)))
    return layer.rotate(90 * rng.integers(4))


def stray_mark(rng, fonts, ink, height):
    """Something that is no clue, flag or mine."""
    layer, draw = _canvas()
    font = pick(rng, fonts)
    match rng.integers(9):
        case 0 | 1:
            return inked(letters(pick(rng, "????9#@%&AEHKMNRUVWXYacemnuwx+"), font), ink, height)
        case 2:
            text = pick(rng, [str(rng.integers(10, 100)), f"{rng.integers(100)}%", "an", "Me"])
            return inked(letters(text, font), ink, rng.uniform(0.25, 0.5))
        case 3:
            return pointer(rng)
        case 4:
            return cross(rng)
        case 5 | 6:
            near = rng.uniform(10, 26)
            corners = np.array([near, near, SIDE - near, SIDE - near]) + rng.uniform(-3, 3, 4)
            draw.rounded_rectangle(corners.round().tolist(), 3, pick(rng, [ink, colour(rng)]))
        case _:
            for _ in range(rng.integers(2, 6)):
                corners = rng.uniform(-10, SIDE + 10, 8).tolist()
                if rng.random() < 0.5:
                    draw.line(corners, pick(rng, [ink, colour(rng)]), int(rng.integers(2, 9)))
                else:
                    draw.polygon(corners, colour(rng))
    return layer
