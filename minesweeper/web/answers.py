"""The solver's answers to the page's questions about a position."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

import deduce
from deduce import console
from deduce.wording import percent
from minesweeper.engine.neighbours import Cell, Mask
from minesweeper.web.boards import Json, position_of

# The questions about one board come one after another, and undo returns to the last few.
_analysis_of = lru_cache(maxsize=4)(deduce.Analysis)


def answer(asked: Json) -> Json:
    """The answers by question, in the order asked, until a `clash` or a `limit` ends them."""
    analysis, found = _analysis_of(position_of(asked["board"])), {}
    try:
        for question in asked["questions"]:
            found[question] = QUESTIONS[question](analysis, asked["cell"])
    except deduce.Contradiction as clash:
        facts = {"uses_count": clash.uses_count, "may_be_cropped": clash.may_be_cropped}
        return {"clash": {"message": clash.finding, "clues": clash.named_clues} | facts}
    except deduce.LimitReached as limit:
        found["limit"] = {"message": str(limit), "marks": _marks(limit)}
    return found


def _next_move(analysis: deduce.Analysis) -> Json:
    """The easiest safe cell, or else the best guess, or else neither."""
    if reason := analysis.next_safe():
        return {"reason": console.as_json(reason)}
    if not analysis.verdicts().is_unknown.any():
        return {}
    return {"guess": _guess(analysis.best_move())}


def _guess(move: deduce.Move) -> Json:
    return console.as_json(move) | {"percent": percent(move.risk)}


def _odds(analysis: deduce.Analysis) -> list[str]:
    """Each cell's chance in words, so that the page rounds nothing; 0% for a revealed cell."""
    chances, places = np.unique(np.nan_to_num(analysis.probabilities()), return_inverse=True)
    words = [percent(chance) for chance in chances.tolist()]
    return [words[place] for place in places.ravel().tolist()]


def _proof(analysis: deduce.Analysis, cell: Cell) -> Json:
    reason = analysis.explain(cell)
    layouts = [layout for layout in (reason.with_mine, reason.without_mine) if layout is not None]
    return {
        "reason": console.as_json(reason),
        "layouts": [_spelled({"M": layout}) for layout in layouts],
    }


def _prospects(analysis: deduce.Analysis, cell: Cell) -> Json | None:
    is_unknown = analysis.verdicts()[cell] == deduce.Verdict.UNKNOWN
    return console.as_json(analysis.guess(cell)) if is_unknown else None


def _marks(found: deduce.Verdicts | deduce.LimitReached) -> str:
    """A letter for each cell with a verdict, in lower case if it rests on the count."""
    mine, safe, by_count = found.is_mine, found.is_safe, found.is_by_count
    masks = {"M": mine, "S": safe, "m": mine & by_count, "s": safe & by_count}
    masks["?"] = found.is_unknown
    if isinstance(found, deduce.LimitReached):
        masks["~"] = found.is_undecided
    return _spelled(masks)


def _spelled(masks: dict[str, Mask]) -> str:
    """Each cell as the letter of the last mask that holds it, or a space."""
    letters = [ord(letter) for letter in masks]
    chosen = np.select([*masks.values()][::-1], letters[::-1], ord(" "))
    return chosen.astype(np.uint8).tobytes().decode()


QUESTIONS: dict[str, Callable[[deduce.Analysis, Cell], Any]] = {
    "marks": lambda analysis, _: _marks(analysis.verdicts()),
    "move": lambda analysis, _: _next_move(analysis),
    "deep_guess": lambda analysis, _: _guess(analysis.best_move("deep")),
    "odds": lambda analysis, _: _odds(analysis),
    "proof": _proof,
    "prospects": _prospects,
}
