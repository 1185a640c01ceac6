"""Positions from real play, printed as people and libraries print them, with decorations mixed.

Run it for the reader's rates: python -m tests.deduce.formats.printer [PRINTS] [SEED]
"""

import csv
import io
import json
import pprint
import random
import string
import sys
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import rich.box
import rich.console
import rich.table
import tabulate
import yaml

import deduce
from minesweeper import Minesweeper
from tests.deduce.formats.boards import picture

SIZES = [(5, 5, 4), (6, 8, 8), (8, 8, 10), (9, 9, 10), (9, 9, 10), (12, 11, 22), (16, 16, 40)]
# Hidden, zero and flag.
ALPHABETS = [
    *[("-1", "0", "F"), ("-", "0", "F"), ("?", "0", "F"), ("#", ".", "F"), ("-", ".", "?")] * 2,
    *[(".", "0", "F"), ("X", ".", "F"), ("x", "0", "f"), ("_", "0", "F"), ("?", ".", "!")],
    *[("#", "0", "!"), ("?", "-", "F"), ("#", "_", "P"), ("■", "□", "⚑"), ("■", "·", "F")],
    *[("#", " ", "F"), ("?", " ", "F"), ("-", " ", "F"), ("*", "0", "F"), ("⬜", "0", "🚩")],
    *[("U", "0", "F"), ("H", "0", "F"), (".", " ", "F"), ("None", "0", "F"), (" ", "0", "F")],
]
TABULATED = [
    *["plain", "simple", "github", "grid", "simple_grid", "rounded_grid", "heavy_grid"],
    *["double_grid", "fancy_grid", "outline", "pipe", "orgtbl", "presto", "pretty", "psql"],
    *["rst", "jira", "latex", "latex_booktabs", "tsv"],
]
BOXES = ["ASCII", "SQUARE", "ROUNDED", "HEAVY_HEAD", "DOUBLE", "MINIMAL", "SIMPLE", "MARKDOWN"]
TITLES = ["My game", "Board:", "Help, I am stuck!", "## Position 4", "# from a book", "Level 3"]
COUNTS = ["Mines: {total}", "mines: {total}", "Mines left: {left}", "{left} mines remaining"]
COUNTS += ["Total mines = {total}", "# {rows}x{cols}, {total} mines", "Time: 41   Mines: {total}"]


class Print(NamedTuple):
    text: str
    board: list[str]
    mines: int | None  # the total, if the text states it
    style: str


