"""The `deduce` command. What only one option needs is imported there, for a quick start."""

import argparse
import json
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from deduce import console
from deduce.analysis import Analysis
from deduce.command.answer import Answer, CertificateFiles
from deduce.command.files import write_whole
from deduce.command.inputs import CLIPBOARD, Input, as_asked, read_input
from deduce.command.options import outputs_of, parse_options
from deduce.command.text import answer_lines
from deduce.drawing.picture import check_drawable
from deduce.drawing.svg import as_svg
from deduce.errors import AssumedCountWarning, LimitReached
from deduce.grid import HIDDEN
from deduce.limits import watching
from deduce.position import Position, checked_hidden_cell
from deduce.results.contradiction import Contradiction
from deduce.results.pictures import picture_with
from deduce.results.verdicts import Verdicts
from deduce.working.dimacs import to_dimacs

_BAD_INPUT = OSError, ValueError, IndexError, MemoryError


def main(argv: Sequence[str] | None = None) -> int:
    return console.run_command(lambda: _answer_all(parse_options(argv)))


def _answer_all(options: argparse.Namespace) -> int:
    worst, shown = 0, False
    with suppress(BrokenPipeError):  # the reader has seen enough, but the exit code still counts
        for answer in (answer for file in options.files for answer in _answers(file, options)):
            worst = max(worst, answer.exit_code)
            if options.json:
                print(json.dumps(answer.as_json()))
            elif options.dimacs == "-":
                sys.stdout.write(answer.dimacs)
                if answer.failure:
                    console.complain("deduce", str(answer.failure))
            elif answer.position and (answer.verdicts or answer.failure):
                console.show([[]] * shown + answer_lines(answer, answer.position, console.screen()))
                shown = True
            sys.stdout.flush()
            if answer.error is not None:
                console.complain("deduce", answer.error)
    return worst


def _answers(file: str, options: argparse.Namespace) -> Iterator[Answer]:
    """One for each position in the file."""
    label = "clipboard" if file == CLIPBOARD else file
    try:
        given = read_input(file, options)
        if len(given.positions) > 1 and outputs_of(options):
            raise ValueError(f"holds {len(given.positions)} positions, and an output takes one")
    except _BAD_INPUT as error:
        yield Answer(label, error=_message(label, error))
        return
    for position in given.positions:
        answer = Answer(label, position, len(given.positions) > 1, wants_move=options.best_move)
        try:
            answer.position = position = as_asked(position, options)
            _work_out(answer, position, options)
            if options.image:
                write_whole({options.image: _image(answer, position, given, options.image)})
        except _BAD_INPUT as error:
            answer.error = _message(answer.title, error)
        yield answer


def _work_out(answer: Answer, position: Position, options: argparse.Namespace) -> None:
    if options.image:
        check_drawable(position.view)
    if options.explain:
        checked_hidden_cell(position, options.explain)
    try:
        with (
            warnings.catch_warnings(action="ignore", category=AssumedCountWarning),
            console.progress_bar() as progress,
            watching(options.time_limit, progress),
        ):
            if options.queries:
                from deduce.working.queries import work_through

                answer.working = work_through(position)
            if options.dimacs == "-":
                answer.dimacs = to_dimacs(position)
                return
            if options.dimacs:
                write_whole({options.dimacs: to_dimacs(position).encode()})
                answer.is_exported = True
            _ask(Analysis(position), answer, options)
    except LimitReached as limit:
        answer.failure = _cut_short(limit, answer, position, options)


def _ask(analysis: Analysis, answer: Answer, options: argparse.Namespace) -> None:
    try:
        finding = answer.working.finding if answer.working else analysis.verdicts()
    except Contradiction as contradiction:
        finding = contradiction
    if isinstance(finding, Verdicts):
        answer.verdicts = finding
    else:
        answer.failure = finding
    if options.certificate:
        _write_certificate(finding, answer, *options.certificate)
    if isinstance(finding, Contradiction):
        return
    if options.explain:
        answer.wants_reason, answer.reason = "explain", analysis.explain(options.explain)
    elif options.hint:
        answer.wants_reason, answer.reason = "hint", analysis.hint()
    elif options.next_safe:
        answer.wants_reason, answer.reason = "next safe", analysis.next_safe()
    if options.probabilities:
        answer.probabilities = analysis.probabilities()
    if options.best_move and (finding.is_safe | finding.is_unknown).any():
        answer.best_move = analysis.best_move()


def _write_certificate(
    finding: Verdicts | Contradiction, answer: Answer, cnf: str, drat: str
) -> None:
    from deduce.working.certificate import certify

    if certificate := certify(finding):
        write_whole({cnf: certificate.cnf.encode(), drat: certificate.drat.encode()})
        answer.certificate = CertificateFiles(cnf, drat, certificate.uses_count)
    answer.is_certified = True


def _cut_short(
    limit: LimitReached, answer: Answer, position: Position, options: argparse.Namespace
) -> LimitReached:
    """The limit with the cells that are proven so far, and what it left unwritten."""
    unwritten = ["CNF"] * bool(options.dimacs and not answer.is_exported)
    unwritten += ["certificate"] * bool(options.certificate and not answer.is_certified)
    cause = f"{limit}, so no {' or '.join(unwritten)} was written" if unwritten else str(limit)
    if isinstance(answer.failure, Contradiction):
        cause = f"no layout fits, but {cause}"
    no_cells = np.zeros(position.shape, bool)
    if verdicts := answer.verdicts:
        return LimitReached(cause, verdicts.is_mine, verdicts.is_safe, no_cells)
    if limit.is_mine.size:
        return LimitReached(cause, limit.is_mine, limit.is_safe, limit.is_undecided)
    return LimitReached(cause, no_cells, no_cells, position.view == HIDDEN)


def _image(answer: Answer, position: Position, given: Input, path: str) -> bytes:
    picture = picture_with(position, answer.to_draw())
    if not path.lower().endswith(".png"):
        return as_svg(picture).encode()
    from deduce.drawing.png import as_png  # Pillow is slow to import

    return as_png(picture, given.screenshot, position.box)


def _message(file: str, error: Exception) -> str:
    message = console.cause_of(error)
    if isinstance(error, FileNotFoundError) and error.filename == file:
        shipped = os.path.join("data", os.path.basename(file))
        return message + f"; did you mean {shipped}?" * os.path.isfile(shipped)
    names_a_file = isinstance(error, OSError) or getattr(error, "file", None)
    return message if names_a_file else f"{file}: {message}"
