"""The Play screen as a player meets it, and small boards to play there."""

import base64
import io

import numpy as np
from playwright.sync_api import expect

from minesweeper import Minesweeper
from minesweeper.web.playing import links
from tests.minesweeper.web.browser import IS_FIREFOX, RULER
from tests.minesweeper.web.user import User

_SNAPSHOT = "JSON.parse(sessionStorage.playing ?? 'null')"
# Playwright is told of no download in Firefox, so there the file is taken as it is handed over.
_CATCH_A_FILE = """() => {
  HTMLAnchorElement.prototype.click = () => {};
  const make = URL.createObjectURL;
  window.caught = new Promise((resolve) => {
    URL.createObjectURL = (blob) => (blob.name && resolve(blob.arrayBuffer()), make(blob));
  });
}"""


def link_to(picture):
    """Rows parted by /, with * for a mine and o for the first cell."""
    cells = np.array([list(row) for row in picture.split("/")])
    [start] = np.argwhere(cells == "o").tolist()
    return links.code_of(links.FixedBoard(cells == "*", tuple(start)))


def game_in(saved):
    return Minesweeper.load(io.BytesIO(base64.b64decode(saved)), clock=lambda: 0.0)


class Player(User):
    def game(self):
        """As the engine has it, once every move is answered."""
        page = self.page
        for _ in range(600):
            snapshot = page.evaluate(_SNAPSHOT)
            if snapshot and "saved" in snapshot["start"] and not snapshot["pending"]:
                return game_in(snapshot["start"]["saved"])
            page.wait_for_timeout(25)
        raise AssertionError(f"no answer came: {snapshot}")

    def moves(self):
        return [(move.kind, move.cell) for move in self.game().record.moves]

    def start(self, hash, label):
        self.visit(hash)
        self.reads("#advice", label)
        expect(self.page.locator("#playing")).to_have_attribute("aria-busy", "false")

    def start_custom(self, mode, *size):
        self.start("#play", "classic")
        self.page.select_option("#mode", label=mode)
        self.page.select_option("#level", label="Custom…")
        for field, value in zip(self.page.locator("#size-form input").all(), size, strict=True):
            self.enter(field, value)
        self.click("Start")
        self.reads("#advice", "{}x{}/{}, ".format(*size) + mode.lower())

    def places(self):
        """A function from a cell to its middle on the screen."""
        box = self.page.locator("#field .sheet").bounding_box()
        size = (box["width"] - RULER) / self.game().shape[1]
        left, top = box["x"] + RULER, box["y"] + RULER
        return lambda row, col: (left + (col + 0.5) * size, top + (row + 0.5) * size)

    def click_cells(self, *cells, button="left"):
        at = self.places()
        for cell in cells:
            self.page.mouse.click(*at(*cell), button=button)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def download(self, name):
        button = self.page.get_by_role("button", name=name).first
        if IS_FIREFOX:
            self.page.evaluate(_CATCH_A_FILE)
            button.click()
            return bytes(self.page.evaluate("async () => [...new Uint8Array(await caught)]"))
        with self.page.expect_download() as coming:
            button.click()
        return coming.value.path().read_bytes()
