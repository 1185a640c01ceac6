"""What the page can ask. The server and the site's worker both answer through `respond`.

A request may be called off and sent again, so a handler must be safe to run twice. Each imports
what only it needs, as the site's first answer waits for every import.
"""

import json
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deduce import LimitReached, console
from deduce.limits import Progress, Stop, Stopped, watching
from minesweeper.web import answers, boards
from minesweeper.web.boards import Json

MAX_SECONDS = 60.0


class Request(NamedTuple):
    """`pixels` is the body as the browser decoded it, where that is a picture sent to the site."""

    body: bytes
    query: Mapping[str, str]
    pixels: NDArray[np.uint8] | None = None

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Reply(NamedTuple):
    """An HTTP status, and JSON. That of a refusal has a `message`, which the page shows."""

    status: int
    text: str


def respond(route: str, request: Request, progress: Progress, stop: Stop) -> Reply:
    """The query's `seconds` is the time limit."""
    try:
        seconds = min(float(request.query.get("seconds", MAX_SECONDS)), MAX_SECONDS)
        with watching(seconds, progress, stop):
            answer = ROUTES[route](request)
        return Reply(200, json.dumps(answer, allow_nan=False, separators=(",", ":")))
    except Stopped:
        return refusal("the work was called off", 503)
    except (ValueError, IndexError, MemoryError, LimitReached) as error:
        from minesweeper.web.uploads import for_the_page

        return refusal(for_the_page(console.cause_of(error)))
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        return refusal(f"the request is not one that the page sends ({error!r})")


def refusal(message: str, status: int = 400) -> Reply:
    return Reply(status, json.dumps({"message": message}))


def _open(request: Request) -> Json:
    from minesweeper.web import uploads

    query = request.query
    options = {key: json.loads(query[key]) for key in ("box", "shape", "symbols") if key in query}
    content = request.body if request.pixels is None else request.pixels
    return uploads.opened(content, query["name"], options)


def _lazily(module: str) -> Any:
    return import_module(f"minesweeper.web.{module}")


ROUTES: dict[str, Callable[[Request], Json]] = {
    "ask": lambda request: answers.answer(request.json),
    "count": lambda request: boards.recounted(**request.json),
    "open": _open,
    "text": lambda request: {"text": boards.text_of(boards.position_of(request.json))},
    "replay": lambda request: _lazily("reviews").opened(request.body, request.query["name"]),
    "summary": lambda request: _lazily("reviews").summary(request.json),
    "play": lambda request: _lazily("playing.moves").played(**request.json),
    "hint": lambda request: _lazily("playing.advice").hint(request.json),
    "verdict": lambda request: _lazily("playing.advice").verdict(request.json),
    "import": lambda request: _lazily("playing.imports").checked(**request.json),
    "lessons": lambda _: _lazily("practice.lessons").lessons(),
    "drill": lambda request: _lazily("practice.drills").fresh(request.json),
    "mistakes": lambda request: _lazily("practice.drills").from_mistakes(request.body),
    "turned": lambda request: _lazily("practice.drills").turned(request.json),
    "mark": lambda request: _lazily("practice.drills").marked(**request.json),
}
