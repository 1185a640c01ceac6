"""Seeded windows whose status line has a counter in some style, among clocks and scores."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.deduce.screenshots import signs
from tests.deduce.screenshots.artwork import SIDE, pick
from tests.deduce.screenshots.skins import muted, standing_out

FLAG, CLOCK, WIDE = "<flag>", "<clock>", "<wide>"
# What stands on the line, from left to right. Square brackets hold seven-segment digits.
COUNTERS = {
    "segments": ["[{left:03}]", WIDE, "[{seconds:03}]"],
    "signs before": ["Medium", WIDE, FLAG, "{left}", CLOCK, "{seconds:03}"],
    "clock first": [CLOCK, "{seconds}", FLAG, "{left}"],
    "signs after": ["{left}", FLAG, "{seconds}", CLOCK],
    "signs outside": [CLOCK, "{seconds}", WIDE, "{left}", FLAG],
    "phone": ["Score {score}", WIDE, CLOCK, "{time}", FLAG, "{left}"],
    "fraction": ["Mines: {flags}/{total}", "Time: {time}"],
}
NO_COUNTERS = {
    "clock": [CLOCK, "{seconds}"],
    "segment clock": [CLOCK, "[{seconds:03}]", WIDE, "Help"],
    "score": ["Score: {score}", WIDE, "{seconds}", WIDE, "{time}"],
    "flag button": [CLOCK, "{seconds}", FLAG],
    "flags placed": [FLAG, "{flags}", CLOCK, "{time}"],
    "status bar": ["{time}", WIDE, "{score}%", "Level {seconds}"],
}


def status_line(rng, parts, tall, font=None):
    """The parts side by side, with digits `tall` pixels high."""
    ground = muted(rng)
    ink = standing_out(rng, ground, by=90)
    face = ImageFont.truetype(font, tall * 1.4) if font else ImageFont.load_default(tall * 1.4)
    line = Image.new("RGB", (40 * tall, 3 * tall), ground)
    draw, make, x = ImageDraw.Draw(line), signs.Display(rng), tall
    lit = standing_out(rng, (0, 0, 0), pick(rng, [None, (255, 0, 0)]), by=70)
    for part in parts:
        if part in (FLAG, CLOCK):
            side = round(tall * rng.uniform(1.3, 2))
            sign = (signs.mine if part == FLAG else signs.clock)(rng, ink).resize((side, side))
            line.paste(sign, (x, (3 * tall - side) // 2), sign)
            x += side
        elif part.startswith("["):
            masks = np.pad(np.hstack([make.mask(digit) for digit in part[1:-1]]), 4)
            mask = Image.fromarray(masks).resize([n * 2 * tall // SIDE for n in masks.shape[::-1]])
            line.paste("black", (x, tall // 3, x + mask.width, tall // 3 + mask.height))
            line.paste(lit, (x, tall // 3), mask)
            x += mask.width
        elif part == WIDE:
            x += 3 * tall
        else:
            draw.text((x, 2 * tall), part, ink, face, "ls")
            x += round(face.getlength(part))
        x += round(tall * rng.uniform(0.7, 1.2))
    return line.crop((0, 0, x + tall, line.height))


def window(rng, cells, line, below=False):
    """A picture of the cells with the line above or below them, and the cells' box."""
    margin = int(rng.integers(8, 24))
    width = max(cells.width + 2 * margin, line.width + margin)
    picture = Image.new(
        "RGB", (width, cells.height + line.height + 2 * margin), line.getpixel((0, 0))
    )
    top = margin if below else margin + line.height
    picture.paste(line, (margin, margin + cells.height if below else margin))
    picture.paste(cells, (margin, top))
    return picture, (margin, top, margin + cells.width, top + cells.height)
