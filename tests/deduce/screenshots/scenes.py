"""Seeded games, and screenshots of them: a skin's cells in a window, on a desktop, as a file."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from tests.deduce.screenshots.artwork import colour, pick, shaded
from tests.deduce.screenshots.skins import Skin, muted, standing_out

AROUND = np.ones((3, 3), int)
LEVELS = [(9, 9, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99), (8, 10, 10), (14, 9, 22), (6, 12, 11)]
SEGMENTS = dict(zip("0123456789-", ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg",
                                    "abc", "abcdefg", "abcdfg", "g"], strict=True))  # fmt: skip
WORDS = ["Game", "Help", "New", "Options", "Time: 0:41", "12 of 40", "Level 3", "the", "minutes"]


def game(seed, rows, cols, mines, lost=False):
    """Rows of symbols as `Skin.draw` takes them: an opening, some more cells, and some flags."""
    rng = np.random.default_rng([seed, 2])
    layout = (rng.permutation(rows * cols) < mines).reshape(rows, cols)
    numbers = ndimage.convolve(layout.astype(int), AROUND, mode="constant")
    openings, _ = ndimage.label(numbers == 0, AROUND)
    shown = np.zeros_like(layout)
    for _ in range(int(rng.uniform(0.03, 0.3) * rows * cols)):
        beside = ndimage.binary_dilation(shown, AROUND) & ~shown & ~layout
        choices = np.argwhere(beside if beside.any() else numbers == numbers.min())
        row, col = pick(rng, choices)
        shown[row, col] = True
        if openings[row, col]:
            shown |= ndimage.binary_dilation(openings == openings[row, col], AROUND)
        if shown.mean() > 0.6:
            break
    symbols = np.where(shown, numbers.astype(str), np.where(layout & lost, "*", "-"))
    noticed = rng.random(layout.shape) < pick(rng, [0, 0.4, 0.7])
    symbols[layout & ndimage.binary_dilation(shown, AROUND) & noticed] = "F"
    return ["".join(row) for row in symbols]


def counter(text, height):
    """Red seven-segment digits on black, with the unlit segments dimly there."""
    panel = Image.new("RGB", (52 * len(text) + 8, 100))
    draw = ImageDraw.Draw(panel)
    bars = {"a": (8, 8, 0), "g": (8, 46, 0), "d": (8, 84, 0),
            "f": (8, 8, 1), "b": (44, 8, 1), "e": (8, 46, 1), "c": (44, 46, 1)}  # fmt: skip
    outline = np.array([(2, 0), (7, -5), (30, -5), (35, 0), (30, 5), (7, 5)])
    for place, character in enumerate(text):
        for name, (x, y, upright) in bars.items():
            points = (outline[:, ::-1] if upright else outline) + np.array(
                [x + 52 * place + 4, y + 4]
            )
            draw.polygon(
                points.ravel().tolist(), (255 if name in SEGMENTS[character] else 70, 0, 0)
            )
    return panel.resize((round(panel.width * height / 100), height), Image.Resampling.BOX)


def window(skin, rows, pitch, left=None, clock="042"):
    """The board under a header, and the box of its cells. `left` goes on a counter."""
    cells = skin.draw(rows, pitch)
    margin, header = round(pitch * skin.rng.uniform(0.5, 1.4)), round(pitch * 3.2)
    picture = Image.new(
        "RGB", (cells.width + 2 * margin, cells.height + header + margin), skin.ground
    )
    draw = ImageDraw.Draw(picture)
    box = margin, header, margin + cells.width, header + cells.height
    if skin.style in ("classic", "bevel"):
        rim = max(2, pitch // 6)
        draw.rectangle(
            np.add(box, (-rim, -rim, rim - 1, rim - 1)).tolist(), shaded(skin.ground, 50)
        )
        draw.rectangle(np.add(box, (-rim, -rim, -1, -1)).tolist(), shaded(skin.ground, -60))
    picture.paste(cells, box[:2])
    if left is None:
        font, ink = ImageFont.load_default(pitch * 0.7), standing_out(skin.rng, skin.ground)
        draw.text(
            (margin, pitch * skin.rng.uniform(0.5, 2)),
            "  ".join(skin.rng.choice(WORDS, 3)),
            ink,
            font,
        )
    else:
        panel, timer = (counter(text, round(pitch * 1.5)) for text in (f"{left:03}", clock))
        picture.paste(panel, (margin + pitch // 4, pitch))
        picture.paste(timer, (box[2] - timer.width - pitch // 4, pitch))
    return picture, box


def desktop(seed, size):
    """Wallpaper under windows of text, tables and icons, with no board anywhere."""
    rng = np.random.default_rng([seed, 3])
    blots = rng.integers(0, 256, (*rng.integers(2, 40, 2), 3), np.uint8)
    picture = Image.fromarray(blots).resize(size, Image.Resampling.BICUBIC)
    draw = ImageDraw.Draw(picture)
    for _ in range(4):
        x, y = (rng.uniform(-0.1, 0.7, 2) * size).astype(int)
        width, height = (rng.uniform(0.2, 0.5, 2) * size).astype(int)
        paper, step, kind = muted(rng), int(rng.integers(14, 30)), rng.integers(3)
        ink, font = standing_out(rng, paper), ImageFont.load_default(step * 0.7)
        draw.rectangle((x, y, x + width, y + height), paper, ink)
        for top in range(y, y + height - step, step):
            if kind == 0:
                draw.text(
                    (x + 5, top), " ".join(rng.choice(WORDS, width // step // 3 + 1)), ink, font
                )
            elif kind == 1:
                for start in range(x, x + width - 3 * step, 3 * step):
                    draw.rectangle((start, top, start + 3 * step, top + step), None, ink)
                    draw.text((start + 4, top + 2), str(rng.integers(300)), ink, font)
            elif (top - y) // step % 3 == 0:
                for start in range(x + step, x + width - 2 * step, 3 * step):
                    draw.rounded_rectangle(
                        (start, top, start + 2 * step, top + 2 * step), 5, colour(rng)
                    )
    return picture


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


class Shot(NamedTuple):
    file: bytes
    rows: list[str]
    left: int | None
    style: str
    box: tuple[float, ...]


def shot(seed, style=None, fonts=(None,)):
    """Any game in any skin: alone, in its window or on a desktop, perhaps scaled and compressed."""
    rng = np.random.default_rng([seed, 4])
    skin = Skin(seed, style, fonts)
    *shape, mines = pick(rng, LEVELS)
    rows = game(seed, *shape, mines, lost=rng.random() < 0.15)
    left = mines - "".join(rows).count("F") if skin.style in ("classic", "bevel") else None
    picture, box = window(skin, rows, int(max(14, 9 / skin.height) + rng.exponential(7)), left)
    if (framing := rng.random()) < 0.15:
        picture, left, box = picture.crop(box), None, np.subtract(box, box[:2] * 2)
    elif framing < 0.45:
        room = rng.integers(100, 600, 2)
        behind = desktop(seed, tuple((room + picture.size).tolist()))
        behind.paste(picture, corner := tuple(rng.integers(0, room).tolist()))
        picture, box = behind, np.add(box, corner * 2)
    shares = np.divide(box, picture.size * 2)
    if rng.random() < 0.5:
        scale = rng.uniform(0.8, 1.5)
        picture = picture.resize(
            [round(side * scale) for side in picture.size], Image.Resampling.BICUBIC
        )
    if rng.random() < 0.3:
        file = saved(picture, "JPEG", quality=int(rng.integers(60, 95)))
    else:
        file = saved(picture, compress_level=1)
    return Shot(file, rows, left, skin.style, tuple((shares * (picture.size * 2)).tolist()))
