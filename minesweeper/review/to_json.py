"""The findings of a review as JSON. The keys are listed in docs/review.md."""

from dataclasses import asdict
from typing import Any

from deduce import console
from minesweeper.review.findings import JudgedMove, Moment, Report, Summary
from minesweeper.review.words import sentences, title

_FACTS = ("file", "status", "rows", "cols", "mine_count", "3bv", "3bv_solved", "won", "seconds")
_MORE_FACTS = ("mode", "luck", "loss", "clicks", "speed", "efficiency", "player", "notes")


def as_json(finding: Report | Moment | Summary) -> dict[str, Any]:
    if isinstance(finding, Summary):
        fields = asdict(finding) | {"avoidable_share": finding.avoidable_share}
    elif isinstance(finding, Moment):
        fields = _of_moment(finding)
    else:
        fields = {key: getattr(finding, key) for key in _FACTS + _MORE_FACTS}
        fields["moves"] = [_of_move(move) for move in finding.moves]
        fields["moments"] = [as_json(moment) for moment in finding.moments]
        fields["pauses"] = [as_json(pause) for pause in finding.pauses]
    return fields | {"sentences": sentences(finding)}


def _of_move(move: JudgedMove) -> dict[str, Any]:
    keys = ["kind", "cell", "seconds", "judgement", "risk"]
    keys += ["unavoidable"] * (move.judgement in ("forced_guess", "needless_guess"))
    return {key: getattr(move, key) for key in keys}


def _of_moment(moment: Moment) -> dict[str, Any]:
    return {
        "index": moment.index,
        "cells": moment.cells,
        "mistake": moment.pause is None and moment.move.is_mistake,
        "fatal": moment.fatal,
        "spared": moment.pause is None and moment.move.spared,
        "punished": moment.pause is None and moment.move.punished,
        "pause": moment.pause,
        "pattern": moment.pattern,
        "reason": moment.reason and console.as_json(moment.reason),
        "warning": moment.warning and console.as_json(moment.warning),
        "played": moment.played and console.as_json(moment.played),
        "best": moment.best and console.as_json(moment.best),
        "title": title(moment),
    }
