"""Listening on this computer only."""

import errno
import os
import socket

import uvicorn

from minesweeper.web.app import Given, create_app

HOST = "127.0.0.1"
# The same port each time, so that a bookmarked position opens again.
USUAL_PORT = 8099


def listen(port: int | None) -> socket.socket:
    """A socket on the port. Without one, on the usual port or, if that is busy, on any."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        busy = error.errno == errno.EADDRINUSE
        cause = "another program is using it" if busy else os.strerror(error.errno or 0).lower()
        raise OSError(f"cannot use port {port}: {cause}; choose another with --port") from None


def create_server(given: Given | None = None) -> uvicorn.Server:
    """To be run on a socket from `listen`."""
    app = create_app(given, closing=lambda: server.should_exit)
    server: uvicorn.Server = uvicorn.Server(
        uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
    )
    return server
