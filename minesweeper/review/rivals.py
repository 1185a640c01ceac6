"""A forced guess beside the solver's choice. One is better only if nothing speaks against it."""

import math

import deduce
from deduce.wording import listed, name, percent
from minesweeper.review.findings import Moment

_SAME = 5e-5  # chances this close print alike


def beside_the_best(moment: Moment) -> list[str]:
    best, played, risk = moment.best, moment.played, moment.move.risk
    if not best or not played or risk is None:
        return []
    alone = math.isclose(risk, played.risk)  # a chord may risk more than its worst cell
    if alone and best.cell == played.cell:
        return ["This was the best guess."]
    other = f"{name(best.cell)}, at {percent(best.risk)} risk"
    better = f"{'Better' if moment.is_poor_guess else 'A little better'} was {other}"
    if alone and best.win_chance is not None and played.win_chance is not None:
        if best.win_chance < played.win_chance + _SAME:
            return [f"It was as good as {other}: it wins {percent(played.win_chance)} of games."]
        wins = _against(best.win_chance, played.win_chance)
        return [f"{better}: with perfect play it wins {wins}."]
    theirs = _merits(best.risk, risk, best if alone else None, played)
    yours = _merits(risk, best.risk, played if alone else None, best)
    if theirs and (moment.is_poor_guess or not yours):
        return [f"{better}: it {listed(theirs)}."]
    if best.unavoidable:
        theirs.append("is a toss that has to be taken anyway")
    if not theirs and not yours:
        return [f"It was as good as {other}, in its risk{' and its chance to help' * alone}."]
    why = f", which {listed(theirs)}" if theirs else ", for the sake of later moves"
    but = f" But the guess that was made {listed(yours)}." if yours else ""
    return [f"The solver would try {other}{why}.{but}"]


def _merits(
    risk: float, other_risk: float, one: deduce.Move | None, other: deduce.Move
) -> list[str]:
    """Of one guess over the other. Without `one`, only the risks can be compared."""
    merits = []
    if risk < other_risk - _SAME:
        close = percent(risk) == percent(other_risk)
        merits.append("is safer" + f" ({_against(risk, other_risk)})" * close)
    if one and (one.progress or 0) > (other.progress or 0) + _SAME:
        progress = _against(one.progress or 0, other.progress or 0)
        merits.append(f"leads to a proven safe cell more often ({progress})")
    return merits


def _against(first: float, second: float) -> str:
    """Two chances, with as many decimals as it takes to tell them apart."""
    if percent(first) != percent(second):
        return f"{percent(first)} against {percent(second)}"
    digits = next((d for d in (1, 2) if f"{first:.{d}%}" != f"{second:.{d}%}"), 3)
    return f"{first:.{digits}%} against {second:.{digits}%}"
