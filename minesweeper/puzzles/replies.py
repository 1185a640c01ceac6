"""Finds the answer in a reply. It is only ever matched against patterns that cannot backtrack."""

import re

from minesweeper.engine.neighbours import Cell

_CELL = re.compile(r"\([\s,]*+([0-9]{1,9}+)[\s,]++([0-9]{1,9}+)[\s,]*+\)")
_BETWEEN_CELLS = re.compile(r"[\s,;.()]*+")
_LABEL = re.compile(r"(mines|safe)\s*+:")
_ROUND_BRACKETS = str.maketrans("[]", "()")


def answer_in(reply: str) -> dict[str, set[Cell]] | None:
    """The cells of the last answer by their labels, where "" is none. None if it holds more."""
    closed, _, _ = reply.lower().rpartition("</answer>")
    _, opened, rest = closed.rpartition("<answer>")
    if not opened:
        return None
    parts = _LABEL.split(rest.partition("</answer>")[0].translate(_ROUND_BRACKETS))
    answer: dict[str, set[Cell]] = {}
    for label, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        text = f"({part})"  # so that a single cell needs no brackets
        if not _BETWEEN_CELLS.fullmatch(_CELL.sub(" ", text)):
            return None
        for row, col in _CELL.findall(text):
            answer.setdefault(label, set()).add((int(row), int(col)))
    return answer
