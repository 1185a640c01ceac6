"""Many replays at once, the reviews that the browser keeps, and the way through them."""

import io
import json
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from minesweeper import Minesweeper, replays, review
from minesweeper.engine.record import Record
from minesweeper.web import boards, reviews
from minesweeper.web.app import PAGE
from tests.minesweeper.replays import encoders
from tests.minesweeper.replays.test_formats import GAMES
from tests.minesweeper.web.browser import chromium_only, server_only
from tests.minesweeper.web.user import DATA, User

MISSED, POOR = REPLAYS = [DATA / "missed_pattern.rawvf", DATA / "poor_guess.rawvf"]
SCREENSHOT = PAGE / "examples" / "screenshot.png"


def saved(picture, *moves):
    """Rows parted by /, with * for a mine. A move is a method of the game, a row and a column."""
    layout = np.array([list(row) for row in picture.split("/")]) == "*"
    game = Minesweeper.from_layout(layout, clock=lambda: 0.0)
    game.record = Record()
    for method, *cell in moves:
        getattr(game, method)(*cell)
    game.save(file := io.BytesIO())
    return file.getvalue()


# They have the same moves and show the same cells.
TWINS = [saved(picture, ("open_cell", 0, 0)) for picture in ("*--/--*", "*--/-*-")]


@pytest.mark.parametrize("file", REPLAYS, ids=lambda file: file.stem)
def test_the_changes_of_a_game_lead_through_its_positions(file):
    game = reviews.opened(file.read_bytes(), file.name)["game"]
    report = review.review(replays.read(file))
    cells = dict(enumerate(game["start"]["cells"]))
    for point, change in enumerate(game["changes"], 1):
        cells |= change
        assert "".join(cells.values()) == boards.board_of(report.position(point))["cells"]
    assert "*" in cells.values()


def test_games_that_come_one_by_one_sum_up_as_they_do_together():
    files = REPLAYS * 2
    tallies = [reviews.opened(file.read_bytes(), str(file))["game"]["tally"] for file in files]
    summary = reviews.summary(json.loads(json.dumps(tallies)))
    together = review.summarise(review.review(replays.read(file)) for file in files)
    assert summary["sentences"] == review.sentences(together)
    assert {each["key"]: each["cases"] for each in summary["lists"]} == {
        key: [(case.report, case.moves[0]) for case in cases]
        for key, cases in (together.pattern_cases | together.loss_cases).items()
    }


def test_reviews_outlast_their_tab_and_only_the_same_game_counts_once(user):
    user.visit("#review")
    user.send("drop", files=[("a.npz", TWINS[0]), ("<b>.npz", TWINS[1]), ("c.npz", TWINS[0])])
    user.reads("#notice", "c.npz: this game is here already, as a.npz")
    user.reads("#summary", "2 games: 0 won, 2 lost")
    with User(user.page.context.new_page(), user.address) as user:
        user.visit("#review")
        user.reads("#game-name", "<b>.npz")
        user.visit("#review&game=1&move=2")
        user.reads("#game-name", "a.npz")
        user.sees("*--/--M", "replay")
        user.click("Close all")
        user.reads("#closed", "You closed 2 games")
        user.page.reload()
        user.click("Undo")
        expect(user.page.locator("#games option")).to_contain_text(["a.npz", "<b>.npz"])


@chromium_only
def test_a_dropped_folder_opens_and_all_that_is_skipped_is_named(user, tmp_path):
    (inner := tmp_path / "mine" / "inner").mkdir(parents=True)
    for file in [*REPLAYS, SCREENSHOT]:
        (inner / file.name).write_bytes(file.read_bytes())
    (inner / "cut.rawvf").write_bytes(POOR.read_bytes()[:90])
    for number in range(7):
        (inner.parent / f"{number}.txt").write_text("-1-")
    (inner / "set.evfs").write_bytes(encoders.evfs(*map(encoders.evf4, GAMES[:2])))
    user.visit("#mines=1&board=-1")
    user.reads("#answer", "Finished")
    session = user.page.context.new_cdp_session(user.page)
    data = {"items": [], "files": [str(inner.parent)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 300, "data": data})
    user.reads("#notice", "mine/inner/screenshot.png: it is a picture, and no replay")
    remarks = user.page.inner_text("#notice-text").splitlines()
    assert len(remarks) == 9
    assert remarks[6].startswith("mine/6.txt")
    assert "AVF" in remarks[6]
    user.reads("#summary", "4 games")
    user.reads("#games", "set.evfs, game 2")
    user.click("Analyse", "link")
    user.has_address("board=-1")


@server_only
def test_a_batch_goes_on_whatever_the_player_does_and_keeps_each_game_at_once(user):
    page, held = user.page, []
    page.route("**/api/replay?name=poor*", lambda route: held.append(route))
    user.visit("#review")
    user.send("drop", files=[MISSED, POOR, ("last.npz", TWINS[0])])
    user.reads("#batch", "Reading 2 of 3")
    with User(page.context.new_page(), user.address) as other:
        other.visit("#review")
        other.reads("#game-name", MISSED.name)
    user.click("Play", "link")
    user.send("paste", text="-1\n11")
    user.reads("#answer", "Finished")
    page.unroute("**/api/replay?name=poor*")
    user.reads("#toast", "Reviewed 3 games")
    expect(page.locator("#analyse")).to_be_visible()
    user.click("Review", "link")
    user.reads("#summary", "3 games")


def test_the_summary_leads_through_its_cases_and_the_keys_stay_with_the_moves(user):
    page = user.page
    again = ("again.rawvf", MISSED.read_bytes().replace(b"Width", b"Player: Ann\nWidth"))
    user.visit("#review")
    user.send("drop", files=[POOR, MISSED, again])
    user.reads("#summary", "3 games")
    user.click("All games")
    user.click("Lost by a mistake")
    user.reads("#cases", "case 1 of 2")
    user.reads("#game-name", MISSED.name)
    user.click("Next case")
    user.reads("#game-name", "again.rawvf")
    page.reload()
    user.reads("#cases", "case 2 of 2")
    user.reads("#moment", "A needless guess at (4,7)")
    expect(page.get_by_text("The loss was avoidable.", exact=True)).to_be_in_viewport(ratio=1)

    page.locator("#games").focus()
    page.locator("#games").select_option(index=1)
    user.reads("#game-name", MISSED.name)
    page.keyboard.press("ArrowLeft")
    user.reads("#move", "Move 17 of 18")
    user.click("Previous move")
    page.keyboard.press("Space")
    user.reads("#move", "After all 18")


def test_wasted_clicks_are_shown_and_close_marks_share_a_place(user):
    page, flags = user.page, [("mark_cell", 0, col) for col in range(1, 41) for _ in range(2)]
    user.visit("#review")
    user.send("drop", files=[("a.npz", saved("*" + "-" * 40 + "*-", *flags, ("open_cell", 0, 1)))])
    user.click("Its clicks")
    user.reads("#clicks", "1 opening and 1 island")
    user.reads("#clicks", "Wasted: 40 flags on safe cells and 40 flags taken back.")
    boxes = page.locator("#marks button").evaluate_all(
        "all => all.map((mark) => mark.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 40
    assert all(one["right"] <= other["left"] for one, other in pairwise(boxes))
    for told in ("A flag on a safe cell, at (0,2)", "A flag taken back, at (0,2)"):
        page.locator("#marks button").nth(1).click()
        user.reads("#moment", told)
