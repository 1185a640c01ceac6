"""The page as a user meets it. The board is a canvas, so its cells are read from their pixels."""

import base64
import re
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.minesweeper.web.browser import RULER

DATA = Path(__file__).parents[3] / "data"
PATIENCE = 120  # seconds; on a busy machine the site's solver is slow to start
expect.set_options(timeout=PATIENCE * 1000)

# The colour that each cell is filled with, by its name in the theme.
_LOOKS = """([id, cols, ruler]) => {
  const canvas = document.querySelector(`#${id} canvas`);
  const [scale, size] = [canvas.width / canvas.clientWidth, (canvas.clientWidth - ruler) / cols];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const theme = getComputedStyle(document.body);
  const letters = { safe: "S", mine: "M", hidden: "-", open: ".", guess: "G", blast: "*" };
  letters["unsure-wash"] = "L";
  const rings = { "ring-clue": "c", "ring-clash": "!" };
  const named = (names, row, col, inset) => {
    const at = (place, share) => Math.floor((ruler + (place + share) * size) * scale);
    const start = 4 * (at(row, inset) * canvas.width + at(col, 0.3));
    const hex = [...data.slice(start, start + 4)].map((part) => part.toString(16).padStart(2, "0"));
    const isIt = (name) => `${theme.getPropertyValue(`--${name}`)}ff` === `#${hex.join("")}`;
    return names[Object.keys(names).find(isIt)];
  };
  const look = (row, col) => named(rings, row, col, 1.5 / size) ?? named(letters, row, col, 0.13);
  const line = (_, row) => Array.from({ length: cols }, (_, col) => look(row, col) ?? " ").join("");
  return Array.from({ length: Math.round((canvas.clientHeight - ruler) / size) }, line).join("/");
}"""
_SEND = """([type, files, text]) => {
  const data = new DataTransfer();
  // Firefox ignores the clipboardData that an event is made with.
  const give = (event) => Object.defineProperty(event, "clipboardData", { value: data });
  addEventListener(type, give, { capture: true, once: true });
  if (text) data.setData("text/plain", text);
  for (const [name, bytes] of files) {
    data.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
  }
  const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  const event = new (type === "paste" ? ClipboardEvent : DragEvent)(type, init);
  document.activeElement.dispatchEvent(event);
}"""


class User:
    """Fails at the end if a script failed, or the page asked for what is missing or elsewhere."""

    def __init__(self, page, address):
        self.page, self.address, self._faults = page, address, []
        self.page.on("pageerror", self._on_error)
        self.page.on("console", self._on_console)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.answer = self.page.locator("#answer")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.goto("about:blank")
        self.page.remove_listener("pageerror", self._on_error)
        self.page.remove_listener("console", self._on_console)
        assert self._faults == [], self._faults

    def visit(self, hash=""):
        if hash.startswith("#") and self.page.url.partition("#")[0] == self.address:
            # In Firefox, Playwright's `goto` hangs if the page rewrites its address just then.
            self.page.evaluate("(hash) => { location.href = hash; }", hash)
        else:
            self.page.goto(self.address + hash)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=re.compile(f"^{name}")).click()

    def send(self, how, *, text="", files=()):
        """Pastes or drops text, or files given as paths or as (name, bytes)."""
        pairs = [(f.name, f.read_bytes()) if isinstance(f, Path) else f for f in files]
        encoded = [(name, base64.b64encode(data).decode()) for name, data in pairs]
        self.page.evaluate(_SEND, [how, encoded, text])

    def enter(self, field, number):
        """In place of what the field holds. In Firefox, Playwright's `fill` adds to a number."""
        field.select_text()
        field.press_sequentially(str(number))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def place(self, row, col, board="board"):
        box = self.page.locator(f"#{board} .sheet").bounding_box()
        size = (box["width"] - RULER) / int(self.page.input_value("#cols"))
        return box["x"] + RULER + (col + 0.5) * size, box["y"] + RULER + (row + 0.5) * size

    def reads(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def has_address(self, ending):
        expect(self.page).to_have_url(re.compile(f"{re.escape(ending)}$"))

    def sees(self, looks, board="board"):
        """Rows parted by /: S, M, G, L, - hidden, . open, c a lit clue, ! a clash, or a space."""
        arguments = [board, len(looks.split("/")[0]), RULER]
        self.waits_for(_LOOKS, arguments, looks)

    def waits_for(self, script, argument=None, expected=True):
        deadline = time.monotonic() + PATIENCE
        while (seen := self.page.evaluate(script, argument)) != expected:
            assert time.monotonic() < deadline, f"the page gives {seen!r}, not {expected!r}"
            self.page.wait_for_timeout(30)

    def _on_error(self, error):
        self._faults.append(error.stack)

    def _on_console(self, message):
        if message.location.get("url", "").endswith("/favicon.ico"):
            return  # asked for by the blank page between two tests; ours names its own icon
        if "Content Security Policy" in message.text or "status of 404" in message.text:
            self._faults.append(f"{message.text}: {message.location['url']}")
