"""Seeded skins: how some program that nobody has written would draw a board."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tests.deduce.screenshots import artwork
from tests.deduce.screenshots.artwork import SIDE, colour, pick, shaded

STYLES = ("classic", "bevel", "lines", "tiles", "checker", "gloss", "stipple", "merged")
USUAL_INKS = [(90, 90, 90), (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0),
              (0, 128, 128), (0, 0, 0), (128, 128, 128)]  # fmt: skip


def lightness(rgb):
    return float(np.dot(rgb, (0.3, 0.59, 0.11)))


def muted(rng):
    return shaded((rng.uniform(20, 240),) * 3, rng.normal(0, pick(rng, [0, 10, 40]), 3))


def standing_out(rng, ground, wanted=None, by=55, draw=colour):
    """`wanted` if it shows on the ground, or else some colour that does."""
    while wanted is None or abs(lightness(wanted) - lightness(ground)) < by:
        wanted = draw(rng)
    return wanted


class Skin:
    """`draw` takes rows of symbols: 0-8, - hidden, F a flag, * a mine, x a wrong flag, ? a mark."""

    def __init__(self, seed, style=None, fonts=(None,), pips=False):
        self.rng = rng = np.random.default_rng(seed)
        self.style = style = style or pick(rng, STYLES)
        self.fonts = fonts
        self.open = muted(rng)
        self.hidden = standing_out(rng, self.open, by=22, draw=muted)
        if style == "classic":
            self.open = self.hidden = (pick(rng, [192, 192, 198, 180, 75]),) * 3
        self.line = standing_out(rng, self.open, by=18, draw=muted)
        while abs(lightness(self.line) - lightness(self.hidden)) < 12:
            self.line = standing_out(rng, self.open, by=18, draw=muted)
        if style == "classic":
            self.line = shaded(self.open, -60)
        self.ground = self.line if style == "tiles" else self.open
        if style != "tiles":
            self.ground = standing_out(rng, self.open, by=20, draw=muted)
            while abs(lightness(self.ground) - lightness(self.hidden)) < 15:
                self.ground = standing_out(rng, self.open, by=20, draw=muted)
        self.rim = 8 if style == "classic" else int(rng.integers(3, 10))
        self.thin, self.corner = int(rng.integers(2, 5)), int(pick(rng, [0, 4, 8, 12, 12, 30]))
        self.finish = self._finish() if style == "gloss" else None
        self.checker = rng.uniform(6, 14) if style == "checker" else 0
        self.gradient = rng.uniform(-45, 45, 2) if style == "gloss" else np.zeros(2)
        self.sprites = self._sprites(pips)

    def _sprites(self, pips):
        rng, classic = self.rng, self.style == "classic"
        hand = "pips" if pips else "block" if rng.random() < (0.8 if classic else 0.12) else "font"
        masks = artwork.digit_masks(rng, self.fonts, hand)
        height = rng.uniform(0.55, 0.7) if classic else rng.uniform(0.24, 0.82)
        height = rng.uniform(0.65, 0.9) if pips else height
        self.height = height
        stretch, one_ink = 1 if pips else rng.uniform(0.85, 1.25), standing_out(rng, self.open)
        inks = pick(rng, [USUAL_INKS, USUAL_INKS, [None] * 9, [one_ink] * 9])
        faintest = pick(rng, [55, 55, 55, 30])
        tinted = self.style == "tiles" and rng.random() < 0.3
        self.shift = tuple(
            rng.normal(0, 1 + 4 * max(0, 0.8 - height), 2).round().astype(int).tolist()
        )
        self.shadow = pick(rng, [None] * 8 + [(0, 0, 0), (255, 255, 255)])
        self.outline = pick(rng, [1, 1, 4])
        hidden, opened = self._face(self.hidden, True), self._face(self.open, False)
        sprites = {"-": hidden, "0": opened}
        for number, (mask, ink) in enumerate(zip(masks, inks, strict=True)):
            paper = shaded(self.open, rng.normal(0, 25, 3)) if tinted else self.open
            digit = artwork.inked(mask, standing_out(rng, paper, ink, by=faintest), height, stretch)
            sprites[str(number or "o")] = self._over(self._face(paper, False), digit)
        size = np.clip(height + rng.uniform(-0.05, 0.15), 0.36, 0.82)
        for _ in range(20):  # until the cloth shows
            sprites["F"] = self._over(
                hidden, artwork.flag(rng, standing_out(rng, self.hidden), size)
            )
            if _shows(sprites["F"], hidden) > size**2 / 5:
                break
        for _ in range(20):
            ball = artwork.mine(rng, standing_out(rng, self.open), min(0.85, size * 1.15))
            sprites["*"] = self._over(opened, ball)
            if _shows(sprites["*"], opened) > size**2 / 4:
                break
        sprites["!"] = self._over(
            self._face(shaded((235, 30, 30), rng.normal(0, 25, 3)), False), ball
        )  # the mine that was hit
        sprites["x"] = self._over(sprites[pick(rng, "**F")], artwork.cross(rng))
        ink = standing_out(rng, self.hidden)
        sprites["?"] = self._over(hidden, artwork.stray_mark(rng, self.fonts, ink, height))
        cover = pick(rng, [artwork.pointer, artwork.pointer, artwork.cross, artwork.dialog])(rng)
        sprites["%"] = self._over(sprites[pick(rng, "11122345678")], cover)  # a clue, covered
        return sprites

    def _finish(self):
        """Light over a cell: a slope, a glow from its edges, a highlight and some grain."""
        rng = self.rng
        down, across = np.indices((SIDE, SIDE)) / SIDE - 0.5
        inset = 0.5 - np.maximum(abs(down), abs(across))
        light = rng.uniform(-60, 60) * down + rng.uniform(-30, 30) * across
        light += rng.uniform(-70, 70) * np.exp(-inset / rng.uniform(0.04, 0.2))
        light += rng.uniform(0, 45) * (abs(inset - rng.uniform(0.06, 0.16)) < 0.025)
        shine = np.hypot(down + 0.5, across * rng.uniform(0, 1.3) + 0.4) < rng.uniform(0.55, 0.9)
        light += rng.uniform(0, 35) * shine * (inset > 0.1)
        grain = rng.normal(0, pick(rng, [0, 0, 0, 9]), (pick(rng, [4, 8, 16]),) * 2)
        return light + Image.fromarray(grain.astype(np.float32)).resize((SIDE, SIDE))

    def _over(self, face, layer):
        face = face.copy()
        if self.shadow:
            halo = (
                layer.getchannel("A")
                .filter(ImageFilter.BoxBlur(2))
                .point(lambda v: v * self.outline)
            )
            face.paste(self.shadow, (self.shift[0] + 1, self.shift[1] + 1), halo)
        face.paste(layer, self.shift, layer)
        return face

    def _face(self, paint, hidden):
        face = Image.new("RGB", (SIDE, SIDE), paint)
        draw, end, rim, thin = ImageDraw.Draw(face), SIDE - 1, self.rim, self.thin
        if self.style in ("classic", "bevel") and hidden:
            draw.polygon([(0, 0), (end, 0), (0, end)], shaded(paint, 62))
            draw.polygon([(end, end), (end, 0), (0, end)], shaded(paint, -64))
            draw.rectangle((rim, rim, end - rim, end - rim), paint)
        elif self.style == "tiles":
            draw.rectangle((0, 0, end, end), self.line)
            gap = rim // 2
            draw.rounded_rectangle((gap, gap, end - gap, end - gap), self.corner, paint)
        elif self.style not in ("checker", "merged"):
            if self.finish is not None:
                light = self.finish[..., None] * (1 if hidden else 0.15)
                face = Image.fromarray((np.asarray(face) + light).clip(0, 255).astype(np.uint8))
                draw = ImageDraw.Draw(face)
            if self.style == "stipple" and hidden:
                dots = np.indices((SIDE, SIDE)).__floordiv__(thin).sum(0) % 2
                face.paste(shaded(paint, -50), mask=Image.fromarray(dots.astype(bool)))
            draw.rectangle((0, 0, end, thin - 1), self.line)
            draw.rectangle((0, 0, thin - 1, end), self.line)
        return face

    def draw(self, rows, pitch):
        """The cells alone, `pitch` whole pixels each."""
        small = {
            symbol: np.asarray(self.sprites[symbol].resize((pitch, pitch), Image.Resampling.BOX))
            for symbol in set("".join(rows))
        }
        cells = np.array([[small[symbol] for symbol in row] for row in rows], np.float32)
        down, across = np.indices(cells.shape[:2])
        light = self.checker * ((down + across) % 2) * (1 if max(self.open) < 240 else -1)
        light = light + self.gradient[0] * down / 16 + self.gradient[1] * across / 30
        cells += light[..., None, None, None]
        pixels = cells.swapaxes(1, 2).reshape(len(rows) * pitch, -1, 3)
        return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _shows(sprite, face):
    """The share of a sprite that differs plainly from its face."""
    return (np.abs(np.asarray(sprite, np.int16) - np.asarray(face)).max(2) > 45).mean()
