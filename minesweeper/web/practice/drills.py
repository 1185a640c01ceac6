"""Drills, and the mark for a click on one.

A drill has the id of its `task`, its `pattern`, its `board`, and the `reason` of its easiest safe
cell. The page stores one that was missed as its board's `rows`, `cols`, `cells` and `mines`.
"""

import random

import numpy as np

import deduce
from deduce import console
from minesweeper import puzzles, replays, review
from minesweeper.engine.neighbours import Cell
from minesweeper.web.boards import Json, board_of, position_of


def fresh(pattern: str) -> Json:
    return _of_task(puzzles.make("next_safe", pattern=pattern))


def from_mistakes(replay: bytes) -> Json:
    tasks = puzzles.from_report(review.review(replays.from_bytes(replay)))
    return {"drills": [_of_task(task) for task in tasks]}


def turned(missed: Json) -> Json:
    """The `board` and `reason` of a turned or mirrored copy, which differs if any does."""
    view = position_in(missed).view
    copies = [np.rot90(side, turns) for side in (view, view.T) for turns in range(4)]
    others = [copy for copy in copies if not np.array_equal(copy, view)]
    return _set(deduce.Position(random.choice(others or copies), mines=missed["mines"]))


def marked(board: Json, cell: Cell) -> Json:
    """The `reason` why the cell is safe, or else the `mines` of a layout that has one there."""
    analysis = deduce.Analysis(position_in(board))
    reason = analysis.explain(cell)
    if reason.verdict == deduce.Verdict.SAFE:
        return {"reason": console.as_json(reason)}
    layout = analysis.sample() if reason.with_mine is None else reason.with_mine
    return {
        "mines": np.flatnonzero(layout).tolist(),
        "isProven": reason.verdict == deduce.Verdict.MINE,
    }


def position_in(board: Json) -> deduce.Position:
    return position_of(board | {"count": "exactly", "least": 0, "cut": ""})


def _of_task(task: puzzles.Task) -> Json:
    return {"task": task.id, "pattern": task.pattern} | _set(task.position)


def _set(position: deduce.Position) -> Json:
    if not (reason := deduce.next_safe(position)):
        raise ValueError("no cell of its board is proven safe")
    return {"board": board_of(position), "reason": console.as_json(reason)}
