"""Work for a request runs in a thread, until it is done, out of time or no longer wanted."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from deduce.limits import Stop, watching

T = TypeVar("T")


async def worked_out(request: Request, work: Callable[[], T], seconds: float, closing: Stop) -> T:
    """Raises Stopped if the page hangs up, as it does at a newer edit, or the server is closing.

    The request's body must have been read.
    """
    hung_up = threading.Event()

    def watched() -> T:
        with watching(seconds, stop=lambda: hung_up.is_set() or closing()):
            return work()

    listener = asyncio.ensure_future(request.receive())  # after the body, only a hang-up can come
    listener.add_done_callback(lambda _: hung_up.set())
    try:
        return await run_in_threadpool(watched)
    finally:
        listener.cancel()
