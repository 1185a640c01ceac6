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
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        busy = error.errno == errno.EADDRINUSE
        cause = "another program is using it" if busy else os.strerror(error.errno or 0).lower()
        raise OSError(f"cannot use port {port}: {cause}; choose another with --port") from None
    # asyncio leaves this off on such a socket, and each reply's body would then wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class Server(uvicorn.Server):
    """To be run on a socket from `listen`."""

    def __init__(self, given: Given | None = None) -> None:
        app = create_app(given)
        super().__init__(
            uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up first. That stops all work, and no stalled transfer is waited for."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
