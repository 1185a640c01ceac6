"""Lessons and drills: against trying every layout, and then in the browser."""

import json
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

import deduce
from minesweeper import puzzles
from minesweeper.engine.neighbours import HIDDEN, patch_sum
from minesweeper.review.patterns import PATTERNS, pattern_of
from minesweeper.web.practice import drills, lessons
from tests.minesweeper.web.browser import RULER
from tests.minesweeper.web.playing.player import link_to
from tests.minesweeper.web.user import DATA

LESSONS = lessons.lessons()["lessons"]
_STORED = """async () => {
  const script = document.querySelector("script[type=module]").src;
  return (await import(new URL("practice/attempts.js", script))).attempts();
}"""


def layouts_of(board):
    """Each as the set of its mines' indices."""
    view, found = drills.position_in(board).view, []
    for mines in combinations(np.flatnonzero(view == HIDDEN).tolist(), board["mines"]):
        layout = np.isin(np.arange(view.size), mines).reshape(view.shape)
        if (patch_sum(layout.astype(np.int8)) == view)[view != HIDDEN].all():
            found.append(set(mines))
    return found


def test_each_pattern_has_a_lesson_that_shows_it():
    shown = [pattern_of(deduce.next_safe(drills.position_in(it["board"]))) for it in LESSONS]
    assert shown == [lesson["pattern"] for lesson in LESSONS] == list(PATTERNS)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["pattern"])
def test_a_diagram_and_each_click_on_it_are_marked_as_all_layouts_say(lesson):
    board = lesson["board"]
    layouts = layouts_of(board)
    for index in (index for index, symbol in enumerate(board["cells"]) if symbol == "-"):
        with_mine = [layout for layout in layouts if index in layout]
        letter = "M" if with_mine == layouts else "?" if with_mine else "S"
        assert lesson["marks"][index].upper() in (letter, " ")
        mark = drills.marked(board, divmod(index, board["cols"]))
        if with_mine:
            assert set(mark["mines"]) in with_mine
            assert mark["isProven"] == (letter == "M")
        else:
            assert mark["reason"]["steps"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson["pattern"])
def test_a_missed_drill_comes_back_as_the_same_task_and_looks_different(lesson):
    board = lesson["board"]
    for _ in range(8):
        views = [drills.position_in(it).view for it in (board, drills.turned(board)["board"])]
        assert not np.array_equal(*views)
        assert len({puzzles.Task("next_safe", it, board["mines"], "easy").id for it in views}) == 1


def board_shown(player):
    """As a screen reader is told it."""
    page = player.page
    player.reads("#drill-card", "Open a cell that must be safe")
    rows, cols = (int(word) for word in page.get_attribute("#drill", "aria-label").split()[2::3])
    told = page.evaluate(
        """([rows, cols]) => {
          const press = (key) => {
            document.getElementById("drill").dispatchEvent(new KeyboardEvent("keydown", { key }));
            return document.getElementById("drill-spoken").textContent.split(".")[0];
          };
          return Array.from({ length: rows * cols }, (_, index) => {
            if (index % cols) return press("ArrowRight");
            press(index ? "ArrowDown" : "PageUp");
            return press("Home");
          });
        }""",
        [rows, cols],
    )
    view = np.reshape([int({"hidden": -1, "blank": 0}.get(it, it)) for it in told], (rows, cols))
    return deduce.Position(view, mines=int(page.inner_text("#drill-mines").split()[0]))


def answer(player, *, rightly):
    """Returns the position."""
    position = board_shown(player)
    verdicts = deduce.classify(position)
    row, col = verdicts.safe[0] if rightly else (verdicts.unknown or verdicts.mines)[0]
    box = player.page.locator("#drill .sheet").bounding_box()
    size = (box["width"] - RULER) / position.shape[1]
    player.page.mouse.click(
        box["x"] + RULER + (col + 0.5) * size, box["y"] + RULER + (row + 0.5) * size
    )
    player.reads("#drill-card", f"({row},{col}) is safe" if rightly else "a mineThe board shows")
    return position


def test_from_a_lesson_to_drills_that_come_back_when_missed(player):
    page = player.page
    player.visit("#practice")
    player.click("1-1", "link")
    player.reads("#drill-card", "share their mine")
    player.sees("--S--/...../.....", "drill")
    player.click("Start the drills", "link")
    missed = answer(player, rightly=False)
    player.click("Next drill")
    board_shown(player)
    player.press("h h")
    player.reads("#drill-card", "Where to look")
    page.reload()
    for _ in range(3):
        answer(player, rightly=True)
        player.reads("#drill-card", "Right, in")
        player.press("n")
    player.reads("#drill-card", "One that you missed")
    assert answer(player, rightly=True) != missed
    player.reads("#progress", "Drills5Right lately80%")

    tried = page.evaluate(_STORED)
    assert [each["task"] == tried[0]["task"] for each in tried] == [True, False, False, False, True]
    player.click("Practice", "link")
    player.reads("#topics", "80% right")
    player.click("History", "link")
    assert json.loads(player.download("Export"))["drills"] == tried


def test_a_game_and_its_drill_that_are_wider_than_the_screen_show_their_clues(player):
    def is_at_the_far_end(board):
        player.waits_for("(id) => document.getElementById(id).dataset.more === 'left'", board)

    rows = ["-" * 94 + end for end in ("**-*-*", "-*----", "-*----", "-*--o-")]
    player.start(f"#play&link={link_to('/'.join(rows))}", "from a link")
    is_at_the_far_end("field")
    player.press("End Enter")
    player.reads("#advice", "A mistake")
    player.visit("#practice&pattern=my%20mistakes")
    player.reads("#drill-card", "From your own game")
    is_at_the_far_end("drill")


def test_my_mistakes_come_from_games_and_reviews_and_the_summary_leads_to_drills(player):
    page = player.page
    player.visit("#practice&pattern=my%20mistakes")
    player.reads("#drill-card", "No mistakes to practise yet")
    player.send("drop", files=[DATA / "missed_pattern.rawvf"])
    player.click("All games")
    player.click("Practise 1-2", "link")
    expect(page.locator("#topic")).to_have_value("1-2")
    player.start(f"#play&link={link_to('-*-*-/-----/-----/--o--')}", "from a link")
    player.click_cells((0, 1))
    player.reads("#advice", "A mistake")

    player.click("Practice", "link")
    player.reads("#topics", "2 mistakes in your games")
    player.click("My mistakes", "link")
    player.reads("#drill-card", "From your own game")
    assert board_shown(player).view[:2].tolist() == [[-1] * 5, [1, 1, 2, 1, 1]]
    player.press("h h h PageUp Home Enter")
    player.reads("#drill-card", "With help, so it will come back")
    player.press("n")
    assert answer(player, rightly=True).shape == (9, 9)
    player.press("n")
    player.reads("#drill-card", "DrillOpen a cell")
    assert pattern_of(deduce.next_safe(board_shown(player))) in ("1-2", "1-2-1")
