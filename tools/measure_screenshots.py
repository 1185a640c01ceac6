"""Measure how many pictures in a folder are read right, family by family.

    python -m tools.measure_screenshots FOLDER [--verbose] [--scale 0.8] [--jpeg 60]

The JSON files in FOLDER list the pictures, each with its `file`, its `family` and its `grid`: a
string for each row, with - for a hidden cell, F for a flag and * for a shown mine. `left`, the
number on the mine counter, is optional. The exit code is 1 if any picture is misread.
"""

import argparse
import collections
import io
import json
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image

from deduce.errors import FormatError
from deduce.screenshots import from_image, opened

OUTCOMES = ("right", "doubts", "refused", "misread")


def symbols(position):
    return np.where(position.flags, "F", np.array(list("012345678*-"))[position.view])


def judged(position, grid, left=None):
    """One of OUTCOMES, and details. With "doubts", every wrong cell is listed as doubtful."""
    truth, read = np.array([list(row) for row in grid]), symbols(position)
    if truth.shape != read.shape:
        return "misread", f"{read.shape} cells for {truth.shape}"
    wrong = [tuple(cell) for cell in np.argwhere(truth != read).tolist()]
    if silent := [cell for cell in wrong if cell not in position.doubtful]:
        return "misread", " ".join(f"{cell} {truth[cell]} as {read[cell]}" for cell in silent[:6])
    limits = position.mine_limits
    is_stated = left is not None and limits.max is not None and not limits.assumed
    if is_stated and not limits.min <= left + (truth == "F").sum() <= limits.max:
        return "misread", f"{limits} mines"
    doubts = "".join(truth[cell] for cell in position.doubtful)
    return "doubts" if wrong else "right", f"{limits!r} {'cropped ' * position.cropped}{doubts}"


def listed_in(folder):
    return [
        entry for file in sorted(folder.glob("*.json")) for entry in json.loads(file.read_text())
    ]


def altered(data, scale, quality):
    if scale == 1 and not quality:
        return data
    picture, file = opened(data), io.BytesIO()
    picture = picture.resize(
        [round(side * scale) for side in picture.size], Image.Resampling.BICUBIC
    )
    picture.save(file, "JPEG" if quality else "BMP", quality=quality)
    return file.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="also list what was read right")
    parser.add_argument("--scale", type=float, default=1, help="resize each picture first")
    parser.add_argument(
        "--jpeg", type=int, help="save each picture as a JPEG of this quality first"
    )
    options = parser.parse_args()
    tallies, slowest = collections.defaultdict(collections.Counter), 0
    for entry in listed_in(options.folder):
        data = altered((options.folder / entry["file"]).read_bytes(), options.scale, options.jpeg)
        start = time.process_time()
        try:
            outcome, details = judged(from_image(data), entry["grid"], entry.get("left"))
        except FormatError as refusal:
            outcome, details = "refused", refusal.found
        seconds = time.process_time() - start
        slowest = max(slowest, seconds)
        tallies[entry["family"]][outcome] += 1
        if options.verbose or outcome != "right":
            print(f"{entry['file']:28} {seconds:.2f} s {outcome:8} {details}")
    tallies["all"] = sum(tallies.values(), collections.Counter())
    print(f"\n{'':12}", *(f"{outcome:>8}" for outcome in OUTCOMES))
    for family, tally in tallies.items():
        print(f"{family:12}", *(f"{tally[outcome]:8}" for outcome in OUTCOMES))
    print(f"The slowest took {slowest:.2f} s of processor time.")
    return 1 if tallies["all"]["misread"] else 0


if __name__ == "__main__":
    sys.exit(main())
