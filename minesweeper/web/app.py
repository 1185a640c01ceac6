"""The routes. A refusal is JSON with a `message`, which the page shows."""

import json
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from deduce import LimitReached, console
from deduce.limits import Stop, Stopped
from minesweeper.web import answers, boards, uploads
from minesweeper.web.boards import Json
from minesweeper.web.guard import guarded
from minesweeper.web.work import worked_out

MAX_BYTES = 20_000_000
MAX_SECONDS = 60.0
PAGE = Path(__file__).with_name("page")
TOO_LARGE = (
    f"the file is larger than {MAX_BYTES // 10**6} MB, which is the most that the page takes"
)


class Given(NamedTuple):
    """The FILE of the command line."""

    name: str
    data: bytes


def create_app(given: Given | None = None, closing: Stop = lambda: False) -> ASGIApp:
    """`closing` says whether the server is shutting down, which ends all work."""
    # Windows takes this from its registry, and a browser runs no module of another type.
    mimetypes.add_type("text/javascript", ".js")

    def route(path: str, work: Callable[[Request, bytes], Json]) -> Route:
        return Route(f"/api/{path}", _endpoint(work, closing), methods=["POST"])

    async def file(_: Request) -> Response:
        if not given:
            return _refusal("this server was started without a file", 404)
        return Response(given.data, headers={"x-name": quote(given.name, errors="replace")})

    routes = [
        route("ask", lambda _, body: answers.answer(json.loads(body))),
        route("open", _open),
        route("text", _text),
        route("summary", lambda _, body: uploads.summary(json.loads(body))),
        Route("/api/file", file, methods=["POST"]),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return guarded(Starlette(routes=routes))


def _text(_: Request, body: bytes) -> Json:
    return {"text": boards.text_of(boards.position_of(json.loads(body)))}


def _open(request: Request, data: bytes) -> Json:
    query = request.query_params
    options = {key: json.loads(query[key]) for key in ("box", "shape", "symbols") if key in query}
    return uploads.opened(data, query["name"], options)


def _endpoint(
    work: Callable[[Request, bytes], Json], closing: Stop
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            if (body := await _body(request)) is None:
                return _refusal(TOO_LARGE, 413)
            seconds = min(float(request.query_params.get("seconds", MAX_SECONDS)), MAX_SECONDS)
            return await worked_out(
                request, lambda: JSONResponse(work(request, body)), seconds, closing
            )
        except (Stopped, ClientDisconnect):
            return _refusal("the server is stopping", 503)  # or else nobody is listening
        except (ValueError, IndexError, MemoryError, LimitReached) as error:
            return _refusal(uploads.for_the_page(console.cause_of(error)), 400)
        except (KeyError, TypeError, AttributeError, RecursionError) as error:
            return _refusal(f"the request is not one that the page sends ({error!r})", 400)

    return endpoint


async def _body(request: Request) -> bytes | None:
    """None if it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            return None
    return bytes(body)


def _refusal(message: str, status: int) -> Response:
    return JSONResponse({"message": message}, status)
