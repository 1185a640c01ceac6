"""In a real browser: what is typed lands where it is meant to, and none of it is lost."""

from playwright.sync_api import expect

from tests.minesweeper.web.browser import chromium_only
from tests.minesweeper.web.user import User

SMALL = "#mines=0-3&board=----/----/-111/-100"
SEVERAL = b"First:\n[[-1, 1, -1]]\nSecond:\n[[1, -1, -1]]"


def test_keys_land_in_the_cell_that_is_meant(user):
    keyboard = user.page.keyboard
    user.visit("#size=2x2&mines=1")
    keyboard.type("-111")
    keyboard.press("Backspace")
    user.has_address("board=-1/1-")

    user.visit("#size=3x3&mines=1")
    keyboard.type("1?#1x")
    user.reads("#toast", "“x” is no cell")
    user.click("Clue 1", "radio")
    keyboard.type("F")
    user.page.mouse.click(*user.place(2, 1))
    keyboard.type("23")
    user.has_address("board=1--/1F-/-23")


def test_the_fields_lose_no_clue_and_undo_stays_within_a_position(user):
    page = user.page
    rows, mines = page.locator("#rows"), page.locator("#mines")
    user.visit(SMALL)
    user.reads("#answer", "Open (1,0)")
    place = rows.bounding_box()
    for _ in range(2):
        rows.press("ArrowDown")
    user.reads("#answer", "Enter a position")
    assert rows.bounding_box() == place
    for _ in range(2):
        rows.press("ArrowUp")
    user.reads("#answer", "Open (1,0)")

    mines.select_text()
    mines.press_sequentially("12")
    user.has_address("mines=0-12&board=----/----/-111/-100")
    mines.press("Control+z")
    user.has_address("mines=0-3&board=----/----/-111/-100")
    link = page.url

    user.send("paste", text="-----\n11211")
    user.reads("#legend", "3 safe2 mines")
    expect(page.locator("#undo")).to_be_disabled()
    page.keyboard.press("Control+z")
    user.has_address("board=-----/11211")
    page.locator("#cols").focus()
    for cut_short in (link.removesuffix("/-100"), link.partition("&board")[0]):
        user.send("paste", text=cut_short)
        user.reads("#notice", "cut short")
        user.click("Dismiss")
    user.send("paste", text=link)
    user.reads("#answer", "Open (1,0)")


def test_a_reload_at_once_keeps_the_edits_the_list_and_the_odds(user):
    page = user.page
    positions = page.get_by_role("combobox", name="Position")
    user.visit()
    user.send("drop", files=[("two.txt", SEVERAL)])
    user.reads("#position-name", "First")
    user.click("Odds", "checkbox")
    page.mouse.click(*user.place(0, 0), button="right")
    positions.select_option(index=1)
    user.reads("#position-name", "Second")
    # In one go, so that the address has had no time to follow.
    with page.expect_navigation(wait_until="load"):
        page.evaluate("""() => {
          for (const key of "1F2") dispatchEvent(new KeyboardEvent("keydown", { key }));
          location.reload();
        }""")
    user.reads("#answer", "These clues clash")
    user.has_address("board=1F2")
    expect(page.locator("#odds")).to_be_checked()
    positions.select_option(index=0)
    user.has_address("board=F1-")
    positions.select_option(index=1)
    user.has_address("board=1F2")


@chromium_only
def test_storage_that_is_refused_is_told_and_the_page_goes_on(browser, address):
    with browser.new_page() as page, User(page, address) as user:
        page.add_init_script("""IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        }""")
        user.visit()
        user.send("drop", files=[("two.txt", SEVERAL)])
        user.reads("#notice", "storage is full")
        page.get_by_role("combobox", name="Position").select_option(index=1)
        user.reads("#position-name", "Second")
