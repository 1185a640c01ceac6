"""The strategies. Effort is bounded by counted work, so a position always gets one move."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

import numpy as np

from deduce.grid import Chances
from deduce.guessing.candidates import Candidates, among, promising, safest
from deduce.guessing.endgame import MANY, Effort, Endgame, OutOfWork
from deduce.guessing.look_ahead import Outlook
from deduce.guessing.next_scores import is_quick, next_score
from deduce.guessing.scoring import scores
from deduce.guessing.tosses import sealed_groups, twins

Strategy: TypeAlias = Literal["strong", "fast", "deep"]

STRONG_SEARCH = Effort(layouts=400, work=30_000)
# `deep` looks further at so many rivals, whose scores are this close to the best.
RIVALS, CLOSE = 3, 0.015
# What a rival's own score still counts for, beside the scores that follow it.
OWN_SCORE = 0.35


def fast(outlook: Outlook) -> int:
    """The lowest risk. The first few cells that share it are compared by their scores."""
    return _best(outlook, safest(outlook))


def strong(outlook: Outlook) -> int:
    """Perfect play in a small endgame, else a toss that nothing can settle, else the best score."""
    return without_scores(outlook) or _best(outlook, promising(outlook))


def without_scores(outlook: Outlook) -> int | None:
    return _searched(outlook, STRONG_SEARCH) or _toss(outlook)


def deep(outlook: Outlook) -> int:
    """As `strong`, with a larger search, and one move further ahead where scores are close."""
    return _searched(outlook, MANY) or _toss(outlook) or _best_rival(outlook)


STRATEGIES: dict[str, Callable[[Outlook], int]] = {"strong": strong, "fast": fast, "deep": deep}


def move_by(strategy: Strategy, outlook: Outlook) -> int:
    """Where no strategy applies, the safest cell that is likeliest to lead to another."""
    if not outlook.is_usual_game:
        cells: list[int] = safest(outlook).cells.tolist()
        return cells[_first_best(np.array([outlook.progress(cell) for cell in cells]))]
    return STRATEGIES[strategy](outlook)


def check_strategy(strategy: object, other: str = "") -> None:
    """`other` names what else the caller would take."""
    if strategy not in STRATEGIES:
        *first, last = [*map(repr, STRATEGIES), *filter(None, [other])]
        raise ValueError(f"strategy must be {', '.join(first)} or {last}, not {strategy!r}")


def _searched(outlook: Outlook, effort: Effort) -> int | None:
    with suppress(OutOfWork):
        if endgame := outlook.endgame(effort):
            return endgame.best_cell()
    return None


def _toss(outlook: Outlook) -> int | None:
    """A guess that must be made some time is best made now, while what it shows can still help."""
    cells, layouts = next(sealed_groups(outlook), None) or (next(twins(outlook), []), [])
    if len(layouts) > 2:
        with suppress(OutOfWork):
            return Endgame(cells, outlook.knowledge.steps, layouts, STRONG_SEARCH.work).best_cell()
    return _best(outlook, among(outlook, cells)) if cells else None


def _best(outlook: Outlook, candidates: Candidates) -> int:
    place = _first_best(scores(outlook, *candidates)) if candidates.cells.size > 1 else 0
    return int(candidates.cells[place])


def _best_rival(outlook: Outlook) -> int:
    candidates = promising(outlook)
    if candidates.cells.size == 1 or not is_quick(outlook):
        return _best(outlook, candidates)
    score = scores(outlook, *candidates)
    places = np.argsort(-score.round(9), kind="stable")[:RIVALS]
    places = places[score[places] > score.max() - CLOSE]
    cells, relief = candidates.only(places)
    if cells.size == 1:
        return int(cells[0])
    further = np.array([next_score(outlook, cell) for cell in cells.tolist()]) * (1 + relief)
    return int(cells[_first_best(further + OWN_SCORE * score[places])])


def _first_best(values: Chances) -> int:
    """Rounding does not break ties, so every machine makes the same move."""
    return int((values > values.max() - 1e-9).argmax())
