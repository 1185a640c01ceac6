"""Slow work, kept off the screen's thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import get_current_worker

from deduce import LimitReached
from deduce.limits import Stopped, watching

T = TypeVar("T")


def in_background(
    owner: DOMNode,
    topic: str,
    work: Callable[[], T],
    done: Callable[[T], None],
    failed: Callable[[Exception], None],
) -> None:
    """Do the work in a thread, and then call back on the screen's.

    Earlier work of this owner on the topic is cancelled, and stops at its next checkpoint.
    """

    def watched() -> T:
        worker = get_current_worker()
        with watching(stop=lambda: worker.is_cancelled):
            return work()

    async def run() -> None:
        try:
            result = await asyncio.to_thread(watched)
        except Stopped:
            return
        except (LimitReached, ValueError) as error:
            failed(error)
        else:
            done(result)

    owner.run_worker(run, group=topic, exclusive=True)  # type: ignore[arg-type]
