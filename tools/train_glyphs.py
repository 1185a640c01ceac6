"""Train the network that names what is drawn on a cell, on skins from the tests' renderer.

    pip install torch
    python -m tools.train_glyphs /usr/share/fonts

It writes deduce/screenshots/glyphs.npz. No picture of any real program takes part.
"""

import argparse
import io
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageFilter

from deduce.screenshots import glyphs
from tests.deduce.screenshots import artwork
from tests.deduce.screenshots.artwork import pick
from tests.deduce.screenshots.skins import Skin

LABELS = {str(number): number for number in range(1, 9)} | {
    "o": 0, "*": glyphs.MINE, "!": glyphs.MINE, "F": glyphs.FLAG,
    "-": glyphs.BLANK, "0": glyphs.BLANK, "x": glyphs.OTHER, "?": glyphs.OTHER, "%": glyphs.OTHER,
}  # fmt: skip
SYMBOL_FONTS = ("D050000L", "StandardSymbols", "Math", "Hairline", "Thin", "Z003", "Emoji")


def degraded(rng, picture):
    """As a screenshot may arrive: scaled, blurred, compressed or in few colours."""
    if rng.random() < 0.5:
        scale = rng.uniform(0.65, 1.3) if picture.width >= 96 else rng.uniform(0.9, 1.6)
        method = pick(
            rng, [Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]
        )
        picture = picture.resize([round(side * scale) for side in picture.size], method)
    if rng.random() < 0.1:
        picture = picture.filter(ImageFilter.GaussianBlur(picture.width / 200))
    if rng.random() < 0.35:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=int(rng.integers(35, 95)))
        picture = Image.open(file)
    elif rng.random() < 0.08:
        picture = picture.quantize(32, Image.Quantize.FASTOCTREE)
    return picture.convert("RGB")


def examples(seed, fonts):
    """Tiles of one skin with their glyphs, some cut in the wrong place or at a wrong size."""
    rng = np.random.default_rng([seed, 1])
    skin = Skin(seed, pick(rng, [None] * 7 + ["gloss"]), fonts, pips=rng.random() < 0.04)
    symbols = list(rng.permutation(list("12345678FF*-0?" + pick(rng, "!*o") + pick(rng, "xx%%%o"))))
    rows = ["".join(rng.choice(list("--0123F"), 6)) for _ in range(6)]
    for row in range(4):
        rows[row + 1] = rows[row + 1][0] + "".join(symbols[4 * row : 4 * row + 4]) + rows[row][5]
    smallest = max(10, int(6 / skin.height))
    picture = degraded(rng, skin.draw(rows, int(smallest + rng.exponential(8))))
    pitch = picture.width / 6

    def tile(x, y, size):
        box = [max(0, min(6, edge)) * pitch for edge in (x - size, y - size, x + size, y + size)]
        box = [min(edge, picture.width) for edge in box]
        return np.asarray(picture.resize((glyphs.SIDE,) * 2, Image.Resampling.BILINEAR, box))

    for at, symbol in enumerate(symbols):
        x, y = np.add((at % 4 + 1.5, at // 4 + 1.5), rng.normal(0, 0.04, 2))
        yield tile(x, y, rng.uniform(0.46, 0.54)), LABELS[symbol]
    for at in rng.permutation([at for at, symbol in enumerate(symbols) if symbol not in "-0"])[:2]:
        off = rng.permutation([pick(rng, [-1, 1]) * rng.uniform(0.33, 0.5), rng.uniform(-0.5, 0.5)])
        yield (
            tile(at % 4 + 1.5 + off[0], at // 4 + 1.5 + off[1], pick(rng, [0.5, 0.5, 0.5, 1])),
            glyphs.OTHER,
        )


def network():
    layers, before = [], 4
    for after, size, stride in zip((20, 40, 56, 72), (4, 3, 3, 3), glyphs.STRIDES, strict=True):
        convolution = torch.nn.Conv2d(before, after, size, stride, bias=False)
        layers += [convolution, torch.nn.BatchNorm2d(after), torch.nn.ReLU()]
        before = after
    last = torch.nn.Linear(before * 9, glyphs.GLYPHS)
    return torch.nn.Sequential(*layers, torch.nn.Flatten(), torch.nn.Dropout(0.15), last)


def trained(inks, labels, epochs, batch=128):
    model = network().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = len(labels) // batch
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=epochs * steps)
    for epoch in range(epochs):
        right = 0
        for chosen in torch.randperm(len(labels))[: steps * batch].view(steps, batch):
            signal = inks[chosen].float()
            # Other colours for some tiles, so that shape decides and colour only hints.
            signal[:32, ..., :3] = signal[:32][..., torch.randperm(3)]
            signal[16:48, ..., :3] *= -1
            scores = model(signal.permute(0, 3, 1, 2))
            loss = torch.nn.functional.cross_entropy(scores, labels[chosen], label_smoothing=0.01)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            right += int((scores.argmax(1) == labels[chosen]).sum())
        print(f"epoch {epoch + 1}: {right / steps / batch:.2%} right", flush=True)
    return model.eval()


def arrays(model):
    """The weights as glyphs.py applies them: channels last, the normalisation folded in."""
    for at in range(0, 3 * len(glyphs.STRIDES), 3):
        layer = torch.nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    weights = model[-1].weight.view(glyphs.GLYPHS, -1, 3, 3).permute(2, 3, 1, 0)
    yield from (weights.reshape(-1, glyphs.GLYPHS), model[-1].bias)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--skins", type=int, default=10_000)
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    files = sorted(map(str, options.fonts.rglob("*.[ot]tf")))
    fonts = [file for file in files if not any(name in file for name in SYMBOL_FONTS)]
    fonts += [font for font in fonts if "Italic" not in font and "Oblique" not in font] * 3
    inks, labels = [], []
    for seed in range(10**6, 10**6 + options.skins):  # the tests use smaller seeds
        tiles, names = zip(*examples(seed, fonts), strict=True)
        inks.append(glyphs.ink(np.array(tiles)).astype(np.float16))
        labels += names
    artwork.letters.cache_clear()
    model = trained(torch.from_numpy(np.concatenate(inks)), torch.tensor(labels), options.epochs)
    weights = [array.detach().numpy().astype(np.float16) for array in arrays(model)]
    np.savez_compressed(Path(glyphs.__file__).with_suffix(".npz"), *weights)


if __name__ == "__main__":
    main()
