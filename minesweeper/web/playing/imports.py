"""The entries of an exported history, checked before the page stores any of them.

What can be worked out from a game's bytes is worked out again, and not taken from the file.
"""

import base64
import re
from collections.abc import Callable
from typing import Any

from deduce.limits import checkpoint
from minesweeper import replays
from minesweeper.web import uploads
from minesweeper.web.boards import Json, check_size
from minesweeper.web.playing import states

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
        "id": uploads.id_of(replay),
        "added": _text(entry, "added", _ID),
        "file": _text(entry, "file", r"(?s).*"),
        "tally": _tally(entry["tally"]),
    }


def _tally(tally: Json) -> Json:
    wins, mistakes, losses, patterns = (
        tally[key] for key in ("wins", "mistakes", "losses", "patterns")
    )
    counts = [wins, mistakes, *losses.values(), *patterns.values()]
    if not all(type(count) is int and 0 <= count < 10**9 for count in counts):
        raise ValueError("its tally holds something other than counts")
    return {"games": 1, "wins": wins, "losses": losses, "mistakes": mistakes, "patterns": patterns}


def _text(entry: Json, key: str, pattern: str) -> str:
    if not (found := re.fullmatch(pattern, entry[key], re.ASCII)):
        raise ValueError(f"its {key} is not one that the page writes")
    return found[0]


_SECTIONS = {"games": _game, "reviews": _review}
