"""Random lines of numbers, words and signs, with what stands at each place, to train on."""

import functools
import io
import string

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from deduce.screenshots.lettering import (
    ALPHABET,
    BORDER,
    CLOCK,
    HEIGHT,
    ICON,
    LETTER,
    MINE,
    STEP,
)
from tests.deduce.screenshots import artwork, signs
from tests.deduce.screenshots.artwork import colour, pick, shaded
from tests.deduce.screenshots.skins import muted, standing_out

IGNORED = -1
WIDTH = 224  # of a strip
WORDS = """Mines Mines: Time: Flags Marked: Score Level Game Help Options Settings View File Edit
    New Pause Medium Easy Hard Expert Beginner Intermediate Normal Best left of Bombs Minesweeper
    MINES TIME SCORE BOMBS Solve OK All Tools % s x AM PM 3BV/s ( ) [ ] Play Quit Info""".split()  # noqa: SIM905
NO_TEXT = ("D050000L", "Symbol", "Math", "Hairline", "Thin", "Z003", "Emoji", "DSEG", "wesome",
           "Material", "Fallback", "ancient")  # fmt: skip
# For each font of icons: its mines and flags, its clocks, and other things.
ICONS = {
    "fontawesome-webfont.ttf": ("\uf024\uf11d\uf1e2", "\uf017\uf250\uf251\uf252\uf254",
                                [*range(0xF000, 0xF0A3), *range(0xF118, 0xF11C)]),
    "MaterialIcons-Regular.ttf": ("\ue153\ue16e", "\ue425\ue192\ue855\ue88b\ue88c",
                                  [*range(0xE5C3, 0xE5DE), *range(0xE84D, 0xE8FF),
                                   *range(0xE034, 0xE051), *range(0xE1A3, 0xE1AB)]),
    "NotoColorEmoji.ttf": ("🚩💣", "⏱⏰⌛⏳🕐🕓⏲", [*map(ord, "🙂🙂😀😎😵😮🏆⭐❤💡💰💎⚙🔄👑🔥")]),
}  # fmt: skip


class Stock:
    """The fonts in a folder, and signs from those and from the tests' renderer."""

    def __init__(self, folder):
        files = sorted(folder.rglob("*.[ot]tf"))
        fonts = [str(file) for file in files if not any(name in str(file) for name in NO_TEXT)]
        upright = [font for font in fonts if "Italic" not in font and "Oblique" not in font]
        self.fonts = fonts[::4] + upright * 2
        self.icons = [(str(file), *ICONS[file.name]) for file in files if file.name in ICONS]

    def sign(self, rng, symbol, ink):
        font, mines, clocks, others = pick(rng, self.icons)
        if rng.random() < (0.85 if symbol == ICON else 0.25):
            others = [chr(code) for code in others if chr(code) not in mines + clocks]
            sign = _icon(font, pick(rng, {MINE: mines, CLOCK: clocks, ICON: others}[symbol]))
            if "Emoji" not in font:
                alpha, sign = sign.getchannel("A"), Image.new("RGBA", sign.size, ink)
                sign.putalpha(alpha)
        elif symbol == ICON:
            sign = pick(rng, [artwork.pointer, artwork.cross])(rng)
        else:
            sign = (signs.mine if symbol == MINE else signs.clock)(rng, ink)
        return signs.on_button(rng, sign) if rng.random() < 0.2 else sign


@functools.cache
def _icon(font, character):
    layer = Image.new("RGBA", (160, 160))
    face = ImageFont.truetype(font, 109)  # the one size of the coloured font
    ImageDraw.Draw(layer).text((10, 10), character, "white", face, embedded_color=True)
    return ImageOps.pad(layer.crop(layer.getbbox()), (artwork.SIDE,) * 2)


