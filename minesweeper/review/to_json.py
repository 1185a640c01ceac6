"""The findings of a review as JSON. The keys are listed in docs/review.md."""

from typing import Any

from deduce import console
from minesweeper.review.figure_words import figure_sentences, waste_sentences
from minesweeper.review.findings import JudgedMove, Moment, Report
from minesweeper.review.summary import Case, Summary
from minesweeper.review.words import sentences, title

_FACTS = ("file", "status", "rows", "cols", "mine_count", "3bv", "3bv_solved", "won", "seconds")
_MORE_FACTS = ("mode", "luck", "loss", "clicks", "speed", "efficiency", "player", "notes", "game")
_FIGURES = ("zini", "human_zini", "openings", "islands", "throughput", "correctness", "stnb")
_COUNTS = ("games", "wins", "losses", "mistakes", "patterns", "avoidable_share")


def as_json(finding: Report | Moment | Summary) -> dict[str, Any]:
    if isinstance(finding, Summary):
        fields = {key: getattr(finding, key) for key in _COUNTS}
        fields["loss_cases"] = _of_cases(finding.loss_cases)
        fields["pattern_cases"] = _of_cases(finding.pattern_cases)
    elif isinstance(finding, Moment):
        fields = _of_moment(finding)
    else:
        fields = {key: getattr(finding, key) for key in _FACTS + _MORE_FACTS + _FIGURES}
        fields |= {"click_kinds": finding.click_kinds, "mines": finding.mines}
        fields["wasted"] = [click._asdict() for click in finding.wasted]
        fields["figure_sentences"] = figure_sentences(finding)
        fields["waste_sentences"] = waste_sentences(finding)
        fields["moves"] = [_of_move(move) for move in finding.moves]
        fields["moments"] = [as_json(moment) for moment in finding.moments]
        fields["pauses"] = [as_json(pause) for pause in finding.pauses]
    return fields | {"sentences": sentences(finding)}


def _of_cases(cases: dict[Any, list[Case]]) -> dict[str, list[dict[str, Any]]]:
    return {key: [case._asdict() for case in found] for key, found in cases.items()}


def _of_move(move: JudgedMove) -> dict[str, Any]:
    keys = ["kind", "cell", "seconds", "judgement", "risk"]
    keys += ["unavoidable"] * (move.judgement in ("forced_guess", "needless_guess"))
    return {key: getattr(move, key) for key in keys}


def _of_moment(moment: Moment) -> dict[str, Any]:
    return {
        "index": moment.index,
        "cells": moment.cells,
        "mistake": moment.mistake,
        "repeats": moment.repeats,
        "fatal": moment.fatal,
        "spared": moment.spared,
        "punished": moment.punished,
        "pause": moment.pause,
        "pattern": moment.pattern,
        "reason": moment.reason and console.as_json(moment.reason),
        "warning": moment.warning and console.as_json(moment.warning),
        "played": moment.played and console.as_json(moment.played),
        "best": moment.best and console.as_json(moment.best),
        "title": title(moment),
    }
