"""The page and the handlers over HTTP."""

import mimetypes
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from minesweeper.web import handlers
from minesweeper.web.guard import guarded
from minesweeper.web.work import Jobs

MAX_BYTES = 20_000_000  # as in page/solver.js
PAGE = Path(__file__).with_name("page")
TOO_LARGE = (
    f"the file is larger than {MAX_BYTES // 10**6} MB, which is the most that the page takes"
)


class Given(NamedTuple):
    """The FILE of the command line."""

    name: str
    data: bytes


def create_app(given: Given | None = None) -> ASGIApp:
    # Windows takes this from its registry, and a browser runs no module of another type.
    mimetypes.add_type("text/javascript", ".js")
    jobs = Jobs()

    async def handle(request: Request) -> Response:
        try:
            body = await _body(request)
        except ClientDisconnect:
            return Response()  # nobody is listening
        if body is None:
            return _sent(handlers.refusal(TOO_LARGE, 413))
        return _sent(await jobs.reply_to(request, body))

    async def heartbeat(request: Request) -> Response:
        return JSONResponse(jobs.progress.get(request.query_params.get("job")))

    async def file(_: Request) -> Response:
        if not given:
            return _sent(handlers.refusal("this server was started without a file", 404))
        return Response(given.data, headers={"x-name": quote(given.name, errors="replace")})

    routes = [
        Route("/api/file", file, methods=["POST"]),
        Route("/api/heartbeat", heartbeat, methods=["POST"]),
        Route("/api/{route:path}", handle, methods=["POST"]),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return guarded(Starlette(routes=routes))


async def _body(request: Request) -> bytes | None:
    """None if it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            return None
    return bytes(body)


def _sent(reply: handlers.Reply) -> Response:
    return Response(reply.text, reply.status, media_type="application/json")
