"""The main journeys, in a real browser."""

from urllib.parse import urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import deduce
from minesweeper.web.app import Given
from tests.minesweeper.web.browser import chromium_only, hash_of, server_only, serving
from tests.minesweeper.web.user import DATA, User

WALL = "#mines=unknown&board=-----/11211"


def test_a_student_walks_through_the_exercises(user):
    user.visit()
    user.click("Exercise 1", "link")
    user.reads("#legend", "3 safe1 mine6 unknown")
    user.page.mouse.click(*user.place(1, 3))
    user.reads("#answer", "(1,3) is a mine")
    user.sees("    /SSS-/-c. /-c. ")
    user.click("Next step")
    user.sees("    /  SM/  .c/  ..")

    user.page.mouse.click(*user.place(2, 0))
    user.click("With a mine")
    user.sees("    /    /L.../-...")
    user.click("Without")
    user.sees("    /    /-.../L...")

    user.click("New", "link")
    user.click("Exercise 3", "link")
    user.reads("#answer", "These clues clash")
    user.sees("..--/..--/.!-./.!..")
    user.page.mouse.click(*user.place(3, 1))
    user.page.keyboard.type("11-")
    user.has_address("board=01--/02--/02-3/011-")
    expect(user.answer).not_to_contain_text("Impossible")


def test_edits_are_undone_and_outlast_reload_and_back(user):
    page = user.page
    user.visit("#size=2x5&mines=2")
    page.keyboard.type("-----11211")
    user.reads("#legend", "3 safe2 mines")
    page.mouse.click(*user.place(0, 0), button="right")
    user.reads("#legend", "1 wrong flag")
    user.click("Hidden cell", "radio")
    user.drag(user.place(1, 0), user.place(1, 3))
    user.has_address("board=F----/----1")
    page.keyboard.press("Control+z")
    user.has_address("board=F----/11211")
    user.click("Redo")
    user.enter(page.get_by_label("Rows").first, 3)
    page.get_by_role("combobox", name="Mine count").focus()
    page.get_by_role("combobox", name="Mine count").select_option("At most")
    edited = "#shape=3x5&mines=0-2&board=F----/----1/-----"
    user.has_address(edited)

    page.reload()
    user.send("paste", text=(DATA / "lista_2.txt").read_text())
    user.reads("#answer", "Open (0,3)")
    user.reads("#warnings", "only assumed")
    page.go_back()
    user.has_address(edited)
    user.reads("#legend", "14 unknown")


# Notes the words that are drawn on any canvas.
_WATCH_WORDS = """() => {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText } = prototype;
  window.drawn = [];
  prototype.fillText = function (...given) {
    drawn.push(given[0]);
    fillText.apply(this, given);
  };
}"""


def words_on_the_saved_picture(user):
    user.page.evaluate(_WATCH_WORDS)
    with user.page.expect_download() as download:
        user.click("Save picture")
    with Image.open(download.value.path()) as picture:
        assert picture.format == "PNG"
        assert len(picture.getcolors(1 << 16)) > 20
    return user.page.evaluate("drawn.join(' ')")


@chromium_only
def test_a_guess_its_odds_and_taking_it_away(user):
    page = user.page
    user.visit("#mines=1&board=---/-1-/---")
    user.reads("#answer", "at 12% riskIts chance of a mine is 12%")
    user.click("Odds", "checkbox")
    page.mouse.move(*user.place(0, 2))
    user.reads("#readout", "(0,2) is unknown, with a 12% chance of a mine")
    words = words_on_the_saved_picture(user)
    assert all(part in words for part in ("12% ", "Mine count: exactly 1", "% chance of a mine"))

    page.mouse.click(*user.place(0, 2))
    user.click("With a mine")
    words = words_on_the_saved_picture(user)
    assert "One possible layout, with a mine at (0,2). It is not proven." in words
    assert "0 safe" not in words

    user.click("Copy text")
    user.reads("#toast", "Copied")
    copied = deduce.parse(page.evaluate("navigator.clipboard.readText()"))
    assert copied == deduce.Position([[-1] * 3, [-1, 1, -1], [-1] * 3], mines=1)


