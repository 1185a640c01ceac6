"""The entries of an exported history, checked before the page stores any of them.

What can be worked out from a game's bytes is worked out again, and not taken from the file.
"""

import base64
import re
from collections.abc import Callable
from typing import Any

from deduce.limits import checkpoint
from minesweeper import replays
from minesweeper.review.patterns import PATTERNS
from minesweeper.review.summary import Case
from minesweeper.review.words import CAUSES
from minesweeper.web import reviews
from minesweeper.web.boards import Json, check_size
from minesweeper.web.playing import states
from minesweeper.web.practice import drills

_ID = r"\d{13}-[0-9a-z]{1,16}"  # as newId in page/database.js
_ORIGIN = r"dealt|link|\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"


def checked(section: str, entries: list[Any]) -> Json:
    """The `outcomes`: for each entry, its `record` or else its `fault`."""
    return {"outcomes": [_outcome(_SECTIONS[section], entry) for entry in entries]}


def _outcome(check: Callable[[Json], Json], entry: Any) -> Json:
    checkpoint()
    try:
        return {"record": check(entry)}
    except ValueError as fault:
        return {"fault": str(fault)}
    except KeyError as key:
        return {"fault": f"it has no {key}"}
    except (TypeError, AttributeError):
        return {"fault": "it is not laid out as an export is"}


def _game(entry: Json) -> Json:
    game = states.loaded(entry["saved"], clock=lambda: 0.0)
    if not game.record:
        raise ValueError("the game was saved without its moves")
    return {
        "id": _text(entry, "id", _ID),
        "origin": _text(entry, "origin", _ORIGIN),
        "saved": entry["saved"],
        "facts": states.facts_of(game),
        "tally": None if entry["tally"] is None else _tally(entry["tally"]),
    }


def _review(entry: Json) -> Json:
    replay = replays.from_bytes(base64.b64decode(entry["replay"], validate=True))
    check_size(*replay.layout.shape)
    return {
        "id": reviews.id_of(replay),
        "added": _text(entry, "added", _ID),
        "file": _text(entry, "file", r"(?s).*"),
        "tally": _tally(entry["tally"]),
    }


def _attempt(entry: Json) -> Json:
    result, seconds = _text(entry, "result", "right|helped|wrong"), entry["seconds"]
    board: Json | None = None
    if type(seconds) not in (int, float) or not 0 <= seconds < 10**9:
        raise ValueError("its seconds are no time")
    if result != "right":
        board = {key: _count(entry["board"][key]) for key in ("rows", "cols", "mines")}
        board["cells"] = _text(entry["board"], "cells", "[-0-8]+")
        drills.turned(board)  # which refuses one that cannot be set again
    return {
        "id": _text(entry, "id", _ID),
        "task": _text(entry, "task", r"\w{1,64}"),
        "pattern": _text(entry, "pattern", "|".join(PATTERNS)),
        "source": None if entry["source"] is None else _text(entry, "source", r"[-\w]{1,64}"),
        "result": result,
        "seconds": seconds,
        "board": board,
    }


def _tally(tally: Json) -> Json:
    wins, losses, patterns = _count(tally["wins"]), tally["loss_cases"], tally["pattern_cases"]
    if not losses.keys() <= CAUSES.keys():
        raise ValueError("its tally names an unknown cause of loss")
    return {
        "games": 1,
        "wins": wins,
        "losses": {loss: len(cases) for loss, cases in losses.items()},
        "mistakes": sum(map(len, patterns.values())),
        "patterns": {pattern: len(cases) for pattern, cases in patterns.items()},
        "loss_cases": _cases(losses),
        "pattern_cases": _cases(patterns),
    }


def _cases(lists: Json) -> Json:
    def checked(_: int, file: str | None, game: int | None, moves: list[int]) -> Case:
        if not moves:
            raise ValueError("its tally has a case with no move")
        return Case(0, file and str(file), game and _count(game), list(map(_count, moves)))

    return {key: [checked(*case) for case in cases] for key, cases in lists.items()}


def _count(number: object) -> int:
    if type(number) is not int or not 0 <= number < 10**9:
        raise ValueError("it holds something else in place of its counts")
    return number


def _text(entry: Json, key: str, pattern: str) -> str:
    if not (found := re.fullmatch(pattern, entry[key], re.ASCII)):
        raise ValueError(f"its {key} is not one that the page writes")
    return found[0]


_SECTIONS = {"games": _game, "reviews": _review, "drills": _attempt}
