"""What page/solver.js promises, under the server and on the site alike."""

import io
import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageCms
from playwright.sync_api import expect

import deduce
import deduce.screenshots
from benchmarks import workloads
from minesweeper.web import app, boards, handlers, worker
from tests.minesweeper.web.browser import server_only, site_only
from tests.minesweeper.web.user import DATA, User

# The page's own instance of the module, wherever a build has put it.
_WITH_SOLVER = """async (given) => {
  const solver = await import(new URL("solver.js", document.querySelector("script").src));
  const { post } = solver;
  return (SCRIPT)(JSON.parse(given));
}"""
_OPEN = """([name, hex]) => {
  const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
  return post("open", new Blob([bytes]), { query: { name } }).catch((error) => error.message);
}"""
_HURRY = """() => {
  const wait = setTimeout;
  setTimeout = (act, ms) => wait(act, ms / 8);
}"""


def run(user, script, given=None):
    return user.page.evaluate(_WITH_SOLVER.replace("SCRIPT", script), json.dumps(given))


def asked(view, mines, *questions):
    board = boards.board_of(deduce.Position(view, mines=mines))
    return {"board": board, "questions": questions, "cell": None}


def native(route, body, **query):
    reply = handlers.respond(route, handlers.Request(body, query), lambda *_: None, lambda: False)
    return json.loads(reply.text)


EASY = asked([[-1, 1]], 1, "marks")
HARD = asked(workloads.lattice(120, 0.5, 0)[0], deduce.ANY, "marks", "odds")


def test_an_urgent_request_goes_before_hard_work_which_then_goes_on_until_cancelled(user):
    script = """async ([hard, easy]) => {
      const [events, cancel] = [[], new AbortController()];
      let onProgress;
      const progress = () => new Promise((resolve) => { onProgress = resolve; });
      const slow = post("ask", hard, { signal: cancel.signal, onProgress: (p) => onProgress(p) })
        .then(() => events.push("answered"), (error) => events.push(error.name));
      events.push(Object.keys(await progress()).join());
      const click = (name) => post("ask", easy, { urgent: true }).then(() => events.push(name));
      await Promise.all([1, 2, 3].map(click));
      await Promise.race([progress(), slow]);
      cancel.abort();
      events.push((await post("ask", easy)).marks);
      return events;
    }"""
    user.visit()
    assert run(user, script, [HARD, EASY]) == ["task,done,total", 1, 2, 3, "AbortError", "M "]


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(user):
    script = """(size) => {
      const file = Object.assign(new Blob([new Uint8Array(size)]), { arrayBuffer: null });
      return post("open", file, { query: { name: "large" } }).catch((error) => error.message);
    }"""
    user.visit()
    assert run(user, script, app.MAX_BYTES + 1) == app.TOO_LARGE


@server_only
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_suspended_server_is_told_of_and_waited_for(desktop):
    command = [sys.executable, "-m", "minesweeper", "web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as web:
        try:
            with User(desktop, web.stdout.readline().split()[4]) as user:
                user.visit("#mines=unknown&board=-----/11211")
                user.reads("#legend", "3 safe")
                user.page.evaluate(_HURRY)
                web.send_signal(signal.SIGSTOP)
                user.visit("#mines=unknown&board=-1")
                user.reads("body", "The server does not answer")
                web.send_signal(signal.SIGCONT)
                user.reads("#answer", "No cell is left")
                expect(user.page.get_by_text("The server does not answer")).to_be_hidden()
        finally:
            web.kill()


@site_only
def test_the_site_answers_as_native_python_does(user):
    """Its NumPy is another version, and has 32-bit indices."""
    views = [workloads.midgame(16, 30, 99, seed)[0] for seed in range(4)]
    views += [workloads.scattered(16, 30, 99, seed, 0.3)[0] for seed in range(2)]
    user.visit()
    for question in (asked(view, 99, "marks", "odds") for view in views):
        expected = native("ask", json.dumps(question).encode())
        assert run(user, '(asked) => post("ask", asked)', question) == expected
    for file in DATA.glob("*.rawvf"):
        data = file.read_bytes()
        game = run(user, _OPEN.replace('"open"', '"replay"'), ["", data.hex()])
        expected = native("replay", data, name="")
        assert game["game"]["tally"] == expected["game"]["tally"]


@site_only
def test_the_time_limit_holds(user):
    """Work that overruns its limit by far is cancelled, and so fails."""
    script = """async ([hard, easy]) => {
      await post("ask", easy);
      const options = { query: { seconds: 2 }, signal: AbortSignal.timeout(60_000) };
      return (await post("ask", hard, options)).limit.message;
    }"""
    user.visit()
    assert run(user, script, [HARD, EASY]) == "the time limit was reached"


def saved(image, format="PNG", **options):
    image.save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def pictures():
    upright = Image.open(DATA / "screenshot.png").convert("RGB")
    on_its_side, exif = upright.transpose(Image.Transpose.ROTATE_90), Image.Exif()
    exif[0x0112] = 6
    rgba = np.array(upright.convert("RGBA"))
    rgba[(rgba == 255).all(axis=2)] = 0
    # A profile that exchanges red and blue, so that a browser which applies it shows 1s as 3s.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    return {
        "turned PNG": saved(on_its_side, exif=exif),
        "turned JPEG": saved(on_its_side, "JPEG", exif=exif, quality=95),
        "WebP": saved(upright, "WEBP", lossless=True),  # Chromium turns none by its EXIF tag
        "transparent": saved(Image.fromarray(rgba)),
        "profile": saved(upright, icc_profile=profile),
        "tall": saved(upright.resize((upright.width, 1100))),
    }


@site_only
def test_the_browser_decodes_pictures_as_pillow_does(user):
    script = """async (hex) => {
      const main = document.querySelector("script").src;
      const { pictureIn, pixelsOf } = await import(new URL("pictures.js", main));
      const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
      return pixelsOf(await pictureIn(bytes)).toHex();
    }"""
    user.visit()
    differences = {}
    for name, data in pictures().items():
        expected = np.asarray(deduce.screenshots.opened(data), int)
        pixels = np.frombuffer(bytes.fromhex(run(user, script, data.hex())), np.uint8)
        differences[name] = abs(pixels.reshape(-1, 4)[:, :3] - expected.reshape(-1, 3)).mean()
    assert {name: mean for name, mean in differences.items() if mean > 0.1} == {}


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP"])
def test_the_worker_refuses_a_cut_off_picture_that_the_browser_decoded(format):
    image = Image.open(DATA / "screenshot.png").convert("RGB")
    data = saved(image, format, comment=saved(image.reduce(8), "JPEG"))  # as a thumbnail lies
    pixels = memoryview(image.convert("RGBA").tobytes())

    def reply(data):
        return str(worker.reply("open", "name=a", data, pixels, image.width, lambda: True, print))

    assert "positions" in reply(data) and "positions" in reply(data + bytes(3))
    for length in len(data) // 2, len(data) - 9:
        assert "damaged" in reply(data[:length])


@site_only
def test_a_picture_that_is_cut_short_or_too_large_is_refused(user):
    user.visit()
    image = Image.open(DATA / "screenshot.png").convert("RGB")
    for format in ("PNG", "JPEG", "GIF", "WEBP", "BMP"):
        data = saved(image, format)
        assert "damaged" in run(user, _OPEN, ["", data[: len(data) * 3 // 4].hex()]), format
    huge = saved(Image.new("1", (10_000, 5_001)))
    assert run(user, _OPEN, ["", huge.hex()]) in native("open", huge, name="")["message"]
