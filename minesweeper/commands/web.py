"""Analyse positions and review replays in the browser."""

import argparse
import importlib.util
import os
import threading
import webbrowser

from deduce import console
from deduce.startup import QuietLoading
from minesweeper.extras import MissingExtra

EXAMPLES = """\
  minesweeper web
  minesweeper web screenshot.png
  minesweeper web game.avf --port 8100 --no-browser"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a screenshot, a position or a replay to open")
    add("--port", type=_port, metavar="P", help="on 127.0.0.1 (default: 8099, or else a free one)")
    add("--no-browser", action="store_true", help="only print the page's address")


def run(options: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
        raise MissingExtra("the browser analyser", "web")
    with QuietLoading():
        from minesweeper.web import app, server

    given = None
    if options.file is not None:
        with open(options.file, "rb") as stream:
            given = app.Given(os.path.basename(options.file), stream.read(app.MAX_BYTES + 1))
        if len(given.data) > app.MAX_BYTES:
            raise ValueError(f"{options.file}: {app.TOO_LARGE}")
    with server.listen(options.port) as listener:
        address = f"http://{server.HOST}:{listener.getsockname()[1]}/{'#file' if given else ''}"
        print(f"The analyser is at {address} (Ctrl-C stops it)", flush=True)
        if not options.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with QuietLoading():  # it loads more, until it takes Ctrl-C over
            server.Server(given).run([listener])
    return 0


def _port(text: str) -> int:
    if (port := console.count_argument(text)) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port up to 65535, not {port}")
    return port
