"""Only the server's own page may use it, and that page may load nothing from elsewhere."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port is allowed, as a tunnel may have changed it.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
# The site gives this in a meta tag, which cannot hold frame-ancestors.
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; "
    "object-src 'none'"
)
_HEADERS = {
    "content-security-policy": f"{POLICY}; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope))
        await (PlainTextResponse(refusal, 403) if refusal else app)(
            scope, receive, send_with_headers
        )

    return guard


def _refusal(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "This server answers only as 127.0.0.1 or localhost."
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return "This server answers only its own page."
    return None
