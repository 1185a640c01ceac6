"""Judge each move of recorded games: what was missed, and what was luck."""

import argparse
import json
import sys
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, redirect_stdout
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from deduce import console
from deduce.limits import checked_seconds, watching
from minesweeper import review
from minesweeper.commands import stories
from minesweeper.commands.collection import Collection, Found, Refused
from minesweeper.commands.processes import add_jobs, cores, in_order, processes
from minesweeper.review.summary import added

EXAMPLES = """\
  minesweeper review game.avf
  minesweeper review replays/ --jobs 2
  minesweeper review replays/*.rmv --json"""

# More games than this are worth starting processes for, and too many to read the story of each.
_FEW = 20


class _Reviewed(NamedTuple):
    """All that is kept of a game: a report is large, and slow to send from process to process."""

    told: str | list[stories.Line]  # as JSON, or for a terminal
    summary: review.Summary
    complete: bool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "AVF, RMV, EVF, EVFS, MVF, RAWVF, a save file of Tatham's Mines, or a saved game"
    add("files", nargs="+", metavar="FILE", help=f"a folder of replays, or one: {kinds}")
    add("--all", action="store_true", help="show every game, guess, mistake and wasted click")
    add("--json", action="store_true", help="print a line of JSON for each game")
    add_jobs(parser, f"for over {_FEW} games")
    add(
        "--time-limit",
        type=float,
        default=review.TIME_LIMIT,
        metavar="SECONDS",
        help="for one position, which past it is not judged (default: %(default)g)",
    )


def run(options: argparse.Namespace) -> int:
    checked_seconds(options.time_limit)
    with closing(_outcomes(options)) as outcomes:
        # On a terminal, the text waits until the progress bar is gone.
        return _show(list(outcomes) if sys.stdout.isatty() else outcomes, options.json)


def _show(outcomes: Iterable[_Reviewed | Refused], as_json: bool) -> int:
    summaries: list[review.Summary] = []
    codes, out = {0}, sys.stdout  # a progress bar takes standard output over while it shows
    for outcome in outcomes:
        with redirect_stdout(out):
            if isinstance(outcome, Refused):
                _complain(outcome, as_json)
                codes.add(0 if outcome.is_stray else 2)
                continue
            if isinstance(told := outcome.told, str):
                print(told)
            else:  # a story begins with an empty line, which the first can do without
                console.show(told if summaries or told[0] else told[1:])
        summaries.append(outcome.summary)
        codes.add(0 if outcome.complete else 3)
    if len(summaries) > 1 and not as_json:
        console.show(stories.of_summary(added(summaries)))
    return 2 if 2 in codes or not summaries else max(codes)


def _outcomes(options: argparse.Namespace) -> Generator[_Reviewed | Refused, None, None]:
    collection = Collection(options.files)
    rest = collection.games()
    first = list(islice(rest, _FEW + 1))
    many = len(first) > _FEW
    jobs = min(options.jobs or (cores() if many else 1), collection.size)
    work = partial(_reviewed, options.time_limit, options.json, options.all, many)
    games: Iterable[Found | Refused] = chain(first, rest)
    with ExitStack() as stack:
        bar = stack.enter_context(console.progress_bar())
        if collection.size == 1:
            stack.enter_context(watching(None, bar))
            bar = None
        if jobs > 1:
            outcomes = in_order(stack.enter_context(processes(jobs)), work, games, ahead=50 * jobs)
        else:
            outcomes = map(work, games)
        for done, outcome in enumerate(outcomes, 1):
            if bar:
                bar("reviewing games", done, collection.size)
            yield outcome


def _reviewed(
    time_limit: float, as_json: bool, in_full: bool, many: bool, found: Found | Refused
) -> _Reviewed | Refused:
    if isinstance(found, Refused):
        return found
    if isinstance(replay := found.read(), Refused):
        return replay
    report = review.review(replay, time_limit=time_limit)
    told: str | list[stories.Line]
    if as_json:
        told = json.dumps(review.as_json(report))
    elif many and not (in_full or found.was_named):
        told = stories.in_one_line(report)
    else:
        told = stories.of_game(report, in_full)
    return _Reviewed(told, review.summarise([report]), report.status == "ok")


def _complain(refused: Refused, as_json: bool) -> None:
    if refused.is_stray:
        console.complain("minesweeper", f"skipped {refused.message}")
    elif as_json:
        where = {"file": refused.file} | ({"game": refused.game} if refused.game else {})
        print(json.dumps(where | {"status": "error", "message": refused.message}))
    else:
        console.complain("minesweeper", refused.message)
