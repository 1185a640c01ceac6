"""From a screenshot to an answer that says what it rests on: in Python, then in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import deduce
from minesweeper.web import boards, uploads
from minesweeper.web.app import PAGE
from tests.minesweeper.web.browser import RULER, chromium_only, server_only
from tests.minesweeper.web.test_answers import board
from tests.minesweeper.web.user import User

# 16x16 with 40 mines, of which 27 are flagged.
SCREENSHOT = PAGE / "examples" / "screenshot.png"
LEFT, TOP, PITCH = 11, 61, 24
_IS_MARKED_SAFE = """([row, col, ruler]) => {
  const canvas = document.querySelector("#marked canvas");
  const size = (canvas.width - ruler) / 16;
  const { data } = canvas.getContext("2d")
    .getImageData(ruler + col * size, ruler + row * size, size, size);
  const green = getComputedStyle(document.body).getPropertyValue("--safe").match(/\\w\\w/g);
  return data.join().includes(green.map((part) => parseInt(part, 16)).join());
}"""


def place(row, col, rows=1, cols=1):
    left, top = LEFT + col * PITCH, TOP + row * PITCH
    return left, top, left + cols * PITCH, top + rows * PITCH


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def screenshot():
    with Image.open(SCREENSHOT) as picture:
        return picture.convert("RGB")


def smudged(cell):
    picture = screenshot()
    ImageDraw.Draw(picture).rectangle(np.add(place(*cell), (2, 2, -3, -3)).tolist(), "#0f0")
    return png(picture)


def misprinted():
    """With a 3 in place of the 1 at (5,10)."""
    picture = screenshot()
    picture.paste(picture.crop(place(8, 14)), place(5, 10))
    return png(picture)


BLANK = png(Image.new("L", (400, 300), 200))


@pytest.mark.parametrize(
    ("cells", "count"),
    [
        ("_-1/---", {"count": "between", "least": 2, "mines": 3}),
        ("--1/---", {"count": "exactly", "least": 0, "mines": 2}),
        ("F-1/---", {"count": "exactly", "least": 0, "mines": 3}),
    ],
)
def test_the_count_follows_the_corrections(cells, count):
    recounted = boards.recounted(board(cells), {"number": 2, "is_total": False})
    assert recounted["count"] == count | {"assumed": False}


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (b"%PDF-1.7\n", {}, "This is a PDF: take a screenshot"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", {}, "This is a HEIC photo: take a screenshot"),
        (BLANK, {}, "photo of a screen"),
        (BLANK, {"box": [0, 0, 90, 90]}, "in this box"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_screenshot_gets_one_sentence_with_no_number(data, options, words):
    with pytest.raises(ValueError, match=words) as refusal:
        uploads.opened(data, "file", options)
    assert not any(map(str.isdigit, str(refusal.value)))
    assert ". " not in str(refusal.value)


def test_a_screenshot_is_marked_corrected_and_kept(user, tmp_path):
    page, warnings = user.page, user.page.locator("#warnings")
    cell = deduce.next_safe(deduce.read(SCREENSHOT)).cell
    user.visit()
    # With 6 MB after its end, which is more than a tab's own storage holds.
    (tmp_path / "game.png").write_bytes(smudged((12, 15)) + bytes(6_000_000))
    page.locator("input[type=file]").first.set_input_files(tmp_path / "game.png")
    user.reads("#answer", "Open ({},{})".format(*cell))
    user.reads("#warnings", "1 cell could not be told")
    user.reads("#warnings", "only assumed")
    user.waits_for(_IS_MARKED_SAFE, [*cell, RULER])

    user.click("Hidden cell", "radio")
    page.mouse.click(*user.place(12, 15, "marked"))
    expect(warnings).to_be_hidden()
    user.reads("#notes", "which makes 40 mines")
    page.mouse.click(*user.place(12, 3), button="right")
    expect(page.locator("#mines")).to_have_value("41")

    user.click("Review", "link")
    page.reload()
    user.click("Analyse", "link")
    user.reads("#notes", "28 flags")
    user.waits_for(_IS_MARKED_SAFE, [*cell, RULER])
    user.click("Keep 40")
    expect(page.locator("#mines")).to_have_value("40")

    corrected = page.url
    user.click("Adjust the box")
    page.locator("#box-picture").click()
    user.click("Read the box")
    expect(page.locator("#box-dialog")).to_be_hidden()
    assert page.locator("#mines").input_value() == "40"
    assert page.url.endswith(corrected.partition("board=")[2])


def test_a_box_is_moved_by_its_handles_and_a_part_is_cut(user):
    page = user.page
    user.visit()
    user.send("drop", files=[SCREENSHOT])
    user.click("Adjust the box")
    picture = page.locator("#box-picture").bounding_box()
    scale = picture["width"] / screenshot().width

    def on_screen(x, y):
        return picture["x"] + x * scale, picture["y"] + y * scale

    user.drag(on_screen(*place(0, 0)[:2]), on_screen(*place(6, 2)[:2]))
    dialog = page.locator("#box-dialog")
    expect(dialog.get_by_label("Rows")).to_have_value("10")
    user.enter(dialog.get_by_label("Columns"), 14)
    assert page.locator("#box-picture .grid").get_attribute("d").count("M") == 9 + 13
    user.click("Read the box")
    user.reads("#warnings", "goes on at the top and left")
    user.click("Cut at the left")
    user.reads("#warnings", "only if the board really ends at the left")
    user.click("Adjust the box")
    expect(dialog.get_by_label("Columns")).to_have_value("14")


@server_only
def test_cancel_stops_a_reading(user):
    held = []
    user.visit()
    user.send("drop", files=[SCREENSHOT])
    user.click("Adjust the box")
    user.enter(user.page.locator("#box-dialog").get_by_label("Top"), TOP + PITCH)
    user.page.route("**/api/open?*", lambda route: held.append(route), times=1)
    with user.page.expect_request("**/api/open?*"):
        user.click("Read the box")
    with user.page.expect_event("requestfailed"):
        user.click("Cancel")


def test_a_misreading_is_corrected_and_an_unread_picture_is_typed_in(user):
    page = user.page
    user.visit()
    user.send("paste", files=[("clash.png", misprinted())])
    user.reads("#answer", "These clues clash")
    user.reads("#warnings", "may be misread")
    page.mouse.click(*user.place(5, 10))
    page.keyboard.type("1")
    user.reads("#answer", "Open (")

    user.send("drop", files=[("photo.png", BLANK)])
    user.reads("#box-error", "No board could be read")
    page.locator("#box-dialog").get_by_label("Rows").fill("2")
    page.locator("#box-dialog").get_by_label("Columns").fill("5")
    user.click("Type it in")
    expect(page.get_by_role("img", name="Your picture")).to_be_visible()
    page.keyboard.type("-----11211")
    user.reads("#legend", "3 safe2 mines")


@chromium_only
def test_on_a_phone_the_board_the_answer_and_its_warnings_share_the_first_screen(browser, address):
    size = {"width": 390, "height": 664}
    with browser.new_page(viewport=size, has_touch=True) as page, User(page, address) as user:
        user.visit()
        user.send("drop", files=[("game.png", smudged((12, 15)))])
        user.click("Odds", "checkbox")
        user.reads("#warnings", "only assumed")
        user.click("Cut at the left")
        user.reads("#warnings", "The odds assume")
        expect(page.locator("#warnings li")).to_have_count(3)
        for part in ("#board", "#answer h2", "#warnings"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollY") == 0
        user.click("Change")
        expect(page.get_by_label("Density %")).to_be_focused()