@cache
def position(seed):
    """A game after some safe moves, as a picture, and its mine count."""
    rng = random.Random(seed)
    rows, cols, mines = rng.choice(SIZES)
    game = Minesweeper(rows, cols, mines, seed=seed, first_click="opening")
    game.open_cell(rng.randrange(rows), rng.randrange(cols))
    for _ in range(rng.choice([0, 1, 3, 8])):
        if safe := np.argwhere((game.view() == -1) & ~game.mines).tolist():
            game.open_cell(*rng.choice(safe))
    if (game.view() == -1).sum() == mines:
        return position(seed + 1_000_003)
    cells = np.array(list("012345678*-"))[game.view()]
    if rng.random() < 0.4:
        for cell in rng.sample(np.argwhere(game.mines).tolist(), rng.randint(1, mines // 2)):
            cells[tuple(cell)] = "F"
    return ["".join(row) for row in cells], mines


def labels(rng, count):
    return rng.choice(
        [
            [str(n) for n in range(count)],
            [str(n + 1) for n in range(count)],
            list(string.ascii_uppercase[:count]),
            list(string.ascii_lowercase[:count]),
        ]
    )


def by_tabulate(rng, cells, top, left):
    format = rng.choice(TABULATED)
    text = tabulate.tabulate(cells, top or (), format, showindex=left or False)
    return f"tabulate {format}", text


def by_pandas(rng, cells, top, left):
    frame = pd.DataFrame(cells, index=left, columns=top)
    method = rng.choice(["to_string", "to_csv", "to_markdown"])
    return f"pandas {method}", getattr(frame, method)(index=bool(left))


def by_rich(rng, cells, top, left):
    box = rng.choice(BOXES)
    table = rich.table.Table(
        *[""] * bool(left),
        *(top or [""] * len(cells[0])),
        box=getattr(rich.box, box),
        show_header=bool(top),
        show_lines=rng.random() < 0.3 and box not in ("SIMPLE", "MARKDOWN"),
    )
    for index, row in enumerate(cells):
        table.add_row(*([left[index]] if left else []), *row)
    console = rich.console.Console(file=io.StringIO(), width=300)
    console.print(table)
    return f"rich {box}", console.file.getvalue()


def by_csv(rng, cells, top, left):
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t"), quoting=quoting)
    writer.writerows(with_labels(cells, top, left))
    return "csv", text.getvalue()


def by_a_program(rng, cells, top, left):
    values = [[int(c) if c.lstrip("-").isdigit() else c for c in row] for row in cells]
    is_packed = all(len(cell) == 1 for row in cells for cell in row)
    strings = ["".join(row) for row in cells] if is_packed else values
    printers = {
        "numpy": lambda: np.array2string(np.array(values), max_line_width=200),
        "numpy repr": lambda: repr(np.array(values)),
        "json": lambda: json.dumps({"board": values}, indent=rng.choice([None, 2])),
        "json strings": lambda: json.dumps(strings, ensure_ascii=False, indent=1),
        "pprint": lambda: pprint.pformat(values, width=200),
        "rows": lambda: "\n".join(map(str, values)),
        "yaml": lambda: yaml.safe_dump({"board": values}, allow_unicode=True),
        "yaml flow": lambda: yaml.safe_dump(
            values, default_flow_style=None, allow_unicode=True, width=200
        ),
    }
    name = rng.choice([name for name in printers if name != "json" or "".join(cells[0]).isascii()])
    return name, printers[name]()


def by_hand(rng, cells, top, left):
    width = max(len(cell) for row in [*cells, top or []] for cell in row)
    gap = rng.choice([" ", " ", "  ", " | "] + ["", ""] * (width == 1))
    lines = [gap.join(cell.rjust(width) for cell in row) for row in cells]
    heading = [gap.replace("|", " ").join(label.rjust(width) for label in top)] if top else []
    if frame := rng.choice(["", "", "", "+", "#"]):
        side, size = frame.replace("+", "|"), len(lines[0]) + 2
        rule = f"+{'-' * size}+" if frame == "+" else "#" * (size + 2)
        lines = [rule, *(f"{side} {line} {side}" for line in lines), rule]
        heading = [f"  {line}" for line in heading]
    if left:
        sign = rng.choice([" ", " ", ": ", " | "][: 3 if frame else 4])
        marks = [label.rjust(2) + sign for label in rng.choice([left, left, left[::-1]])]
        marks = [" " * len(marks[0])] * bool(frame) + marks + [" " * len(marks[0])] * bool(frame)
        lines = [mark + line for mark, line in zip(marks, lines, strict=True)]
        heading = [" " * len(marks[0]) + line for line in heading]
    lines = heading + lines if rng.random() < 0.85 else lines + heading
    if rng.random() < 0.1:
        lines[rng.randrange(len(lines))] += rng.choice(["  <- here", "  # this row", "  (stuck)"])
    return f"by hand {gap!r} {frame}", "\n".join(lines)


def with_labels(cells, top, left):
    rows = [[left[index], *row] for index, row in enumerate(cells)] if left else cells
    return [[""] * bool(left) + top, *rows] if top else rows


def printed(seed):
    rng = random.Random(seed)
    board, mines = position(rng.randrange(300) + 300 * (seed // 1000))
    hidden, zero, flag = alphabet = rng.choice(ALPHABETS)
    cells = [[{"-": hidden, "0": zero, "F": flag}.get(c, c) for c in row] for row in board]
    top = labels(rng, len(board[0])) if rng.random() < 0.4 else None
    left = labels(rng, len(board)) if rng.random() < (0.75 if top else 0.1) else None
    printers = [by_tabulate, by_hand] * 3 + [by_pandas, by_rich, by_csv, by_a_program, by_a_program]
    printer = rng.choice(printers)
    style, text = printer(rng, cells, top, left)
    lines, above, below = text.removesuffix("\n").split("\n"), [], []
    if printer is not by_a_program and rng.random() < 0.15:
        # A bullet that is also the hidden symbol makes the very text of a wider board.
        sign = rng.choice([s for s in ("> ", "# ", "- ", "* ", "// ", "    ") if s[0] != hidden])
        lines, style = [sign + line for line in lines], f"{style} after {sign!r}"
    elif rng.random() < 0.1:
        lines = ["```", *lines, "```"]
    if rng.random() < 0.4:
        above.append(title := rng.choice(TITLES))
        above += rng.choice([[], [], [""], ["=" * len(title)], ["-" * len(title), ""]])
    if is_counted := rng.random() < 0.3:
        flags = "".join(board).count("F")
        facts = {"total": mines, "left": mines - flags, "rows": len(board), "cols": len(board[0])}
        rng.choice([above, above, below]).append(rng.choice(COUNTS).format(**facts))
    if rng.random() < 0.15:
        below += ["", "Which cell is safe?"]
    text = "\n".join([*above, *lines, *below]) + "\n"
    return Print(text, board, mines if is_counted else None, f"{style} {alphabet}")


def outcome(one):
    """One of read, refused and misread. Beside flags, a range that holds the count is right."""
    try:
        read = deduce.parse(one.text)
    except deduce.FormatError:
        return "refused"
    limits = read.mine_limits
    is_counted = not limits.assumed and limits.min == one.mines
    is_counted = is_counted and limits.max - limits.min in (0, read.flags.sum())
    is_right = picture(read) == one.board and (limits.assumed if one.mines is None else is_counted)
    return "read" if is_right else "misread"


if __name__ == "__main__":
    count, first = (int(number) for number in [*sys.argv[1:], 0][:2]) if sys.argv[1:] else (5000, 0)
    print(dict(Counter(outcome(printed(seed)) for seed in range(first, first + count))))
