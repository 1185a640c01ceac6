"""Work for a request runs in a thread, until it is done, out of time or no longer wanted."""

import asyncio
import threading

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from minesweeper.web import handlers
from minesweeper.web.boards import Json


class Jobs:
    """`progress` tells of the work under way, by the `job` that each request's query names."""

    def __init__(self) -> None:
        self.progress: dict[str | None, Json] = {}

    async def reply_to(self, request: Request, body: bytes) -> handlers.Reply:
        """The work stops if the page hangs up, as it does at a newer edit."""
        route, query = request.path_params["route"], request.query_params
        job, hung_up = query.get("job"), threading.Event()

        def note(task: str, done: int, total: int) -> None:
            if task:
                self.progress[job] = {"task": task, "done": done, "total": total}

        listener = asyncio.ensure_future(request.receive())  # after the body, only a hang-up comes
        listener.add_done_callback(lambda _: hung_up.set())
        try:
            asked = handlers.Request(body, query)
            return await run_in_threadpool(handlers.respond, route, asked, note, hung_up.is_set)
        finally:
            listener.cancel()
            self.progress.pop(job, None)
