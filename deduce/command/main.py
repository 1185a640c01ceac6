"""The `deduce` command."""

import argparse
import json
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from deduce import console
from deduce.analysis import Analysis
from deduce.command.answer import Answer
from deduce.command.options import parse_options
from deduce.command.text import answer_lines
from deduce.drawing.picture import check_drawable
from deduce.errors import AssumedCountWarning, LimitReached
from deduce.formats.reading import read, read_stream
from deduce.grid import SHOWN_MINE
from deduce.limits import watching
from deduce.position import Position, as_position, checked_hidden_cell, recounted, refuse_cropped
from deduce.results.contradiction import Contradiction
from deduce.results.pictures import to_svg
from deduce.working.dimacs import to_dimacs


def main(argv: Sequence[str] | None = None) -> int:
    return console.run_command(lambda: _answer_all(parse_options(argv)))


def _answer_all(options: argparse.Namespace) -> int:
    worst, shown = 0, False
    with suppress(BrokenPipeError):  # the reader has seen enough, but the exit code still counts
        for file in options.files:
            answer = _answer(file, options)
            worst = max(worst, answer.exit_code)
            if options.json:
                print(json.dumps(answer.as_json()))
            elif answer.position and (answer.verdicts or answer.failure):
                console.show([[]] * shown + answer_lines(answer, answer.position, console.screen()))
                shown = True
            sys.stdout.flush()
            if answer.error is not None:
                console.complain("deduce", answer.error)
    return worst


def _answer(file: str, options: argparse.Namespace) -> Answer:
    answer = Answer(file, wants_move=options.best_move)
    try:
        answer.position = _read(file, options)
        _work_out(answer, answer.position, options)
    except (OSError, ValueError, IndexError, MemoryError) as error:
        answer.error = _message(file, error)
    return answer


def _read(file: str, options: argparse.Namespace) -> Position:
    if file == "-":
        position = read_stream(sys.stdin.buffer, "standard input", options.format, options.hidden)
    else:
        position = read(file, format=options.format, hidden=options.hidden)
    if options.cropped:
        return recounted(position, None, cropped=True)
    if options.mines_left is not None:
        placed = int(np.count_nonzero(position.flags | (position.view == SHOWN_MINE)))
        if options.mines_left < -placed:
            raise ValueError(
                f"--mines-left {options.mines_left} needs more flags than its {placed}"
            )
        return as_position(position, options.mines_left + placed)
    return as_position(position, options.max_mines or options.mines)


def _work_out(answer: Answer, position: Position, options: argparse.Namespace) -> None:
    if options.probabilities:
        refuse_cropped(position, "probabilities")
    if options.best_move:
        refuse_cropped(position, "best move")
    if options.image:
        check_drawable(position.view)
    if options.explain:
        checked_hidden_cell(position, options.explain)
    if options.dimacs:
        Path(options.dimacs).write_text(to_dimacs(position), "utf-8")
    try:
        with (
            warnings.catch_warnings(action="ignore", category=AssumedCountWarning),
            console.progress_bar() as progress,
            watching(options.time_limit, progress),
        ):
            _ask(Analysis(position), answer, options)
    except (Contradiction, LimitReached) as failure:
        answer.failure = failure
    if options.image:
        Path(options.image).write_text(to_svg(position, answer.to_draw()), "utf-8")


def _ask(analysis: Analysis, answer: Answer, options: argparse.Namespace) -> None:
    answer.verdicts = verdicts = analysis.verdicts()
    if options.explain:
        answer.wants_reason, answer.reason = "explain", analysis.explain(options.explain)
    elif options.hint:
        answer.wants_reason, answer.reason = "hint", analysis.hint()
    elif options.next_safe:
        answer.wants_reason, answer.reason = "next safe", analysis.next_safe()
    if options.probabilities:
        answer.probabilities = analysis.probabilities()
    if options.best_move and (verdicts.is_safe | verdicts.is_unknown).any():
        answer.best_move = analysis.best_move()


def _message(file: str, error: Exception) -> str:
    message = console.cause_of(error)
    if isinstance(error, FileNotFoundError) and error.filename == file:
        shipped = os.path.join("data", os.path.basename(file))
        return message + f"; did you mean {shipped}?" * os.path.isfile(shipped)
    names_a_file = isinstance(error, OSError) or hasattr(error, "file")
    return message if names_a_file else f"{file}: {message}"