def test_the_search_for_a_deeper_guess_leaves_no_progress_bar(user, endless):
    endless("deep_guess")
    user.visit("#mines=1&board=---/-1-/---")
    user.reads("#answer", "at 12% risk")
    user.page.wait_for_timeout(300)
    assert user.answer.locator("progress").count() == 0


def test_sides_are_cut_by_a_click_and_a_part_has_odds_under_its_density(user):
    page = user.page
    user.visit("#mines=cropped&board=-1")
    user.reads("#warnings", "goes on at all four sides")
    for side in ("top", "bottom", "left"):
        user.click(f"Cut at the {side}")
    user.has_address("cut=right&board=-1")
    user.reads("#answer", "at 50% risk")  # the mine is on the left, or beyond the right
    user.reads("#warnings", "assume that 20% of all cells")

    user.visit("#mines=unknown&cut=top&board=00---")
    user.click("Odds", "checkbox")
    user.enter(page.get_by_label("Density %"), 35)
    user.has_address("cut=top&density=0.35&board=00---")
    page.mouse.move(*user.place(0, 4))
    user.reads("#readout", "35% chance")

    page.get_by_role("combobox", name="Mine count").select_option("Between")
    user.enter(page.get_by_label("From"), 1)
    user.enter(page.get_by_role("spinbutton", name="Mines"), 2)
    user.has_address("mines=1-2&density=0.35&board=00---")
    user.reads("#readout", "67% chance")  # in two of the three layouts
    user.reads("#warnings", "1 to 2, and the odds lean")


def test_the_deeper_search_has_the_last_word_on_a_guess(user):
    view = np.full((4, 7), -1)
    view[0, 2] = 1
    quick, deep = map(deduce.Analysis(view, mines=7).best_move, ["strong", "deep"])
    assert quick.cell != deep.cell
    user.visit(hash_of(view, 7))
    user.reads("#answer", "Try ({},{})".format(*deep.cell))


def test_bad_input_leaves_the_board_and_names_stay_text(user):
    name = "<img src=x><b>bold"
    user.visit(WALL)
    user.send("drop", files=[(name, b"2 2\n-1 -1\n1")])
    user.reads("#notice", f"{name}, line 3")
    user.reads("#legend", "3 safe2 mines")
    user.page.evaluate("location.hash = 'board=--/1'")
    user.reads("#notice", "no whole board")
    user.reads("#legend", "3 safe2 mines")

    user.send("paste", text="1XY\n1XY")
    user.reads("#text-error", "Other symbols")
    user.page.get_by_label("Other symbols").fill("hidden=X flag=Y")
    user.page.locator("#text-dialog").get_by_role("button", name="Analyse").click()
    user.has_address("board=1-F/1-F")
    user.send("paste", text="1XY\n1YZ")
    user.reads("#text-error", "Other symbols")
    expect(user.page.get_by_label("Other symbols")).to_have_value("")
    user.send("drop", files=[(name, b"First:\n[[-1, 1]]\nSecond:\n[[1, -1]]")])
    user.page.get_by_role("combobox", name="Position").select_option(index=1)
    user.reads("#position-name", f"{name}: Second")
    assert user.page.locator("img[src=x], #position-name b").count() == 0


def test_a_newer_edit_cancels_hard_work_and_what_is_proven_shows_meanwhile(user, endless):
    endless("move")
    user.visit(WALL)
    user.reads("#answer", "proven so far")
    user.sees("SMSMS/.....")
    user.page.mouse.click(*user.place(1, 2))
    assert endless.stopped.wait(20)
    user.page.keyboard.type("5")
    user.reads("#answer", "These clues clash")


@server_only
def test_a_late_answer_never_replaces_a_newer_one(user):
    held = []
    user.page.route("**/api/ask?*", lambda route: held.append(route), times=1)
    user.visit(WALL)
    user.reads("#answer", "Looking for proofs")
    user.visit("#mines=unknown&board=-1")
    user.reads("#answer", "No cell is left")
    held[0].continue_()
    user.page.wait_for_timeout(200)
    user.reads("#answer", "No cell is left")


@server_only
def test_the_given_file_opens_and_the_board_outlasts_the_server(desktop):
    with User(desktop, "") as user:
        with serving(Given("mój plik.txt", b"-----\n11211")) as address:
            user.visit(f"{address}#file")
            user.reads("#position-name", "mój plik.txt")
            user.reads("#legend", "3 safe")
        user.page.mouse.click(*user.place(0, 1), button="right")
        user.reads("body", "The server does not answer")
        user.has_address("board=-F---/11211")
        with serving(port=urlsplit(address).port):
            user.reads("#legend", "3 safe")
            expect(user.page.get_by_text("The server does not answer")).to_be_hidden()


