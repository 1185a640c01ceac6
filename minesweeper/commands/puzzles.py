"""Make puzzles, exercises or drills: as text, as a sheet to print, or as a data set."""

import argparse
import itertools
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

import deduce
from deduce.playing import GRADES
from minesweeper.commands.processes import add_jobs, cores, in_order, processes
from minesweeper.commands.seed import add_seed
from minesweeper.commands.series import count_argument, with_progress, write_series
from minesweeper.commands.size import add_size, size_of
from minesweeper.puzzles.identity import SPLITS
from minesweeper.puzzles.orders import Found, Order, checked_order, distinct
from minesweeper.puzzles.sheet import as_html
from minesweeper.puzzles.task import KINDS, Kind, Task
from minesweeper.review.patterns import PATTERNS

T = TypeVar("T")

EXAMPLES = """\
  minesweeper puzzles --difficulty medium --count 6 -o sheet.html
  minesweeper puzzles --rows 10 --cols 10 --mines 20 --seed 2026-12-25
  minesweeper puzzles --pattern 1-2-1 --count 6 -o drills.html
  minesweeper puzzles --kind exercise --split test --count 100 --json"""

_ON_A_SHEET = 6
_FEW = 30  # more tasks than this are worth starting processes for
_SEARCHES_AT_A_TIME = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    sizes = (
        "if not given, 7x7/10 for puzzles, 4x4/3 for exercises, and as small as a drill can be; "
        "without --mines, a fifth of the cells"
    )
    add_size(parser, "", sizes)
    counts = f"how many: 1, or {_ON_A_SHEET} on a sheet, if not given"
    add("--count", type=count_argument, metavar="N", help=counts)
    kind = parser.add_mutually_exclusive_group().add_argument
    kind("--kind", choices=KINDS, help="find all mines, all verdicts, or one safe cell")
    kind("--exercises", action="store_true", help="positions with mines, safe and unknown cells")
    add("--difficulty", choices=GRADES, help="a mixture if not given; none is fiendish")
    add("--pattern", choices=PATTERNS, metavar="P", help=f"drills of {', '.join(PATTERNS)}")
    add("--split", choices=SPLITS, help="only boards of this part; none is in both")
    add_seed(parser, "tasks")
    add_jobs(parser, f"for over {_FEW} tasks")
    form = parser.add_mutually_exclusive_group().add_argument
    form("-o", "--output", metavar="SHEET.html", help="write a page to print, with an answer key")
    form("--json", action="store_true", help="print a line of JSON for each, with its answers")


def run(options: argparse.Namespace) -> int:
    sheet = options.output
    if sheet and Path(sheet).suffix.lower() not in ("", ".html", ".htm"):
        raise ValueError(
            f"a sheet is HTML, so end its name in .html, not {Path(sheet).suffix}; "
            "a browser prints it to PDF, and --json gives a data set"
        )
    count = options.count or (_ON_A_SHEET if sheet else 1)
    if sheet:
        with _series(options, count, _as_it_is) as tasks:
            made = sorted(with_progress(tasks, count), key=lambda t: GRADES.index(t.difficulty))
        write_series(iter([as_html(made).encode()]), 1, sheet)
    else:
        with _series(options, count, _as_json if options.json else _as_text) as lines:
            write_series(lines, count, None)
    return 0


@contextmanager
def _series(
    options: argparse.Namespace, count: int, form: Callable[[Task], T]
) -> Iterator[Iterator[T]]:
    """Ever more tasks. Each search depends only on the seed and its number, whoever does it."""
    order = _order(options)
    by_id = bool(options.kind or options.pattern or options.split)
    root = int(np.random.default_rng(options.seed).integers(2**63))
    search = partial(_search, order, root, by_id, form)
    jobs = options.jobs or (cores() if count > _FEW else 1)
    if jobs == 1:
        yield distinct(order, map(search, itertools.count()))
        return
    batches = (
        range(first, first + _SEARCHES_AT_A_TIME)
        for first in itertools.count(step=_SEARCHES_AT_A_TIME)
    )
    with processes(jobs) as pool:
        done = in_order(pool, partial(_each, search), batches, ahead=8 * jobs)
        yield distinct(order, itertools.chain.from_iterable(done))


def _order(options: argparse.Namespace) -> Order:
    size = options.rows, options.cols, options.mines
    if options.level or (options.rows is None) != (options.cols is None):
        size = size_of(options)
    implied: Kind = (
        "exercise" if options.exercises else "next_safe" if options.pattern else "puzzle"
    )
    return checked_order(
        options.kind or implied, *size, options.difficulty, options.pattern, options.split
    )


def _each(search: Callable[[int], T], numbers: range) -> list[T]:
    return list(map(search, numbers))


def _search(
    order: Order, root: int, by_id: bool, form: Callable[[Task], T], number: int
) -> Found[T]:
    draws, task = order.search(number, np.random.default_rng([root, number]))
    if not task:
        return Found(draws, None)
    return Found(draws, (task.id if by_id else task.position.view.tobytes(), form(task)))


def _as_it_is(task: Task) -> Task:
    return task


def _as_json(task: Task) -> bytes:
    line = {"view": task.position.view.tolist(), "mine_count": task.mine_count}
    line |= {"difficulty": task.difficulty}
    line |= {key: getattr(task.verdicts, key) for key in ("mines", "safe", "unknown")}
    line |= {
        key: getattr(task, key) for key in ("id", "kind", "pattern", "prompt", "answer", "steps")
    }
    return f"{json.dumps(line)}\n".encode()


def _as_text(task: Task) -> bytes:
    """What `deduce` reads, and so solves."""
    title = f"{task.difficulty}, pattern {task.pattern}" if task.pattern else task.difficulty
    return f"# {title}\n{deduce.to_text(task.position, 'symbols')}\n".encode()
