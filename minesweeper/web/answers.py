"""The solver's answers to the page's questions about a position."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

import deduce
from deduce import console
from minesweeper.engine.neighbours import Mask
from minesweeper.web.boards import Json, position_of

_ODDS_DIGITS = 4

# The questions about one board come one after another, and undo returns to the last few.
_analysis_of = lru_cache(maxsize=4)(deduce.Analysis)


def answer(question: str, asked: Json) -> Json:
    """`status` is `ok`, `contradiction`, or `incomplete` at a limit."""
    analysis = _analysis_of(position_of(asked["board"]))
    try:
        return {"status": "ok"} | QUESTIONS[question](analysis, asked)
    except deduce.Contradiction as clash:
        return {
            "status": "contradiction",
            "message": clash.finding,
            "clues": clash.named_clues,
            "uses_count": clash.uses_count,
            "may_be_cropped": clash.may_be_cropped,
        }
    except deduce.LimitReached as limit:
        return {"status": "incomplete", "message": str(limit), "marks": _marks(limit)}


def _verdicts(analysis: deduce.Analysis, _: Json) -> Json:
    return {"marks": _marks(analysis.verdicts())}


def _next_move(analysis: deduce.Analysis, _: Json) -> Json:
    """The easiest safe cell, or else the best guess, or else neither."""
    if reason := analysis.next_safe():
        return {"reason": console.as_json(reason)}
    if analysis.position.cropped or not analysis.verdicts().is_unknown.any():
        return {}
    return {"guess": console.as_json(analysis.best_move())}


def _odds(analysis: deduce.Analysis, _: Json) -> Json:
    """A chance for each cell, rounded but never to a certainty; 0 for a revealed one."""
    exact = np.nan_to_num(analysis.probabilities()).ravel()
    least = 10**-_ODDS_DIGITS
    rounded = exact.clip(least, 1 - least).round(_ODDS_DIGITS)
    return {"odds": np.where((exact > 0) & (exact < 1), rounded, exact).tolist()}


def _reason(analysis: deduce.Analysis, asked: Json) -> Json:
    reason = analysis.explain(asked["cell"])
    layouts = [layout for layout in (reason.with_mine, reason.without_mine) if layout is not None]
    return {
        "reason": console.as_json(reason),
        "layouts": [_spelled({"M": layout}) for layout in layouts],
    }


def _prospects(analysis: deduce.Analysis, asked: Json) -> Json:
    return {"guess": console.as_json(analysis.guess(asked["cell"]))}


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


QUESTIONS: dict[str, Callable[[deduce.Analysis, Json], Json]] = {
    "verdicts": _verdicts,
    "move": _next_move,
    "odds": _odds,
    "reason": _reason,
    "prospects": _prospects,
}
