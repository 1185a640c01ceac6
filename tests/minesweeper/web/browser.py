"""A real server and a real Chromium, for the tests and the benchmarks."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest

from minesweeper.web import server

RULER = 24  # the pixels of the row and column numbers
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def serving(given=None, port=0):
    """The address of a server that runs in a thread."""
    running = server.Server(given)
    with server.listen(port) as listener:
        thread = threading.Thread(target=running.run, args=[[listener]])
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests need chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


def hash_of(view, mines):
    rows = ("".join("012345678*-"[code] for code in row) for row in view)
    return f"#mines={mines}&board={'/'.join(rows)}"
