"""The --count argument, and making so many with a progress bar."""

import argparse
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from deduce import console
from deduce.limits import Progress, watching
from minesweeper.engine.files import write_whole

T = TypeVar("T")


def count_argument(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def with_progress(series: Iterator[T], count: int) -> Generator[T, None, None]:
    """The first `count`. The bar of a single one shows the progress within it."""
    with console.progress_bar() as bar:
        for done in range(count):
            with watching(None, partial(_report, bar, done, count) if bar and count > 1 else bar):
                made = next(series)
            yield made


def write_series(series: Iterator[bytes], count: int, path: str | None) -> None:
    """Write the first `count` to the file, all or none, or for `-` print each when it is made."""
    if path and path != "-":
        write_whole(path, b"".join(with_progress(series, count)))
        return
    out = sys.stdout.buffer  # only now, as a notebook's standard output has none
    if out.isatty():
        for _ in range(count):
            out.write(b"".join(with_progress(series, 1)))  # so that the bar is gone by then
            out.flush()
    else:
        with closing(with_progress(series, count)) as all_made:
            for made in all_made:
                out.write(made)
                out.flush()


def _report(bar: Progress, done: int, count: int, *_: object) -> None:
    bar("made", done, count)
