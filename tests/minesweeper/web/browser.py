"""A real server and a real browser, for the tests and the benchmarks.

With TEST_SITE=DIR the page is that build of the site, and with TEST_FIREFOX=1 it is in Firefox.
"""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest

from minesweeper.web import server

SITE = Path(os.environ["TEST_SITE"]).resolve() if os.environ.get("TEST_SITE") else None
IS_FIREFOX = bool(os.environ.get("TEST_FIREFOX"))
server_only = pytest.mark.skipif(bool(SITE), reason="it is about the server")
site_only = pytest.mark.skipif(not SITE, reason="it needs a build of the site in TEST_SITE")
chromium_only = pytest.mark.skipif(IS_FIREFOX, reason="Playwright cannot do this in Firefox")

RULER = 24  # the pixels of the row and column numbers
# Even with no window, Chromium builds and updates its toolbar, at a third of a test's time. The
# list of features replaces Playwright's, so it ends with those that matter here.
_FLAGS = [
    *["--disable-gpu", "--disable-quic", "--disable-background-networking", "--kiosk"],
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,RenderDocument,"
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,PaintHolding,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
]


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
def hosting(folder, port=0):
    """The address of a plain static host, which sends no special headers."""

    class Host(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Host, directory=folder)) as host:
        thread = threading.Thread(target=host.serve_forever, args=[0.05])
        thread.start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()
            thread.join()


@contextmanager
def page_under_test():
    """The address of the server, or of the site in a sub-folder of a host."""
    with hosting(SITE.parent) if SITE else serving() as address:
        yield f"{address}{quote(SITE.name)}/" if SITE else address


@contextmanager
def launched():
    names = ["firefox-esr", "firefox"] if IS_FIREFOX else ["chromium", "chromium-browser"]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"the browser tests need {names[0]} on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if IS_FIREFOX:
            browser = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


def hash_of(view, mines):
    rows = ("".join("012345678*-"[code] for code in row) for row in view)
    return f"#mines={mines}&board={'/'.join(rows)}"
