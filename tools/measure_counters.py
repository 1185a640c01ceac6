"""Measure how many mine counters are read, and how many are read wrong.

    python -m tools.measure_counters [FOLDER] [--scale 0.8] [--jpeg 60] [--fonts FOLDER]

FOLDER is as for tools.measure_screenshots; a picture with no `left` shows no counter. Without it,
status lines are rendered in each style, beside boards of no usual size, so that only a number's
sign or form can tell it. The exit code is 1 if any count is wrong.
"""

import argparse
import collections
import sys
from pathlib import Path

import numpy as np

from deduce.errors import FormatError
from deduce.screenshots import from_image
from tests.deduce.screenshots import headers, scenes
from tests.deduce.screenshots.artwork import pick
from tests.deduce.screenshots.skins import Skin
from tools.measure_screenshots import altered, listed_in

OUTCOMES = ("read", "unread", "wrong", "no counter", "refused")


def listed(folder):
    for entry in listed_in(folder):
        flags = "".join(entry["grid"]).count("F")
        data = (folder / entry["file"]).read_bytes()
        yield entry["file"], entry["family"], data, entry.get("left"), flags


def rendered(seeds, fonts):
    for seed in seeds:
        rng = np.random.default_rng([seed, 6])
        style, parts = pick(rng, [*headers.COUNTERS.items(), *headers.NO_COUNTERS.items()])
        total = int(rng.integers(15, 30))
        rows = scenes.game(seed, 10, 13, total)
        flags, seconds = "".join(rows).count("F"), rng.integers(60)
        values = {"left": total - flags, "flags": flags, "total": total, "seconds": seconds}
        values |= {"score": rng.integers(60), "time": f"{rng.integers(20):02}:{seconds:02}"}
        parts = [part.format(**values) for part in parts]
        line = headers.status_line(rng, parts, int(rng.integers(9, 20)), pick(rng, fonts))
        below = style != "segments" and rng.random() < 0.3
        picture, _ = headers.window(rng, Skin(seed, "classic").draw(rows, 24), line, below)
        left = total - flags if style in headers.COUNTERS else None
        yield f"seed {seed}", style, scenes.saved(picture, "BMP"), left, flags


def judged(data, left, flags):
    try:
        counter = from_image(data).counter
    except FormatError:
        return "refused"
    if counter is None:
        return "no counter" if left is None else "unread"
    return "read" if counter.number - flags * counter.is_total == left else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--scale", type=float, default=1, help="resize each picture first")
    parser.add_argument("--jpeg", type=int, help="save each as a JPEG of this quality first")
    parser.add_argument("--fonts", type=Path, help="a folder of .ttf files to render with")
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 300), metavar=("FROM", "TO"))
    options = parser.parse_args()
    fonts = sorted(options.fonts.rglob("*.ttf")) if options.fonts else [None]
    pictures = listed(options.folder) if options.folder else rendered(range(*options.seeds), fonts)
    tallies = collections.defaultdict(collections.Counter)
    for name, family, data, left, flags in pictures:
        outcome = judged(altered(data, options.scale, options.jpeg), left, flags)
        tallies[family][outcome] += 1
        if outcome in ("unread", "wrong"):
            print(f"{name:28} {family:14} {outcome}")
    tallies["all"] = sum(tallies.values(), collections.Counter())
    print(f"\n{'':14}", *(f"{outcome:>10}" for outcome in OUTCOMES))
    for family, tally in tallies.items():
        print(f"{family:14}", *(f"{tally[outcome]:10}" for outcome in OUTCOMES))
    return 1 if tallies["all"]["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
