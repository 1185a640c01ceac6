import threading

import pytest

from deduce.limits import Stopped, checkpoint
from minesweeper.web import answers, guard
from tests.minesweeper.web.browser import SITE, launched, page_under_test
from tests.minesweeper.web.user import User

_FORGET = """() => new Promise((onsuccess) => {
  sessionStorage.clear();
  Object.assign(indexedDB.deleteDatabase("minesweeper"), { onsuccess });
})"""


@pytest.fixture(scope="package")
def address():
    """Its files are cached, as asking after each of them again would double the time of a visit."""
    with pytest.MonkeyPatch.context() as patch, page_under_test() as address:
        patch.setitem(guard._HEADERS, "cache-control", "max-age=3600")
        yield address


# Not for the session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="package")
def desktop(browser):
    """One tab for all, as a new one takes a second."""
    size, permissions = {"width": 1366, "height": 650}, ["clipboard-read", "clipboard-write"]
    return browser.new_context(viewport=size, permissions=permissions).new_page()


@pytest.fixture
def tab(desktop, address):
    """In a browser that has kept nothing yet."""
    yield desktop
    for other in desktop.context.pages[1:]:
        other.close()
    desktop.unroute_all()
    desktop.goto(f"{address}no-such-page")  # of the same origin, with no script that stores
    desktop.evaluate(_FORGET)


@pytest.fixture
def user(tab, address):
    with User(tab, address) as user:
        yield user


@pytest.fixture
def endless(monkeypatch):
    """Makes a question work until it is stopped or out of time, as on a very hard position."""
    if SITE:
        pytest.skip("it changes the handlers in this process")

    class Endless:
        started, stopped = threading.Event(), threading.Event()

        def __call__(self, question):
            monkeypatch.setitem(answers.QUESTIONS, question, self.work)

        def work(self, analysis, cell):
            self.started.set()
            try:
                while not threading.Event().wait(0.005):
                    checkpoint()
            except Stopped:
                self.stopped.set()
                raise

    return Endless()