def test_a_board_that_is_painted_cell_by_cell_looks_as_one_painted_afresh(user):
    picture = """async () => {
      for (const _ of "12") await new Promise(requestAnimationFrame);
      return document.querySelector("#board canvas").toDataURL();
    }"""
    user.visit("#mines=unknown&board=-----/11-11")
    user.page.mouse.click(*user.place(1, 2))
    user.reads("#answer h2", "(1,2)")
    user.page.keyboard.type("2")
    user.reads("#legend", "3 safe2 mines")
    edited = user.page.evaluate(picture)
    user.page.dispatch_event("#board canvas", "contextrestored")
    assert user.page.evaluate(picture) == edited


def test_a_large_board_scrolls_to_its_answer(user):
    view = np.full((200, 200), -1)
    view[199, 199] = 0
    user.visit(hash_of(view, 100))
    user.reads("#answer", "Open (19")
    box = user.page.locator("#board").bounding_box()
    user.page.mouse.click(box["x"] + box["width"] - 27, box["y"] + box["height"] - 27)
    user.reads("#answer", "(198,198) is safe")


def test_replays_are_reviewed_and_a_mistake_opens_in_analyse(user):
    page = user.page
    user.visit("#review")
    files = [DATA / "missed_pattern.rawvf", DATA / "poor_guess.rawvf", ("empty.avf", b"")]
    user.send("drop", files=files)
    user.reads("#notice", "empty.avf")
    user.reads("#summary", "2 games: 0 won, 2 lost")
    user.reads("#moment", "A needless guess at (4,7)")
    user.reads("#moment", "(6,7) was proven safe")
    user.click("Open in Analyse", "link")
    user.reads("#answer", "Open (6,7)")

    page.go_back()
    page.reload()
    user.reads("#move", "Move 18 of 18")
    page.keyboard.press("ArrowRight")
    user.reads("#moment", "Lost")
    page.get_by_role("slider").fill("0")
    user.sees("/".join(["-" * 9] * 9), "replay")
    user.click("Play")
    user.reads("#move", "Move 2 of")
    page.locator("#marks .mistake").click()
    user.reads("#moment", "A needless guess")
    page.get_by_role("combobox", name="Game").select_option(index=1)
    user.reads("#moment", "Better was")


def test_a_board_that_is_scrolled_to_its_end_stays_there_when_it_is_laid_out_anew(user):
    user.visit("#size=16x30&mines=99")
    user.reads("#answer", "Empty board")
    for _ in range(3):
        user.click("Zoom in")
    board = user.page.locator("#board")
    board.evaluate("(box) => box.scrollTo(9999, 9999)")
    expect(board).to_have_attribute("data-more", "top left")
    moved = board.evaluate("""async (box) => {
      const before = box.scrollLeft;
      box.closest(".pane, .boards").style.paddingBottom = "21px";
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      return box.scrollLeft - before;
    }""")
    assert moved == 0


@chromium_only
def test_a_phone_in_the_dark_fits_every_screen_and_paints_by_touch(browser, address):
    size = {"width": 360, "height": 740}
    phone = browser.new_page(viewport=size, has_touch=True, color_scheme="dark")
    with phone, User(phone, address) as user:
        page = user.page

        def check_screen():
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            roles = ("button", "link", "radio", "checkbox", "combobox", "spinbutton", "slider")
            lines = page.locator("body").aria_snapshot().splitlines()
            controls = [line for line in lines if line.split()[1].rstrip(":") in roles]
            assert controls
            assert [line for line in controls if '"' not in line] == []

        user.visit()
        check_screen()
        user.visit("#mines=unknown&board=-----/11-11")
        page.get_by_role("button", name="Edit").tap()
        page.get_by_role("radio", name="Clue 2").tap()
        page.touchscreen.tap(*user.place(1, 2))
        user.reads("#legend", "3 safe2 mines")
        check_screen()
        user.click("Review", "link")
        user.click("Try two examples")
        user.reads("#summary", "2 games")
        check_screen()
