"""The handlers as site/worker.js reaches them, in a browser."""

import time
from collections.abc import Callable
from urllib.parse import parse_qsl

import numpy as np

from deduce.formats.kinds import is_picture
from deduce.limits import Progress
from minesweeper.web import handlers

_ASK_EVERY, _REPORT_EVERY = 0.02, 0.5  # seconds; a call into the browser is slow
_UNDECODED = "a damaged picture, or one that this browser cannot show; save it as PNG or JPEG"


def reply(
    route: str,
    query: str,
    body: memoryview,
    pixels: memoryview | None,
    width: int,
    is_wanted: Callable[[], bool],
    report: Progress,
) -> handlers.Reply:
    """`pixels` are RGBA, in rows of `width`, where the browser could decode the body."""
    request = handlers.Request(bytes(body), dict(parse_qsl(query, keep_blank_values=True)))
    if pixels is not None and not _is_cut_off(request.body):
        request = request._replace(pixels=np.frombuffer(pixels, np.uint8).reshape(-1, width, 4))
    elif route == "open" and is_picture(request.body):
        return handlers.refusal(_UNDECODED)
    may_ask, may_report, is_stopped = _every(_ASK_EVERY), _every(_REPORT_EVERY), False

    def stop() -> bool:
        nonlocal is_stopped
        is_stopped = is_stopped or (may_ask() and not is_wanted())
        return is_stopped

    def progress(task: str, done: int, total: int) -> None:
        if task and may_report():
            report(task, int(done), int(total))

    return handlers.respond(route, request, progress, stop)


def _is_cut_off(picture: bytes) -> bool:
    """Firefox decodes these formats as far as they go. The blank rest would pass for a margin."""
    if picture.startswith(b"\x89PNG"):
        return b"IEND" not in picture
    if picture.startswith(b"GIF"):
        return not picture.rstrip(b"\0").endswith(b"\0;")
    if picture.startswith(b"BM"):
        return len(picture) < int.from_bytes(picture[2:6], "little")
    if picture.startswith(b"\xff\xd8"):
        at = 2  # goes past the segments before the pixels, as a thumbnail there has its own end
        while picture[at : at + 1] == b"\xff" and picture[at + 1 : at + 2] not in b"\xda\xff":
            at += 2 + int.from_bytes(picture[at + 2 : at + 4])
        return picture.find(b"\xff\xd9", at) < 0
    return False


def _every(seconds: float) -> Callable[[], bool]:
    """A function that is true once in so many seconds."""
    due = time.monotonic() + seconds

    def is_due() -> bool:
        nonlocal due
        if (now := time.monotonic()) < due:
            return False
        due = now + seconds
        return True

    return is_due
