"""A short lesson on each pattern that the review names, from the easiest to the hardest."""

from typing import NamedTuple

from minesweeper.review.patterns import CHAIN, COUNTING, ONE_CLUE
from minesweeper.web import answers
from minesweeper.web.boards import Json


class Lesson(NamedTuple):
    """The `diagram` has its rows parted by /. The solver adds its proof, and marks each hidden cell
    but those written x, which are beside the point.
    """

    gist: str
    diagram: str
    mines: int
    paragraphs: list[str]


LESSONS = {
    ONE_CLUE: Lesson(
        "A number that has all its mines",
        "-1--/1111/0000",
        2,
        [
            "A number tells how many of the eight cells around it are mines. If it touches just "
            "that many hidden cells, all of them are mines.",
            "Once a number has all its mines, every other cell around it is safe.",
        ],
    ),
    "1-1": Lesson(
        "Two numbers share one mine",
        "-----/11111/00000",
        2,
        [
            "Where all the hidden cells of one 1 also touch another 1, the two share their mine. "
            "So every other cell of the second 1 is safe. Look for it at an edge or a corner.",
            "First take from each number the mines that are plain to see. A 2 beside a known mine "
            "acts as a 1.",
        ],
    ),
    "1-2": Lesson(
        "A number needs more than it can share",
        "-xx-xx/112221/000000",
        3,
        [
            "Along a wall, a 1 and a 2 share two cells, and the 1 allows only one mine there. So "
            "the 2's third cell is a mine, and the 1's third cell is safe.",
            "It works with larger numbers too. Where a known mine touches both, a 2-3 is a 1-2.",
        ],
    ),
    "1-2-1": Lesson(
        "The mines lie beside the 1s",
        "-----/11211/00000",
        2,
        [
            "This is a 1-2 read from both ends. Along a wall, the cell beside each 1 of the three "
            "is a mine. The cell beside the 2 is safe, and so is the next one at each end.",
            "It often hides: a 2-3-2 with a known mine at each number is a 1-2-1.",
        ],
    ),
    "1-2-2-1": Lesson(
        "The mines lie beside the 2s",
        "----/1221/0000",
        2,
        [
            "This too is a 1-2 read from both ends. Along a wall, the cell beside each 2 is a "
            "mine. The cells beside the two 1s are safe, and so is the next one at each end.",
            "Take away the mines that are plain to see, and a 2-3-3-2 can be one as well.",
        ],
    ),
    CHAIN: Lesson(
        "Suppose a mine, and follow it",
        "---/12-/01-",
        2,
        [
            "Sometimes no two numbers settle anything. Then suppose that a cell is a mine, and "
            "follow what that forces from one number to the next.",
            "If some number ends up with too many mines or too few, the cell is safe. Here the two "
            "1s give the 2 both its mines, which leaves none for the corner.",
        ],
    ),
    COUNTING: Lesson(
        "The total decides",
        "1--/---/--1",
        1,
        [
            "The number of mines on the whole board is a clue too, above all near the end. Count "
            "the fewest mines that can satisfy the numbers.",
            "If that takes all there are, any cell that would need one more is safe. Here a single "
            "mine has to serve both 1s.",
        ],
    ),
}


def lessons() -> Json:
    """By pattern, each with its `board`, the `marks` on it and the `reason` of a safe cell."""
    return {"lessons": [_shown(pattern, lesson) for pattern, lesson in LESSONS.items()]}


def _shown(pattern: str, lesson: Lesson) -> Json:
    lines = lesson.diagram.split("/")
    cells = "".join(lines)
    board = {"rows": len(lines), "cols": len(lines[0]), "cells": cells.replace("x", "-")}
    board |= {"count": "exactly", "least": 0, "mines": lesson.mines, "cut": ""}
    found = answers.answer({"board": board, "questions": ["marks", "move"], "cell": None})
    marks = (" " if cell == "x" else mark for cell, mark in zip(cells, found["marks"], strict=True))
    told = {"pattern": pattern, "gist": lesson.gist, "paragraphs": lesson.paragraphs}
    return told | {"board": board, "marks": "".join(marks), "reason": found["move"]["reason"]}