@functools.lru_cache(maxsize=3000)
def _face(font, size):
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _letter(font, size, character, mode):
    """The mask, with the baseline a third of the way up, and the step to the next letter."""
    step = _face(font, size).getlength(character)
    mask = Image.new("L", (int(step) + 4, size * 3 // 2))
    draw = ImageDraw.Draw(mask)
    draw.fontmode = mode
    draw.text((2, size), character, 255, _face(font, size), "ls")
    return mask, step


def _number(rng):
    a, b = (str(rng.integers(10 ** pick(rng, [1, 2, 2, 2, 3]))) for _ in range(2))
    return pick(rng, [a, a, a, a, a.zfill(3), f"-{a}", f"{a}/{b}", f"{a}/{b}", f"{a} / {b}",
                      f"{a[:2]:0>2}:{b[:2]:0>2}", f"{a[0]}:{b[:2]:0>2}", f"{a}.{b}"])  # fmt: skip


class Line:
    """A picture that is written on from left to right. `marks` has each label, middle and width."""

    def __init__(self, rng, stock):
        self.rng, self.stock, self.marks = rng, stock, []
        self.font, self.size = (
            pick(rng, stock.fonts),
            pick(rng, [10, 11, 12, 13, 15, 18, 21, 26, 30]),
        )
        self.mode = "1" if rng.random() < 0.08 else "L"
        _, top, _, bottom = _letter(self.font, self.size, "8", self.mode)[0].getbbox()
        self.tall, self.rise = bottom - top, top
        self.ground = pick(rng, [muted(rng), colour(rng), (192,) * 3, (240,) * 3, (30,) * 3])
        self.picture = Image.new("RGB", (self.tall * 30, self.tall * 6), self.ground)
        self.draw = ImageDraw.Draw(self.picture)
        self.top, self.x = self.tall * 5 // 2, rng.uniform(0, 3) * self.tall
        for _ in range(pick(rng, [0, 1, 2])):  # the edges of bars and of the board
            y = self.tall * (3 + pick(rng, [-1, 1]) * rng.uniform(0.65, 1.3))
            ends = sorted([y, y + np.sign(y - self.top) * pick(rng, [1, 2, self.tall])])
            self.draw.rectangle((0, ends[0], self.picture.width, ends[1]), muted(rng))
        displays = [self.display] * 7 if self.tall > 11 else []
        parts = [self.number] * 6 + [self.sign] * 5 + displays + [self.word] * 3 + [self.rule]
        while self.x < self.tall * 24:
            pick(rng, parts)()
            self.x += self.tall * (0.35 + rng.exponential(0.55))

    def ink(self, ground):
        plain = pick(self.rng, [None, (255, 255, 255), (0, 0, 0)])
        return standing_out(self.rng, ground, plain)

    def panel(self, width, ground, room):
        """A box for what comes next, with this many digits' heights of room above and below."""
        rng = self.rng
        across, down = self.tall * (room + pick(rng, [0, rng.random()])), self.tall * room
        box = self.x, self.top - down, self.x + width + 2 * across, self.top + self.tall + down - 1
        edge = pick(rng, [None, shaded(ground, 70), shaded(ground, -70)]) if down > 2 else None
        self.draw.rounded_rectangle(np.round(box).tolist(), pick(rng, [0, 0, 3]), ground, edge)
        self.x += across
        return across

    def text(self, text, symbols):
        rng, ground, after = self.rng, self.ground, 0
        letters = [_letter(self.font, self.size, character, self.mode) for character in text]
        spacing = self.tall * pick(rng, [0, 0, 0, rng.uniform(-0.06, 0.25)])
        if rng.random() < 0.25:
            ground = pick(rng, [colour(rng), muted(rng), (0, 0, 0)])
            width = sum(step + spacing for _, step in letters)
            after = self.panel(width, ground, rng.uniform(0.12, 0.6))
        ink = self.ink(ground)
        for (mask, step), symbol in zip(letters, symbols, strict=True):
            self.picture.paste(ink, (round(self.x) - 2, self.top - self.rise), mask)
            if symbol != " ":
                self.marks.append((ALPHABET.index(symbol), round(self.x) + step / 2, step))
            self.x += step + spacing
        self.x += after

    def number(self):
        text = _number(self.rng)
        self.text(text, text.replace(".", ":"))

    def word(self):
        rng = self.rng
        noise = "".join(rng.choice(list(string.ascii_letters), 4))
        text = pick(rng, [pick(rng, WORDS), pick(rng, WORDS), noise.capitalize()])
        self.text(text, [c if c in "3/:" else LETTER for c in text])

    def display(self):
        rng, make = self.rng, signs.Display(self.rng)
        text = pick(rng, ["{:03}", "{:03}", "{:03}", "{:3}", "{}"]).format(
            pick(rng, [rng.integers(-20, 100), rng.integers(1000), rng.integers(1000)])
        )
        step = max(4, round(self.tall * (make.width + make.space) / artwork.SIDE))
        ground = pick(rng, [(0, 0, 0), (0, 0, 0), (0, 0, 0), self.ground, muted(rng)])
        ink = (255, 0, 0) if sum(ground) == 0 and rng.random() < 0.6 else self.ink(ground)
        after = self.panel(step * len(text), ground, rng.uniform(0.02, 0.16))
        for character in text:
            mask = make.mask(character).resize((step, self.tall), Image.Resampling.BOX)
            self.picture.paste(ink, (round(self.x), self.top), mask)
            if character != " ":
                self.marks.append((ALPHABET.rindex(character), self.x + step / 2, step))
            self.x += step
        self.x += after

    def sign(self):
        rng = self.rng
        symbol = pick(rng, [MINE, MINE, CLOCK, ICON, ICON])
        side = round(self.tall * pick(rng, [rng.uniform(1.1, 2.1), rng.uniform(1.1, 2.9)]))
        sign = self.stock.sign(rng, symbol, self.ink(self.ground)).resize((side, side))
        y = self.top + (self.tall - side) / 2 + rng.normal(0, 0.1) * self.tall
        self.picture.paste(sign, (round(self.x), round(y)), sign)
        self.marks.append((ALPHABET.index(symbol), self.x + side / 2, side))
        self.x += side

    def rule(self):
        """An upright line, as a frame has, which is no 1."""
        width, reach = pick(self.rng, [0, 1, 2, 4]), self.tall * self.rng.uniform(0.4, 2)
        box = self.x, self.top - reach, self.x + width, self.top + self.tall + reach
        self.draw.rectangle(box, muted(self.rng))
        self.x += width + self.tall * pick(self.rng, [0, 2])


def example(rng, stock):
    """A strip, and for each of its places 0 for nothing, a label from 1, or IGNORED."""
    line = Line(rng, stock)
    picture, tall = line.picture, line.tall
    if rng.random() < 0.3:
        scale = rng.uniform(min(1, 6.5 / tall), 1.2)
        method = pick(rng, [Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
        picture = picture.resize([round(side * scale) for side in picture.size], method)
    if rng.random() < 0.3:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=int(rng.integers(45, 95)))
        picture = Image.open(file)
    # A line is found only roughly. One that is far out holds nothing that may be read.
    height, off = tall * rng.uniform(0.87, 1.27), rng.normal(0, 0.06)
    if is_astray := rng.random() < 0.03:
        height, off = pick(rng, [(tall * 0.5, pick(rng, [-0.25, 0.25])), (tall, 0.6), (tall, -0.6)])
    middle = line.top + tall * (0.5 + off)
    width = min(line.picture.width, WIDTH * height / HEIGHT * rng.uniform(0.72, 1.12))
    box = np.array([0, middle - height, width, middle + height])
    box *= np.tile(np.divide(picture.size, line.picture.size), 2)
    strip = picture.resize((WIDTH, 2 * HEIGHT), Image.Resampling.BILINEAR, box.tolist())
    places = np.arange(BORDER + STEP / 2, WIDTH - BORDER, STEP)
    labels = np.zeros(len(places), np.int64)
    for label, x, step in line.marks:
        away, core = np.abs(places - x * WIDTH / width), max(1.05, 0.16 * step * WIDTH / width)
        labels[(away < core * 1.3 + 0.6) & (labels == 0)] = IGNORED
        labels[away < core] = 1 + (ALPHABET.index(LETTER) if is_astray else label)
    return np.asarray(strip), labels
