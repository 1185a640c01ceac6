"""Real games, written in every mix of symbols, labels, frames and titles, read back the same."""

import itertools
import random
import string

import pytest

import deduce
from tests.deduce.formats.boards import picture, played

# How a hidden cell and a zero are spelled.
SYMBOLS = [
    *itertools.product(["-", "?", "X", "x", "#", "_", "o", "E", "■", "⬜", "口"], "0."),
    *((hidden, "0") for hidden in [".", "-1", "-1.0", "None", "NA"]),
]
BLANKS = [(" ", "0"), ("-", " "), ("?", " "), ("#", " "), ("X", " ")]
NAMES = {
    "from 0": str,
    "from 1": lambda index: str(index + 1),
    "letters": string.ascii_uppercase.__getitem__,
    "small letters": string.ascii_lowercase.__getitem__,
    "prefixed": lambda index: f"V{index + 1}",
}
LABELS = [(None, None), *itertools.product([None, *NAMES], repeat=2)]
TITLES = ["", "", "My game\n\n", "# a remark\n", "Board:\n", "```\n"]


def spaced(rows):
    width = max(len(cell) for row in rows for cell in row)
    return [" ".join(cell.rjust(width) for cell in row) for row in rows]


def ruled(rows, bar, top, middle, bottom, pad=" "):
    width = max(len(cell) for row in rows for cell in row)
    lines = [bar + "".join(pad + c.rjust(width) + pad + bar for c in row) for row in rows]

    def rule(signs):
        line, left, joint, right = signs
        return left + joint.join([line * (width + 2 * len(pad))] * len(rows[0])) + right

    between = f"\n{rule(middle)}\n" if middle else "\n"
    return [rule(top), between.join(lines), rule(bottom)]


def markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return [lines[0], "|" + ":-:|" * len(rows[0]), *lines[1:]]


def boxed(rows):
    lines = [f"| {line} |" for line in spaced(rows)]
    rule = "+" + "-" * (len(lines[0]) - 2) + "+"
    return [rule, *lines, rule]


FRAMES = {
    "spaces": spaced,
    "commas": lambda rows: [",".join(row) for row in rows],
    "quotes": lambda rows: [";".join(f'"{cell}"' for cell in row) for row in rows],
    "tabs": lambda rows: ["\t".join(row) for row in rows],
    "box": boxed,
    "ascii": lambda rows: ruled(rows, "|", "-+++", "-+++", "-+++"),
    "tight ascii": lambda rows: ruled(rows, "|", "-+++", "-+++", "-+++", pad=""),
    "dashes": lambda rows: ruled(rows, "|", "----", "----", "----"),
    "light": lambda rows: ruled(rows, "│", "─┌┬┐", "─├┼┤", "─└┴┘"),
    "double": lambda rows: ruled(rows, "║", "═╔╦╗", None, "═╚╩╝"),
    "markdown": markdown,
}
CELL_BY_CELL = ["ascii", "tight ascii", "dashes", "light", "double"]


def written(board, frame, symbols, labels):
    hidden, zero = symbols
    rows = [[{"-": hidden, "0": zero}.get(cell, cell) for cell in row] for row in board]
    top, left = (NAMES.get(name) for name in labels)
    if left:
        rows = [[left(index), *row] for index, row in enumerate(rows)]
    if top:
        rows.insert(0, [""] * bool(left) + [top(index) for index in range(len(board[0]))])
    return "\n".join(FRAMES[frame](rows)) + "\n"


def styles(frame, count):
    rng = random.Random(frame)
    for seed in range(count):
        board = played(seed, rng.choice([4, 5, 11]), rng.choice([4, 6, 12]), flags=seed % 3 == 0)
        symbols = rng.choice(SYMBOLS + 2 * BLANKS * (frame in CELL_BY_CELL))
        header = rng.choice(["", "", "", "{} {}\n", "{} {} 9\n"]).format(len(board), len(board[0]))
        yield (
            board,
            rng.choice(TITLES) + header + written(board, frame, symbols, rng.choice(LABELS)),
        )


@pytest.mark.parametrize("left", NAMES)
@pytest.mark.parametrize("top", ["", "012345678901", "123456789012", "ABCDEFGHIJKL"])
@pytest.mark.parametrize("header", ["", "11 12\n"])
def test_rows_with_no_gaps_read_back_beside_labels(header, top, left):
    board = played(0, 11, 12)
    for gap, hidden in itertools.product([" ", "|", ": "], "-?#"):
        rows = [f"{NAMES[left](at):>3}{gap}{row}" for at, row in enumerate(board)]
        text = header + "\n".join([f"    {top}", *rows]).replace("-", hidden)
        assert picture(deduce.parse(text)) == board, text


@pytest.mark.parametrize("frame", FRAMES)
def test_every_style_reads_back(frame):
    for board, text in styles(frame, 60):
        assert picture(deduce.parse(text)) == board, text
