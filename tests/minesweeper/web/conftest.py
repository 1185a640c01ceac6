import threading

import pytest

from deduce.limits import Stopped, checkpoint
from minesweeper.web import answers
from tests.minesweeper.web.browser import SITE, launched, page_under_test
from tests.minesweeper.web.user import User


@pytest.fixture(scope="package")
def address():
    with page_under_test() as address:
        yield address


# Not for the session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="package")
def desktop(browser):
    """One tab for all, as a new one takes a second."""
    permissions = ["clipboard-read", "clipboard-write"]
    return browser.new_page(viewport={"width": 1200, "height": 760}, permissions=permissions)


@pytest.fixture
def user(desktop, address):
    with User(desktop, address) as user:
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
