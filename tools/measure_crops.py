"""Check that a part of a screenshot never proves more than the whole board does.

    python -m tools.measure_crops [FOLDER] [--rendered 100] [--each 10] [--seed 0]

Each picture of FOLDER, listed as for measure_screenshots, and each rendered game is cropped or
given a box at random. The exit code is 1 if any verdict goes beyond the whole board's.
"""

import argparse
import collections
import sys
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np

import deduce
from deduce.position import MineLimits
from deduce.screenshots import count, from_image, opened, rules
from tests.deduce.screenshots import scenes
from tools.measure_screenshots import listed_in

KINDS = ("crop on lines", "crop", "crop on lines", "crop", "box", "box and shape")
OUTCOMES = ("sound", "refused", "no clue", "false")
SMALLEST = 3  # cells each way


class Board(NamedTuple):
    """A picture, and what its known cells prove."""

    name: str
    pixels: np.ndarray
    box: tuple
    view: np.ndarray
    is_mine: np.ndarray
    is_safe: np.ndarray

    @property
    def pitch(self):
        """Across and down."""
        return np.subtract(self.box[2:], self.box[:2]) / self.view.shape[::-1]


class Part(NamedTuple):
    kind: str
    box: tuple
    shape: tuple | None = None


def board_of(name, picture, box, grid, left=None):
    symbols = np.array([list(row) for row in grid])
    view = np.array(
        [["0123456789".find(c) for c in row.replace("*", "9")] for row in grid], np.int8
    )
    total = count.usual_mines(view.shape) if left is None else left + "".join(grid).count("F")
    fits = total and count.fits(view, MineLimits(total, total))
    whole = deduce.classify(deduce.Position(view, mines=total if fits else deduce.ANY))
    is_mine, is_safe = whole.is_mine | (symbols == "*"), whole.is_safe | rules.is_clue(view)
    return Board(name, np.asarray(opened(picture)), box, view, is_mine, is_safe)


def boards_in(folder):
    """Where no `box` is listed, it is the reader's own. A picture that gives none is left out."""
    for entry in listed_in(folder):
        data, grid, box = (folder / entry["file"]).read_bytes(), entry["grid"], entry.get("box")
        try:
            box = box or from_image(data, shape=(len(grid), len(grid[0]))).box
        except deduce.FormatError as refusal:
            print(f"{entry['file']} is left out: {refusal}")
        else:
            yield board_of(entry["file"], data, box, grid, entry.get("left"))


def rendered(seed):
    shot = scenes.shot(seed)
    return board_of(f"{shot.style} {seed}", shot.file, shot.box, shot.rows, shot.left)


def random_part(rng, board):
    """Of any size and place. A crop that reaches a side of the board mostly goes on past it."""
    kind, cells = KINDS[rng.integers(len(KINDS))], np.array(board.view.shape[::-1])
    size = rng.integers(SMALLEST, cells + 1)
    start = np.clip(rng.integers(-2, cells - size + 3), 0, cells - size)
    lines = np.array([start, start + size], float)
    outwards = np.array([[-1], [1]])
    if kind == "box and shape":
        lines += rng.uniform(-0.15, 0.15, (2, 2)) * rng.integers(2)
    else:
        is_outer = (lines == [0 * cells, cells]) & (rng.random((2, 2)) < 0.7)
        lines += outwards * is_outer * rng.uniform(0, 4, (2, 2))
        lines += outwards * rng.random((2, 2)) * (kind != "crop on lines")
    corners = np.clip(np.rint(lines * board.pitch + board.box[:2]), 0, board.pixels.shape[1::-1])
    shape = tuple(size[::-1].tolist()) if kind == "box and shape" else None
    return Part(kind, tuple(corners.astype(int).ravel().tolist()), shape)


def read(board, part):
    left, top, right, bottom = part.box
    if part.kind.startswith("crop"):
        return from_image(board.pixels[top:bottom, left:right])
    return from_image(board.pixels, box=part.box, shape=part.shape)


def judged(board, part):
    """One of OUTCOMES, and details. "No clue" is the refusal of a part with no number in it."""
    try:
        position = read(board, part)
    except deduce.FormatError as refusal:
        corners = (np.reshape(part.box, (2, 2)) - board.box[:2]) / board.pitch
        (left, top), (right, bottom) = np.add(corners, [[0.8], [0.2]]).clip(0).astype(int)
        shown = board.view[top:bottom, left:right]
        return "refused" if (rules.is_clue(shown) & (shown > 0)).any() else "no clue", refusal.found
    corners = np.reshape(position.box, (2, 2)) + np.multiply(part.box[:2], "crop" in part.kind)
    pitch = (corners[1] - corners[0]) / position.shape[::-1]
    verdicts, false = deduce.classify(position), []
    for cells, proven in ((verdicts.mines, board.is_mine), (verdicts.safe, board.is_safe)):
        for cell in cells:
            middle = corners[0] + np.add(cell[::-1], 0.5) * pitch
            col, row = np.floor((middle - board.box[:2]) / board.pitch).astype(int)
            if not (0 <= row < len(proven) and 0 <= col < proven.shape[1] and proven[row, col]):
                false.append(cell)
    return "false" if false else "sound", f"{position!r} {position.cut} {false[:4]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--rendered", type=int, default=100, help="how many games to render")
    parser.add_argument("--each", type=int, default=10, help="how many parts of each picture")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore", deduce.AssumedCountWarning)
    games = map(rendered, range(1000 * options.seed, 1000 * options.seed + options.rendered))
    sources = {"folder": boards_in(options.folder) if options.folder else (), "rendered": games}
    rng, tallies = np.random.default_rng(options.seed), collections.defaultdict(collections.Counter)
    for source, boards in sources.items():
        for board in boards:
            for _ in range(options.each):
                outcome, details = judged(board, part := random_part(rng, board))
                for row in (f"{source}: {part.kind}", "all"):
                    tallies[row][outcome] += 1
                if outcome in ("false", "refused"):
                    print(board.name, *part, outcome, details, flush=True)
    print(f"\n{'':24}", *(f"{outcome:>8}" for outcome in OUTCOMES))
    for row, tally in sorted(tallies.items()):
        print(f"{row:24}", *(f"{tally[outcome]:8}" for outcome in OUTCOMES))
    return 1 if tallies["all"]["false"] else 0


if __name__ == "__main__":
    sys.exit(main())
